//! The room of Port-and-Sweep, pegs and rules of one's own. A move is written as everywhere: `d4-f4`.

mod advice;
mod setup;

use serde::Serialize;

use super::hint::{Plan, PlanRequest};
use super::view::{Ending, Scene, Shown};
use super::{Replay, Room, Setup, at_most};
use crate::solitaire::{Goal, Move, Position, Puzzle, RulesFile};
use crate::{Budget, Error, Failure, Invariant, text};
pub(super) use setup::Toolbox;
pub(crate) use setup::{SolitaireSetup, read_bytes, read_file, write_file};

/// A board that falls apart has a count for each piece.
const MAX_COUNTS: usize = 8;

/// A view lists them all. The built-in rules stay far below this on any board.
const MAX_LEGAL_MOVES: usize = 30_000;

/// Squares are numbered from 0, in reading order.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SolitaireScene {
    rules: RulesFile,
    /// The name of the rules, if they are built in.
    rules_name: Option<&'static str>,
    width: usize,
    height: usize,
    squares: Vec<Square>,
    pub(super) moves: Vec<Effect>,
    last: Option<Effect>,
    counts: Vec<Count>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Square {
    name: String,
    x: usize,
    y: usize,
    count: u8,
    /// The counters that the goal wants here.
    goal: u8,
    /// Whether the counts allow the last counter to stand here.
    is_allowed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Effect {
    pub(super) r#move: String,
    name: String,
    /// Each square that it covers, first to last, with what it adds there.
    changes: Vec<(usize, i64)>,
}

/// A conserved count. Its numbers may be of any size.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Count {
    name: String,
    /// 0 for an exact count.
    modulus: String,
    weights: Vec<String>,
    total: String,
    remainder: String,
}

pub(super) struct Counters(pub(super) Puzzle);

impl Counters {
    pub(super) fn open(setup: &SolitaireSetup) -> Result<Self, Error> {
        setup.read().map(Self)
    }

    /// The same puzzle, from another position.
    fn starting_at(&self, state: &Position) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(state.clone(), self.0.goal().clone())?;
        (puzzle.title, puzzle.description) = (self.0.title.clone(), self.0.description.clone());
        Ok(puzzle)
    }
}

/// The move that leads from `before` to `after` between the ends of `step`.
fn effect(before: &Position, step: &Move, after: &Position) -> Option<Effect> {
    let is_it = |own: &Move| {
        (own.from(), own.to()) == (step.from(), step.to()) && before.play(own).as_ref() == Ok(after)
    };
    before.effects().find(|found| is_it(&found.0)).map(Effect::from)
}

impl From<(Move, &str, Vec<(usize, i64)>)> for Effect {
    fn from((step, name, changes): (Move, &str, Vec<(usize, i64)>)) -> Self {
        Self { r#move: step.to_string(), name: name.to_owned(), changes }
    }
}

fn in_words(position: &Position) -> String {
    let held = position.squares().iter().zip(position.counts()).filter(|square| *square.1 > 0);
    let said = |(square, &count)| {
        if count == 1 { format!("{square}") } else { format!("{count} on {square}") }
    };
    format!(
        "{}: {}.",
        text::counted(position.counters(), "counter"),
        text::join(held.map(said), ", ")
    )
}

impl Room for Counters {
    type State = Position;

    fn start(&self) -> Position {
        self.0.start().clone()
    }

    fn play(&self, state: &mut Position, typed: &str, _: &Budget) -> Result<String, Failure> {
        let step: Move = typed.parse()?;
        let next = state.play(&step)?;
        let name =
            effect(state, &step, &next).map_or_else(|| "move".to_owned(), |effect| effect.name);
        *state = next;
        Ok(format!("{} from {} to {}", text::capitalized(&name), step.from(), step.to()))
    }

    fn ending(
        &self,
        state: &Position,
        played: usize,
        _: &Budget,
    ) -> Result<Option<Ending>, Failure> {
        Ok(Ending::of_puzzle(
            self.0.goal().is_met_by(state),
            state.effects().next().is_some(),
            played,
        ))
    }

    fn show(&self, replay: &Replay<Position>, budget: &Budget) -> Result<Shown, Failure> {
        let (state, goal) = (&replay.state, self.0.goal());
        at_most(state.effects().count(), MAX_LEGAL_MOVES, "legal move")?;
        let basis = state.invariants(budget)?;
        let (allowed, limit) = state.allowed_by(&basis, budget);
        limit.map_or(Ok(()), Err)?;
        let count = |(index, invariant): (usize, &Invariant)| {
            let total = state.weigh(&state.by_square(invariant.weights()));
            Count {
                name: Invariant::name(index),
                modulus: invariant.modulus().to_string(),
                weights: invariant.weights().iter().map(ToString::to_string).collect(),
                remainder: total.modulo(invariant.modulus()).to_string(),
                total: total.to_string(),
            }
        };
        let square = |(&square, &count): (&crate::solitaire::Square, &u8)| Square {
            name: square.to_string(),
            x: square.x(),
            y: square.y(),
            count,
            goal: match goal {
                Goal::Anywhere => 0,
                Goal::Finish(end) | Goal::Reach(end) => u8::from(*end == square),
                Goal::Position(end) => end.count(square).unwrap_or(0),
            },
            is_allowed: allowed.contains(&square),
        };
        let last = replay
            .last
            .as_ref()
            .and_then(|(before, typed, _)| effect(before, &typed.parse().ok()?, state));
        let (task, wanted) = match goal {
            Goal::Anywhere => ("Leave just one counter, anywhere.".to_owned(), None),
            Goal::Finish(square) => (format!("Leave just one counter, on {square}."), None),
            Goal::Reach(square) => (format!("Bring a counter to {square}."), None),
            Goal::Position(end) => {
                ("Leave counters just where the stars are.".to_owned(), Some(end))
            }
        };
        let ((width, height), worked) = (state.size(), advice::telling_count(state, &basis, goal));
        let shown = basis.iter().enumerate().filter(|&(at, _)| at < MAX_COUNTS || at == worked);
        Ok(Shown {
            saved: None,
            task,
            position: in_words(state)
                + &wanted.map_or(String::new(), |end| format!(" The goal has {}", in_words(end))),
            sequel: None,
            why: advice::why(state, (&basis, worked), &allowed, goal),
            scene: Scene::Solitaire(SolitaireScene {
                rules: state.rules().record(),
                rules_name: state.rules().built_in_name(),
                width,
                height,
                squares: state.squares().iter().zip(state.counts()).map(square).collect(),
                moves: state.effects().map(Effect::from).collect(),
                last,
                counts: shown.map(count).collect(),
            }),
            from_here: Some(Setup::Solitaire(SolitaireSetup::of(&self.starting_at(state)?))),
        })
    }

    fn plan(
        &self,
        state: &Position,
        request: PlanRequest,
        budget: &Budget,
    ) -> Result<Plan, Failure> {
        advice::plan(&self.starting_at(state)?, request.known, budget)
    }
}
