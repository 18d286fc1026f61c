//! A graph before it is checked.

use super::edges::{Edge, Edges};
use super::names::{Names, no_such_vertex};
use super::{Graph, Tiling};
use crate::budget::Reservation;
use crate::{Budget, Error, Failure, text};

pub(super) const MOST_EDGES: usize = 10_000_000;
pub(super) const MOST_MULTIPLICITY: u64 = 1_000_000_000;

pub(super) fn too_large() -> Error {
    Error::new(format!("a graph has at most {} vertices and edges", text::grouped(MOST_EDGES)))
}

/// Vertices are indexes into `names`.
pub(super) struct Draft<'a> {
    pub(super) names: Names,
    pub(super) edges: Vec<Edge>,
    pub(super) is_directed: bool,
    pub(super) tiling: Option<Tiling>,
    pub(super) budget: &'a Budget,
    memory: Reservation<'a>,
}

impl<'a> Draft<'a> {
    /// With no edges yet.
    pub(super) fn new(
        names: impl ExactSizeIterator<Item = impl std::fmt::Display>,
        is_directed: bool,
        budget: &'a Budget,
    ) -> Result<Self, Failure> {
        if names.len() > MOST_EDGES + 1 {
            return Err(too_large().into());
        }
        let memory = budget.reserve(names.len() * Names::NUMBER_BYTES)?;
        let polled = names.enumerate().map(|(step, name)| budget.check_at(step).map(|()| name));
        let names = polled.collect::<Result<_, _>>()?;
        Ok(Self { names, edges: Vec::new(), is_directed, tiling: None, budget, memory })
    }

    pub(super) fn add(&mut self, edge: Edge) -> Result<(), Failure> {
        const RUN: usize = 256;
        if self.edges.len() == MOST_EDGES {
            return Err(too_large().into());
        } else if self.edges.len().is_multiple_of(RUN) {
            self.budget.check()?;
            self.memory.grow(RUN * size_of::<Edge>())?;
        }
        self.edges.push(edge);
        Ok(())
    }

    /// Puts the vertices in the order of their names, and joins those with the same one.
    pub(super) fn sort(&mut self) -> Result<(), Failure> {
        let _memory = self.budget.reserve(self.names.bytes() + 36 * self.names.len())?;
        let (names, places) = self.names.sorted();
        self.names = names;
        for (from, to, _) in &mut self.edges {
            (*from, *to) = (places[*from as usize], places[*to as usize]);
        }
        Ok(self.budget.check()?)
    }

    /// With the sink of this name, or else the first vertex.
    pub(super) fn with_sink(self, name: Option<&str>) -> Result<Graph, Failure> {
        let Some(name) = name.map(text::plain) else { return self.finish(0) };
        let sink = self.names.iter().position(|known| known == name.trim());
        let sink = sink.ok_or_else(|| no_such_vertex(name.trim(), self.names.iter()))?;
        self.finish(sink)
    }

    pub(super) fn finish(mut self, sink: usize) -> Result<Graph, Failure> {
        if self.names.len() == 0 {
            return Err(Error::new("the graph has no vertices").into());
        }
        let (sink_name, count) = (self.names.remove(sink), self.names.len());
        let place = |v: u32| {
            if v as usize == sink { count as u32 } else { v - u32::from(v as usize > sink) }
        };
        self.edges.iter_mut().for_each(|edge| (edge.0, edge.1) = (place(edge.0), place(edge.1)));
        let arcs = self.edges.iter().flat_map(|&(from, to, times)| {
            let back = (!self.is_directed && from != to).then_some((to, from, times));
            [(from, to, times)].into_iter().chain(back)
        });
        let (reaches, ways) = (self.reaches_sink(arcs.clone())?, 2 - usize::from(self.is_directed));
        let mut cut_off = (0..count).filter(|&vertex| !reaches[vertex]);
        if let Some(name) = cut_off.next().map(|vertex| self.names.get(vertex)) {
            let others = match cut_off.count() {
                0 => String::new(),
                more => format!(", nor can {} more", text::grouped(more)),
            };
            let (name, sink) = (text::quote(name), text::quote(&sink_name));
            let fault = format!("vertex {name} cannot reach the sink {sink}{others}");
            return Err(Error::new(fault).into());
        }
        let _memory = self.budget.reserve(Edges::listed_bytes(count, ways * self.edges.len()))?;
        let edges = Edges::listed(count, arcs, self.budget)?;
        Ok(Graph::of(edges, self.names, sink_name, self.is_directed, self.tiling))
    }

    /// For each vertex, whether `arcs` lead from it to the sink, which is numbered last.
    fn reaches_sink(&self, arcs: impl Iterator<Item = Edge>) -> Result<Vec<bool>, Failure> {
        let sink = self.names.len();
        let _memory = self.budget.reserve(16 * self.edges.len() + 9 * sink)?;
        // The arcs into each vertex, as a linked list.
        let (mut latest, mut links) = (vec![u32::MAX; sink + 1], Vec::new());
        for (from, to, _) in arcs {
            self.budget.check_at(links.len())?;
            links.push((from, std::mem::replace(&mut latest[to as usize], links.len() as u32)));
        }
        let (mut reaches, mut frontier, mut steps) = (vec![false; sink + 1], vec![sink as u32], 0);
        while let Some(to) = frontier.pop() {
            let mut link = std::mem::replace(&mut latest[to as usize], u32::MAX);
            while let Some(&(from, earlier)) = links.get(link as usize) {
                self.budget.check_at(steps)?;
                frontier.extend(
                    (!std::mem::replace(&mut reaches[from as usize], true)).then_some(from),
                );
                (link, steps) = (earlier, steps + 1);
            }
        }
        Ok(reaches)
    }
}
