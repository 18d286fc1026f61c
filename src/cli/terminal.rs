//! The loop of a game in the terminal: prompt, read a line, show what follows.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::play::Table;
use crate::render::Page;
use crate::{Budget, text};

/// The most bytes that are taken as one line.
const LONGEST_LINE: u64 = 1 << 16;

/// Ends with the game, on `quit`, or when the input does.
pub(super) fn play(
    table: &mut dyn Table,
    turn: impl Fn() -> Budget,
    color: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut input, mut page) = (io::stdin().lock(), Page::new(color));
    let mut lines = VecDeque::new();
    let mut next = table.open(&mut page, &turn());
    loop {
        let text = std::mem::replace(&mut page, Page::new(color)).into_text();
        out.write_all(text.as_bytes())?;
        let Some(prompt) = next else { return Ok(()) };
        write!(out, "{}{prompt}> ", if text.is_empty() { "" } else { "\n" })?;
        out.flush()?;
        if lines.is_empty() {
            lines = read(&mut input)?;
        }
        let Some(line) = lines.pop_front() else { return writeln!(out) };
        // A terminal has shown the line already.
        if !input.is_terminal() {
            writeln!(out, "{line}")?;
        }
        next = table.hear(&line, &mut page, &turn());
        if !page.is_empty() {
            writeln!(out)?;
        }
    }
}

/// The next line, or several if they end in bare carriage returns, or none at the end.
fn read(input: &mut impl BufRead) -> io::Result<VecDeque<String>> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    // A file of moves may be UTF-16, in which the moves' own characters survive this.
    let is_kept =
        |c: &char| c.is_whitespace() || !(c.is_control() || *c == char::REPLACEMENT_CHARACTER);
    let typed = String::from_iter(String::from_utf8_lossy(&bytes).chars().filter(is_kept));
    Ok(text::unix(&typed).lines().map(Into::into).collect())
}
