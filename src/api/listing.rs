//! A list that is written as it is worked out, so that it may have any length.

use std::io::{self, Write};

use serde::Serialize;

use super::{Format, Reply, Status};
use crate::render::{self, Page};
use crate::{Limit, json};

pub(super) struct Listing<'a> {
    command: &'static str,
    format: Format,
    out: &'a mut dyn Write,
    separator: &'static str,
}

impl<'a> Listing<'a> {
    /// Under `--json` the items go in a list called `key`.
    pub(super) fn begin(
        command: &'static str,
        key: &str,
        format: Format,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        if format == Format::Json {
            // The object is left open, for the items and then the totals.
            write!(out, "{},\"{key}\":[", json::document(command, &()).trim_end_matches('}'))?;
        }
        Ok(Self { command, format, out, separator: "" })
    }

    pub(super) fn item(
        &mut self,
        item: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        match self.format {
            Format::Text { .. } => writeln!(self.out, "{}", text()),
            Format::Json => write!(
                self.out,
                "{}{}",
                std::mem::replace(&mut self.separator, ","),
                serde_json::to_string(item)?
            ),
            Format::JsonLines => writeln!(self.out, "{}", json::document(self.command, item)),
        }
    }

    pub(super) fn end(
        self,
        limit: Option<Limit>,
        totals: impl Serialize,
        footing: &str,
    ) -> io::Result<Status> {
        let (status, ending) =
            (Status::unknown_if(limit.is_some()), super::Ending::new(limit, totals));
        match self.format {
            Format::Text { color } => {
                let mut page = Page::new(color);
                limit.inspect(|&limit| render::unknown(&mut page, limit));
                writeln!(self.out, "\n{}{footing}", page.into_text())?;
            }
            Format::Json => writeln!(self.out, "],{}", &serde_json::to_string(&ending)?[1..])?,
            Format::JsonLines if limit.is_some() => {
                writeln!(self.out, "{}", json::document(self.command, &ending))?
            }
            Format::JsonLines => {}
        }
        Ok(status)
    }
}

/// A table for people, and a list called `puzzles` for programs.
pub(super) fn puzzles<T: Serialize + 'static>(
    command: &'static str,
    puzzles: Vec<T>,
    limit: Option<Limit>,
    totals: impl Serialize + 'static,
    text: impl FnOnce(&mut Page, &[T]) + 'static,
) -> Reply<'static> {
    Reply::streamed(move |format, out| {
        if let Format::Text { color } = format {
            let mut page = Page::new(color);
            text(&mut page, &puzzles);
            out.write_all(page.into_text().as_bytes())?;
            return Ok(Status::unknown_if(limit.is_some()));
        }
        let mut listing = Listing::begin(command, "puzzles", format, out)?;
        puzzles.iter().try_for_each(|puzzle| listing.item(puzzle, String::new))?;
        listing.end(limit, totals, "")
    })
}
