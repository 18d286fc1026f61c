//! ChipChip, for the bindings.

use super::{Cluster, choice, gathered, json};
use crate::chipchip::{
    Generator, Move, Position, Protocol, Replay, Sorting, Strategy, Trials, pack,
};
use crate::render::columns;
use crate::search::Tasks;
use crate::{Budget, Error, Failure, Limit};

/// The protocol and the strategy that the command line calls by these names.
pub fn chance(protocol: &str, strategy: &str) -> Result<(Protocol, Strategy), Error> {
    let strategies = ["random", "method-a", "method-b", "a-then-random", "random-then-a"];
    let protocol = choice("protocol", protocol, &["pair", "column", "sequence"])?;
    Ok((protocol, choice("strategy", strategy, &strategies)?))
}

/// The move of two bubbles. From one column, the first goes left.
pub fn move_of(position: &Position, bubbles: [usize; 2]) -> Result<Move, Error> {
    position.move_of(bubbles)
}

/// The legal moves of a game that is written as one position a line.
pub fn replay_length(typed: &str) -> Result<usize, Error> {
    Replay::read(typed, &Budget::new()).map(|game| game.moves.len()).map_err(Failure::into_error)
}

/// The letter of each bubble, if they have letters.
pub fn letters(sorting: &Sorting) -> Option<String> {
    sorting.letters().map(|letters| letters.iter().copied().map(char::from).collect())
}

/// Refuses an outcome that has other bubbles, or other columns.
pub fn check_outcome(start: &Sorting, end: &Sorting) -> Result<(), Error> {
    start.check_outcome(end)
}

/// The stacks as SVG, unless they are too large. Bubbles show their `letters`, or their numbers.
pub fn picture(position: &Position, letters: Option<&str>) -> Option<String> {
    let label = |b: usize| letters.map_or(b.to_string(), |letters| letters[b - 1..b].to_owned());
    let stack = |bubbles: Vec<usize>| bubbles.into_iter().map(label).collect();
    columns::bubbles(position.columns().into_iter().map(stack).collect())
}

/// The interval of games that were played apart.
pub fn interval(trials: u64, successes: u64) -> [f64; 2] {
    Trials::counted(trials, successes).interval()
}

/// The puzzles that were found as JSON, and the limit that ended the search.
pub fn generate(
    generator: &Generator,
    cluster: Option<&Cluster>,
    budget: &Budget,
) -> (String, Option<Limit>) {
    gathered(|found| generator.gather(found, cluster, budget))
}

/// Performs tasks that [`generate`] sent to a cluster.
pub fn serve(
    generator: &Generator,
    tasks: Vec<String>,
    budget: &Budget,
) -> Result<Vec<String>, Limit> {
    generator.serve(tasks, budget)
}

/// The graded pack as JSON. With a `seed` it is made afresh.
pub fn pack(seed: Option<u64>, budget: &Budget) -> Result<String, Limit> {
    Ok(json(&seed.map_or_else(|| Ok(pack::built_in()), |seed| pack::make(seed, budget))?))
}
