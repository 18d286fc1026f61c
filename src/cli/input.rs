//! Files and standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::api::Source;
use crate::{Error, text};

/// The most megabytes of a board or rules file.
pub(super) const SMALL: u64 = 1;

/// The most megabytes of a game, an answer or a batch.
pub(super) const LARGE: u64 = 64;

/// The most megabytes of a graph or a sandpile.
pub(super) const HUGE: u64 = 1024;

pub(super) const STDIN: &str = "-";

/// Text typed on the command line.
pub(super) fn typed(name: &str, text: String) -> Source {
    Source { name: name.to_owned(), text }
}

/// Reads a file of at most `megabytes`, or standard input for `-`.
pub(super) fn read(path: impl AsRef<Path>, megabytes: u64) -> Result<Source, Error> {
    read_bytes(path.as_ref(), megabytes).and_then(|(name, bytes)| as_text(name, &bytes))
}

pub(super) fn as_text(name: String, bytes: &[u8]) -> Result<Source, Error> {
    match decode(bytes) {
        text if text.contains('\0') => Err(Error::new(format!("{name} is not a text file"))),
        text => Ok(Source { name, text }),
    }
}

/// Whether an argument ends like the name of a file.
pub(super) fn has_extension(typed: &str) -> bool {
    let is_word = |end: &str| end.len() > 1 && end.chars().all(char::is_alphabetic);
    Path::new(typed).extension().is_some_and(|end| is_word(&end.to_string_lossy()))
}

/// What to call a file in messages, and its bytes.
pub(super) fn read_bytes(path: &Path, megabytes: u64) -> Result<(String, Vec<u8>), Error> {
    let (name, stream): (String, io::Result<Box<dyn Read>>) = if path == Path::new(STDIN) {
        ("standard input".to_owned(), Ok(Box::new(io::stdin())))
    } else {
        (path.display().to_string(), File::open(path).map(|file| Box::new(file) as _))
    };
    let (mut bytes, most) = (Vec::new(), megabytes << 20);
    let fault = match stream.and_then(|stream| stream.take(most + 1).read_to_end(&mut bytes)) {
        Err(fault) => format!("cannot be read: {fault}"),
        Ok(length) if length as u64 > most => {
            format!("is over {megabytes} MB, the limit for this input")
        }
        Ok(_) => return Ok((name, bytes)),
    };
    Err(Error::new(format!("{name} {fault}")))
}

/// UTF-8, UTF-16 with or without a byte-order mark, or else the Western code page of Windows.
pub fn decode(bytes: &[u8]) -> String {
    let zeros_at = |parity| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let guess: &Encoding = match (zeros_at(0), zeros_at(1)) {
        (even, odd) if odd > even + bytes.len() / 4 => UTF_16LE,
        (even, odd) if even > odd + bytes.len() / 4 => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    text::unix(&guess.decode(bytes).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "– 13 2\n";
        let wide =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 7] = [
            text.into(),
            marked.clone().into(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(text, u16::to_le_bytes),
            wide(text, u16::to_be_bytes),
            b"\x96 13 2\r\n".into(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), text, "{bytes:?}");
        }
    }
}
