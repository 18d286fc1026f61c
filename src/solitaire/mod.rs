//! Solitaire by any rules: Jacob Siehler's Port-and-Sweep, pegs, or your own.
//!
//! [`Rules`] say what a move adds to consecutive squares. A [`Position`] is a board with its
//! counters under some rules, and a [`Puzzle`] adds a [`Goal`].
//!
//! ```
//! use chipfire::Budget;
//! use chipfire::solitaire::{Outcome, Puzzle};
//!
//! let puzzle = Puzzle::built_in("cross")?;
//! let answer = puzzle.solve(&Budget::new());
//! let Outcome::Solved { moves, .. } = answer.outcome() else { panic!("the cross can be solved") };
//!
//! let end = moves.iter().try_fold(puzzle.start().clone(), |position, m| position.play(m))?;
//! assert!(puzzle.goal().is_met_by(&end));
//! # Ok::<(), chipfire::Error>(())
//! ```

mod answer;
mod batch;
mod bitboard;
mod board;
mod census;
mod counts;
mod exhaustive;
mod files;
mod finishes;
mod generate;
mod grade;
mod hunt;
mod images;
mod lattice;
mod layout;
mod moves;
mod notation;
mod orderly;
pub(crate) mod pack;
mod pagoda;
mod position;
mod potential;
mod program;
mod puzzle;
mod rank;
mod replay;
mod retreat;
mod rules;
mod shelf;
mod shortest;
mod sieve;
mod solutions;
mod solve;
mod square;
mod symmetry;
mod tally;
mod target;
#[cfg(test)]
mod tests;
mod turns;
mod workshop;

pub use answer::{Answer, Case, Outcome, Proof};
pub(crate) use answer::{GoalRecord, Posed, Question, Weights};
pub use census::{Census, CensusLayer};
pub(crate) use counts::Counts;
pub(crate) use files::{PatternFile, RulesFile};
pub use finishes::Finishes;
pub use generate::Generator;
pub(crate) use grade::GAMES;
pub use grade::Generated;
pub(crate) use lattice::Lattice;
pub use moves::Move;
pub(crate) use notation::{Key, is_rows};
pub(crate) use pagoda::lightest;
pub use position::Position;
pub(crate) use position::Purpose;
pub use puzzle::{Goal, Puzzle};
pub(crate) use replay::Replay;
pub use rules::Rules;
pub(crate) use shelf::{BOARDS, RULES, board_file, is_board_name};
pub use square::Square;
pub(crate) use workshop::Workshop;
