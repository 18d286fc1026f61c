//! `chipfire swine`.

use clap::{Subcommand, ValueEnum};

use super::job::Job;
use crate::Error;
use crate::api::{self, swine::Request};
use crate::swine::{Question, Variant};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire swine solve 110011111
  chipfire swine move 110011111 7
  chipfire swine table --pens 4";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Say who wins, list every winning pen, and show why
    #[command(after_help = "Examples:
  chipfire swine solve 110011111
  chipfire swine solve 0709 --rules carry --base 10
  chipfire swine solve 000000000 --rules sudden-death")]
    Solve {
        /// One digit a pen, pen 1 at the left; or `-` for standard input
        position: String,
        #[command(flatten)]
        rules: RuleArgs,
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
            Self::Solve { position, rules } => Job::for_position(position, may_batch, |position| {
                api::Request::Swine(Request::Solve(rules.question(position)))
            }),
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
