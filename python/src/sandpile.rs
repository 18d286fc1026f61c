//! Sandpiles.

use std::collections::BTreeMap;

use chipfire::api::Attachment;
use chipfire::api::bindings::sandpile::{self as door, Chips};
use chipfire::sandpile as game;
use chipfire::{Budget, Limit, cli};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{Result, limit_name, noted};
use crate::limits::Limits;
use crate::numbers::{Int, ints};

/// Up to so many vertices, most work is over before a thread could start.
const FEW_VERTICES: usize = 64;

/// The same, for the text of a file.
const FEW_BYTES: usize = 1 << 14;

/// Sizes, areas and durations.
type Histograms = [BTreeMap<u64, u64>; 3];

/// A palette, and the pixels across a cell.
type Style = (String, Option<usize>);

handle!(Config(game::Config));

fn on<T: Send>(
    graph: &game::Graph,
    (py, limits): (Python, &Limits),
    work: impl Fn(&Budget) -> std::result::Result<T, Limit> + Sync,
) -> Result<T> {
    limits.run_sized(py, graph.vertex_count() <= FEW_VERTICES, work)
}

fn contents(file: Attachment) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (file.contents)(&mut bytes)?;
    Ok(bytes)
}

#[pyclass(module = "chipfire._core", frozen, eq)]
#[derive(PartialEq)]
pub struct Graph(game::Graph);

#[pymethods]
impl Graph {
    #[new]
    fn new(
        names: Vec<String>,
        edges: Vec<(usize, usize, u64)>,
        sink: usize,
        directed: bool,
        rows: Option<Vec<usize>>,
    ) -> Result<Self> {
        Ok(Self(door::from_edges((names, rows), edges, (sink, directed))?))
    }

    #[staticmethod]
    fn is_family(typed: &str) -> bool {
        door::is_family(typed)
    }

    #[staticmethod]
    fn family(
        py: Python,
        name: &str,
        directed: bool,
        sink: Option<String>,
        limits: &Limits,
    ) -> Result<Self> {
        let options = door::options(directed, sink, None)?;
        limits.read(py, true, |budget| door::family(name, &options, budget)).map(Self)
    }

    #[staticmethod]
    fn parse(
        py: Python,
        text: &str,
        directed: bool,
        sink: Option<String>,
        format: Option<&str>,
        limits: &Limits,
    ) -> Result<Self> {
        let options = door::options(directed, sink, format)?;
        let read = |budget: &Budget| door::graph(text, &options, budget);
        noted(py, limits.read(py, text.len() < FEW_BYTES, read)?).map(Self)
    }

    #[staticmethod]
    fn from_npy(
        py: Python,
        data: &[u8],
        directed: bool,
        sink: Option<String>,
        limits: &Limits,
    ) -> Result<Self> {
        let options = door::options(directed, sink, None)?;
        limits
            .read(py, data.len() < FEW_BYTES, |budget| door::matrix(data, &options, budget))
            .map(Self)
    }

    /// The vertices as a row of text has them. The sink has the number after the others.
    fn row_order(&self) -> Option<Vec<u32>> {
        door::row_order(&self.0).map(<[u32]>::to_vec)
    }

    /// Those of the vertices, and last that of the sink.
    fn names(&self) -> Vec<String> {
        (0..).map_while(|vertex| self.0.name(vertex)).chain([self.0.sink().to_owned()]).collect()
    }

    fn shape(&self) -> Option<(usize, usize, bool)> {
        door::shape(&self.0)
    }

    fn is_directed(&self) -> bool {
        self.0.is_directed()
    }

    fn out_degree(&self, vertex: usize) -> Option<u64> {
        self.0.out_degree(vertex)
    }

    /// The edges out of each vertex. The sink has the number after theirs.
    fn arcs(&self) -> Vec<(usize, usize, u64)> {
        let sink = self.0.vertex_count();
        let arcs = |from| {
            let edges = door::edges_from(&self.0, from).into_iter();
            edges.map(move |(to, times)| (from, to.unwrap_or(sink), times))
        };
        (0..sink).flat_map(arcs).collect()
    }

    fn identity(&self, py: Python, check: bool, limits: &Limits) -> Result<Config> {
        let identity = on(&self.0, (py, limits), |budget| door::identity(&self.0, check, budget))?;
        let fault = "the identity failed its check, which is a fault in chipfire";
        Ok(Config(identity.ok_or_else(|| PyRuntimeError::new_err(fault))?))
    }

    fn max_stable(&self, py: Python, limits: &Limits) -> Result<Config> {
        on(&self.0, (py, limits), |budget| self.0.max_stable(budget)).map(Config)
    }

    fn burning_config(&self, py: Python, limits: &Limits) -> Result<Config> {
        on(&self.0, (py, limits), |budget| self.0.burning_config(budget)).map(Config)
    }

    fn random_recurrent(&self, py: Python, seed: u64, limits: &Limits) -> Result<Config> {
        on(&self.0, (py, limits), |budget| self.0.random_recurrent(seed, budget)).map(Config)
    }

    fn group(&self, py: Python, limits: &Limits) -> Result<Group> {
        on(&self.0, (py, limits), |budget| self.0.group(budget)).map(Group)
    }

    fn listed(
        &self,
        py: Python,
        superstable: bool,
        after: Option<&Config>,
        count: usize,
        limits: &Limits,
    ) -> Result<Vec<Config>> {
        let from = (superstable, after.map(|after| &after.0));
        limits.run(py, |budget| {
            door::listed(&self.0, from, budget).take(count).map(|one| Ok(Config(one?))).collect()
        })?
    }

    fn avalanches(
        &self,
        py: Python,
        numbers: (u64, u64),
        seed: u64,
        limits: &Limits,
    ) -> Result<(Histograms, Option<&'static str>)> {
        let drops = numbers.0..numbers.1;
        let found = limits.run(py, |budget| door::avalanches(&self.0, drops, seed, budget))?;
        let histograms = [found.sizes(), found.areas(), found.durations()].map(BTreeMap::clone);
        Ok((histograms, found.limit().map(limit_name)))
    }

    fn combine(
        &self,
        py: Python,
        constant: Int,
        multiples: Vec<(Int, PyRef<Config>)>,
        limits: &Limits,
    ) -> Result<Config> {
        let multiples = Vec::from_iter(multiples.iter().map(|(k, own)| (k.0.clone(), &own.0)));
        let sum = (&constant.0, &multiples[..]);
        on(&self.0, (py, limits), |budget| door::combine(&self.0, sum, budget)).map(Config)
    }

    fn scatter(&self, py: Python, counts: Vec<(usize, Int)>, limits: &Limits) -> Result<Config> {
        let counts = counts.into_iter().map(|(vertex, count)| (vertex, count.0)).collect();
        on(&self.0, (py, limits), |budget| door::scatter(&self.0, &counts, budget)).map(Config)
    }
}

#[pymethods]
impl Config {
    #[new]
    fn new(graph: &Graph, chips: Vec<Int>) -> Result<Self> {
        Ok(Self(game::Config::new(&graph.0, chips.into_iter().map(|count| count.0))?))
    }

    #[staticmethod]
    fn from_words(graph: &Graph, words: PyReadonlyArray1<i64>) -> Self {
        Self(door::from_words(&graph.0, words.as_array().to_vec()))
    }

    #[staticmethod]
    fn parse(py: Python, graph: &Graph, text: &str, limits: &Limits) -> Result<Self> {
        let read = |budget: &Budget| door::config(text, &graph.0, budget);
        noted(py, limits.read(py, text.len() < FEW_BYTES, read)?).map(Self)
    }

    #[staticmethod]
    fn from_npy(py: Python, graph: &Graph, data: &[u8], limits: &Limits) -> Result<Self> {
        limits
            .read(py, data.len() < FEW_BYTES, |budget| door::array(data, &graph.0, budget))
            .map(Self)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// As an array of the type that they are stored in, unless some are too big for any.
    fn array(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        match door::chips(&self.0) {
            Chips::Bytes(bytes) => PyArray1::from_slice(py, bytes).into_py_any(py).map(Some),
            Chips::Words(words) => PyArray1::from_slice(py, words).into_py_any(py).map(Some),
            Chips::Big => Ok(None),
        }
    }

    fn chips(&self) -> Vec<Int> {
        self.0.chips().map(Int).collect()
    }

    fn count(&self, vertex: usize) -> Int {
        Int(door::count(&self.0, vertex))
    }

    fn total(&self) -> Int {
        Int(door::total(&self.0))
    }

    fn is_stable(&self) -> bool {
        self.0.is_stable()
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves()
    }

    fn play(&self, vertex: usize) -> Result<Self> {
        Ok(Self(self.0.play(vertex)?))
    }

    fn stabilize(&self, py: Python, limits: &Limits) -> Result<(Self, Self)> {
        let work = |budget: &Budget| self.0.stabilization(budget).map(door::parts);
        on(self.0.graph(), (py, limits), work).map(|(stable, fired)| (Self(stable), Self(fired)))
    }

    fn is_recurrent(&self, py: Python, limits: &Limits) -> Result<bool> {
        on(self.0.graph(), (py, limits), |budget| self.0.is_recurrent(budget))
    }

    fn burn(&self, py: Python, limits: &Limits) -> Result<(bool, Vec<(usize, u64)>)> {
        let burn = on(self.0.graph(), (py, limits), |budget| self.0.burn(budget))?;
        Ok((burn.is_recurrent(), burn.burning_order().to_vec()))
    }

    fn equivalent_recurrent(&self, py: Python, limits: &Limits) -> Result<Self> {
        on(self.0.graph(), (py, limits), |budget| self.0.equivalent_recurrent(budget)).map(Self)
    }

    fn inverse(&self, py: Python, limits: &Limits) -> Result<Self> {
        on(self.0.graph(), (py, limits), |budget| self.0.inverse(budget)).map(Self)
    }

    fn order(&self, py: Python, limits: &Limits) -> Result<Int> {
        on(self.0.graph(), (py, limits), |budget| self.0.order(budget)).map(Int)
    }

    fn png(&self, py: Python, limits: &Limits) -> Result<Vec<u8>> {
        limits.run(py, |budget| contents(door::file(&self.0, ".png", ("dune", None), budget)?))?
    }

    fn save(&self, py: Python, name: &str, style: Style, limits: &Limits) -> Result<()> {
        let style = (style.0.as_str(), style.1);
        limits.run(py, |budget| Ok(cli::save(door::file(&self.0, name, style, budget)?)?))?
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Group(game::Group);

#[pymethods]
impl Group {
    fn invariant_factors(&self) -> Vec<Int> {
        ints(self.0.invariant_factors())
    }

    fn basis(&self, py: Python, limits: &Limits) -> Result<Basis> {
        Ok(Basis(limits.run(py, |budget| self.0.basis(budget))??))
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Basis(game::Basis);

#[pymethods]
impl Basis {
    fn generators(&self, py: Python, limits: &Limits) -> Result<Vec<Config>> {
        Ok(limits.run(py, |budget| self.0.generators(budget))??.into_iter().map(Config).collect())
    }

    fn coordinates(&self, config: &Config) -> Vec<Int> {
        ints(&self.0.coordinates(&config.0))
    }
}

#[pyfunction]
pub fn pile(
    py: Python,
    grains: u64,
    background: u8,
    limits: &Limits,
) -> Result<(Graph, Config, Int)> {
    let pile = limits.run(py, |budget| game::pile(grains, background, budget))??;
    let (config, topplings) = (pile.config().clone(), pile.topplings().clone());
    Ok((Graph(config.graph().clone()), Config(config), Int(topplings)))
}

#[pyfunction]
pub fn plot_avalanches(histograms: Histograms) -> Result<Vec<u8>> {
    contents(door::statistics(histograms, ".svg")?)
}

#[pyfunction]
pub fn save_avalanches(histograms: Histograms, name: &str) -> Result<()> {
    Ok(cli::save(door::statistics(histograms, name)?)?)
}

#[pyfunction]
pub fn graph6_lines(text: &str) -> Option<Vec<(usize, String)>> {
    door::graph6_lines(text)
}
