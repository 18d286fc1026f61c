//! `chipfire solitaire`.

use std::path::Path;

use clap::Subcommand;

use super::input::{self, Input, SMALL, STDIN};
use super::job::Job;
use super::quantities::count;
use super::terminal::check_start;
use crate::api::play::Play;
use crate::api::solitaire::{Generate, GoalSource, Request, Setup};
use crate::api::{self, Source};
use crate::solitaire::{Key, RULES, board_file, is_board_name, is_rows};
use crate::{Error, Failure, text};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire solitaire solve cross
  chipfire solitaire finishes warm-up
  chipfire solitaire invariants corners";

const KEY: &str = "What the symbols of the board stand for, as in 'X=peg,O=hole,-=none' [default: told from the board]";

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Ask(Ask),

    /// Play in the terminal, with hints
    #[command(after_help = "Examples:
  chipfire solitaire play square-1
  chipfire solitaire play english")]
    #[command(mut_arg("board", |board| board.required(false).default_value("warm-up")))]
    Play(PlayArgs),
}

#[derive(Subcommand)]
pub(super) enum Ask {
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
        #[arg(long, value_name = "M", value_parser = count::<u64>)]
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
        #[arg(long, allow_hyphen_values = true, help = KEY)]
        key: Option<String>,
        /// The counters at the start
        #[arg(long, value_name = "N", required_unless_present = "pack", value_parser = count::<usize>)]
        counters: Option<usize>,
        /// The number of puzzles
        #[arg(long, value_name = "K", default_value_t = 5, value_parser = count::<usize>)]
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
        #[arg(long, conflicts_with_all = ["shape", "rules", "key", "counters", "count", "grade", "symmetric", "unique"])]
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
pub(super) struct PlayArgs {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    goal: GoalArgs,
}

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// A built-in name, rows joined by `/`, a file of rows, a puzzle file, or `-` for standard input
    board: String,
    /// port-and-sweep, peg, triangular-peg or a rules file [default: the puzzle's own, or port-and-sweep]
    #[arg(long)]
    rules: Option<String>,
    #[arg(long, allow_hyphen_values = true, help = KEY)]
    key: Option<String>,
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

impl Ask {
    pub(super) fn job<'a>(self, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let drawn = |setup, out: &Option<String>| Setup { picture: out.clone(), ..setup };
        let one = |request| Ok(Job::One(api::Request::Solitaire(request)));
        match self {
            Self::Solve { board, goal, steps, shortest, out } => {
                board.job(goal, input, move |setup| Request::Solve {
                    setup: drawn(setup, &out),
                    draw_steps: steps,
                    shortest,
                })
            }
            Self::Census { board, goal } => board.job(goal, input, Request::Census),
            Self::Finishes(board) => board.job(GoalArgs::default(), input, Request::Finishes),
            Self::Invariants { board, modulus, moves, out } => {
                board.job(GoalArgs::default(), input, move |setup| Request::Invariants {
                    setup: drawn(setup, &out),
                    modulus,
                    moves: moves.clone(),
                })
            }
            Self::Generate {
                shape: Some(board),
                counters: Some(counters),
                rules,
                key,
                count,
                grade,
                symmetric,
                unique,
                ..
            } => BoardArgs { board, rules, key }.one(GoalArgs::default(), input, |shape| {
                Request::Generate(Generate { shape, counters, count, grade, symmetric, unique })
            }),
            Self::Generate { .. } => one(Request::Pack { afresh: true }),
            Self::Puzzles => one(Request::Pack { afresh: false }),
            Self::Replay { board, moves, goal, out } => {
                let moves = match &moves[..] {
                    [only] if only == STDIN => input.read(STDIN, SMALL)?,
                    _ => Source::new("the game", moves.join(" ")),
                };
                board.one(goal, input, |setup| Request::Replay { setup: drawn(setup, &out), moves })
            }
            Self::Boards => one(Request::Boards),
            Self::Rules { name } => one(Request::Rules(find_rules(&name, input)?)),
        }
    }
}

impl PlayArgs {
    pub(super) fn game(self, input: &Input) -> Result<Play, Failure> {
        check_start(&self.board.board)?;
        let setup = self.board.setups(self.goal, input)?;
        Ok(Play::Solitaire(setup(self.board.find("the board", &self.board.board, input)?)))
    }
}

impl BoardArgs {
    fn key(&self) -> Result<Option<Key>, Error> {
        self.key.as_deref().map(str::parse).transpose()
    }

    /// A built-in board by name; rows, even faulty ones; or else a user's file.
    fn find(&self, role: &str, typed: &str, input: &Input) -> Result<Source, Failure> {
        let is_file = typed == STDIN || Path::new(typed).exists();
        let key = self.key()?;
        let is_name = is_board_name(typed, key.as_ref());
        let is_typed = is_rows(typed, key.as_ref())
            || (!is_name && (!input::has_extension(typed) || typed.contains('\n')));
        match is_name.then(|| board_file(typed)) {
            Some(found) if found.is_ok() || !input::is_path(typed) => {
                Ok(Source::new(typed, found?))
            }
            _ if is_typed && (!is_file || Path::new(typed).is_dir()) => {
                Ok(Source::new(role, typed))
            }
            _ => input.read(typed, SMALL),
        }
    }

    /// Gives any board these rules and that goal.
    fn setups(
        &self,
        goal: GoalArgs,
        input: &Input,
    ) -> Result<impl Fn(Source) -> Setup + use<>, Failure> {
        let rules = self.rules.as_ref().map(|name| find_rules(name, input)).transpose()?;
        let end = goal.goal.map(|board| self.find("the goal", &board, input)).transpose()?;
        let goal = goal
            .finish
            .map(GoalSource::Finish)
            .or(goal.reach.map(GoalSource::Reach))
            .or(end.map(GoalSource::Board));
        let key = self.key()?;
        Ok(move |board| {
            let (rules, goal, key) = (rules.clone(), goal.clone(), key.clone());
            Setup { board, rules, goal, key, picture: None }
        })
    }

    fn one<'a>(
        self,
        goal: GoalArgs,
        input: &Input,
        request: impl FnOnce(Setup) -> Request,
    ) -> Result<Job<'a>, Failure> {
        let setup = self.setups(goal, input)?(self.find("the board", &self.board, input)?);
        Ok(Job::One(api::Request::Solitaire(request(setup))))
    }

    /// As [`Self::one`], or else a batch of boards.
    fn job<'a>(
        self,
        goal: GoalArgs,
        input: &Input<'a>,
        request: impl Fn(Setup) -> Request + 'a,
    ) -> Result<Job<'a>, Failure> {
        if !(input.may_batch && self.board == STDIN) {
            return self.one(goal, input, request);
        }
        let (setup, key) = (self.setups(goal, input)?, self.key()?);
        Job::batch(STDIN, input, move |line| {
            let line = text::unwrapped(&line);
            let file = if is_board_name(&line, key.as_ref()) { board_file(&line)? } else { line };
            Ok(api::Request::Solitaire(request(setup(Source::new("the board", file)))))
        })
    }
}

/// Built-in rules by name, or else a user's by path.
fn find_rules(name: &str, input: &Input) -> Result<Source, Failure> {
    match RULES.find(name) {
        Err(_) if input::is_path(name) => input.read(name, SMALL),
        found => Ok(Source::new(name, found?)),
    }
}
