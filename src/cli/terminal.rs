//! The loop of a game in the terminal: prompt, read a line, show what follows.

use std::io::{self, IsTerminal, Write};

use super::errors::complain;
use super::input::{Input, SMALL, STDIN};
use super::limits::Limits;
use crate::api::Format;
use crate::api::play::Play;
use crate::play::Table;
use crate::render::Page;
use crate::{Budget, Error, Failure};

pub(super) struct Terminal<'a> {
    pub(super) limits: &'a Limits,
    pub(super) seed: u64,
    pub(super) format: Format,
}

/// Refuses `-` as the position that a game starts from.
pub(super) fn check_start(typed: &str) -> Result<(), Error> {
    match typed {
        STDIN => Err(Error::new(
            "`play` reads its moves from standard input, so give the position itself",
        )),
        _ => Ok(()),
    }
}

impl Terminal<'_> {
    /// Returns the exit code.
    pub(super) fn play(
        self,
        game: impl FnOnce(&Input) -> Result<Play, Failure>,
        out: &mut dyn Write,
    ) -> io::Result<u8> {
        let Format::Text { color } = self.format else {
            let fault = "`play` has no JSON; programs can use `solve`, `move` and `replay`";
            return Ok(complain(&Error::new(fault)));
        };
        let turn = self.limits.for_turns();
        let budget = turn();
        let input = Input::new(false, &budget);
        match game(&input)
            .map_err(Failure::into_error)
            .and_then(|game| game.table(self.seed, &budget))
        {
            Ok(mut table) => converse(&mut *table, &input, (turn, color), out),
            Err(error) => Ok(complain(&error)),
        }
    }
}

/// Ends with the game, on `quit`, or when the input does.
fn converse(
    table: &mut dyn Table,
    input: &Input,
    (turn, color): (impl Fn() -> Budget, bool),
    out: &mut dyn Write,
) -> io::Result<u8> {
    let (mut lines, mut page) = (None, Page::new(color));
    let mut next = table.open(&mut page, &turn());
    loop {
        let text = std::mem::replace(&mut page, Page::new(color)).into_text();
        out.write_all(text.as_bytes())?;
        let Some(prompt) = next else { return Ok(0) };
        write!(out, "{}{prompt}> ", if text.is_empty() { "" } else { "\n" })?;
        out.flush()?;
        // Opening it waits for the first line, so that comes after the first prompt.
        let opened = lines.take().map_or_else(|| input.lines(STDIN, SMALL), Ok);
        let line = match opened.and_then(|own| lines.insert(own).next()) {
            Ok(Some((_, line))) => line.replace(|c: char| c.is_control() && c != '\t', ""),
            Ok(None) => return writeln!(out).map(|()| 0),
            Err(failure) => return Ok(complain(&failure.into_error())),
        };
        // A terminal has shown the line already.
        if !io::stdin().is_terminal() {
            writeln!(out, "{line}")?;
        }
        next = table.hear(&line, &mut page, &turn());
        if !page.is_empty() {
            writeln!(out)?;
        }
    }
}
