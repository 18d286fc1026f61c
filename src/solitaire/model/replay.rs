//! A list of moves, played as far as it is legal.

use crate::Error;
use crate::solitaire::{Move, Position, Puzzle};

pub(crate) struct Replay {
    pub(crate) puzzle: Puzzle,
    pub(crate) moves: Vec<Move>,
    /// The start, and the position after each legal move.
    pub(crate) positions: Vec<Position>,
    /// Why the next move is illegal, if one is.
    pub(crate) fault: Option<Error>,
}

impl Replay {
    pub(crate) fn new(puzzle: Puzzle, moves: Vec<Move>) -> Self {
        let mut positions = vec![puzzle.start().clone()];
        let play =
            |step| positions[positions.len() - 1].play(step).map(|next| positions.push(next));
        let fault = moves.iter().try_for_each(play).err();
        Self { puzzle, moves, positions, fault }
    }

    pub(crate) fn last(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }
}
