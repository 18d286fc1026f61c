//! Requests about sandpiles.

mod call;
mod chips;
mod export;

use std::rc::Rc;

use super::arguments::count;
use super::{Reply, Source};
use crate::sandpile::{Config, Graph, GraphOptions};
use crate::{Budget, Error, Failure, render};
use call::Call;
use dashu_int::IBig;
pub(crate) use export::Export;

#[derive(Clone, Debug)]
pub(crate) enum Request {
    OnGraph { graph: GraphSource, options: GraphOptions, task: Task, export: Export },
    Pile { grains: String, background: u8, export: Export },
}

#[derive(Clone, Debug)]
pub(crate) enum GraphSource {
    Family(String),
    File(Source),
    Npy(NpyFile),
}

#[derive(Clone, Debug)]
pub(crate) struct NpyFile {
    pub(crate) name: String,
    pub(crate) bytes: Rc<Vec<u8>>,
}

impl NpyFile {
    fn read<T>(&self, reader: impl FnOnce(&[u8]) -> Result<T, Failure>) -> Result<T, Failure> {
        reader(&self.bytes).map_err(|failure| failure.map_input(|error| error.within(&self.name)))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ConfigSource {
    /// Notation, or one of the words `zero`, `max` and `identity`.
    Text(Source),
    Npy(NpyFile),
}

#[derive(Clone, Debug)]
pub(crate) enum Task {
    Stabilize { config: ConfigSource, drops: Vec<String> },
    Identity { check: bool },
    Group { generators: bool, coordinates: Option<ConfigSource> },
    Add(ConfigSource, ConfigSource),
    Inverse(ConfigSource),
    Equivalent(ConfigSource),
    Order(ConfigSource),
    Burn(ConfigSource),
    Recurrents,
    Superstables,
    Random,
    Avalanches { drops: String },
}

impl GraphSource {
    pub(super) fn read(&self, options: &GraphOptions, budget: &Budget) -> Result<Graph, Failure> {
        match self {
            Self::Family(name) => Graph::family_within(name, options, budget),
            Self::File(source) => source.read_noting(budget, |text, notes| {
                Graph::parse_within(text, options, notes, budget)
            }),
            Self::Npy(file) => file.read(|bytes| Graph::from_npy(bytes, options, budget)),
        }
    }
}

impl ConfigSource {
    /// They stand for a configuration of any graph.
    pub(crate) const WORDS: [&str; 3] = ["zero", "max", "identity"];

    pub(super) fn read(&self, graph: &Graph, budget: &Budget) -> Result<Config, Failure> {
        let source = match self {
            Self::Text(source) => source,
            Self::Npy(file) => {
                return file.read(|bytes| Config::from_npy_within(bytes, graph, budget));
            }
        };
        Ok(match Self::WORDS.map(|word| source.text.trim().eq_ignore_ascii_case(word)) {
            [true, ..] => Config::tabulate(graph, |_| IBig::ZERO, budget)?,
            [_, true, _] => graph.max_stable(budget)?,
            [.., true] => graph.identity(budget)?,
            _ => source.read_noting(budget, |text, notes| {
                Config::parse_within(text, graph, notes, budget)
            })?,
        })
    }
}

impl Task {
    fn command(&self) -> &'static str {
        match self {
            Self::Stabilize { .. } => "sandpile stabilize",
            Self::Identity { .. } => "sandpile identity",
            Self::Group { .. } => "sandpile group",
            Self::Add(..) => "sandpile add",
            Self::Inverse(_) => "sandpile inverse",
            Self::Equivalent(_) => "sandpile equivalent",
            Self::Order(_) => "sandpile order",
            Self::Burn(_) => "sandpile burn",
            Self::Recurrents => "sandpile recurrents",
            Self::Superstables => "sandpile superstables",
            Self::Random => "sandpile random",
            Self::Avalanches { .. } => "sandpile avalanches",
        }
    }
}

impl Request {
    pub(super) fn run<'a>(&self, seed: u64, budget: &'a Budget) -> Result<Reply<'a>, Error> {
        match self {
            Self::Pile { grains, background, export } => {
                let call = Call::new("sandpile pile", None, export, budget);
                call.pile(count(grains, "grains")?, *background)
                    .or_else(|failure| call.failed(failure))
            }
            Self::OnGraph { graph, options, task, export } => {
                let graph = match graph.read(options, budget) {
                    Ok(graph) => graph,
                    Err(failure) => return Reply::failed(task.command(), failure),
                };
                let call = Call::new(task.command(), Some(graph.facts()), export, budget);
                let reply = call
                    .on_graph(graph.clone(), task, seed)
                    .or_else(|failure| call.failed(failure));
                Ok(reply?.with_footnote(move |page| {
                    render::sandpile::facts(page, &graph, graph.facts())
                }))
            }
        }
    }
}
