//! ChipChip at the prompt.

use super::{Advice, Game};
use crate::chipchip::{MoveKind, Outcome, Position, Puzzle};
use crate::render::{self, Page};
use crate::{Budget, Error, Limit, text};

pub(crate) struct ChipChip(pub(crate) Puzzle);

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
        self.0.moves(state).map(|step| format!("{} {}", step.left(), step.right())).collect()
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
            (_, Ok(pair)) => state.move_of(pair)?,
            _ => return Err(Error::new("type two bubbles, as in 1 3")),
        };
        Ok(vec![self.0.play(state, step)?])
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
