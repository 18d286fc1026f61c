//! A game in progress, on a line or on a graph, and how the computer picks its moves.

use super::{GraphPosition, Position, Turn, TurnResult};
use crate::random::Block;
use crate::{Budget, Error, Limit};

#[derive(Clone)]
pub(crate) enum State {
    Line(Position),
    /// A row with the turn that led to it, which may have crowded pen 1.
    After(Box<Turn>),
    Graph(GraphPosition),
}

/// Moves, numbered from 0.
pub(crate) struct Choices {
    /// The best that are known. On a graph, a lost position has some too.
    pub(crate) best: Vec<usize>,
    pub(crate) winning: Vec<usize>,
}

impl State {
    pub(crate) fn row(&self) -> Option<Position> {
        match self {
            Self::Line(position) => Some(position.clone()),
            Self::After(turn) => turn.position(),
            Self::Graph(_) => None,
        }
    }

    /// What it means for the player who made it.
    pub(crate) fn result(&self) -> TurnResult {
        match self {
            Self::After(turn) => turn.result(),
            Self::Line(position) if position.is_over() => TurnResult::Wins,
            Self::Graph(position) if position.is_over() => TurnResult::Loses,
            _ => TurnResult::Continues,
        }
    }

    /// Moves are numbered from 0.
    pub(crate) fn choices(&self) -> usize {
        match self {
            Self::Graph(position) => position.chips.len(),
            _ => self.row().map_or(0, |row| row.pigs().len()),
        }
    }

    pub(crate) fn after(&self, choice: usize) -> Result<Self, Error> {
        match (self, self.row()) {
            (Self::Graph(position), _) => position.play(choice).map(Self::Graph),
            (_, Some(row)) => Ok(Self::After(Box::new(row.turn(choice.wrapping_add(1))?))),
            _ => Err(Error::new("the game is over")),
        }
    }

    pub(crate) fn judge(&self, budget: &Budget) -> Result<Choices, Limit> {
        if let Self::Graph(position) = self {
            let answer = position.solve(budget)?;
            return Ok(Choices { best: answer.best_moves(), winning: answer.winning_moves() });
        }
        let pens = self.row().map(|row| row.solve().winning_moves().to_vec()).unwrap_or_default();
        let winning = Vec::from_iter(pens.iter().map(|pen| pen - 1));
        Ok(Choices { best: winning.clone(), winning })
    }

    /// The computer's move, and the limit that made it guess. Unless it `thinks`, it looks one ahead.
    pub(crate) fn choose(
        &self,
        thinks: bool,
        random: &mut Block,
        budget: &Budget,
    ) -> (usize, Option<Limit>) {
        let best = if thinks { self.judge(budget).map(|own| own.best) } else { Ok(Vec::new()) };
        match best {
            Ok(moves) if !moves.is_empty() => {
                (moves[random.below(moves.len() as u64) as usize], None)
            }
            _ => (self.glance(random), best.err()),
        }
    }

    /// A move that wins at once, or else any that does not lose at once, if there is one.
    fn glance(&self, random: &mut Block) -> usize {
        let (choices, first) = (self.choices(), random.below(self.choices() as u64) as usize);
        let merit = |choice: &usize| match self.after(*choice).map(|next| next.result()) {
            Ok(TurnResult::Wins) => 0,
            Ok(TurnResult::Continues) => 1,
            _ => 2,
        };
        // A long row is sampled. Its last pen never loses at once.
        let some = (0..choices.min(200)).map(|step| (first + step) % choices).chain([choices - 1]);
        some.min_by_key(merit).unwrap_or(first)
    }
}
