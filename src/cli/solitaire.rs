//! `chipfire solitaire`.

use std::path::Path;

use clap::Subcommand;

use super::input::{self, LARGE, SMALL, STDIN};
use super::job::Job;
use crate::Error;
use crate::api::play::Play;
use crate::api::solitaire::{Generate, GoalSource, Request, Setup};
use crate::api::{self, Source};
use crate::solitaire::{BOARDS, RULES, Shelf, pack};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire solitaire solve cross
  chipfire solitaire finishes warm-up
  chipfire solitaire invariants corners";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a way to the goal, or prove that there is none
    #[command(after_help = "Examples:
  chipfire solitaire solve cross
  chipfire solitaire solve corners --finish c3
  chipfire solitaire solve 00001/00001/10001/01010/10000 --steps
  chipfire solitaire solve triangle --shortest
  chipfire solitaire solve soldiers --reach f1")]
    Solve {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        goal: GoalArgs,
        /// Draw the board after every move
        #[arg(long)]
        steps: bool,
        /// Find the fewest turns: a turn goes on while each move starts where the last one ended
        #[arg(long)]
        shortest: bool,
        /// Draw the solution step by step, or the proof's place values, as .svg
        #[arg(long, value_name = "FILE")]
        out: Option<String>,
    },

    /// Count the positions that play can reach, those that can win, and the solutions
    #[command(after_help = "Examples:
  chipfire solitaire census triangle
  chipfire solitaire census corners --finish c1")]
    Census {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        goal: GoalArgs,
    },

    /// List the squares where the last counter can stand
    #[command(after_help = "Examples:
  chipfire solitaire finishes warm-up
  chipfire solitaire finishes english")]
    Finishes(BoardArgs),

    /// Show every weighted count that the moves conserve
    #[command(after_help = "Examples:
  chipfire solitaire invariants corners
  chipfire solitaire invariants 111/101/111 --rules peg
  chipfire solitaire invariants corners --moves sweep --modulus 2")]
    Invariants {
        #[command(flatten)]
        board: BoardArgs,
        /// Show only what the counts say modulo M
        #[arg(long, value_name = "M")]
        modulus: Option<u64>,
        /// Allow only these moves, such as `sweep`
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        moves: Vec<String>,
        /// Draw the place values, as .svg
        #[arg(long, value_name = "FILE")]
        out: Option<String>,
    },

    /// Make puzzles that play down to one counter, and grade them
    #[command(after_help = "Examples:
  chipfire solitaire generate diamond --counters 8 --count 2
  chipfire solitaire generate corners --counters 9 --symmetric --count 1
  chipfire solitaire generate english --counters 7 --grade 2 --unique --count 1")]
    Generate {
        /// A board, whose counts are ignored
        #[arg(required_unless_present = "pack")]
        shape: Option<String>,
        /// port-and-sweep, peg, triangular-peg or a rules file [default: the board's own, or port-and-sweep]
        #[arg(long)]
        rules: Option<String>,
        /// The counters at the start
        #[arg(long, value_name = "N", required_unless_present = "pack")]
        counters: Option<usize>,
        /// The number of puzzles
        #[arg(long, value_name = "K", default_value_t = 5)]
        count: usize,
        /// Take only this grade, from 1 to 5 [default: the hardest found]
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..=5))]
        grade: Option<u8>,
        /// Take only starts with a symmetry
        #[arg(long)]
        symmetric: bool,
        /// Take only starts that can finish on one square alone
        #[arg(long)]
        unique: bool,
        /// Make the graded pack that `puzzles` lists
        #[arg(long, conflicts_with_all = ["shape", "rules", "counters", "count", "grade", "symmetric", "unique"])]
        pack: bool,
    },

    /// List the graded pack of Port-and-Sweep puzzles
    #[command(after_help = "Examples:\n  chipfire solitaire puzzles")]
    Puzzles,

    /// Draw each step of a game, and name the first illegal move
    #[command(after_help = "Examples:
  chipfire solitaire replay cross d4-f4 d1-d4
  chipfire solitaire replay english d2-d4 f3-d3")]
    Replay {
        #[command(flatten)]
        board: BoardArgs,
        /// Moves by first and last square, such as d4-f4; or `-` for standard input
        #[arg(value_name = "MOVE")]
        moves: Vec<String>,
        #[command(flatten)]
        goal: GoalArgs,
        /// Draw the steps as .svg; with no moves, the board alone
        #[arg(long, value_name = "FILE")]
        out: Option<String>,
    },

    /// Play in the terminal, with hints
    #[command(after_help = "Examples:
  chipfire solitaire play square-1
  chipfire solitaire play english")]
    #[command(mut_arg("board", |board| board.required(false).default_value("warm-up")))]
    Play {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        goal: GoalArgs,
    },

    /// List the built-in boards
    #[command(after_help = "Examples:\n  chipfire solitaire boards")]
    Boards,

    /// Print a rules file to start your own from
    #[command(after_help = "Examples:\n  chipfire solitaire rules port-and-sweep")]
    Rules {
        /// port-and-sweep, peg or triangular-peg; or a file, to check it
        name: String,
    },
}

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// A built-in name, rows joined by `/`, a file of rows, a puzzle file, or `-` for standard input
    board: String,
    /// port-and-sweep, peg, triangular-peg or a rules file [default: the puzzle's own, or port-and-sweep]
    #[arg(long)]
    rules: Option<String>,
}

#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub(super) struct GoalArgs {
    /// End with one counter on this square, or `anywhere` [default: the puzzle's own goal, or anywhere]
    #[arg(long, value_name = "SQUARE")]
    finish: Option<String>,
    /// End in exactly this position
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
    /// Bring any counter to this square
    #[arg(long, value_name = "SQUARE")]
    reach: Option<String>,
}

impl Command {
    pub(super) fn job(self, may_batch: bool) -> Result<Job, Error> {
        let drawn = |setup, out: &Option<String>| Setup { picture: out.clone(), ..setup };
        let one = |request| Ok(Job::One(api::Request::Solitaire(request)));
        match self {
            Self::Solve { board, goal, steps, shortest, out } => {
                board.job(goal, may_batch, |setup| Request::Solve {
                    setup: drawn(setup, &out),
                    draw_steps: steps,
                    shortest,
                })
            }
            Self::Census { board, goal } => board.job(goal, may_batch, Request::Census),
            Self::Finishes(board) => board.job(GoalArgs::default(), may_batch, Request::Finishes),
            Self::Invariants { board, modulus, moves, out } => {
                board.job(GoalArgs::default(), may_batch, |setup| Request::Invariants {
                    setup: drawn(setup, &out),
                    modulus,
                    moves: moves.clone(),
                })
            }
            Self::Generate {
                shape: Some(board),
                counters: Some(counters),
                rules,
                count,
                grade,
                symmetric,
                unique,
                ..
            } => BoardArgs { board, rules }.job(GoalArgs::default(), false, |shape| {
                Request::Generate(Generate { shape, counters, count, grade, symmetric, unique })
            }),
            Self::Generate { .. } => one(Request::Pack { afresh: true }),
            Self::Puzzles => one(Request::Pack { afresh: false }),
            Self::Replay { board, moves, goal, out } => {
                let moves = match &moves[..] {
                    [only] if only == STDIN => input::read(STDIN, SMALL)?,
                    _ => input::typed("the game", moves.join(" ")),
                };
                board.job(goal, false, |setup| Request::Replay {
                    setup: drawn(setup, &out),
                    moves: moves.clone(),
                })
            }
            Self::Play { board, goal } => Job::play(&board.board, || {
                Ok(Play::Solitaire(board.setups(goal)?(find_board("the board", &board.board)?)))
            }),
            Self::Boards => one(Request::Boards),
            Self::Rules { name } => one(Request::Rules(find(&RULES, &name)?)),
        }
    }
}

impl BoardArgs {
    /// Gives any board these rules and that goal.
    fn setups(&self, goal: GoalArgs) -> Result<impl Fn(Source) -> Setup, Error> {
        let rules = self.rules.as_ref().map(|name| find(&RULES, name)).transpose()?;
        let end = goal.goal.map(|board| find_board("the goal", &board)).transpose()?;
        let goal = goal
            .finish
            .map(GoalSource::Finish)
            .or(goal.reach.map(GoalSource::Reach))
            .or(end.map(GoalSource::Board));
        Ok(move |board| Setup { board, rules: rules.clone(), goal: goal.clone(), picture: None })
    }

    fn job(
        self,
        goal: GoalArgs,
        may_batch: bool,
        request: impl Fn(Setup) -> Request,
    ) -> Result<Job, Error> {
        let setup = self.setups(goal)?;
        let request = |board| api::Request::Solitaire(request(setup(board)));
        if !(may_batch && self.board == STDIN) {
            return Ok(Job::One(request(find_board("the board", &self.board)?)));
        }
        let source = input::read(STDIN, LARGE)?;
        let board = |line: String| {
            input::typed(
                "the board",
                BOARDS
                    .find(&line)
                    .map_or_else(|_| pack::file(&line).unwrap_or(line.clone()), Into::into),
            )
        };
        Ok(Job::batch(&source, |line| request(board(line))))
    }
}

/// A built-in file by name, or else a user's by path.
fn find(shelf: &Shelf, name: &str) -> Result<Source, Error> {
    match shelf.find(name) {
        Ok(file) => Ok(input::typed(name, file.to_owned())),
        Err(unknown)
            if name != STDIN && !name.contains(['.', '/', '\\']) && !Path::new(name).exists() =>
        {
            Err(unknown)
        }
        Err(_) => input::read(name, SMALL),
    }
}

/// As [`find`], unless `typed` looks like rows, even faulty ones, and names no file.
fn find_board(role: &str, typed: &str) -> Result<Source, Error> {
    if let Some(file) = pack::file(typed) {
        return Ok(input::typed(typed, file));
    }
    let letters = typed.chars().filter(|c| c.is_alphabetic()).count();
    let digits = typed.chars().filter(|c| c.is_numeric()).count();
    let is_rows = typed != STDIN
        && digits >= letters
        && !input::has_extension(typed)
        && !Path::new(typed).is_file();
    if is_rows { Ok(input::typed(role, typed.to_owned())) } else { find(&BOARDS, typed) }
}
