//! Sandpiles, for the bindings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::choice;
use crate::api::Attachment;
use crate::api::sandpile::Export;
use crate::error::Notes;
use crate::graph::FAMILIES;
use crate::graph::formats::graph6;
use crate::sandpile::{
    Avalanches, Config, Counts, DROPS_A_BLOCK, Graph, GraphFormat, GraphOptions, Stabilization,
};
use crate::{Budget, Error, Failure, Integer, Limit};

/// Runs of drops may be cut at multiples of this.
pub const BLOCK: u64 = DROPS_A_BLOCK;

/// Whether `typed` is meant as a family, even a mistyped one, and not as the text of a file.
pub fn is_family(typed: &str) -> bool {
    let name = typed.trim().split(':').next().unwrap_or_default().to_lowercase();
    let has_size = typed.trim().find(':').is_some_and(|at| at > 0) && !typed.contains(['\n', '>']);
    FAMILIES.contains(&name.trim()) || has_size
}

/// The options of a graph, with its format as the command line names it.
pub fn options(
    directed: bool,
    sink: Option<String>,
    format: Option<&str>,
) -> Result<GraphOptions, Error> {
    Ok(GraphOptions { directed, sink, format: format.map(GraphFormat::named).transpose()? })
}

/// [`Graph::family`], within a budget.
pub fn family(name: &str, options: &GraphOptions, budget: &Budget) -> Result<Graph, Failure> {
    Graph::family_within(name, options, budget)
}

/// [`Graph::parse`], within a budget and with the reader's notes.
pub fn graph(
    text: &str,
    options: &GraphOptions,
    budget: &Budget,
) -> Result<(Graph, Notes), Failure> {
    let mut notes = Notes::new();
    Ok((Graph::parse_within(text, options, &mut notes, budget)?, notes))
}

/// The graph of an adjacency matrix in a `.npy` file.
pub fn matrix(bytes: &[u8], options: &GraphOptions, budget: &Budget) -> Result<Graph, Failure> {
    Graph::from_npy(bytes, options, budget)
}

/// [`Graph::from_edges`]. A row of text follows `rows`, or else natural order.
pub fn from_edges(
    (names, rows): (Vec<String>, Option<Vec<usize>>),
    edges: Vec<(usize, usize, u64)>,
    (sink, is_directed): (usize, bool),
) -> Result<Graph, Error> {
    Graph::from_edges_in_rows(names, edges, (sink, is_directed), rows)
}

/// The vertices as a row of text has them, unless they are cells. The sink is numbered last.
pub fn row_order(graph: &Graph) -> Option<&[u32]> {
    graph.row_order()
}

/// [`Config::parse`], within a budget and with the reader's notes.
pub fn config(text: &str, graph: &Graph, budget: &Budget) -> Result<(Config, Notes), Failure> {
    let mut notes = Notes::new();
    Ok((Config::parse_within(text, graph, &mut notes, budget)?, notes))
}

/// [`Config::from_npy`], within a budget.
pub fn array(bytes: &[u8], graph: &Graph, budget: &Budget) -> Result<Config, Failure> {
    Config::from_npy_within(bytes, graph, budget)
}

/// The rows and the columns of a lattice, and whether its first cell is the sink.
pub fn shape(graph: &Graph) -> Option<(usize, usize, bool)> {
    graph.tiling().map(|tiling| (tiling.rows, tiling.columns, tiling.starts_with_sink))
}

/// Where the edges out of a vertex lead, with how many go to each. The sink is `None`.
pub fn edges_from(graph: &Graph, vertex: usize) -> Vec<(Option<usize>, u64)> {
    graph.edges_from(vertex)
}

/// The chips as they are stored.
pub enum Chips<'a> {
    /// Each is from 0 to 255.
    Bytes(&'a [u8]),
    /// Each fits in 64 bits.
    Words(&'a [i64]),
    /// Some do not.
    Big,
}

/// Lends the chips without a copy.
pub fn chips(config: &Config) -> Chips<'_> {
    match config.counts() {
        Counts::Bytes(bytes) => Chips::Bytes(bytes),
        Counts::Words(words) => Chips::Words(words),
        Counts::Big(_) => Chips::Big,
    }
}

/// The chips on a vertex of the graph.
pub fn count(config: &Config, vertex: usize) -> Integer {
    Integer(config.counts().get(vertex))
}

/// The chips in all.
pub fn total(config: &Config) -> Integer {
    Integer(match config.counts() {
        Counts::Big(big) => big.iter().sum(),
        counts => counts.words().map(i128::from).sum::<i128>().into(),
    })
}

/// The configuration with one of `words` on each vertex of the graph.
pub fn from_words(graph: &Graph, words: Vec<i64>) -> Config {
    assert_eq!(words.len(), graph.vertex_count());
    Config::with(graph, Counts::Words(words))
}

/// `constant` plus the sum of the multiples, on each vertex. All lie on `graph`.
pub fn combine(
    graph: &Graph,
    (constant, multiples): (&Integer, &[(Integer, &Config)]),
    budget: &Budget,
) -> Result<Config, Limit> {
    let count = |vertex| {
        let terms = multiples.iter().map(|(times, config)| &times.0 * config.counts().get(vertex));
        terms.fold(constant.0.clone(), |sum, term| sum + term)
    };
    Config::tabulate(graph, count, budget)
}

/// The configuration with these `counts` by vertex, and no chips elsewhere.
pub fn scatter(
    graph: &Graph,
    counts: &BTreeMap<usize, Integer>,
    budget: &Budget,
) -> Result<Config, Limit> {
    Config::tabulate(graph, |vertex| counts.get(&vertex).cloned().unwrap_or_default().0, budget)
}

/// The stable configuration, and the odometer as another.
pub fn parts(done: Stabilization) -> (Config, Config) {
    let (config, odometer) = done.into_parts();
    let odometer = Config::with(config.graph(), odometer);
    (config, odometer)
}

/// The identity, unless another route was asked to confirm it and did not.
pub fn identity(graph: &Graph, check: bool, budget: &Budget) -> Result<Option<Config>, Limit> {
    let (identity, is_confirmed) = graph.checked_identity(check, budget)?;
    Ok((is_confirmed || !check).then_some(identity))
}

/// The recurrent or the superstable configurations that come `after` one of them.
pub fn listed<'a>(
    graph: &'a Graph,
    (superstable, after): (bool, Option<&'a Config>),
    budget: &'a Budget,
) -> impl Iterator<Item = Result<Config, Limit>> + 'a {
    graph.list(superstable, after, budget)
}

/// The avalanches of the drops with these numbers, which start at a multiple of [`BLOCK`].
pub fn avalanches(graph: &Graph, drops: Range<u64>, seed: u64, budget: &Budget) -> Avalanches {
    graph.avalanches_of(drops, seed, budget)
}

/// The sizes, the areas and the durations as a file: `name` ends in `.csv` or `.svg`.
pub fn statistics(histograms: [BTreeMap<u64, u64>; 3], name: &str) -> Result<Attachment, Error> {
    let export = Export { files: vec![name.to_owned()], ..Export::default() };
    export.check(&["csv", "svg"], None)?;
    Ok(export.statistics(&Rc::new(Avalanches::counted(histograms))).remove(0))
}

/// The chips as a file in the format that `name` ends with. A GIF shows them stabilizing.
pub fn file(
    config: &Config,
    name: &str,
    (palette, scale): (&str, Option<usize>),
    budget: &Budget,
) -> Result<Attachment, Failure> {
    let palette = choice("palette", palette, &["dune", "ember", "moss", "grey"])?;
    let export = Export { files: vec![name.to_owned()], palette, scale };
    export.check(&["csv", "npy", "png", "svg", "gif"], Some(config.graph()))?;
    Ok(export.chips(&Rc::new(config.clone()), config, budget)?.remove(0))
}

/// The lines of a file that hold a graph, with their numbers, if it is graph6 or sparse6.
pub fn graph6_lines(file: &str) -> Option<Vec<(usize, String)>> {
    let lines = || graph6::lines(file).map(|(at, line)| (at, line.to_owned())).collect();
    graph6::claims(file).then(lines)
}
