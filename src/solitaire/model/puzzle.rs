//! A position with a goal.

use crate::solitaire::{Position, Square};
use crate::{Error, text};

/// What play must reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// One counter, on any square.
    Anywhere,
    /// One counter, on this square.
    Finish(Square),
    /// Exactly this position.
    Position(Position),
    /// A counter on this square, whatever else is left.
    Reach(Square),
}

impl Goal {
    /// Whether play may stop at `position`.
    pub fn is_met_by(&self, position: &Position) -> bool {
        match self {
            Self::Anywhere => position.counters() == 1,
            Self::Finish(square) => position.counters() == 1 && position.count(*square) == Some(1),
            Self::Position(goal) => {
                (goal.squares(), goal.counts()) == (position.squares(), position.counts())
            }
            Self::Reach(square) => position.count(*square).is_some_and(|count| count > 0),
        }
    }

    /// Reads a square to finish on, or the word `anywhere`.
    pub(crate) fn finish(typed: &str) -> Result<Self, Error> {
        match text::keyword(typed).as_str() {
            "anywhere" | "any" => Ok(Self::Anywhere),
            word if text::nearest(word, ["anywhere"]).is_some() && word.len() > 3 => {
                let hint = text::suggest(word, ["anywhere"]);
                Err(Error::new(format!("{} is not a square; {hint}", text::quote(typed))))
            }
            _ => typed.parse().map(Self::Finish),
        }
    }

    /// The goal in words, to follow "to".
    pub(crate) fn phrase(&self) -> String {
        match self {
            Self::Anywhere => "one counter anywhere".to_owned(),
            Self::Finish(square) => format!("one counter on {square}"),
            Self::Position(_) => "the goal position".to_owned(),
            Self::Reach(square) => format!("a counter on {square}"),
        }
    }
}

/// The question of how to play from a position to a goal.
///
/// ```
/// use chipfire::Budget;
/// use chipfire::solitaire::{Goal, Outcome, Position, Proof, Puzzle, Rules};
///
/// let start = Position::parse("21012/10001/00000/10001/21012", &Rules::built_in("port-and-sweep")?)?;
/// let answer = Puzzle::new(start, Goal::Finish("c3".parse()?))?.solve(&Budget::new());
/// assert!(matches!(answer.outcome(), Outcome::Impossible { proof: Proof::Invariant { .. }, .. }));
/// # Ok::<(), chipfire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Position,
    goal: Goal,
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
}

impl Puzzle {
    /// From `start` to `goal`, by the rules of `start`.
    ///
    /// # Errors
    /// If the goal names a square that the board lacks, or is a position of another board.
    pub fn new(start: Position, mut goal: Goal) -> Result<Self, Error> {
        match &mut goal {
            Goal::Anywhere => {}
            Goal::Finish(square) | Goal::Reach(square) => _ = start.locate(*square)?,
            Goal::Position(end) => {
                let lacks = |a: &Position, b: &Position| {
                    text::list(b.squares().iter().find(|&&square| a.index_of(square).is_none()))
                };
                let fault = match (lacks(&start, end), lacks(end, &start)) {
                    (extra, _) if !extra.is_empty() => {
                        format!("has {extra}, which the board lacks")
                    }
                    (_, missing) if !missing.is_empty() => format!("lacks the board's {missing}"),
                    _ if end.rules() != start.rules() => "has other rules".to_owned(),
                    _ => String::new(),
                };
                if !fault.is_empty() {
                    return Err(Error::new(format!("the goal {fault}")));
                }
                end.board = start.board.clone();
            }
        }
        Ok(Self { start, goal, title: None, description: None })
    }

    /// Where play begins.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What play must reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The title that the puzzle's file gave it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The positions that meet the goal. A goal of reaching a square has too many to list.
    pub(crate) fn endings(&self) -> Option<Vec<Position>> {
        let lone = |index| self.start.lone_counter(index);
        match &self.goal {
            Goal::Anywhere => Some((0..self.start.counts.len()).map(lone).collect()),
            Goal::Finish(square) => Some(Vec::from_iter(self.start.index_of(*square).map(lone))),
            Goal::Position(end) => Some(vec![end.clone()]),
            Goal::Reach(_) => None,
        }
    }
}
