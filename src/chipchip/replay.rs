//! A game typed as one position a line, followed as far as it is legal.

use super::{Move, Position};
use crate::{Error, text};

pub(crate) struct Replay {
    /// Up to the last legal move.
    pub(crate) path: Vec<Position>,
    pub(crate) moves: Vec<Move>,
    /// The first position that no move leads to, with its line and the reason.
    pub(crate) fault: Option<(Position, usize, Error)>,
}

impl Replay {
    pub(crate) fn read(typed: &str) -> Result<Self, Error> {
        let read = |(number, line): (usize, String)| {
            line.parse().map(|position| (number, position)).map_err(|e: Error| e.on_line(number))
        };
        let lines: Vec<_> = text::lines(typed).into_iter().map(read).collect::<Result<_, _>>()?;
        if lines.is_empty() {
            return Err(Error::new(
                "there are no positions; write one a line, as in `- 13 2 45 -`",
            ));
        }
        let mut game = Self { path: Vec::new(), moves: Vec::new(), fault: None };
        for (number, position) in lines {
            match game.path.last().map(|last| last.move_to(&position)).transpose() {
                Ok(step) => game.moves.extend(step),
                Err(reason) => return Ok(Self { fault: Some((position, number, reason)), ..game }),
            }
            game.path.push(position);
        }
        Ok(game)
    }

    /// Whether the last legal position is the sorted row.
    pub(crate) fn ends_sorted(&self) -> bool {
        self.path.last().is_some_and(|last| last.sorted().as_ref() == Some(last))
    }
}
