//! `chipfire chipchip`.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use super::input::{Input, LARGE};
use super::job::Job;
use super::quantities::count;
use super::terminal::check_start;
use crate::api::chipchip::{
    Generate, Method, OddsQuestion, OutcomesQuestion, Play, Request, Sweep,
};
use crate::chipchip::{MoveKind, Position, Protocol, Question, Strategy, pack};
use crate::{Error, Failure, api, text};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire chipchip solve \"- 25 13 - 4\"
  chipfire chipchip solve --reversal 9
  chipfire chipchip odds --stack 7
  chipfire chipchip outcomes --stack 9
  chipfire chipchip puzzles";

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Ask(Ask),

    /// Play in the terminal, with hints [default: the reversal of 5]
    #[command(after_help = "Examples:
  chipfire chipchip play --reversal 5
  chipfire chipchip play --puzzle opening")]
    #[command(mut_group("Start", |group| group.required(false)))]
    Play(PuzzleArgs),
}

#[derive(Subcommand)]
pub(super) enum Ask {
    /// Find the fewest moves to the goal, or prove that it cannot be reached
    #[command(after_help = "Examples:
  chipfire chipchip solve \"- 25 13 - 4\"
  chipfire chipchip solve --reversal 9
  chipfire chipchip solve --stack 7 --explode-only
  chipfire chipchip solve --puzzle opening
  chipfire chipchip solve \"1 2 3 4 5\" --goal \"- - 12345 - -\" --unexplode-only")]
    Solve(PuzzleArgs),

    /// Check and draw a game that is typed as one position a line
    #[command(after_help = "Examples:
  printf '3 2 1\\n- 123 -\\n1 2 3\\n' | chipfire chipchip replay -")]
    Replay {
        /// The game, or `-` for standard input
        file: PathBuf,
    },

    /// Find the chance that explosions sort the bubbles, when the smaller always goes left
    #[command(after_help = "Examples:
  chipfire chipchip odds \"- 13 2 45 -\"
  chipfire chipchip odds --stack 5 --protocol column
  chipfire chipchip odds --stack 9 --strategy a-then-random
  chipfire chipchip odds --stack 11 --bounds
  chipfire chipchip odds --stack 51 --trials 1000")]
    Odds {
        #[command(flatten)]
        start: Start,
        #[command(flatten)]
        play: PlayArgs,
        /// Prove bounds, which reach further than the exact fraction
        #[arg(long, conflicts_with = "trials")]
        bounds: bool,
        /// Estimate from this many games, such as 1000 or 1e6
        #[arg(long, value_name = "N")]
        trials: Option<String>,
        /// Number the games from N, so that runs with one seed add up [default: 0]
        #[arg(long, value_name = "N", requires = "trials")]
        first_trial: Option<String>,
    },

    /// Tabulate and plot the odds of one stack, for a range of sizes
    #[command(after_help = "Examples:
  chipfire chipchip sweep --to 9
  chipfire chipchip sweep --to 21 --exact-to 7 --bounds-to 11 --trials 1000")]
    Sweep {
        /// The smallest stack
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = count::<usize>)]
        from: usize,
        /// The largest stack
        #[arg(long, value_name = "N", value_parser = count::<usize>)]
        to: usize,
        /// The difference between one stack and the next
        #[arg(long, value_name = "N", default_value_t = 2, value_parser = count::<usize>)]
        step: usize,
        /// The largest stack that gets an exact fraction
        #[arg(long, value_name = "N", default_value_t = 11, value_parser = count::<usize>)]
        exact_to: usize,
        /// The largest stack that gets proved bounds
        #[arg(long, value_name = "N", default_value_t = 15, value_parser = count::<usize>)]
        bounds_to: usize,
        /// The games for each larger stack
        #[arg(long, value_name = "N", default_value = "10000")]
        trials: String,
        #[command(flatten)]
        play: PlayArgs,
        /// Write the table as .csv, or its plot as .svg; may be repeated
        #[arg(long, value_name = "FILE")]
        out: Vec<String>,
    },

    /// Count or list where explosions can end, when the smaller bubble always goes left
    #[command(after_help = "Examples:
  chipfire chipchip outcomes --stack 9
  chipfire chipchip outcomes --stack 7 --list
  chipfire chipchip outcomes --stack 11 --worst
  chipfire chipchip outcomes --stack 5 --goal \"2 3 1 4 5\"
  chipfire chipchip outcomes --stack BRRBRBBR
  chipfire chipchip outcomes \"- - BANAN A -\"")]
    Outcomes {
        #[command(flatten)]
        start: Start,
        /// List every outcome
        #[arg(long)]
        list: bool,
        /// Find only an outcome with the most inversions, which reaches further
        #[arg(long, conflicts_with_all = ["list", "goal"])]
        worst: bool,
        /// Show a game that ends in this outcome
        #[arg(long, value_name = "POSITION", conflicts_with = "list")]
        goal: Option<String>,
    },

    /// Find the puzzles that random play is least likely to solve
    #[command(after_help = "Examples:
  chipfire chipchip generate --bubbles 7
  chipfire chipchip generate --bubbles 9 --par 8 --count 3
  chipfire chipchip generate --bubbles 6 --unexplosions")]
    Generate {
        /// The number of bubbles, and of columns
        #[arg(long, value_name = "N", required_unless_present = "pack", value_parser = count::<usize>)]
        bubbles: Option<usize>,
        /// The number of puzzles
        #[arg(long, value_name = "K", default_value_t = 5, value_parser = count::<usize>)]
        count: usize,
        /// Take only puzzles with this par
        #[arg(long, value_name = "MOVES", value_parser = count::<usize>)]
        par: Option<usize>,
        /// Find instead the puzzles that need the most unexplosions
        #[arg(long)]
        unexplosions: bool,
        /// Make the graded pack that `puzzles` lists
        #[arg(long, conflicts_with_all = ["bubbles", "count", "par", "unexplosions"])]
        pack: bool,
    },

    /// List the graded pack of puzzles
    #[command(after_help = "Examples:\n  chipfire chipchip puzzles")]
    Puzzles,
}

#[derive(clap::Args)]
pub(super) struct PuzzleArgs {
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
}

impl PuzzleArgs {
    pub(super) fn game(self) -> Result<api::play::Play, Failure> {
        let mut own = self.question()?;
        check_start(&own.position)?;
        if own.position.is_empty() {
            own.position = Position::reversal(5)?.to_string();
        }
        Ok(api::play::Play::Chipchip(own))
    }

    fn question(self) -> Result<Question, Error> {
        let own = self.start.question()?;
        let only = (self.explode_only.then_some(MoveKind::Explosion))
            .or(self.unexplode_only.then_some(MoveKind::Unexplosion));
        Ok(Question { goal: self.goal.or(own.goal), only: only.or(own.only), ..own })
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct Start {
    /// The columns, with `-` for an empty one: "- 13 2 45 -"; or `-` alone for standard input
    position: Vec<String>,
    /// Start from the row N, …, 2, 1
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    reversal: Option<usize>,
    /// Start from one stack of N bubbles in the middle; `odds` and `outcomes` also take its letters
    #[arg(long, value_name = "N")]
    stack: Option<String>,
    /// Start from a puzzle that `puzzles` lists
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// What is equally likely
    #[arg(long, value_enum, ignore_case = true, default_value_t = ProtocolName::Pair)]
    protocol: ProtocolName,
    /// The explosions to choose from
    #[arg(long, value_enum, ignore_case = true, default_value_t = StrategyName::Random)]
    strategy: StrategyName,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProtocolName {
    /// Each pair of bubbles
    Pair,
    /// Each column, and then each of its pairs
    Column,
    /// Each whole game
    Sequence,
}

#[derive(Clone, Copy, ValueEnum)]
enum StrategyName {
    /// Any two bubbles of a column
    Random,
    /// The least and the greatest of a column
    #[value(alias = "a")]
    MethodA,
    /// Any two that did not start in their right columns
    #[value(alias = "b")]
    MethodB,
    /// Method A, but any two for the last move
    AThenRandom,
    /// Any two, but Method A for the last move
    RandomThenA,
}

impl Start {
    /// The position, with the goal and the moves of a named puzzle.
    fn question(self) -> Result<Question, Error> {
        let position = match (self.reversal, self.stack, self.puzzle) {
            (Some(bubbles), ..) => Position::reversal(bubbles)?.to_string(),
            (_, Some(bubbles), _) => stack(bubbles.trim())?,
            (.., Some(name)) => return puzzle(&name),
            _ => self.position.join(" "),
        };
        Ok(Question { position, goal: None, only: None })
    }

    /// The position, for a command that always plays towards the sorted row.
    fn position(self) -> Result<String, Error> {
        match self.question()? {
            Question { position, goal: None, .. } => Ok(position),
            _ => Err(Error::new(
                "that puzzle does not end in the sorted row, so only `solve` takes it",
            )),
        }
    }
}

fn puzzle(typed: &str) -> Result<Question, Error> {
    let (pack, name) = (pack::built_in(), text::keyword(typed));
    let one = pack.iter().find(|one| one.name == name).cloned().ok_or_else(|| {
        let hint = match text::nearest(&name, pack.iter().map(|one| &*one.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`chipfire chipchip puzzles` lists them".to_owned(),
        };
        Error::new(format!("no puzzle is called {}; {hint}", text::quote(typed)))
    })?;
    Ok(Question { position: one.position, goal: one.goal, only: one.only })
}

/// One stack, of so many bubbles or of these letters.
fn stack(typed: &str) -> Result<String, Error> {
    if !typed.is_empty() && typed.chars().all(|c| c.is_ascii_alphabetic()) {
        let side = typed.len() / 2;
        return Ok(format!("{}{typed}{}", "- ".repeat(side), " -".repeat(side)));
    }
    let refusal = |_| {
        let typed = text::quote(typed);
        Error::new(format!("--stack takes a number of bubbles or their letters, not {typed}"))
    };
    Ok(Position::stack(count(typed).map_err(refusal)?)?.to_string())
}

impl PlayArgs {
    fn read(self) -> Play {
        let protocol = match self.protocol {
            ProtocolName::Pair => Protocol::Pair,
            ProtocolName::Column => Protocol::Column,
            ProtocolName::Sequence => Protocol::Sequence,
        };
        let strategy = match self.strategy {
            StrategyName::Random => Strategy::Random,
            StrategyName::MethodA => Strategy::MethodA,
            StrategyName::MethodB => Strategy::MethodB,
            StrategyName::AThenRandom => Strategy::AThenRandom,
            StrategyName::RandomThenA => Strategy::RandomThenA,
        };
        Play { protocol, strategy }
    }
}

impl Ask {
    pub(super) fn job<'a>(self, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let each = |position, request: Box<dyn Fn(String) -> Request>| {
            Job::for_position(position, input, move |line| api::Request::Chipchip(request(line)))
        };
        let request = match self {
            Self::Solve(puzzle) => {
                let own = puzzle.question()?;
                return each(
                    own.position.clone(),
                    Box::new(move |position| Request::Solve(Question { position, ..own.clone() })),
                );
            }
            Self::Odds { start, play, bounds, trials, first_trial } => {
                let method = match trials {
                    Some(count) => {
                        Method::Trials { count, first: first_trial.unwrap_or("0".into()) }
                    }
                    None if bounds => Method::Bounds,
                    None => Method::Exact,
                };
                let play = play.read();
                return each(
                    start.position()?,
                    Box::new(move |position| {
                        Request::Odds(OddsQuestion { position, play, method: method.clone() })
                    }),
                );
            }
            Self::Outcomes { start, list, worst, goal } => {
                return each(
                    start.position()?,
                    Box::new(move |position| {
                        Request::Outcomes(OutcomesQuestion {
                            position,
                            goal: goal.clone(),
                            list,
                            worst,
                        })
                    }),
                );
            }
            Self::Replay { file } => Request::Replay(input.read(file, LARGE)?),
            Self::Sweep { from, to, step, exact_to, bounds_to, trials, play, out: files } => {
                let play = play.read();
                Request::Sweep(Sweep { from, to, step, exact_to, bounds_to, trials, play, files })
            }
            Self::Generate { bubbles: Some(bubbles), count, par, unexplosions, .. } => {
                Request::Generate(Generate { bubbles, count, par, unexplosions })
            }
            Self::Generate { .. } => Request::Pack { afresh: true },
            Self::Puzzles => Request::Pack { afresh: false },
        };
        Ok(Job::One(api::Request::Chipchip(request)))
    }
}
