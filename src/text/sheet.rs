//! Finding a table of counts in a sheet: below its titles and its header, and right of its labels.

use std::borrow::Cow;

use super::{SEPARATORS, fields, is_number};
use crate::Error;

/// What a table must be like, which tells numbered labels from counts.
#[derive(Clone, Copy)]
pub(crate) enum Expected {
    /// It has so many rows and columns.
    Size(usize, usize),
    /// No count is above this.
    AtMost(usize),
}

/// Where the counts are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Body {
    /// The number of their first line.
    pub(crate) first_line: usize,
    /// The fields to their left.
    pub(crate) skipped: usize,
}

/// A row of names that count up: `a,b,c`, `V1,V2,V3` or `0,1,2`.
struct Header {
    names: usize,
    /// The fields before the first name.
    start: usize,
    /// The last name, if they are bare numbers.
    last: Option<usize>,
}

fn is_filler(c: char) -> bool {
    c == ' ' || c == '"' || SEPARATORS.contains(&c)
}

/// Whether a line has only empty cells.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(is_filler)
}

/// The empty cells that all of `lines` start with, as when a table does not start in column A.
pub(crate) fn empty_columns<'a>(lines: impl Iterator<Item = Cow<'a, str>>) -> usize {
    let mut fewest = None;
    for line in lines {
        let lead = &line[..line.find(|c| !is_filler(c)).unwrap_or(0)];
        let own = super::separator(&line).map_or(0, |separator| lead.matches(separator).count());
        if *fewest.insert(own.min(fewest.unwrap_or(own))) == 0 {
            break;
        }
    }
    fewest.unwrap_or(0)
}

/// Whether a line is in words. A row with a slip in it is not, nor is one drawn in `x` and `o`, nor
/// one of missing values.
pub(crate) fn is_title(line: &str) -> bool {
    const MISSING: [&str; 9] =
        ["nan", "null", "none", "true", "false", "div", "ref", "value", "inf"];
    let is_word = |word: &str| {
        let is_long = word.chars().nth(2).is_some() || (!word.is_ascii() && word.len() > 4);
        is_long
            && word.contains(|c| !"xXoOlI".contains(c))
            && !MISSING.contains(&word.to_lowercase().as_str())
    };
    let mut parts = line.split(|c| is_filler(c) || c == '/').filter(|part| !part.is_empty());
    let is_count = |part: &str| is_number(part) || part.chars().all(|c| ".0123456789".contains(c));
    let starts_with_count = parts.next().is_some_and(is_count);
    let cells = || line.split(SEPARATORS).map(|cell| cell.trim_matches(is_filler));
    let counts = cells().filter(|cell| !cell.is_empty() && is_count(cell)).count();
    let is_row = counts > 1 || (starts_with_count && (counts > 0 || parts.any(is_count)));
    !is_row && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether `names` are one stem with numbers from 0 or 1, or the letters from `a`.
fn count_up<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let Some(first) = names.next() else { return false };
    if first.eq_ignore_ascii_case("a") {
        return names.zip('b'..).all(|(name, c)| name.to_lowercase().chars().eq([c]));
    }
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = |name: &str| name.strip_prefix(stem)?.parse::<usize>().ok();
    let is_stem = stem.is_empty() || stem.starts_with(char::is_alphabetic);
    is_stem
        && number(first).is_some_and(|first| {
            first < 2 && names.zip(first + 1..).all(|(name, next)| number(name) == Some(next))
        })
}

fn header(line: &str) -> Option<Header> {
    let fields = fields(line).ok()?;
    let filled = fields.iter().position(|field| !field.text.is_empty())?;
    // The corner may name the labels under it.
    let has_corner = !is_number(&fields[filled].text) && fields[filled].text != ".";
    let start = (filled..=filled + usize::from(has_corner)).find(|&start| {
        fields.len() > start + 1 && count_up(fields[start..].iter().map(|field| &*field.text))
    })?;
    let last = fields.last()?.text.parse().ok();
    Some(Header { names: fields.len() - start, start, last })
}

/// Finds the counts among `lines`. Nothing that could be one of them is left out.
pub(crate) fn body<'a>(
    lines: impl Iterator<Item = (usize, Cow<'a, str>)> + Clone,
    expected: Expected,
) -> Result<Body, Error> {
    let filled = lines.filter(|(_, line)| !is_blank(line));
    let is_above = |(_, line): &(usize, Cow<str>)| is_title(line) && header(line).is_none();
    let rows = filled.skip_while(is_above);
    let Some((first_line, first)) = rows.clone().next() else { return Ok(Body::default()) };
    let plain = Body { first_line, skipped: empty_columns(rows.clone().map(|row| row.1)) };
    let below = rows.skip(1);
    let Some((header, (next_line, next))) = header(&first).zip(below.clone().next()) else {
        return Ok(plain);
    };
    let width = fields(&next).map_or(0, |fields| fields.len());
    // R leaves out the corner, as does a table that is lined up by spaces.
    let start = header.start + usize::from(width == header.start + header.names + 1);
    let label = |(_, line): (usize, Cow<str>)| {
        let at = start.checked_sub(1)?;
        Some(fields(&line).ok()?.get(at)?.text.to_string()).filter(|label| !label.is_empty())
    };
    let labels = Vec::from_iter(below.clone().map_while(label));
    let rows = below.clone().count();
    let has_labels = labels.len() == rows && count_up(labels.iter().map(String::as_str));
    let has_room = has_labels || empty_columns(below.map(|row| row.1)) >= start;
    let is_header = match (header.last, expected) {
        (None, _) => true,
        (Some(_), Expected::Size(height, width)) => (rows, header.names) == (height, width),
        (Some(last), Expected::AtMost(most)) if has_labels && start == header.start => {
            let highest = labels.last().and_then(|label| label.parse().ok()).unwrap_or(usize::MAX);
            if last.max(highest) <= most && rows > 1 {
                let fault = "the first row and column may be labels; remove them if they are, and \
                             else write `.` in the corner";
                return Err(Error::new(fault).on_line(first_line).at_column(1));
            }
            last.max(highest) > most
        }
        (Some(last), Expected::AtMost(most)) => last > most && header.names > 3,
    };
    let skipped = if has_room { start } else { plain.skipped };
    Ok(if is_header { Body { first_line: next_line, skipped } } else { plain })
}
