//! Positions whose bubbles are letters.

use crate::chipchip::Position;
use crate::{Error, text};

/// The position, numbered by letter and then from the left, and the letter of each number.
pub(super) fn read(plain: &str) -> Result<(Position, Vec<u8>), Error> {
    let chars: Vec<char> = plain.chars().collect();
    let (mut bubbles, mut columns) = (Vec::new(), 0);
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        let after = chars.get(at + 1).copied().unwrap_or(' ');
        columns += usize::from(before.is_whitespace() && !c.is_whitespace());
        let fault = match c {
            'a'..='z' | 'A'..='Z' => {
                bubbles.push((c.to_ascii_uppercase() as u8, columns - 1));
                continue;
            }
            '-' if before.is_whitespace() && after.is_whitespace() => continue,
            ',' if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() => continue,
            _ if c.is_whitespace() => continue,
            '-' => "`-` is a whole empty column, so it needs a space on each side".to_owned(),
            '0'..='9' => "the bubbles are all letters or all numbers".to_owned(),
            _ => format!("{} is neither a letter A to Z nor `-`", text::quote(&c.to_string())),
        };
        return Err(Error::new(fault).at_column(at + 1));
    }
    bubbles.sort_unstable();
    // The caller refuses a board so wide that this would cut a column's number short.
    let (letters, places) = bubbles.into_iter().map(|(letter, x)| (letter, x as u16)).unzip();
    Ok((Position { places, columns }, letters))
}

pub(super) fn words(position: &Position, letters: &[u8]) -> Vec<String> {
    let word = |column: Vec<usize>| match column.len() {
        0 => "-".to_owned(),
        _ => column.iter().map(|bubble| char::from(letters[bubble - 1])).collect(),
    };
    position.columns().into_iter().map(word).collect()
}
