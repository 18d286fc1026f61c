//! Swine on any graph: add a chip and stabilize, and do not make the position recurrent.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::pens::Pens;
use crate::sandpile::{Config, Graph};
use crate::{Error, text};

/// A stable position of Swine on an undirected graph. Whoever makes it recurrent loses.
///
/// ```
/// use chipfire::Budget;
/// use chipfire::sandpile::{Config, Graph};
/// use chipfire::swine::{GraphPosition, Player};
///
/// let empty = Config::parse("00/00", &Graph::grid(2, 2)?)?;
/// let answer = GraphPosition::new(&empty)?.solve(&Budget::new())?;
/// assert_eq!(answer.winner() == Player::Next, answer.length() % 2 == 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GraphPosition {
    pub(crate) graph: Graph,
    pub(super) pens: Arc<Pens>,
    pub(crate) chips: Vec<u32>,
}

impl GraphPosition {
    /// The position with these chips.
    ///
    /// # Errors
    /// If a count is negative or unstable; or if the graph is directed, falls apart without its
    /// sink, or has over 50 million stable positions.
    pub fn new(config: &Config) -> Result<Self, Error> {
        let graph = config.graph().clone();
        let pens = Arc::new(Pens::new(&graph)?);
        let count = |(vertex, chips): (usize, crate::Integer)| {
            let most = pens.degrees[vertex] - 1;
            let held = chips.to_i64().and_then(|chips| u32::try_from(chips).ok());
            held.filter(|&chips| chips <= most).ok_or_else(|| {
                let name = text::quote(&graph.name(vertex).unwrap_or_default());
                Error::new(format!(
                    "vertex {name} has {chips} chips, but at rest it holds 0 to {most}"
                ))
            })
        };
        let chips = config.chips().enumerate().map(count).collect::<Result<_, _>>()?;
        Ok(Self { graph, pens, chips })
    }

    /// Refuses a graph as [`Self::new`] would, before any chips are laid on it.
    pub(crate) fn check(graph: &Graph) -> Result<(), Error> {
        Pens::new(graph).map(drop)
    }

    /// The chips.
    pub fn config(&self) -> Config {
        let chips = self.chips.iter().map(|&chips| i64::from(chips));
        Config::new(&self.graph, chips).expect("there is a count for each vertex")
    }

    /// Whether the position is recurrent, so that the player who made it has lost.
    pub fn is_over(&self) -> bool {
        self.pens.is_recurrent(&self.chips, &mut self.pens.scratch())
    }

    /// The position after a chip is added to the vertex with this number, from 0.
    ///
    /// # Errors
    /// If there is no such vertex, or the game is over.
    pub fn play(&self, vertex: usize) -> Result<Self, Error> {
        if vertex >= self.chips.len() {
            return Err(Error::new(format!("the graph has no vertex with the number {vertex}")));
        } else if self.is_over() {
            return Err(Error::new("the position is recurrent, so the game is over"));
        }
        let mut scratch = self.pens.scratch();
        self.pens.avalanche(&self.chips, vertex, &mut scratch);
        Ok(Self { chips: scratch.chips, ..self.clone() })
    }
}

impl PartialEq for GraphPosition {
    fn eq(&self, other: &Self) -> bool {
        self.chips == other.chips && self.graph == other.graph
    }
}

impl Eq for GraphPosition {}

impl Hash for GraphPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.chips.hash(state);
    }
}

impl fmt::Debug for GraphPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GraphPosition({})", self.config())
    }
}
