//! A row of pens at rest.

use std::fmt;

use super::Rules;
use crate::{Budget, Error, Invariant, Limit, algebra, json, text};

const MAX_PENS: usize = 1_000_000;

/// A row of pens, none of them crowded. It is written as one digit a pen, pen 1 at the left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) pigs: Vec<u8>,
}

impl Position {
    /// Reads a position such as `110011111`. Spaces, commas and bars between pens are ignored.
    ///
    /// # Errors
    /// On any other character, a crowded pen, no pens, or more than a million.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, Error> {
        let (mut pigs, text) = (Vec::new(), text::unwrapped(text));
        let is_list = text.trim_start().contains([',', ';', '|', '\t']);
        let previous = std::iter::once(' ').chain(text.chars());
        for (column, (c, previous)) in (1..).zip(text.chars().zip(previous)) {
            let fault = match c.to_digit(10) {
                Some(_) if is_list && previous.is_ascii_digit() => {
                    "in a list of pens, each is one digit".to_owned()
                }
                Some(_) if pigs.len() == MAX_PENS => {
                    format!("a board has at most {} pens", text::grouped(MAX_PENS))
                }
                Some(digit) if digit < u32::from(rules.base) => {
                    pigs.push(digit as u8);
                    continue;
                }
                None if (",;".contains(c) && (c == previous || pigs.is_empty()))
                    || (c == '\t' && c == previous && !pigs.is_empty()) =>
                {
                    format!("pen {} has no count; write 0 for an empty one", pigs.len() + 1)
                }
                None if c.is_whitespace() || ",;|".contains(c) => continue,
                Some(digit) => format!(
                    "pen {} has {digit} pigs, but under these rules a pen at rest holds at most {}",
                    pigs.len() + 1,
                    rules.capacity()
                ),
                None => format!(
                    "{} is not a number of pigs; write one digit a pen, as in 110011111",
                    text::quote(&c.to_string())
                ),
            };
            return Err(Error::new(fault).at_column(column));
        }
        check_pens(pigs.len())?;
        Ok(Self { rules, pigs })
    }

    /// A row of empty pens.
    ///
    /// # Errors
    /// If there are no pens, or more than a million.
    pub fn empty(pens: usize, rules: Rules) -> Result<Self, Error> {
        check_pens(pens)?;
        Ok(Self { rules, pigs: vec![0; pens] })
    }

    /// The rules that this position is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The pigs in each pen, pen 1 first.
    pub fn pigs(&self) -> &[u8] {
        &self.pigs
    }

    /// Whether every pen is full, so that the game is over.
    pub fn is_over(&self) -> bool {
        self.pigs.iter().all(|&pigs| pigs == self.rules.capacity())
    }

    /// A basis of the counts that no jump changes. Putting a pig in does change them.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn invariants(&self, budget: &Budget) -> Result<Vec<Invariant>, Limit> {
        let pens = self.pigs.len();
        algebra::invariants(pens, (0..pens).filter_map(|pen| self.rules.firing(pen, pens)), budget)
    }

    /// The next position in numerical order, if this one is not full.
    pub(crate) fn following(&self) -> Option<Self> {
        let last_with_room = self.pigs.iter().rposition(|&pigs| pigs < self.rules.capacity())?;
        let mut next = self.clone();
        next.pigs[last_with_room] += 1;
        next.pigs[last_with_room + 1..].fill(0);
        Some(next)
    }
}

fn check_pens(pens: usize) -> Result<(), Error> {
    if (1..=MAX_PENS).contains(&pens) {
        return Ok(());
    }
    let (most, pens) = (text::grouped(MAX_PENS), text::grouped(pens));
    Err(Error::new(format!("a board has from 1 to {most} pens, not {pens}")))
}

/// One digit a pen. Ten pigs, who crowd a pen only in passing, are written `(10)`.
pub(super) fn write_pens<T: Copy + Into<u16>>(pigs: &[T], f: &mut impl fmt::Write) -> fmt::Result {
    pigs.iter().try_for_each(|&pigs| match pigs.into() {
        pigs @ 0..10 => f.write_char(char::from(b'0' + pigs as u8)),
        pigs => write!(f, "({pigs})"),
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pens(&self.pigs, f)
    }
}

json::serialize_as_text!(Position);
