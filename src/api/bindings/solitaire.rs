//! Solitaire, for the bindings.

use super::report::drawn;
use super::{Cluster, gathered, json};
use crate::error::Notes;
use crate::render::boards;
use crate::search::Tasks;
use crate::solitaire::{
    BOARDS, Generator, Goal, Move, Position, Purpose, Puzzle, PuzzleTasks, Rules, RulesFile,
    board_file, is_board_name, pack,
};
use crate::{Budget, Error, Failure, Invariant, Limit};

/// The names of the built-in boards.
pub fn board_names() -> impl Iterator<Item = &'static str> {
    BOARDS.files.iter().map(|(name, _)| *name)
}

/// Reads rows or a puzzle file, for a `purpose` of `start`, `position` or `shape`. With `by_name`
/// it may be the name of a board, or of a puzzle of the pack.
pub fn puzzle(
    (typed, by_name): (&str, bool),
    rules: Option<&Rules>,
    (purpose, key): (&str, Option<&str>),
) -> Result<(Puzzle, Notes), Error> {
    let purpose = match purpose {
        "start" => Purpose::Start,
        "shape" => Purpose::Shape,
        _ => Purpose::Position,
    };
    let (key, mut notes) = (key.map(str::parse).transpose()?, Notes::new());
    let text = if by_name && is_board_name(typed, key.as_ref()) {
        board_file(typed)?
    } else {
        typed.to_owned()
    };
    Ok((Puzzle::read(&text, rules, (purpose, key.as_ref()), &mut notes)?, notes))
}

/// Reads a square to finish on, or the word `anywhere`.
pub fn finish(typed: &str) -> Result<Goal, Error> {
    Goal::finish(typed)
}

/// The puzzle file that [`Puzzle::parse`] reads back.
pub fn to_toml(puzzle: &Puzzle) -> String {
    puzzle.to_toml()
}

/// Reads the keys of a rules file from JSON.
pub fn rules(record: &str) -> Result<Rules, Error> {
    let read = serde_json::from_str::<serde_json::Value>(record).and_then(serde_json::from_value);
    read.map_err(|fault| Error::new(fault.to_string())).and_then(|file: RulesFile| file.read())
}

/// The reverse of [`rules`].
pub fn record(rules: &Rules) -> String {
    json(&rules.record())
}

/// The rules file that [`Rules::parse`] reads back.
pub fn rules_to_toml(rules: &Rules) -> String {
    let keys = toml::to_string(&rules.record()).expect("rules are a table of plain values");
    format!("format_version = {}\n{keys}", crate::json::FORMAT_VERSION)
}

/// The name of the built-in rules that are the same as these.
pub fn rules_name(rules: &Rules) -> Option<&'static str> {
    rules.built_in_name()
}

/// Reads moves with spaces or commas between them. `d2-d4-f4` is two moves.
pub fn moves(typed: &str) -> Result<Vec<Move>, Error> {
    Move::read_all(typed)
}

/// The conserved counts; whether they allow a complement problem; and the sums in the field of nine.
pub type Conserved = (Vec<Invariant>, bool, Option<[String; 2]>);

/// What the `moves` with these names conserve, or all moves if none is named.
pub fn conserved(
    start: &Position,
    (modulus, moves): (Option<u64>, &[String]),
    budget: &Budget,
) -> Result<Conserved, Failure> {
    let counts = start.with_moves(moves)?.conserved(modulus, budget)?;
    Ok((counts.basis, counts.allows_complement, counts.field_of_nine))
}

/// The board as SVG.
pub fn picture(position: &Position) -> String {
    drawn(&boards::position(position))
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
    PuzzleTasks::new(generator, budget)?.serve(tasks, budget)
}

/// The graded pack as JSON. With a `seed` it is made afresh.
pub fn pack(seed: Option<u64>, budget: &Budget) -> Result<String, Limit> {
    Ok(json(&seed.map_or_else(|| Ok(pack::built_in()), |seed| pack::make(seed, budget))?))
}
