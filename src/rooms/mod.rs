//! The rooms of the playground: what each shows, accepts and hints.
//!
//! A game is a setup and a list of moves, each a string. Requests replay them, so undo, links and
//! reloading need nothing from a room.

pub(crate) mod catalog;
pub(crate) mod chipchip;
pub(crate) mod code;
pub(crate) mod dots;
pub(crate) mod hint;
pub(crate) mod replay;
pub(crate) mod sandpile;
pub(crate) mod solitaire;
mod sums;
pub(crate) mod swine;
#[cfg(test)]
mod tests;
pub(crate) mod view;

use serde::{Deserialize, Serialize};

use crate::{Budget, Error, Failure, text};
use hint::{Plan, PlanRequest};
use replay::{Replay, replay};
use view::{Ending, Shown};

const MAX_MOVES: usize = 5000;

/// Starts a move that stands for all the moves before it.
const RESTORE: &str = "restore ";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "room", rename_all = "lowercase")]
pub(crate) enum Setup {
    Swine(swine::SwineSetup),
    Chipchip(crate::chipchip::Question),
    Solitaire(solitaire::SolitaireSetup),
    Sandpile(sandpile::SandpileSetup),
    Dots(dots::DotsSetup),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Game {
    pub(crate) setup: Setup,
    pub(crate) moves: Vec<String>,
}

/// A teacher's puzzles, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Class {
    title: String,
    puzzles: Vec<Setup>,
    hints: bool,
    why: bool,
}

/// All that a link holds. In a class, the game's setup is that of puzzle number `at`, from 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Place {
    game: Game,
    class: Option<Class>,
    at: usize,
}

/// A checked setup. `played` is the number of moves before the state in hand.
trait Room {
    type State: Clone;

    fn start(&self) -> Self::State;

    /// Makes a move, and gives it as an instruction: `Put a pig in pen 7`.
    fn play(
        &self,
        state: &mut Self::State,
        typed: &str,
        budget: &Budget,
    ) -> Result<String, Failure>;

    /// The moves that leave no trace at the end, ascending. The last is never one.
    fn needless(&self, _moves: &[String]) -> Vec<usize> {
        Vec::new()
    }

    /// Reads the state of a checkpoint, in a room that makes them. Such a room also takes a move
    /// that is [`RESTORE`] and then a state.
    fn resume(&self, _saved: &str) -> Option<Self::State> {
        None
    }

    /// Does the work that moves may put off.
    fn settle(&self, _: &mut Self::State, _: &Budget) -> Result<(), Failure> {
        Ok(())
    }

    fn ending(
        &self,
        state: &Self::State,
        played: usize,
        budget: &Budget,
    ) -> Result<Option<Ending>, Failure>;

    fn show(&self, replay: &Replay<Self::State>, budget: &Budget) -> Result<Shown, Failure>;

    /// A way to win, or the reason why there is none.
    fn plan(
        &self,
        state: &Self::State,
        request: PlanRequest,
        budget: &Budget,
    ) -> Result<Plan, Failure>;

    /// How many take turns.
    fn players(&self) -> usize {
        1
    }

    /// Who makes the next move, where players have names.
    fn mover(&self, _played: usize) -> Option<String> {
        None
    }

    fn is_computer(&self, _played: usize) -> bool {
        false
    }
}

/// Evaluates `$work` with the room of `$setup`.
macro_rules! in_room {
    ($setup:expr, $budget:expr, |$room:ident| $work:expr) => {{
        use $crate::rooms::{Setup, chipchip, dots, sandpile, solitaire, swine};
        match $setup {
            Setup::Swine(setup) => {
                let $room = &swine::Pens::open(setup)?;
                $work
            }
            Setup::Chipchip(setup) => {
                let $room = &chipchip::Bubbles::open(setup)?;
                $work
            }
            Setup::Solitaire(setup) => {
                let $room = &solitaire::Counters::open(setup)?;
                $work
            }
            Setup::Sandpile(setup) => {
                let $room = &sandpile::Table::open(setup)?;
                $work
            }
            Setup::Dots(setup) => {
                let $room = &dots::Exercise::open(setup, $budget)?;
                $work
            }
        }
    }};
}
use in_room;

fn not_a_move(typed: &str) -> Error {
    Error::new(format!("{} is not a move of this game", text::quote(typed)))
}

/// Refuses what is too large to draw.
fn at_most(count: usize, most: usize, noun: &str) -> Result<(), Error> {
    if count <= most {
        return Ok(());
    }
    let (most, count) = (text::counted(most, noun), text::grouped(count));
    Err(Error::new(format!("the playground takes up to {most}, not {count}")))
}
