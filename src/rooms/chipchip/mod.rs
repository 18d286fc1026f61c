//! The ChipChip room. A move is two bubbles, of which the first goes left if they explode.

mod random_play;

use serde::Serialize;

use super::hint::{Outlook, Plan, PlanRequest};
use super::sums::{sum, term};
use super::view::Reason::{self, Sum, Text};
use super::view::{Ending, Scene, Shown};
use super::{Replay, Room, Setup, at_most, not_a_move};
use crate::chipchip::{Move, MoveKind, Outcome, Position, Puzzle, Question};
use crate::{Budget, Error, Failure, render, text};
pub(crate) use random_play::{Chance, Gamble, RandomGame, odds, random_game, trials};

const MAX_BUBBLES: usize = 25;
const MAX_COLUMNS: usize = 27;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChipChipScene {
    columns: Vec<Vec<usize>>,
    goal: Vec<Vec<usize>>,
    pub(super) moves: Vec<Move>,
    /// The one kind of move that the puzzle allows, if it does not allow both.
    only: Option<MoveKind>,
    /// The position, if random explosions have a sorted row to aim at.
    gamble: Option<String>,
}

pub(super) struct Bubbles(pub(super) Puzzle);

impl Bubbles {
    pub(super) fn open(setup: &Question) -> Result<Self, Error> {
        let puzzle = setup.read()?;
        at_most(puzzle.start.bubbles(), MAX_BUBBLES, "bubble")?;
        at_most(puzzle.start.columns, MAX_COLUMNS, "column")?;
        Ok(Self(puzzle))
    }

    fn is_sorting(&self) -> bool {
        self.0.start.sorted().as_ref() == Some(&self.0.goal)
    }

    fn why(&self, state: &Position) -> Vec<Reason> {
        let heights = state.heights();
        let terms = |weight: fn(u64) -> u64| {
            let columns = (1..).zip(&heights).filter(|column| *column.1 > 0);
            Vec::from_iter(columns.map(|(column, &height)| term(height, weight(column))))
        };
        let (goal, gap) = (&self.0.goal, self.0.goal.spread().abs_diff(state.spread()) / 2);
        let balance = match goal.spread().cmp(&state.spread()) {
            _ if goal.sum() != state.sum() => String::new(),
            std::cmp::Ordering::Equal => {
                " So any way there has as many explosions as unexplosions.".to_owned()
            }
            std::cmp::Ordering::Greater => format!(
                " So any way there has {} than unexplosions.",
                text::counted(gap, "more explosion")
            ),
            std::cmp::Ordering::Less => format!(
                " So any way there has {} than explosions.",
                text::counted(gap, "more unexplosion")
            ),
        };
        let verdict =
            if goal.sum() == state.sum() { "too" } else { "instead, so it cannot be reached" };
        vec![
            Text("Give each bubble the number of its column, and add them up.".into()),
            Sum(sum(&terms(|column| column), &state.sum().to_string())),
            Text(format!(
                "In every move one bubble gains 1 and one loses 1, so this sum never changes. The goal \
                 has {} {verdict}. Now add up the squares of those numbers.",
                goal.sum()
            )),
            Sum(sum(&terms(|column| column * column), &state.spread().to_string())),
            Text(format!(
                "An explosion raises this spread by exactly 2, and an unexplosion lowers it by 2. The goal has {}.{balance}",
                goal.spread()
            )),
        ]
    }
}

fn in_words(position: &Position) -> String {
    let column = |bubbles: &Vec<usize>| {
        if bubbles.is_empty() { "empty".to_owned() } else { text::list(bubbles) }
    };
    text::join(position.columns().iter().map(column), "; ")
}

fn idea(steps: &[Move]) -> String {
    let Some(first) = steps.first() else { return String::new() };
    let back = steps.iter().filter(|step| step.kind() == MoveKind::Unexplosion).count();
    let mix = match (steps.len() - back, back) {
        (_, 0) => "Explosions alone will do".to_owned(),
        (0, _) => "Unexplosions alone will do".to_owned(),
        (out, _) => format!(
            "It takes {} and {}",
            text::counted(out, "explosion"),
            text::counted(back, "unexplosion")
        ),
    };
    match first.kind() {
        MoveKind::Explosion => format!(
            "{mix}. Start in column {}: which two should part, and which way?",
            first.column()
        ),
        MoveKind::Unexplosion => {
            format!("{mix}. Start by bringing two bubbles together in column {}.", first.column())
        }
    }
}

impl Room for Bubbles {
    type State = Position;

    fn start(&self) -> Position {
        self.0.start.clone()
    }

    fn play(&self, state: &mut Position, typed: &str, _: &Budget) -> Result<String, Failure> {
        let pair =
            typed.split_once(' ').and_then(|(one, other)| one.parse().ok().zip(other.parse().ok()));
        let step = state.move_of(pair.ok_or_else(|| not_a_move(typed))?.into())?;
        *state = self.0.play(state, step)?;
        Ok(match step.kind() {
            MoveKind::Explosion => {
                format!("Explode {} to the left and {} to the right", step.left(), step.right())
            }
            MoveKind::Unexplosion => text::capitalized(&step.to_string()),
        })
    }

    fn ending(
        &self,
        state: &Position,
        played: usize,
        _: &Budget,
    ) -> Result<Option<Ending>, Failure> {
        Ok(Ending::of_puzzle(*state == self.0.goal, self.0.moves(state).next().is_some(), played))
    }

    fn show(&self, replay: &Replay<Position>, _: &Budget) -> Result<Shown, Failure> {
        let (state, goal) = (&replay.state, &self.0.goal);
        let aim = if self.is_sorting() {
            "Put the bubbles in order, one a column"
        } else {
            "Bring the bubbles to the goal shown below them"
        };
        let manner = match self.0.only {
            None => "",
            Some(MoveKind::Explosion) => ", by explosions alone",
            Some(MoveKind::Unexplosion) => ", by unexplosions alone",
        };
        let from_here = Question {
            position: state.to_string(),
            goal: Some(goal.to_string()),
            only: self.0.only,
        };
        let goal_words =
            if self.is_sorting() { String::new() } else { format!(" Goal: {}.", in_words(goal)) };
        Ok(Shown {
            saved: None,
            task: format!("{aim}{manner}."),
            position: format!("Columns from the left: {}.{goal_words}", in_words(state)),
            sequel: None,
            why: self.why(state),
            scene: Scene::Chipchip(ChipChipScene {
                columns: state.columns(),
                goal: goal.columns(),
                moves: self.0.moves(state).collect(),
                only: self.0.only,
                gamble: (self.is_sorting() && self.0.allows(MoveKind::Explosion))
                    .then(|| state.to_string()),
            }),
            from_here: Some(Setup::Chipchip(from_here)),
        })
    }

    fn plan(
        &self,
        state: &Position,
        request: PlanRequest,
        budget: &Budget,
    ) -> Result<Plan, Failure> {
        let answer = Puzzle { start: state.clone(), ..self.0.clone() }.solve(budget);
        let mut known = vec![state.clone()];
        for typed in request.known {
            let mut next = known[known.len() - 1].clone();
            self.play(&mut next, typed, budget)?;
            known.push(next);
        }
        let path = match answer.outcome() {
            Outcome::Solved { path, .. } => path,
            Outcome::Impossible { proof } => {
                let reason = render::chipchip::refutation(&answer, *proof);
                return Ok(Plan::new(Outlook::Lost, "It cannot be solved from here.", reason));
            }
            // A search that was cut short may find a longer way than the last hint did.
            Outcome::Unknown { best_path, limit, .. } => {
                let paths =
                    Some(&known).filter(|known| known.len() > 1).into_iter().chain(best_path);
                paths.min_by_key(|path| path.len()).ok_or(*limit)?
            }
        };
        let steps: Vec<Move> =
            path.windows(2).map(|two| two[0].move_to(&two[1])).collect::<Result<_, _>>()?;
        let (length, is_shortest) = (text::counted(steps.len(), "move"), answer.par().is_some());
        let doubt = if is_shortest { "and no fewer" } else { "or perhaps in fewer" };
        Ok(Plan {
            moves: steps.iter().map(|step| format!("{} {}", step.left(), step.right())).collect(),
            is_shortest,
            ..Plan::new(
                Outlook::Winnable,
                format!("It can be solved from here in {length}, {doubt}."),
                idea(&steps),
            )
        })
    }
}

/// The fewest moves, or nothing if there is no solution.
pub(crate) fn par(setup: Question, budget: &Budget) -> Result<Option<usize>, Failure> {
    match *Bubbles::open(&setup)?.0.solve(budget).outcome() {
        Outcome::Solved { par, .. } => Ok(Some(par)),
        Outcome::Impossible { .. } => Ok(None),
        Outcome::Unknown { limit, .. } => Err(limit.into()),
    }
}
