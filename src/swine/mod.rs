//! Swine in a Line, James Propp's game of pigs that jump out of crowded pens.
//!
//! Two players take turns to put a pig in a pen. All three sets of [`Rules`] are solved by closed
//! forms, in time that is linear in the number of pens.
//!
//! ```
//! use chipfire::swine::{Player, Position, Rules};
//!
//! let position = Position::parse("110011111", Rules::CLASSIC)?;
//! let answer = position.solve();
//! assert_eq!(answer.winner(), Player::Next);
//! assert_eq!(answer.winning_moves(), [7]);
//!
//! let reply = position.play(7)?.position().expect("the game goes on");
//! assert_eq!(reply.solve().winner(), Player::Previous);
//! # Ok::<(), chipfire::Error>(())
//! ```

mod answer;
mod position;
mod rules;
mod solve;
#[cfg(test)]
mod tests;
mod turn;

pub use answer::{Answer, Player};
pub(crate) use answer::{Arithmetic, Question};
pub use position::Position;
pub use rules::Rules;
pub(crate) use rules::Variant;
pub use turn::{Turn, TurnResult};
