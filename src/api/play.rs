//! Setting up a game that is played by typed lines.

use super::solitaire::Setup;
use super::swine::OnGraph;
use crate::play::{ChipChip, Opponent, Playthrough, Solitaire, Swine, Table};
use crate::solitaire::Purpose;
use crate::swine::State;
use crate::{Budget, Error, Failure, chipchip, swine};

pub(crate) enum Play {
    Swine { board: SwineBoard, opponent: Opponent, is_second: bool },
    Chipchip(chipchip::Question),
    Solitaire(Setup),
}

pub(crate) enum SwineBoard {
    Line(swine::Question),
    Graph(OnGraph),
}

impl Play {
    pub(crate) fn table(self, seed: u64, budget: &Budget) -> Result<Box<dyn Table>, Error> {
        Ok(match self {
            Self::Swine { board, opponent, is_second } => {
                let start = match board {
                    SwineBoard::Line(question) => State::Line(question.read()?),
                    SwineBoard::Graph(question) => {
                        State::Graph(question.read(budget).map_err(Failure::into_error)?)
                    }
                };
                Box::new(Playthrough::new(Swine { start, opponent, is_second }, seed))
            }
            Self::Chipchip(question) => {
                Box::new(Playthrough::new(ChipChip(question.read()?), seed))
            }
            Self::Solitaire(setup) => {
                Box::new(Playthrough::new(Solitaire(setup.read(Purpose::Start, budget)?), seed))
            }
        })
    }
}
