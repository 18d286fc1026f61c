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

pub(super) const STDIN: &str = "-";

/// Text typed on the command line.
pub(super) fn typed(name: &str, text: String) -> Source {
    Source { name: name.to_owned(), text }
}

/// Reads a file of at most `megabytes`, or standard input for `-`.
pub(super) fn read(path: impl AsRef<Path>, megabytes: u64) -> Result<Source, Error> {
    let path = path.as_ref();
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
        Ok(_) => match decode(&bytes) {
            text if text.contains('\0') => "is not a text file".to_owned(),
            text => return Ok(Source { name, text }),
        },
    };
    Err(Error::new(format!("{name} {fault}")))
}

/// UTF-8, UTF-16 with or without a byte-order mark, or else the Western code page of Windows.
fn decode(bytes: &[u8]) -> String {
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
