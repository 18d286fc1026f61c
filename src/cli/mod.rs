//! Internal: the `chipfire` program. Its commands are supported; this module's items are not.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod args;
mod chipchip;
mod dots;
mod input;
mod job;
mod limits;
mod output;
#[cfg(feature = "server")]
mod playground;
mod sandpile;
mod solitaire;
mod swine;
mod terminal;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use clap::Parser;
use serde::Serialize;

use crate::api::play::Play;
use crate::api::{Format, Request, Status};
use crate::error::Remedy;
use crate::{Error, SolveOptions, json};
use args::{Args, Command, EXAMPLES};
pub use input::decode;
use job::Job;
use limits::{Limits, Run};
pub use limits::{default_memory, for_tables, size};
pub use output::save;

const REJECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNKNOWN: u8 = 3;

/// Runs the program on `arguments`, the first of which is its name. Returns the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let args = match Args::try_parse_from(args::shield_positions(arguments.into_iter().collect())) {
        Ok(args) => args,
        Err(usage) => {
            _ = usage.print();
            return if usage.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let format = match (args.json, args.json_lines) {
        (true, _) => Format::Json,
        (_, true) => Format::JsonLines,
        _ => Format::Text { color },
    };
    let stdout: Box<dyn Write> =
        if color { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut out = BufWriter::new(stdout);
    match run(args, format, &mut out).and_then(|code| out.flush().map(|()| code)) {
        Ok(code) => code,
        // The reader has all that it wants, as with `| head`.
        Err(fault) if fault.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(fault) => {
            complain(&Error::new(format!("cannot write the answer: {fault}")));
            REJECTED
        }
    }
}

fn run(args: Args, format: Format, out: &mut dyn Write) -> io::Result<u8> {
    let may_batch = format == Format::JsonLines;
    let job = match args.command {
        None => {
            return writeln!(out, "{}.\n\n{EXAMPLES}\n\nFor more: chipfire --help", args::ABOUT)
                .map(|()| 0);
        }
        #[cfg(feature = "server")]
        Some(Command::Play(options)) => return options.serve(&args.limits, format, out),
        Some(Command::Completions { shell }) => {
            return out.write_all(&args::completions(shell)).map(|()| 0);
        }
        Some(Command::Swine(command)) => command.job(may_batch),
        Some(Command::Chipchip(command)) => command.job(may_batch),
        Some(Command::Solitaire(command)) => command.job(may_batch),
        Some(Command::Sandpile(command)) => command.job(may_batch),
        Some(Command::Dots(command)) => command.job(may_batch),
        Some(Command::Verify { file, shortest }) => input::read(file, input::LARGE)
            .map(|source| Job::for_answers(source, may_batch, shortest)),
    };
    let job = match job {
        Ok(Job::Play(play)) => return self::play(play, (&args.limits, args.seed), format, out),
        Ok(job) => job,
        Err(error) => return Ok(complain(&error)),
    };
    // The input is read, so from here Ctrl-C can end the work in good order.
    let run = Run::start(&args.limits, matches!(job, Job::One(Request::Solitaire(_))));
    let options = SolveOptions { seed: args.seed };
    let answer = |request: &Request, out: &mut dyn Write| {
        let reply = request.run(&options, &run.budget);
        run.clear_progress();
        reply.map(|mut reply| {
            reply.attachments.drain(..).try_for_each(output::save)?;
            reply.write(format, out).map(exit_code)
        })
    };
    let requests = match job {
        Job::One(request) => {
            return answer(&request, out).unwrap_or_else(|error| Ok(complain(&error)));
        }
        Job::Batch(requests) => requests,
        Job::Play(_) => unreachable!("it was played above"),
    };
    let mut code = 0;
    for (line, request) in requests {
        let own = answer(&request, out).unwrap_or_else(|error| {
            let code = complain(&error.clone().within(&format!("line {line} of the batch")));
            writeln!(out, "{}", error_json(line, &error)).map(|()| code)
        })?;
        out.flush()?;
        code = [BAD_INPUT, REJECTED, UNKNOWN]
            .into_iter()
            .find(|c| [code, own].contains(c))
            .unwrap_or(0);
    }
    Ok(code)
}

fn play(
    play: Play,
    (limits, seed): (&Limits, u64),
    format: Format,
    out: &mut dyn Write,
) -> io::Result<u8> {
    let Format::Text { color } = format else {
        return Ok(complain(&Error::new(
            "`play` has no JSON; programs can use `solve`, `move` and `replay`",
        )));
    };
    let turn = limits.for_turns();
    match play.table(seed, &turn()) {
        Ok(mut table) => terminal::play(&mut *table, turn, color, out).map(|()| 0),
        Err(error) => Ok(complain(&error)),
    }
}

fn exit_code(status: Status) -> u8 {
    match status {
        Status::Answered => 0,
        Status::Rejected => REJECTED,
        Status::Unknown => UNKNOWN,
    }
}

/// Reports bad input, and returns its exit code.
fn complain(error: &Error) -> u8 {
    _ = writeln!(anstream::stderr(), "\x1b[1;31merror:\x1b[0m {}", error.advised(flags));
    BAD_INPUT
}

fn flags(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Directed => "add --directed if the edges go one way",
        Remedy::Undirected => "leave out --directed",
        Remedy::EachGraph => "add --json-lines to answer each",
        Remedy::EachAnswer => "for several answers, add --json-lines",
        Remedy::Json => "solve with --json",
        Remedy::Carry => "add `--rules carry`",
        Remedy::MachineX => "add `--machine 1:x`",
        Remedy::LowerScale => "lower --scale",
    }
}

/// Stands in for the answer to a bad line, so that answers and lines still pair up.
fn error_json(line: usize, error: &Error) -> String {
    #[derive(Serialize)]
    struct Record {
        status: &'static str,
        line: usize,
        error: String,
    }
    json::document("batch", &Record { status: "error", line, error: error.advised(flags) })
}
