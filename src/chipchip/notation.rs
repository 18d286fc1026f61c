//! Positions as text.

use std::{fmt, str::FromStr};

use super::Position;
use super::position::{MOST_BUBBLES, MOST_COLUMNS};
use crate::{Error, json, text};

/// A bubble as it was typed.
struct Label {
    digits: String,
    place: usize,
    /// Where it starts in the text.
    character: usize,
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let chars: Vec<char> = text::plain(typed).chars().collect();
        // Nine bubbles take nine digits and ten take eleven, so the count tells how to read `11`.
        let digits = chars.iter().filter(|c| c.is_ascii_digit()).count();
        let whole_numbers = digits > 10 || chars.windows(2).any(|pair| pair == ['1', '0']);
        let (labels, columns) = split(&chars, whole_numbers)?;
        if labels.is_empty() {
            return Err(Error::new("there are no bubbles; write the columns, as in `- 13 2 45 -`"));
        }
        if labels.len() > MOST_BUBBLES || columns > MOST_COLUMNS {
            let (bubbles, columns) = (text::grouped(MOST_BUBBLES), text::grouped(MOST_COLUMNS));
            let fault = format!("a position has at most {bubbles} bubbles and {columns} columns");
            return Err(Error::new(fault));
        }
        let count = labels.len();
        let mut places = vec![None; count];
        for Label { digits, place, character } in labels {
            let slot = digits.parse::<usize>().ok().and_then(|n| places.get_mut(n.checked_sub(1)?));
            let fault = match slot {
                Some(slot @ None) => {
                    *slot = Some(place as u16);
                    continue;
                }
                Some(_) => format!("bubble {digits} appears twice"),
                None if digits == "0" => {
                    "bubbles count from 1; write `-` for an empty column".into()
                }
                None if whole_numbers => format!(
                    "{} is not a bubble: the labels must run from 1 with no gap, and from ten \
                     bubbles up, commas separate the bubbles of a column",
                    text::quote(&digits)
                ),
                None => format!("there is a bubble {digits}, but the labels must be 1 to {count}"),
            };
            return Err(Error::new(fault).at_column(character));
        }
        Ok(Self { places: places.into_iter().flatten().collect(), columns })
    }
}

/// The labels in `chars`, and the number of columns.
fn split(chars: &[char], whole_numbers: bool) -> Result<(Vec<Label>, usize), Error> {
    let (mut labels, mut columns) = (Vec::<Label>::new(), 0);
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        let after = chars.get(at + 1).copied().unwrap_or(' ');
        columns += usize::from(before.is_whitespace() && !c.is_whitespace());
        let fault = match (c, labels.last_mut()) {
            ('0'..='9', Some(label)) if whole_numbers && before.is_ascii_digit() => {
                label.digits.push(c);
                continue;
            }
            ('0'..='9', _) => {
                labels.push(Label { digits: c.into(), place: columns - 1, character: at + 1 });
                continue;
            }
            ('-', _) if before.is_whitespace() && after.is_whitespace() => continue,
            (',', _) if before.is_ascii_digit() && after.is_ascii_digit() => continue,
            _ if c.is_whitespace() => continue,
            ('-', _) => "`-` is a whole empty column, so it needs a space on each side".to_owned(),
            (',', _) => "a comma joins two bubbles of one column, with no space; \
                         spaces alone separate the columns"
                .to_owned(),
            _ => format!("{} is neither a bubble nor `-`", text::quote(&c.to_string())),
        };
        return Err(Error::new(fault).at_column(at + 1));
    }
    Ok((labels, columns))
}

impl Position {
    /// Each column as the notation writes it.
    pub(crate) fn words(&self) -> Vec<String> {
        let separator = if self.bubbles() < 10 { "" } else { "," };
        let word = |column: Vec<usize>| match column.len() {
            0 => "-".to_owned(),
            _ => text::join(column, separator),
        };
        self.columns().into_iter().map(word).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join(" "))
    }
}

json::serialize_as_text!(Position);
