//! `chipfire chipchip`.

use std::path::PathBuf;

use clap::Subcommand;

use super::input::{self, LARGE};
use super::job::Job;
use crate::Error;
use crate::api::{self, chipchip::Request};
use crate::chipchip::{MoveKind, Position, Question};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire chipchip solve \"- 25 13 - 4\"
  chipfire chipchip solve --reversal 9";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find the fewest moves to the goal, or prove that it cannot be reached
    #[command(after_help = "Examples:
  chipfire chipchip solve \"- 25 13 - 4\"
  chipfire chipchip solve --reversal 9
  chipfire chipchip solve --stack 7 --explode-only
  chipfire chipchip solve \"1 2 3 4 5\" --goal \"- - 12345 - -\" --unexplode-only")]
    Solve {
        #[command(flatten)]
        start: Start,
        /// The position to reach [default: the bubbles in order, one a column]
        #[arg(long, value_name = "POSITION")]
        goal: Option<String>,
        /// Allow explosions alone
        #[arg(long, conflicts_with = "unexplode_only")]
        explode_only: bool,
        /// Allow unexplosions alone
        #[arg(long)]
        unexplode_only: bool,
    },

    /// Check and draw a game that is typed as one position a line
    #[command(after_help = "Examples:
  printf '3 2 1\\n- 123 -\\n1 2 3\\n' | chipfire chipchip replay -")]
    Replay {
        /// The game, or `-` for standard input
        file: PathBuf,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct Start {
    /// The columns, with `-` for an empty one: "- 13 2 45 -"; or `-` alone for standard input
    position: Vec<String>,
    /// Start from the row N, …, 2, 1
    #[arg(long, value_name = "N")]
    reversal: Option<usize>,
    /// Start from one stack of N bubbles in the middle
    #[arg(long, value_name = "N")]
    stack: Option<usize>,
}

impl Start {
    fn text(self) -> Result<String, Error> {
        Ok(match (self.reversal, self.stack) {
            (Some(bubbles), _) => Position::reversal(bubbles)?.to_string(),
            (_, Some(bubbles)) => Position::stack(bubbles)?.to_string(),
            _ => self.position.join(" "),
        })
    }
}

impl Command {
    pub(super) fn job(self, may_batch: bool) -> Result<Job, Error> {
        match self {
            Self::Solve { start, goal, explode_only, unexplode_only } => {
                let only = explode_only
                    .then_some(MoveKind::Explosion)
                    .or(unexplode_only.then_some(MoveKind::Unexplosion));
                Job::for_position(start.text()?, may_batch, |position| {
                    api::Request::Chipchip(Request::Solve(Question {
                        position,
                        goal: goal.clone(),
                        only,
                    }))
                })
            }
            Self::Replay { file } => {
                Ok(Job::One(api::Request::Chipchip(Request::Replay(input::read(file, LARGE)?))))
            }
        }
    }
}
