//! Who wins, and its JSON.

use serde::{Deserialize, Serialize};

use super::{Position, Rules, Variant};
use crate::{Error, json};

/// One of the two players, named by whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// The player to move.
    Next,
    /// The player who has just moved.
    Previous,
}

/// The result of best play from a position.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) position: Position,
    pub(super) winning_moves: Vec<usize>,
    pub(crate) arithmetic: Arithmetic,
}

/// The numbers that decide the game.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Arithmetic {
    /// The sum of the pigs' pen numbers, here and on the full board.
    PenSum { sum: u64, full: u64, modulus: u64 },
    /// The remainder of the full board's numeral less this one's.
    Numeral { remainder: u64, modulus: u64 },
    /// The empty pens and their running sums, up to the first sum that reaches `empty_pens`.
    RunningSums { empty_pens: u64, from_right: Vec<u64>, sums: Vec<u64> },
}

/// A position with its rules, as JSON holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub(crate) position: String,
    pub(crate) rules: Variant,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) base: Option<u32>,
}

impl Question {
    pub(crate) fn of(position: &Position) -> Self {
        let Rules { variant, base } = position.rules;
        let base = (variant == Variant::Carry).then_some(base.into());
        Self { position: position.to_string(), rules: variant, base }
    }

    pub(crate) fn read(&self) -> Result<Position, Error> {
        let rules = Rules::new(self.rules, self.base)?;
        Position::parse(&self.position, rules).map_err(|error| error.within("the position"))
    }
}

impl Answer {
    /// The player who can force a win. A full board was won by the previous one.
    pub fn winner(&self) -> Player {
        if self.winning_moves.is_empty() { Player::Previous } else { Player::Next }
    }

    /// Every pen that keeps the win, ascending from 1.
    pub fn winning_moves(&self) -> &[usize] {
        &self.winning_moves
    }

    /// The answer with its question, as `swine solve --json` prints it and
    /// [`verify`](crate::verify()) reads it.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Record<'a> {
            question: Question,
            status: &'a str,
            winner: Player,
            winning_moves: &'a [usize],
            arithmetic: &'a Arithmetic,
        }
        let record = Record {
            question: Question::of(&self.position),
            status: "solved",
            winner: self.winner(),
            winning_moves: &self.winning_moves,
            arithmetic: &self.arithmetic,
        };
        json::document("swine solve", &record)
    }
}
