//! Checks on the arguments that several games take.

use dashu_int::IBig;

use crate::{Error, text};

/// A number of things, such as `1000`, `1e6` or `2^20`.
pub(super) fn count(typed: &str, noun: &str) -> Result<u64, Error> {
    let number = text::read_number(typed).map_err(|error| error.within(&format!("the {noun}")))?;
    if number < IBig::ZERO {
        Err(Error::new(format!("the {noun} cannot be negative")))
    } else {
        Ok(number.try_into().unwrap_or(u64::MAX))
    }
}

pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_lowercase())
}

/// Refuses the name of a file whose format the command does not write.
pub(super) fn check_extension(name: &str, known: &[&str]) -> Result<(), Error> {
    if known.contains(&extension(name).as_str()) {
        return Ok(());
    }
    let known = text::either(known.iter().map(|known| format!(".{known}")));
    Err(Error::new(format!("this is written as {known}, not as {}", text::quote(name))))
}
