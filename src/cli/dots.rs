//! `chipfire dots`.

use clap::Subcommand;

use super::input::Input;
use super::job::Job;
use super::quantities::count;
use crate::Failure;
use crate::api::{self, dots::Question, dots::Request};

pub(super) const EXAMPLES: &str = "Examples:
  chipfire dots write 13 --machine 1:2
  chipfire dots read \"3|12|-4\"
  chipfire dots calc \"276 / 12\"";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Write a number in a machine, explosion by explosion
    #[command(after_help = "Examples:
  chipfire dots write 13 --machine 1:2
  chipfire dots write 10 --machine 2:3
  chipfire dots write 1/6")]
    Write {
        /// An integer, a decimal, a fraction or any expression; or `-` for standard input
        #[arg(required = true)]
        number: Vec<String>,
        #[command(flatten)]
        machine: MachineArg,
        /// Go this many boxes past the point [default: until they repeat, up to 1,000]
        #[arg(long, value_name = "N", value_parser = count::<usize>)]
        places: Option<usize>,
    },

    /// Say what a row of boxes is worth
    #[command(after_help = "Examples:
  chipfire dots read \"3|12|-4\"
  chipfire dots read 2101 --machine 2:3
  chipfire dots read \"1|0|-3|2\" --machine 1:x")]
    Read {
        /// The counts from the left, with bars between them; or `-` for standard input
        #[arg(required = true)]
        boxes: Vec<String>,
        #[command(flatten)]
        machine: MachineArg,
    },

    /// Add, subtract, multiply and divide, and show each step
    #[command(after_help = "Examples:
  chipfire dots calc \"276 / 12\"
  chipfire dots calc \"1 / 7\" --places 6
  chipfire dots calc \"(x^3 - 3x + 2) / (x + 2)\" --machine 1:x
  chipfire dots calc \"1 / (1 - x - x^2)\" --machine 1:x --terms 8")]
    Calc {
        /// Ordinary numbers with + - * / ^ and brackets; or `-` for standard input
        #[arg(required = true)]
        expression: Vec<String>,
        #[command(flatten)]
        machine: MachineArg,
        /// Go on dividing for this many boxes past the point
        #[arg(long, value_name = "N", value_parser = count::<usize>)]
        places: Option<usize>,
        /// In 1:x, give this many terms of a power series
        #[arg(long, value_name = "N", conflicts_with = "places", value_parser = count::<usize>)]
        terms: Option<usize>,
    },
}

#[derive(clap::Args)]
pub(super) struct MachineArg {
    /// A:B is the machine in which B dots become A in the next box; 1:x is for polynomials
    #[arg(long, value_name = "A:B", default_value = "1:10")]
    machine: String,
}

impl Command {
    pub(super) fn job<'a>(self, input: &Input<'a>) -> Result<Job<'a>, Failure> {
        let question = |machine: MachineArg, places, terms| {
            move |expression| Question {
                machine: machine.machine.clone(),
                expression,
                places,
                terms,
            }
        };
        let (words, request): (_, Box<dyn Fn(String) -> Request>) = match self {
            Self::Write { number, machine, places } => {
                let question = question(machine, places, None);
                (number, Box::new(move |line| Request::Write(question(line))))
            }
            Self::Calc { expression, machine, places, terms } => {
                let question = question(machine, places, terms);
                (expression, Box::new(move |line| Request::Calc(question(line))))
            }
            Self::Read { boxes, machine: MachineArg { machine } } => {
                (boxes, Box::new(move |boxes| Request::Read { machine: machine.clone(), boxes }))
            }
        };
        Job::for_position(words.join(" "), input, move |line| api::Request::Dots(request(line)))
    }
}
