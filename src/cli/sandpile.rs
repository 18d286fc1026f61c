//! `chipfire sandpile`.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::{self, HUGE, Input};
use super::job::Job;
use crate::api::sandpile::{ConfigSource, Export, GraphSource, NpyFile, Request, Task};
use crate::api::{self, Source};
use crate::graph::FAMILIES;
use crate::graph::formats::graph6;
use crate::render::picture::Palette;
use crate::sandpile::{GraphFormat, GraphOptions};
use crate::{Error, Failure, npy, text};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire sandpile identity grid:200x200
  chipfire sandpile stabilize grid:3x3 333/343/333
  chipfire sandpile group petersen";

const CONFIG: &str =
    "Rows such as 333/343/333 or 12,0/0,3; a CSV, .npy or JSON file; or zero, max or identity";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Fire until no vertex can, and count the topplings
    #[command(after_help = "Examples:
  chipfire sandpile stabilize grid:3x3 333/343/333
  chipfire sandpile stabilize cycle:4 1e18,0,0
  chipfire sandpile stabilize grid:9x9 max --drop 5,5")]
    Stabilize {
        #[command(flatten)]
        on: ConfigArgs,
        /// First add a chip to this vertex; may be repeated
        #[arg(long = "drop", value_name = "VERTEX", allow_hyphen_values = true)]
        drops: Vec<String>,
        #[command(flatten)]
        out: OutArgs,
    },

    /// Find the identity of the sandpile group
    #[command(
        after_help = "Examples:\n  chipfire sandpile identity grid:3x3\n  chipfire sandpile identity grid:200x200 --check"
    )]
    Identity {
        #[command(flatten)]
        graph: GraphArgs,
        /// Confirm by another route that it is recurrent, and equivalent to zero
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        out: OutArgs,
    },

    /// Find the order and the invariant factors of the sandpile group
    #[command(
        after_help = "Examples:\n  chipfire sandpile group petersen\n  chipfire sandpile group grid:3x3 --generators --coordinates max"
    )]
    Group {
        #[command(flatten)]
        graph: GraphArgs,
        /// Also give a recurrent generator of each factor
        #[arg(long)]
        generators: bool,
        /// Also give the coordinates of this configuration
        #[arg(long, value_name = "CONFIG")]
        coordinates: Option<String>,
    },

    /// Add two configurations, and stabilize
    #[command(after_help = "Examples:\n  chipfire sandpile add line:9 111101111 111101111")]
    Add {
        #[command(flatten)]
        on: ConfigArgs,
        /// The configuration to add to it
        other: String,
        #[command(flatten)]
        out: OutArgs,
    },

    /// Find the inverse of a configuration in the sandpile group
    #[command(after_help = "Examples:\n  chipfire sandpile inverse grid:3x3 max")]
    Inverse(ConfigArgsWithOut),

    /// Find the recurrent configuration that is equivalent to any given one
    #[command(after_help = "Examples:\n  chipfire sandpile equivalent grid:2x2 -5,0/0,100")]
    Equivalent(ConfigArgsWithOut),

    /// Find the order of a configuration in the sandpile group
    #[command(after_help = "Examples:\n  chipfire sandpile order grid:3x3 max")]
    Order(ConfigArgs),

    /// Say whether a configuration is recurrent, with the burning order as the witness
    #[command(after_help = "Examples:\n  chipfire sandpile burn grid:3x3 212/101/212")]
    Burn(ConfigArgs),

    /// List the recurrent configurations
    #[command(after_help = "Examples:\n  chipfire sandpile recurrents cycle:5")]
    Recurrents(GraphArgs),

    /// List the superstable configurations
    #[command(after_help = "Examples:\n  chipfire sandpile superstables complete:4")]
    Superstables(GraphArgs),

    /// Draw a uniformly random recurrent configuration
    #[command(after_help = "Examples:\n  chipfire sandpile random grid:10x10 --seed 7")]
    Random {
        #[command(flatten)]
        graph: GraphArgs,
        #[command(flatten)]
        out: OutArgs,
    },

    /// Topple many grains on one cell of the plane
    #[command(
        after_help = "Examples:\n  chipfire sandpile pile 100\n  chipfire sandpile pile 2^14 --background 2"
    )]
    Pile {
        /// Such as 100000, 2^20 or 1e6
        #[arg(allow_negative_numbers = true)]
        grains: String,
        /// The chips on every cell to start with: 0, 1 or 2
        #[arg(long, value_name = "CHIPS", default_value_t = 0)]
        background: u8,
        #[command(flatten)]
        out: OutArgs,
    },

    /// Drop grains on the stationary state, and measure the avalanches
    #[command(after_help = "Examples:\n  chipfire sandpile avalanches grid:20x20 --drops 1e4")]
    Avalanches {
        #[command(flatten)]
        graph: GraphArgs,
        /// The number of grains
        #[arg(long, value_name = "N")]
        drops: String,
        /// Write the histograms as .csv, or their log-log plot as .svg; may be repeated
        #[arg(long, value_name = "FILE")]
        out: Vec<String>,
    },
}

#[derive(clap::Args)]
pub(super) struct GraphArgs {
    /// A file, `-`, or a family: grid:RxC, line:N, cycle:N, complete:N, wheel:N, hypercube:D,
    /// petersen, torus:RxC, triangular:RxC, hexagonal:RxC
    graph: String,
    /// The file's edges go one way, if it does not say so itself
    #[arg(long)]
    directed: bool,
    /// The sink [default: the least vertex]
    #[arg(long, value_name = "VERTEX", allow_hyphen_values = true)]
    sink: Option<String>,
    /// The format of the file [default: told from its text]
    #[arg(long, value_parser = formats(), ignore_case = true)]
    format: Option<GraphFormat>,
}

/// Reads the value of `--format`.
pub(super) fn formats() -> impl TypedValueParser<Value = GraphFormat> {
    let names = GraphFormat::NAMES.map(|known| known.0);
    PossibleValuesParser::new(names).try_map(|name| GraphFormat::named(&name))
}

#[derive(clap::Args)]
pub(super) struct ConfigArgs {
    #[command(flatten)]
    graph: GraphArgs,
    #[arg(help = CONFIG)]
    config: String,
}

#[derive(clap::Args)]
pub(super) struct ConfigArgsWithOut {
    #[command(flatten)]
    on: ConfigArgs,
    #[command(flatten)]
    out: OutArgs,
}

#[derive(clap::Args, Default)]
pub(super) struct OutArgs {
    /// Write the chips as .csv, .npy, .png or .svg, or from `stabilize` the avalanche as .gif; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<String>,
    /// The colours of pictures
    #[arg(long, value_enum, ignore_case = true, default_value = "dune")]
    palette: Palette,
    /// The pixels across a cell [default: enough for 512 in all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    scale: Option<u16>,
}

impl From<OutArgs> for Export {
    fn from(args: OutArgs) -> Self {
        Self { files: args.out, palette: args.palette, scale: args.scale.map(usize::from) }
    }
}

impl Command {
    pub(super) fn job<'a>(self, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let (none, config) = (OutArgs::default(), |typed: &str| config(typed, input));
        let (graph, task, out) = match self {
            Self::Pile { grains, background, out } => {
                return Ok(Job::One(api::Request::Sandpile(Request::Pile {
                    grains,
                    background,
                    export: out.into(),
                })));
            }
            Self::Stabilize { on, drops, out } => {
                (on.graph, Task::Stabilize { config: config(&on.config)?, drops }, out)
            }
            Self::Identity { graph, check, out } => (graph, Task::Identity { check }, out),
            Self::Group { graph, generators, coordinates } => (
                graph,
                Task::Group {
                    generators,
                    coordinates: coordinates.as_deref().map(config).transpose()?,
                },
                none,
            ),
            Self::Add { on, other, out } => {
                (on.graph, Task::Add(config(&on.config)?, config(&other)?), out)
            }
            Self::Inverse(ConfigArgsWithOut { on, out }) => {
                (on.graph, Task::Inverse(config(&on.config)?), out)
            }
            Self::Equivalent(ConfigArgsWithOut { on, out }) => {
                (on.graph, Task::Equivalent(config(&on.config)?), out)
            }
            Self::Order(on) => (on.graph, Task::Order(config(&on.config)?), none),
            Self::Burn(on) => (on.graph, Task::Burn(config(&on.config)?), none),
            Self::Recurrents(graph) => (graph, Task::Recurrents, none),
            Self::Superstables(graph) => (graph, Task::Superstables, none),
            Self::Random { graph, out } => (graph, Task::Random, out),
            Self::Avalanches { graph, drops, out } => {
                (graph, Task::Avalanches { drops }, OutArgs { out, ..none })
            }
        };
        graph.job(task, out.into(), input)
    }
}

impl GraphArgs {
    fn job<'a>(self, task: Task, export: Export, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let (format, has_files) = (self.format, !export.files.is_empty());
        let options = GraphOptions { directed: self.directed, sink: self.sink, format };
        let request = move |graph, format| {
            let options = GraphOptions { format, ..options.clone() };
            let (task, export) = (task.clone(), export.clone());
            api::Request::Sandpile(Request::OnGraph { graph, options, task, export })
        };
        if !input.may_batch || is_family(&self.graph) || self.graph.ends_with(".npy") {
            return Ok(Job::One(request(graph(self.graph, input)?, format)));
        }
        let mut lines = input.lines(&self.graph, HUGE)?;
        let first = lines.peek(|line| graph6::body(line).is_some())?.unwrap_or_default();
        if !format.map_or_else(|| graph6::claims(first), |format| format == GraphFormat::Graph6) {
            return Ok(Job::One(request(GraphSource::File(input.whole(lines)?), format)));
        }
        let is_later = Cell::new(false);
        let reader = move |line: &str| {
            let graph = GraphSource::File(Source::new("the graph", graph6::body(line)?));
            Some(match has_files && is_later.replace(true) {
                true => Err(Error::new("--out takes one graph, and this is a further one")),
                false => Ok(request(graph, Some(GraphFormat::Graph6))),
            })
        };
        Ok(Job::Batch(lines, Box::new(reader)))
    }
}

/// Whether it is meant as a family, even a mistyped one.
fn is_family(typed: &str) -> bool {
    let name = text::keyword(typed.split(':').next().unwrap_or_default());
    FAMILIES.contains(&name.as_str()) || !input::is_path(typed)
}

pub(super) fn graph(typed: String, input: &Input) -> Result<GraphSource, Failure> {
    if is_family(&typed) {
        return Ok(GraphSource::Family(typed));
    }
    read(&typed, input, GraphSource::File, GraphSource::Npy)
}

/// Typed chips have no letters but the `e` of `1e6`; anything else is a word or a file.
pub(super) fn config(typed: &str, input: &Input) -> Result<ConfigSource, Failure> {
    let is_word = ConfigSource::WORDS.contains(&text::keyword(typed).as_str());
    let is_file = Path::new(typed).exists() && !Path::new(typed).is_dir();
    if !is_word && typed.chars().all(char::is_alphabetic) && !Path::new(typed).exists() {
        let (typed, hint) = (text::quote(typed), text::suggest(typed, ConfigSource::WORDS));
        return Err(Error::new(format!("{typed} is neither chips nor a file; {hint}")).into());
    }
    let is_notation = typed.trim_start().starts_with(['{', '['])
        || (!is_file && !input::has_extension(typed) && typed.contains(char::is_numeric));
    if is_word || is_notation {
        return Ok(ConfigSource::Text(Source::new("the configuration", typed)));
    }
    read(typed, input, ConfigSource::Text, ConfigSource::Npy)
}

/// A file of text, or one that NumPy saved.
fn read<T>(
    path: &str,
    input: &Input,
    text: fn(Source) -> T,
    array: fn(NpyFile) -> T,
) -> Result<T, Failure> {
    let (name, bytes) = input.bytes(Path::new(path), HUGE)?;
    if bytes.starts_with(npy::MAGIC) {
        Ok(array(NpyFile { name, bytes: Rc::new(bytes) }))
    } else {
        input.as_text(&name, bytes).map(text)
    }
}
