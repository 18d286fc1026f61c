//! Putting a pig in a pen, and the chain reaction that follows.

use serde::Serialize;

use super::position::write_pens;
use super::{Position, Variant};
use crate::{Error, text};

/// What a turn means for the player who took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TurnResult {
    /// The other player moves next.
    Continues,
    /// The board is full.
    Wins,
    /// Pen 1 is crowded, under rules that forbid it.
    Loses,
}

/// A pig put in a pen, with all the jumps that it sets off.
///
/// ```
/// use chipfire::swine::{Position, Rules, TurnResult};
///
/// let turn = Position::parse("0110", Rules::CLASSIC)?.turn(2)?;
/// let rounds: Vec<_> = turn.rounds().collect();
/// assert_eq!(rounds, [[0, 2, 1, 0], [1, 0, 2, 0], [1, 1, 0, 1]]);
/// assert_eq!(turn.result(), TurnResult::Continues);
/// # Ok::<(), chipfire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Turn {
    before: Position,
    pen: usize,
    /// Pen 1 may be crowded here.
    after: Position,
    firings: u64,
}

impl Position {
    /// Puts a pig in `pen`, counted from 1. Takes linear time, however long the chain reaction.
    ///
    /// # Errors
    /// If there is no such pen, or the board is full and the game is over.
    pub fn turn(&self, pen: usize) -> Result<Turn, Error> {
        let pens = self.pigs.len();
        if !(1..=pens).contains(&pen) {
            let pens = text::counted(pens, "pen");
            return Err(Error::new(format!("there is no pen {pen}: the board has {pens}")));
        }
        if self.is_over() {
            return Err(Error::new("the board is full, so the game is over"));
        }
        let mut after = self.clone();
        let pigs = &mut after.pigs;
        let has_room = |pigs: &u8| *pigs < self.rules.capacity();
        // The nearest pen with room from here to the left, or where a jump would end: in the
        // field, which counts as pen 0, or in pen 1 if that may not fire.
        let end = usize::from(self.rules.variant != Variant::Classic);
        let left = pigs[..pen].iter().rposition(has_room).map_or(end, |index| index + 1);
        let mut firings = (pen - left) as u64;
        if self.rules.variant == Variant::Carry {
            pigs[left..pen].fill(0);
        } else if left < pen {
            let right = pen + 1 + pigs[pen..].iter().position(has_room).unwrap_or(pens - pen);
            firings *= (right - pen) as u64;
            pigs[left + right - pen - 1] = 0;
            if right <= pens {
                pigs[right - 1] = 1;
            }
        }
        if left > 0 {
            pigs[left - 1] += 1;
        }
        Ok(Turn { before: self.clone(), pen, after, firings })
    }
}

impl Turn {
    /// Whether the game goes on.
    pub fn result(&self) -> TurnResult {
        if self.after.pigs[0] > self.after.rules.capacity() {
            TurnResult::Loses
        } else if self.after.is_over() {
            TurnResult::Wins
        } else {
            TurnResult::Continues
        }
    }

    /// The position when the jumps are over, or `None` if the turn lost by crowding pen 1.
    pub fn position(&self) -> Option<Position> {
        (self.result() != TurnResult::Loses).then(|| self.after.clone())
    }

    /// How many times a pen fired.
    pub fn firings(&self) -> u64 {
        self.firings
    }

    /// The pigs in each pen once the new pig is in, and after each round in which all crowded
    /// pens fire together. Where crowding pen 1 loses, it never fires, and the others settle.
    pub fn rounds(&self) -> impl Iterator<Item = Vec<u8>> + use<> {
        let (rules, mut first) = (self.before.rules, self.before.pigs.clone());
        first[self.pen - 1] += 1;
        std::iter::successors(Some(first), move |pigs| {
            let crowded = (0..pigs.len()).filter(|&index| pigs[index] > rules.capacity());
            let mut next = pigs.clone();
            for (index, change) in crowded.filter_map(|i| rules.firing(i, pigs.len())).flatten() {
                next[index] = next[index].wrapping_add_signed(change as i8);
            }
            (next != *pigs).then_some(next)
        })
    }

    pub(crate) fn before(&self) -> &Position {
        &self.before
    }

    pub(crate) fn pen(&self) -> usize {
        self.pen
    }

    /// The pigs when the jumps are over, also after a loss.
    pub(crate) fn pigs(&self) -> &[u8] {
        &self.after.pigs
    }

    /// The notation of a row that may have crowded pens.
    pub(crate) fn notation(pigs: &[u8]) -> String {
        let mut notation = String::new();
        write_pens(pigs, &mut notation).expect("a string takes any text");
        notation
    }
}
