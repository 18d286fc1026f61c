//! ChipChip at the prompt.

use super::{Advice, Game};
use crate::chipchip::{Move, MoveKind, Outcome, Position, Puzzle};
use crate::render::{self, Page};
use crate::{Budget, Error, Limit, text};

pub(crate) struct ChipChip(pub(crate) Puzzle);

impl ChipChip {
    fn allowed(&self, state: &Position) -> impl Iterator<Item = Move> {
        state.legal_moves().into_iter().filter(|step| self.0.allows(step.kind()))
    }

    /// The move of two bubbles. From one column, the first goes left.
    fn of_pair(state: &Position, [one, other]: [usize; 2]) -> Result<Move, Error> {
        let column = |bubble| {
            state
                .column_of(bubble)
                .ok_or_else(|| Error::new(format!("there is no bubble {bubble}")))
        };
        let (x, y) = (column(one)?, column(other)?);
        let wanted = if x <= y { (one, other) } else { (other, one) };
        let found =
            state.legal_moves().into_iter().find(|step| (step.left(), step.right()) == wanted);
        found.ok_or_else(|| {
            Error::new(match x == y {
                _ if one == other => "a move takes two different bubbles".to_owned(),
                true => "an end column cannot explode".to_owned(),
                false => format!(
                    "bubbles {one} and {other} are neither in one column nor two columns apart"
                ),
            })
        })
    }
}

impl Game for ChipChip {
    type State = Position;

    fn start(&self) -> Position {
        self.0.start().clone()
    }

    fn rules(&self) -> String {
        let kinds = [
            (
                MoveKind::Explosion,
                "Two in one column explode: the first goes left, and the second right.",
            ),
            (MoveKind::Unexplosion, "Two that are two columns apart unexplode: they meet between."),
        ];
        let allowed = kinds.iter().filter(|kind| self.0.allows(kind.0)).map(|kind| kind.1);
        format!(
            "Bring the bubbles to the goal in few moves. Type two bubbles, as in 1 3. {}",
            text::join(allowed, " ")
        )
    }

    fn draw(&self, page: &mut Page, states: &[Position]) {
        render::in_play::chipchip(page, self.0.goal(), states);
    }

    fn moves(&self, state: &Position) -> Vec<String> {
        self.allowed(state).map(|step| format!("{} {}", step.left(), step.right())).collect()
    }

    fn play(&self, state: &Position, typed: &str) -> Result<Vec<Position>, Error> {
        let whole = typed.parse::<Position>().ok().filter(|next| next.size() == state.size());
        let words =
            typed.split(" in").next().unwrap_or_default().split(|c: char| !c.is_ascii_digit());
        let mut numbers = Vec::from_iter(
            words.filter(|word| !word.is_empty()).map(|word| word.parse().unwrap_or(usize::MAX)),
        );
        if let [both @ 10..100] = numbers[..]
            && state.bubbles() < 10
        {
            numbers = vec![both / 10, both % 10];
        }
        let step = match (whole, <[usize; 2]>::try_from(numbers)) {
            (Some(next), _) if next != *state => state.move_to(&next)?,
            (_, Ok(pair)) => Self::of_pair(state, pair)?,
            _ => return Err(Error::new("type two bubbles, as in 1 3")),
        };
        if !self.0.allows(step.kind()) {
            return Err(Error::new(format!("this puzzle does not let you {step}")));
        }
        Ok(vec![state.play(step)?])
    }

    fn ending(&self, states: &[Position], budget: &Budget) -> Option<String> {
        states.last().filter(|&state| state == self.0.goal())?;
        let par = match self.0.solve(budget).par() {
            Some(par) if par + 1 == states.len() => " That is par: no game is shorter.".to_owned(),
            Some(par) => format!(" Par is {par}."),
            None => String::new(),
        };
        Some(format!("Solved in {}.{par}", text::counted(states.len() - 1, "move")))
    }

    fn advice(&self, state: &Position, budget: &Budget) -> Result<Advice, Limit> {
        let answer = Puzzle { start: state.clone(), ..self.0.clone() }.solve(budget);
        let path = match answer.outcome() {
            Outcome::Solved { path, .. } | Outcome::Unknown { best_path: Some(path), .. } => path,
            Outcome::Impossible { .. } => return Ok(Advice::Lost),
            Outcome::Unknown { limit, .. } => return Err(*limit),
        };
        let step = path.get(1).and_then(|next| state.move_to(next).ok());
        let step =
            text::list(step.map(|step| format!("{} {}, to {step}", step.left(), step.right())));
        Ok(Advice::Win(format!(
            "It can be solved in {}. Try {step}.",
            text::counted(path.len() - 1, "more move")
        )))
    }
}
