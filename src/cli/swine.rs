//! `chipfire swine`.

use clap::{Subcommand, ValueEnum};

use super::input::{Input, STDIN};
use super::job::Job;
use super::quantities::count;
use super::sandpile;
use super::terminal::check_start;
use crate::Failure;
use crate::api::play::{Play, SwineBoard};
use crate::api::sandpile::ConfigSource;
use crate::api::swine::{OnGraph, Request};
use crate::api::{self, Source};
use crate::play::Opponent;
use crate::sandpile::{GraphFormat, GraphOptions};
use crate::swine::{Question, Variant};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire swine solve 110011111
  chipfire swine move 110011111 7
  chipfire swine solve zero --graph grid:3x3
  chipfire swine play";

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Ask(Ask),

    /// Play in the terminal, against the computer or a friend
    #[command(after_help = "Examples:
  chipfire swine play
  chipfire swine play 110011111 --opponent fallible
  chipfire swine play --graph grid:3x3 --opponent human")]
    Play(PlayArgs),
}

#[derive(Subcommand)]
pub(super) enum Ask {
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
        #[arg(value_parser = count::<usize>)]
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

    /// List every board of one size, with its winner and winning pens
    #[command(after_help = "Examples:
  chipfire swine table --pens 4
  chipfire swine table --pens 7 --rules sudden-death --lost")]
    Table {
        /// The number of pens
        #[arg(long, value_name = "N", value_parser = count::<usize>)]
        pens: usize,
        /// List only the boards where the player to move loses
        #[arg(long)]
        lost: bool,
        #[command(flatten)]
        rules: RuleArgs,
    },
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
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
    #[arg(long, value_parser = sandpile::formats(), ignore_case = true, requires = "graph")]
    format: Option<GraphFormat>,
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
    fn read(
        self,
        input: &Input,
    ) -> Result<Option<impl Fn(ConfigSource) -> OnGraph + use<>>, Failure> {
        let options = GraphOptions { directed: false, sink: self.sink, format: self.format };
        let graph = self.graph.map(|typed| sandpile::graph(typed, input)).transpose()?;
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

impl PlayArgs {
    pub(super) fn game(self, input: &Input) -> Result<Play, Failure> {
        let Self { position, opponent, second, rules, graph } = self;
        position.as_deref().map_or(Ok(()), check_start)?;
        let board = match graph.read(input)? {
            Some(on_graph) => SwineBoard::Graph(on_graph(sandpile::config(
                position.as_deref().unwrap_or("zero"),
                input,
            )?)),
            None => SwineBoard::Line(rules.question(position.unwrap_or("0".repeat(9)))),
        };
        let opponent = match opponent {
            OpponentName::Perfect => Opponent::Perfect,
            OpponentName::Fallible => Opponent::Fallible,
            OpponentName::Human => Opponent::Human,
        };
        Ok(Play::Swine { board, opponent, is_second: second })
    }
}

impl Ask {
    pub(super) fn job<'a>(self, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let (position, request): (_, Box<dyn Fn(String) -> Request>) = match self {
            Self::Solve { position, rules, graph } => match graph.read(input)? {
                Some(on_graph) if input.may_batch && position == STDIN => {
                    let chips = |line| ConfigSource::Text(Source::new("the chips", line));
                    (position, Box::new(move |line| Request::SolveOnGraph(on_graph(chips(line)))))
                }
                Some(on_graph) => {
                    let question = on_graph(sandpile::config(&position, input)?);
                    return Ok(Job::One(api::Request::Swine(Request::SolveOnGraph(question))));
                }
                None => (position, Box::new(move |line| Request::Solve(rules.question(line)))),
            },
            Self::Outcomes { position, unfire } => {
                (position, Box::new(move |position| Request::Outcomes { position, unfire }))
            }
            Self::Move { position, pen, rules } => (
                position,
                Box::new(move |line| Request::Move { question: rules.question(line), pen }),
            ),
            Self::Table { pens, lost: lost_only, rules } => {
                let request =
                    Request::Table { pens, rules: rules.variant(), base: rules.base, lost_only };
                return Ok(Job::One(api::Request::Swine(request)));
            }
        };
        Job::for_position(position, input, move |line| api::Request::Swine(request(line)))
    }
}
