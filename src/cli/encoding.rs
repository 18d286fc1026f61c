//! Bytes as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The byte order, if `bytes` start as UTF-16 does, with or without its mark.
pub(super) fn wide(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(1024)];
    let zeros_at = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (Encoding::for_bom(start), zeros_at(0), zeros_at(1)) {
        (Some((marked, _)), ..) => Some(marked).filter(|&marked| marked != UTF_8),
        (_, even, odd) if odd > even + start.len() / 4 => Some(UTF_16LE),
        (_, even, odd) if even > odd + start.len() / 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// UTF-8, UTF-16, or else the Western code page of Windows.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let narrow = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    wide(bytes).unwrap_or_else(narrow).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::super::lines::Lines;
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text_whole_or_by_lines() {
        let text = "– 13 2\r\n\r4\n5";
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
            b"\x96 13 2\r\n\r4\n5".into(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), text, "{bytes:?}");
            let budget = crate::Budget::new();
            let mut lines =
                Lines::new("it", Box::new(std::io::Cursor::new(bytes)), 1, &budget).unwrap();
            let lines = Vec::from_iter(std::iter::from_fn(|| lines.next().unwrap()));
            assert_eq!(
                lines,
                [(1, "– 13 2"), (2, ""), (3, "4"), (4, "5")].map(|(n, l)| (n, l.to_owned()))
            );
        }
    }
}
