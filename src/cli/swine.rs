//! `chipfire swine`.

use clap::{Subcommand, ValueEnum};

use super::input::{self, STDIN};
use super::job::Job;
use super::sandpile::{self, FormatName};
use crate::Error;
use crate::api;
use crate::api::play::{Play, SwineBoard};
use crate::api::sandpile::ConfigSource;
use crate::api::swine::{OnGraph, Request};
use crate::play::Opponent;
use crate::sandpile::GraphOptions;
use crate::swine::{Question, Variant};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire swine solve 110011111
  chipfire swine move 110011111 7
  chipfire swine solve zero --graph grid:3x3
  chipfire swine play";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Say who wins, list every winning pen, and show why
    #[command(after_help = "Examples:
  chipfire swine solve 110011111
  chipfire swine solve 0709 --rules carry --base 10
  chipfire swine solve 000000000 --rules sudden-death
  chipfire swine solve 000/000/000 --graph grid:3x3")]
    Solve {
        /// One digit a pen, pen 1 at the left; or `-` for standard input. On a graph, its chips, or `zero`
        position: String,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        graph: GraphArgs,
    },

    /// Put a pig in a pen, and show the chain reaction
    #[command(after_help = "Examples:
  chipfire swine move 110011111 7
  chipfire swine move 0111 4 --rules carry")]
    Move {
        /// One digit a pen, pen 1 at the left; or `-` for standard input
        position: String,
        /// The pen, from 1
        pen: usize,
        #[command(flatten)]
        rules: RuleArgs,
    },

    /// List where the jumps can end, in whatever order they are made
    #[command(after_help = "Examples:
  chipfire swine outcomes 222202222
  chipfire swine outcomes 111111 --unfire")]
    Outcomes {
        /// One digit a pen, and a larger count in brackets: 0(12)3; or `-` for standard input
        position: String,
        /// Take jumps back instead: two pigs meet in the pen between them
        #[arg(long)]
        unfire: bool,
    },

    /// Play in the terminal, against the computer or a friend
    #[command(after_help = "Examples:
  chipfire swine play
  chipfire swine play 110011111 --opponent fallible
  chipfire swine play --graph grid:3x3 --opponent human")]
    Play {
        /// Where to start [default: nine empty pens, or an empty graph]
        position: Option<String>,
        /// Who plays against you
        #[arg(long, value_enum, ignore_case = true, default_value = "perfect")]
        opponent: OpponentName,
        /// Let the computer move first
        #[arg(long)]
        second: bool,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        graph: GraphArgs,
    },

    /// List every board of one size, with its winner and winning pens
    #[command(after_help = "Examples:
  chipfire swine table --pens 4
  chipfire swine table --pens 7 --rules sudden-death --lost")]
    Table {
        /// The number of pens
        #[arg(long, value_name = "N")]
        pens: usize,
        /// List only the boards where the player to move loses
        #[arg(long)]
        lost: bool,
        #[command(flatten)]
        rules: RuleArgs,
    },
}

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// How pigs jump
    #[arg(long, value_enum, ignore_case = true, default_value = "classic")]
    rules: RuleName,
    /// The base of the carry rules, from 2 to 10 [default: 2]
    #[arg(long, value_name = "B")]
    base: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleName {
    Classic,
    Carry,
    SuddenDeath,
}

#[derive(clap::Args)]
pub(super) struct GraphArgs {
    /// Play on a graph, where whoever makes the position recurrent loses: a file, or a family such as grid:3x3
    #[arg(long, conflicts_with_all = ["rules", "base"])]
    graph: Option<String>,
    /// The sink of the graph [default: the least vertex]
    #[arg(long, value_name = "VERTEX", requires = "graph", allow_hyphen_values = true)]
    sink: Option<String>,
    /// The format of the graph's file [default: told from its text]
    #[arg(long, value_enum, ignore_case = true, requires = "graph")]
    format: Option<FormatName>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum OpponentName {
    /// The computer, which never throws a win away
    Perfect,
    /// The computer, which half the time looks only one move ahead
    Fallible,
    /// A second person
    #[value(alias = "friend", alias = "none")]
    Human,
}

impl GraphArgs {
    /// Gives the question for any chips, if there is a graph.
    fn read(self) -> Result<Option<impl Fn(ConfigSource) -> OnGraph>, Error> {
        let options =
            GraphOptions { directed: false, sink: self.sink, format: self.format.map(Into::into) };
        let graph = self.graph.map(sandpile::graph).transpose()?;
        Ok(graph.map(|graph| {
            move |chips| OnGraph { graph: graph.clone(), options: options.clone(), chips }
        }))
    }
}

impl RuleArgs {
    fn variant(&self) -> Variant {
        match self.rules {
            RuleName::Classic => Variant::Classic,
            RuleName::Carry => Variant::Carry,
            RuleName::SuddenDeath => Variant::SuddenDeath,
        }
    }

    fn question(&self, position: String) -> Question {
        Question { position, rules: self.variant(), base: self.base }
    }
}

impl Command {
    pub(super) fn job(self, may_batch: bool) -> Result<Job, Error> {
        match self {
            Self::Solve { position, rules, graph } => match graph.read()? {
                Some(on_graph) => {
                    let request =
                        |chips| api::Request::Swine(Request::SolveOnGraph(on_graph(chips)));
                    if !(may_batch && position == STDIN) {
                        return Ok(Job::One(request(sandpile::config(&position)?)));
                    }
                    Job::for_position(position, true, |line| {
                        request(ConfigSource::Text(input::typed("the chips", line)))
                    })
                }
                None => Job::for_position(position, may_batch, |position| {
                    api::Request::Swine(Request::Solve(rules.question(position)))
                }),
            },
            Self::Outcomes { position, unfire } => {
                Job::for_position(position, may_batch, |position| {
                    api::Request::Swine(Request::Outcomes { position, unfire })
                })
            }
            Self::Play { position, opponent, second, rules, graph } => {
                Job::play(position.as_deref().unwrap_or_default(), || {
                    let board = match graph.read()? {
                        Some(on_graph) => SwineBoard::Graph(on_graph(sandpile::config(
                            position.as_deref().unwrap_or("zero"),
                        )?)),
                        None => SwineBoard::Line(
                            rules.question(position.clone().unwrap_or("0".repeat(9))),
                        ),
                    };
                    let opponent = match opponent {
                        OpponentName::Perfect => Opponent::Perfect,
                        OpponentName::Fallible => Opponent::Fallible,
                        OpponentName::Human => Opponent::Human,
                    };
                    Ok(Play::Swine { board, opponent, is_second: second })
                })
            }
            Self::Move { position, pen, rules } => {
                Job::for_position(position, may_batch, |position| {
                    api::Request::Swine(Request::Move { question: rules.question(position), pen })
                })
            }
            Self::Table { pens, lost, rules } => {
                let request = Request::Table {
                    pens,
                    rules: rules.variant(),
                    base: rules.base,
                    lost_only: lost,
                };
                Ok(Job::One(api::Request::Swine(request)))
            }
        }
    }
}
