//! Requests about sandpiles.

mod call;
mod chips;
mod export;

use dashu_int::IBig;
use serde::Deserialize;

use super::arguments::count;
use super::{Reply, Source};
use crate::sandpile::{Config, Graph, GraphOptions, Pile};
use crate::{Budget, Error, Failure};
use call::Call;
pub(crate) use export::Export;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    OnGraph { graph: GraphSource, options: GraphOptions, task: Task, export: Export },
    Pile { grains: String, background: u8, export: Export },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GraphSource {
    Family(String),
    File(Source),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ConfigSource {
    /// Notation, or one of the words `zero`, `max` and `identity`.
    Text(Source),
    Npy {
        name: String,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    pub(super) fn read(&self, options: &GraphOptions) -> Result<Graph, Error> {
        match self {
            Self::Family(name) => Graph::family(name, options),
            Self::File(source) => source.read(|text| Graph::parse(text, options)),
        }
    }
}

impl ConfigSource {
    pub(super) fn read(&self, graph: &Graph, budget: &Budget) -> Result<Config, Failure> {
        Ok(match self {
            Self::Npy { name, bytes } => {
                Config::from_npy(bytes, graph).map_err(|error| error.within(name))?
            }
            Self::Text(source) => match source.text.trim().to_lowercase().as_str() {
                "zero" => Config::tabulate(graph, |_| IBig::ZERO, budget)?,
                "max" => graph.max_stable(budget)?,
                "identity" => graph.identity(budget)?,
                _ => {
                    let _memory = budget.reserve(graph.vertices().saturating_mul(16))?;
                    source.read(|text| Config::parse(text, graph))?
                }
            },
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
        let (command, answer) = match self {
            Self::Pile { grains, background, export } => {
                let call = Call { command: "sandpile pile", export, budget };
                (call.command, call.pile(Pile::new(count(grains, "grains")?, *background)?))
            }
            Self::OnGraph { graph, options, task, export } => {
                let graph = graph.read(options)?;
                (
                    task.command(),
                    Call { command: task.command(), export, budget }.on_graph(graph, task, seed),
                )
            }
        };
        answer.or_else(|failure| Reply::failed(command, failure))
    }
}
