//! Positions as text.

use std::{fmt, str::FromStr};

use super::Position;
use super::position::{MAX_BUBBLES, MAX_COLUMNS};
use crate::{Error, json, text};

/// A bubble as it was typed.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) place: usize,
    /// Where it starts in the text.
    character: usize,
}

/// What bubbles are written as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Digits,
    Numbers,
    Letters,
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let plain = text::unwrapped(typed);
        // Nine bubbles take nine digits and ten take eleven, so the count tells how to read `11`.
        let whole_numbers =
            plain.matches(|c: char| c.is_ascii_digit()).count() > 10 || plain.contains("10");
        let alphabet = if whole_numbers { Alphabet::Numbers } else { Alphabet::Digits };
        let (labels, columns) = split(&plain, alphabet)?;
        if labels.is_empty() {
            return Err(Error::new("there are no bubbles; write the columns, as in `- 13 2 45 -`"));
        }
        let count = labels.len();
        let mut places = vec![None; count];
        for Label { text: digits, place, character } in labels {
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

/// The labels in `plain`, and the number of columns.
pub(super) fn split(plain: &str, alphabet: Alphabet) -> Result<(Vec<Label>, usize), Error> {
    let is_label = |c: char| match alphabet {
        Alphabet::Letters => c.is_ascii_alphabetic(),
        _ => c.is_ascii_digit(),
    };
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let (mut labels, mut columns, mut is_cell_empty) = (Vec::<Label>::new(), 0, false);
    let (befores, afters) = (" ".chars().chain(plain.chars()), plain.chars().skip(1).chain([' ']));
    for (character, (c, (before, after))) in (1..).zip(plain.chars().zip(befores.zip(afters))) {
        columns += usize::from(is_gap(before) && !is_gap(c));
        let ends_cell = c == '\t' || c == ';';
        let follows_no_cell = ends_cell && is_cell_empty && columns > 0;
        is_cell_empty = ends_cell || (is_cell_empty && is_gap(c));
        let is_full = labels.len() == MAX_BUBBLES;
        let fault = match (c, labels.last_mut()) {
            (_, Some(label))
                if alphabet == Alphabet::Numbers && is_label(c) && is_label(before) =>
            {
                label.text.push(c);
                continue;
            }
            _ if columns > MAX_COLUMNS || (is_label(c) && is_full) => {
                let (bubbles, columns) = (text::grouped(MAX_BUBBLES), text::grouped(MAX_COLUMNS));
                format!("a position has at most {bubbles} bubbles and {columns} columns")
            }
            _ if is_label(c) => {
                labels.push(Label { text: c.into(), place: columns - 1, character });
                continue;
            }
            _ if follows_no_cell => "this cell is empty; write `-` for an empty column".to_owned(),
            ('-', _) if is_gap(before) && is_gap(after) => continue,
            (',', _) if is_label(before) && is_label(after) => continue,
            _ if is_gap(c) => continue,
            ('-', _) => "`-` is a whole empty column, so it needs a space on each side".to_owned(),
            (',', _) => "a comma joins two bubbles of one column, with no space; \
                         spaces alone separate the columns"
                .to_owned(),
            ('0'..='9', _) => "the bubbles are all letters or all numbers".to_owned(),
            _ => {
                let kind =
                    if alphabet == Alphabet::Letters { "a letter A to Z" } else { "a bubble" };
                format!("{} is neither {kind} nor `-`", text::quote(&c.to_string()))
            }
        };
        return Err(Error::new(fault).at_column(character));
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
