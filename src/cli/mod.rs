//! Internal: the `chipfire` program. Its commands are supported; this module's items are not.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod answers;
mod args;
mod chipchip;
mod dots;
mod errors;
mod input;
mod job;
mod limits;
mod lines;
mod memory;
mod output;
#[cfg(feature = "server")]
mod playground;
mod quantities;
mod sandpile;
mod solitaire;
mod swine;
mod terminal;
mod watch;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::{CommandFactory, FromArgMatches};

use crate::api::Format;
use crate::{Error, Failure, SolveOptions};
use answers::Answers;
use args::{Args, Command, EXAMPLES};
use errors::{BAD_INPUT, REJECTED, complain};
use input::Input;
use job::Job;
use limits::Run;
pub use memory::{for_tables, memory_limit};
pub use output::save;
pub use quantities::size;
use terminal::Terminal;

/// Runs the program on `arguments`, the first of which is its name. Returns the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // A file that outgrows `ulimit -f` then fails as on a full disk, and its draft is removed.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();
    let arguments = args::shield_positions(arguments.into_iter().collect());
    let parsed = Args::command().try_get_matches_from(arguments).and_then(|matches| {
        let levels = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
        let name = Vec::from_iter(levels.clone().map(|(word, _)| word)).join(" ");
        // Every command that writes files calls them `--out`.
        let files = levels.filter_map(|(_, own)| own.try_get_raw("out").ok()?).flatten();
        Ok((Args::from_arg_matches(&matches)?, name, Vec::from_iter(files.map(PathBuf::from))))
    });
    let (args, name, files) = match parsed {
        Ok(parsed) => parsed,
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
    let checked = files.iter().try_for_each(|file| output::check(file));
    let code = checked.and_then(|()| run(args, name, format, &mut out));
    match code.and_then(|code| out.flush().map(|()| code)) {
        Ok(code) => code,
        // The reader has all that it wants, as with `| head`.
        Err(fault) if fault.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(fault) => {
            complain(&Error::new(format!("cannot write the answer: {fault}")));
            REJECTED
        }
    }
}

type Asker = Box<dyn for<'a> FnOnce(&Input<'a>) -> Result<Job<'a>, Failure>>;

fn run(args: Args, name: String, format: Format, out: &mut dyn Write) -> io::Result<u8> {
    let Some(command) = args.command else {
        writeln!(out, "{}.\n\n{EXAMPLES}\n\nFor more: chipfire --help", args::ABOUT)?;
        return Ok(0);
    };
    let terminal = Terminal { limits: &args.limits, seed: args.seed, format };
    let churns = matches!(command, Command::Solitaire(_)) && format != Format::JsonLines;
    let job: Asker = match command {
        #[cfg(feature = "server")]
        Command::Play(options) => return options.serve(&args.limits, format, out),
        Command::Completions { shell } => {
            return out.write_all(&args::completions(shell)).map(|()| 0);
        }
        Command::Swine(swine::Command::Play(own)) => {
            return terminal.play(|input| own.game(input), out);
        }
        Command::Chipchip(chipchip::Command::Play(own)) => {
            return terminal.play(|_| own.game(), out);
        }
        Command::Solitaire(solitaire::Command::Play(own)) => {
            return terminal.play(|input| own.game(input), out);
        }
        Command::Swine(swine::Command::Ask(own)) => Box::new(|input| own.job(input)),
        Command::Chipchip(chipchip::Command::Ask(own)) => Box::new(|input| own.job(input)),
        Command::Solitaire(solitaire::Command::Ask(own)) => Box::new(|input| own.job(input)),
        Command::Sandpile(own) => Box::new(|input| own.job(input)),
        Command::Dots(own) => Box::new(|input| own.job(input)),
        Command::Verify { file, shortest } => {
            Box::new(move |input| Job::for_answers(&file, shortest, input))
        }
    };
    let (options, run) = (SolveOptions { seed: args.seed }, Run::start(&args.limits, churns));
    Answers { command: name, format, options, run, watch: Default::default() }.give(job, out)
}
