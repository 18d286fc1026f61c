//! Requests about sandpiles.

mod call;
mod chips;
mod export;

use serde::Deserialize;

use super::arguments::count;
use super::{Reply, Source};
use crate::sandpile::{Graph, GraphOptions, Pile};
use crate::{Budget, Error, Limit};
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

/// Why a request has no answer.
enum Stop {
    Input(Error),
    Limit(Limit),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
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
                let graph = match graph {
                    GraphSource::Family(name) => Graph::family(name, options)?,
                    GraphSource::File(source) => source.read(|text| Graph::parse(text, options))?,
                };
                (
                    task.command(),
                    Call { command: task.command(), export, budget }.on_graph(graph, task, seed),
                )
            }
        };
        match answer {
            Ok(reply) => Ok(reply),
            Err(Stop::Input(error)) => Err(error),
            Err(Stop::Limit(limit)) => Ok(Reply::stopped(command, limit)),
        }
    }
}
