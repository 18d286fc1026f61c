//! What the Python package and the fuzzer need beside the game modules: words, pictures, packs and
//! raw data.

pub mod chipchip;
pub mod dots;
mod moves;
mod report;
pub mod sandpile;
pub mod solitaire;
pub mod swine;

use dashu_int::{IBig, UBig};
use serde::de::DeserializeOwned;

pub use crate::error::{Notes, Remedy};
pub use crate::search::{Cluster, Playable, Walk};
pub use crate::text::decode;
use crate::{Error, Fraction, Integer, Limit, text};
pub use report::{Form, Report};

/// The whole message of `error`, and then its remedy as `words` has it.
pub fn advised(error: &Error, words: fn(Remedy) -> &'static str) -> String {
    error.advised(words)
}

/// Two's complement, lowest byte first. Decimal digits would take quadratic time in Python.
pub fn integer_bytes(integer: &Integer) -> Box<[u8]> {
    integer.0.to_le_bytes()
}

/// The reverse of [`integer_bytes`].
pub fn integer(bytes: &[u8]) -> Integer {
    Integer(IBig::from_le_bytes(bytes))
}

/// Reads a number as answers write one: `-3`, `3/2` or `0.125`.
pub fn fraction(written: &str) -> Option<Fraction> {
    if let Some((whole, part)) = written.split_once('.') {
        let digits: IBig = format!("{whole}{part}").parse().ok()?;
        return Some(Fraction::new(digits, UBig::from(10_u8).pow(part.len())));
    }
    written.parse().ok().map(Fraction)
}

/// The one of `known` that `typed` names, in any case and with `_` for `-`.
fn choice<T: DeserializeOwned>(noun: &str, typed: &str, known: &[&str]) -> Result<T, Error> {
    let word = text::keyword(typed);
    let found = known.contains(&&*word).then(|| serde_json::from_value(word.as_str().into()).ok());
    found.flatten().ok_or_else(|| {
        let hint = text::suggest(&word, known.iter().copied());
        Error::new(format!("no {noun} is called {}; {hint}", text::quote(typed)))
    })
}

/// The puzzles that a search gathers as JSON, and the limit that ended it.
fn gathered<T: serde::Serialize>(
    gather: impl FnOnce(&mut Vec<T>) -> Result<(), Limit>,
) -> (String, Option<Limit>) {
    let mut found = Vec::new();
    let limit = gather(&mut found).err();
    (json(&found), limit)
}

fn json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("it has string keys")
}
