//! Firing by hand, one vertex at a time.

use super::Config;
use crate::{Error, text};

impl Config {
    /// The vertices that can fire, ascending.
    pub fn legal_moves(&self) -> Vec<usize> {
        (0..self.graph().vertex_count()).filter(|&vertex| self.can_fire(vertex)).collect()
    }

    /// The configuration after one vertex fires once.
    ///
    /// # Errors
    /// If there is no vertex with this number, or it has too few chips.
    pub fn play(&self, vertex: usize) -> Result<Self, Error> {
        let (graph, edges) = (self.graph(), self.graph().edges());
        let Some(name) = graph.name(vertex) else {
            return Err(Error::new(format!("the graph has no vertex with the number {vertex}")));
        };
        if !self.can_fire(vertex) {
            let (name, held) = (text::quote(&name), self.counts().get(vertex));
            let needed = text::counted(edges.degree(vertex), "chip");
            return Err(Error::new(format!(
                "vertex {name} needs {needed} to fire, and has {held}"
            )));
        }
        let mut chips = Vec::from_iter(self.counts().iter());
        chips[vertex] -= edges.loss(vertex);
        edges.for_each_target(vertex, |target, multiplicity| chips[target] += multiplicity);
        Ok(Self::with(graph, chips.into_iter().collect()))
    }

    fn can_fire(&self, vertex: usize) -> bool {
        self.counts().clamped(vertex) >= self.graph().edges().degree(vertex)
    }
}
