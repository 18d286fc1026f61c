//! A graph with a sink that every vertex can reach.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use super::GraphOptions;
use super::edges::Edges;
use super::fields::MOST_MULTIPLICITY;
use crate::{Error, text};

pub(super) const MOST_CELLS: usize = 1 << 30;
pub(super) const MOST_EDGES: usize = 10_000_000;

/// A graph, directed or not, with multiple edges and loops, and a sink.
///
/// The other vertices are numbered from 0: in reading order on a lattice, and in a file by name,
/// numerically if all names are integers. A clone shares the original's storage.
#[derive(Clone, PartialEq, Eq)]
pub struct Graph(Arc<Parts>);

#[derive(PartialEq, Eq)]
struct Parts {
    edges: Edges,
    /// Empty for a grid, whose cells are named by rule.
    names: Vec<String>,
    sink: String,
    is_directed: bool,
    tiling: Option<Tiling>,
}

/// How the vertices of a lattice lie in rows, for reading and for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tiling {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The first cell is the sink, as on a torus.
    pub(crate) starts_with_sink: bool,
    /// Each row sits half a cell left of the one above, as on the triangular lattice.
    pub(crate) is_slanted: bool,
}

impl Tiling {
    pub(super) fn plain(rows: usize, columns: usize) -> Self {
        Self { rows, columns, starts_with_sink: false, is_slanted: false }
    }

    pub(crate) fn vertex(self, row: usize, column: usize) -> Option<usize> {
        (row * self.columns + column).checked_sub(self.starts_with_sink.into())
    }
}

/// A graph before it is checked. Vertices are indexes into `names`, in their final order.
pub(super) struct Draft {
    pub(super) names: Vec<String>,
    pub(super) edges: Vec<(u32, u32, i64)>,
    pub(super) is_directed: bool,
    pub(super) tiling: Option<Tiling>,
}

impl Draft {
    /// Vertices named from 0.
    pub(super) fn numbered(count: usize, edges: Vec<(u32, u32, i64)>, is_directed: bool) -> Self {
        Self {
            names: (0..count).map(|vertex| vertex.to_string()).collect(),
            edges,
            is_directed,
            tiling: None,
        }
    }

    /// With the sink that `options` name, or else the first vertex.
    pub(super) fn with_sink(self, options: &GraphOptions) -> Result<Graph, Error> {
        let Some(name) = options.sink.as_deref().map(str::trim) else { return self.finish(0) };
        let sink = self.names.iter().position(|known| known == name);
        let sink =
            sink.ok_or_else(|| no_such_vertex(name, self.names.iter().map(String::as_str)))?;
        self.finish(sink)
    }

    pub(super) fn finish(self, sink: usize) -> Result<Graph, Error> {
        let Self { mut names, edges, is_directed, tiling } = self;
        if names.is_empty() {
            return Err(Error::new("the graph has no vertices"));
        }
        let (sink_name, count) = (names.remove(sink), names.len());
        let place = |v: u32| {
            if v as usize == sink { count as u32 } else { v - u32::from(v as usize > sink) }
        };
        let mut arcs: Vec<_> =
            edges.into_iter().map(|(from, to, times)| (place(from), place(to), times)).collect();
        if !is_directed {
            let back: Vec<_> = arcs
                .iter()
                .filter(|arc| arc.0 != arc.1)
                .map(|&(from, to, times)| (to, from, times))
                .collect();
            arcs.extend(back);
        }
        arcs.sort_unstable_by_key(|arc| arc.1);
        let (mut reaches, mut frontier) = (vec![false; count], vec![count as u32]);
        while let Some(to) = frontier.pop() {
            for arc in
                arcs[arcs.partition_point(|arc| arc.1 < to)..].iter().take_while(|arc| arc.1 == to)
            {
                if reaches
                    .get_mut(arc.0 as usize)
                    .is_some_and(|seen| !std::mem::replace(seen, true))
                {
                    frontier.push(arc.0);
                }
            }
        }
        let mut cut_off =
            names.iter().zip(reaches).filter(|(_, reaches)| !reaches).map(|(name, _)| name);
        if let Some(name) = cut_off.next() {
            let others = match cut_off.count() {
                0 => String::new(),
                more => format!(", nor can {} more", text::grouped(more)),
            };
            let (name, sink) = (text::quote(name), text::quote(&sink_name));
            return Err(Error::new(format!("vertex {name} cannot reach the sink {sink}{others}")));
        }
        Ok(Graph(Arc::new(Parts {
            edges: Edges::listed(count, arcs),
            names,
            sink: sink_name,
            is_directed,
            tiling,
        })))
    }
}

fn no_such_vertex<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let some: Vec<String> = names.take(3).map(text::quote).collect();
    Error::new(format!(
        "no vertex is called {}; the names begin {}",
        text::quote(name),
        some.join(", ")
    ))
}

impl Graph {
    /// The grid in which every cell has four edges: those that would leave it go to the sink.
    /// Cells are named `row,column`, from 1.
    ///
    /// # Errors
    /// If it has no cells, or more than 2^30.
    pub fn grid(rows: usize, columns: usize) -> Result<Self, Error> {
        if !rows.checked_mul(columns).is_some_and(|cells| (1..=MOST_CELLS).contains(&cells)) {
            let most = text::grouped(MOST_CELLS);
            return Err(Error::new(format!(
                "a grid has 1 to {most} cells, not {rows} × {columns}"
            )));
        }
        let (edges, tiling) = (Edges::Grid { rows, columns }, Some(Tiling::plain(rows, columns)));
        Ok(Self(Arc::new(Parts {
            edges,
            names: Vec::new(),
            sink: "sink".to_owned(),
            is_directed: false,
            tiling,
        })))
    }

    /// The graph whose `edges` each hold two indexes into `names`, and a multiplicity. Edges that
    /// are listed again add up. The vertices but the `sink` keep their order.
    ///
    /// ```
    /// use chipfire::sandpile::Graph;
    ///
    /// let names = ["hub", "a", "b"].map(String::from).to_vec();
    /// let graph = Graph::from_edges(names, [(0, 1, 2), (1, 2, 1)], 0, false)?;
    /// assert_eq!((graph.sink(), graph.out_degree(0)), ("hub", Some(3)));
    /// # Ok::<(), chipfire::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name repeats, an index has no name, or a vertex cannot reach the sink; or if there are
    /// over ten million edges, or a multiplicity over a billion.
    pub fn from_edges(
        names: Vec<String>,
        edges: impl IntoIterator<Item = (usize, usize, u64)>,
        sink: usize,
        is_directed: bool,
    ) -> Result<Self, Error> {
        let too_large = || {
            Error::new(format!(
                "a graph has at most {} vertices and edges",
                text::grouped(MOST_EDGES)
            ))
        };
        let mut seen = HashSet::new();
        if names.len() > MOST_EDGES {
            return Err(too_large());
        } else if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
            return Err(Error::new(format!("two vertices are called {}", text::quote(name))));
        }
        let check = |vertex: usize| match vertex < names.len() {
            true => Ok(vertex as u32),
            false => Err(Error::new(format!("the graph has no vertex with the number {vertex}"))),
        };
        let mut listed = Vec::new();
        for (from, to, times) in edges {
            let edge = (check(from)?, check(to)?, times as i64);
            if listed.len() == MOST_EDGES {
                return Err(too_large());
            } else if times > MOST_MULTIPLICITY {
                let ([from, to], most) = (
                    [from, to].map(|end| text::quote(&names[end])),
                    text::grouped(MOST_MULTIPLICITY),
                );
                return Err(Error::new(format!("there are over {most} edges from {from} to {to}")));
            }
            listed.extend((times > 0).then_some(edge));
        }
        check(sink)?;
        Draft { names, edges: listed, is_directed, tiling: None }.finish(sink)
    }

    /// The number of vertices, without the sink.
    pub fn vertices(&self) -> usize {
        self.0.edges.vertices()
    }

    /// The name of a vertex, if there is one with this number.
    pub fn name(&self, vertex: usize) -> Option<String> {
        match self.0.edges {
            Edges::Grid { rows, columns } => (vertex < rows * columns)
                .then(|| format!("{},{}", vertex / columns + 1, vertex % columns + 1)),
            Edges::Listed(_) => self.0.names.get(vertex).cloned(),
        }
    }

    /// The name of the sink.
    pub fn sink(&self) -> &str {
        &self.0.sink
    }

    /// The chips that a vertex needs to fire, if there is one with this number.
    pub fn out_degree(&self, vertex: usize) -> Option<u64> {
        (vertex < self.vertices()).then(|| self.0.edges.degree(vertex) as u64)
    }

    /// Whether edges go one way.
    pub fn is_directed(&self) -> bool {
        self.0.is_directed
    }

    /// Where the edges out of a vertex lead, with how many go to each. The sink is `None`.
    pub(crate) fn edges_from(&self, vertex: usize) -> Vec<(Option<usize>, u64)> {
        let edges = self.edges();
        let mut all = vec![(Some(vertex), edges.degree(vertex) - edges.loss(vertex))];
        edges.for_each_target(vertex, |target, times| all.push((Some(target), times)));
        all.push((None, edges.to_sink(vertex)));
        all.into_iter().filter(|edge| edge.1 > 0).map(|(to, times)| (to, times as u64)).collect()
    }

    pub(super) fn edges(&self) -> &Edges {
        &self.0.edges
    }

    pub(crate) fn tiling(&self) -> Option<Tiling> {
        self.0.tiling
    }

    pub(crate) fn is_grid(&self) -> bool {
        matches!(self.0.edges, Edges::Grid { .. })
    }

    /// A function from a name to its vertex, which is `None` for the sink.
    pub(crate) fn finder(&self) -> impl Fn(&str) -> Result<Option<usize>, Error> {
        let known: HashMap<&str, usize> =
            self.0.names.iter().map(String::as_str).zip(0..).collect();
        move |name| {
            let cell = |tiling: Tiling| {
                let (row, column) = name.trim_matches(['(', ')', ' ']).split_once(',')?;
                let place = |typed: &str, most| {
                    typed.trim().parse::<usize>().ok()?.checked_sub(1).filter(|at| *at < most)
                };
                tiling.vertex(place(row, tiling.rows)?, place(column, tiling.columns)?)
            };
            match known.get(name.trim()).copied().or_else(|| self.tiling().and_then(cell)) {
                None if name.trim() != self.sink() => {
                    let first: Vec<String> =
                        (0..3).filter_map(|vertex| self.name(vertex)).collect();
                    Err(no_such_vertex(name, first.iter().map(String::as_str)))
                }
                found => Ok(found),
            }
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} vertices and the sink {:?})", self.vertices(), self.sink())
    }
}
