//! Solitaire at the prompt.

use super::{Advice, Game};
use crate::render::{self, Page};
use crate::solitaire::{Move, Outcome, Position, Puzzle};
use crate::{Budget, Error, Limit, text};

pub(crate) struct Solitaire(pub(crate) Puzzle);

impl Game for Solitaire {
    type State = Position;

    fn start(&self) -> Position {
        self.0.start().clone()
    }

    fn rules(&self) -> String {
        let (start, rules) = (self.0.start(), self.0.start().rules());
        let pattern = |(name, change): (&str, &[i64])| {
            let signed = |&by: &i64| if by == 0 { "0".to_owned() } else { format!("{by:+}") };
            format!("a {name} adds {}", text::join(change.iter().map(signed), ", "))
        };
        let example = start.legal_moves().first().map_or("a1-c1".to_owned(), Move::to_string);
        format!(
            "Play to {}. On squares in a line, {}. A square holds 0 to {}. Type a move by its first \
             and last square, as in {example}.",
            self.0.goal().phrase(),
            text::join(rules.changes().map(pattern), "; "),
            text::counted(rules.capacity(), "counter")
        )
    }

    fn draw(&self, page: &mut Page, states: &[Position]) {
        render::in_play::solitaire(page, self.0.goal(), states);
    }

    fn moves(&self, state: &Position) -> Vec<String> {
        state.legal_moves().iter().map(Move::to_string).collect()
    }

    fn play(&self, state: &Position, typed: &str) -> Result<Vec<Position>, Error> {
        let mut states: Vec<Position> = Vec::new();
        for step in Move::read_all(&with_dash(typed))? {
            let from = states.last().unwrap_or(state);
            if self.0.goal().is_met_by(from) {
                break;
            }
            states.push(from.play(&step)?);
        }
        Ok(states)
    }

    fn ending(&self, states: &[Position], _: &Budget) -> Option<String> {
        let moves = text::counted(states.len() - 1, "move");
        self.0.goal().is_met_by(states.last()?).then(|| format!("Solved in {moves}."))
    }

    fn advice(&self, state: &Position, budget: &Budget) -> Result<Advice, Limit> {
        let puzzle =
            Puzzle::new(state.clone(), self.0.goal().clone()).expect("it is the same board");
        match puzzle.solve(budget).outcome() {
            Outcome::Solved { moves, .. } => Ok(Advice::Win(format!(
                "It can still be solved. Try {}.",
                text::list(moves.first())
            ))),
            Outcome::Impossible { .. } => Ok(Advice::Lost),
            Outcome::Unknown { limit, .. } => Err(*limit),
        }
    }
}

/// `a1 c1` and `a1c1` are `a1-c1`.
fn with_dash(typed: &str) -> String {
    let second = typed.char_indices().skip(1).find(|(_, c)| c.is_ascii_alphabetic());
    match second.map(|(at, _)| typed.split_at(at)) {
        Some((from, to)) if !typed.contains('-') && to.contains(|c: char| c.is_ascii_digit()) => {
            format!("{}-{to}", from.trim_end_matches([' ', ',']))
        }
        _ => typed.to_owned(),
    }
}
