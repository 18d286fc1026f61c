//! Exit codes, and messages on standard error.

use std::io::Write;

use crate::Error;
use crate::error::Remedy;

pub(super) const REJECTED: u8 = 1;
pub(super) const BAD_INPUT: u8 = 2;
pub(super) const UNKNOWN: u8 = 3;

/// The shell's code for a program that Ctrl-C ended.
pub(super) const INTERRUPTED: u8 = 130;

/// Reports bad input, and returns its exit code.
pub(super) fn complain(error: &Error) -> u8 {
    _ = writeln!(anstream::stderr(), "\x1b[1;31merror:\x1b[0m {}", error.advised(flags));
    BAD_INPUT
}

/// Reports what a reader assumed or left out.
pub(super) fn note(note: &Error) {
    _ = writeln!(anstream::stderr(), "\x1b[1;33mnote:\x1b[0m {}", note.advised(flags));
}

pub(super) fn flags(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Directed => "add --directed if the edges go one way",
        Remedy::Undirected => "leave out --directed",
        Remedy::Format => "--format names the format",
        Remedy::Sink => "--sink chooses the sink",
        Remedy::Key => "say what the symbols are with --key, as in --key 'X=peg,O=hole,-=none'",
        Remedy::DotKey => "add --key .=hole or --key .=none",
        Remedy::Pegs => "for peg solitaire add --rules peg",
        Remedy::TriangularPegs => "for a triangular board add --rules triangular-peg",
        Remedy::EachGraph => "a `sandpile` command answers each with --json-lines",
        Remedy::EachAnswer => "for several answers, add --json-lines",
        Remedy::Json => "solve with --json",
        Remedy::Carry => "add `--rules carry`",
        Remedy::MachineX => "add `--machine 1:x`",
        Remedy::LowerScale => "lower --scale",
    }
}
