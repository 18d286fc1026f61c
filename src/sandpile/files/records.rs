//! The lines of an edge list or a matrix, read again for each pass so that none is kept.

use std::borrow::Cow;

use crate::budget::Reservation;
use crate::sandpile::draft::MOST_MULTIPLICITY;
use crate::text::{self, Field};
use crate::{Budget, Error, Failure};

/// The most lines of titles above a header or a table.
pub(super) const MOST_TITLES: usize = 8;

pub(super) struct Records<'a> {
    text: &'a str,
    /// The lines before this one are done with.
    first_line: usize,
    /// The empty columns at the left.
    skipped: usize,
    /// That of the first line and the last, if they agree.
    separator: Option<char>,
    count: usize,
    last: Option<Cow<'a, str>>,
    pub(super) budget: &'a Budget,
    _fields: Reservation<'a>,
}

/// A line that is kept.
pub(super) struct Record {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) fields: Vec<Field<'static>>,
}

impl Record {
    pub(super) fn error(&self, field: usize, message: impl Into<String>) -> Error {
        Error::new(message).on_line(self.line).at_column(self.fields[field].column)
    }
}

fn split(line: &str, skipped: usize, separator: Option<char>) -> Result<Vec<Field<'_>>, Error> {
    // NetworkX ends each edge with its attributes in braces. Of those, a weight is the multiplicity.
    let is_dict = |(edge, rest): &(&str, &str)| {
        !edge.trim().is_empty()
            && rest.trim_start().starts_with(['}', '\'', '"'])
            && rest.trim_end().ends_with('}')
    };
    let (edge, attributes) = line.split_once('{').filter(is_dict).unwrap_or((line, ""));
    let mut all = text::fields_by(edge, separator)?;
    all.drain(..all.iter().take(skipped).take_while(|field| field.text.is_empty()).count());
    let keys = attributes.to_ascii_lowercase().replace('"', "'");
    let value = |key: &str| keys.find(key).map(|at| &attributes[at + key.len()..]);
    if let Some(rest) = value("'weight':").or_else(|| value("'multiplicity':")) {
        // NumPy's numbers print as `np.int64(3)`.
        let weight = rest.split([',', '}', ')']).next().and_then(|value| value.rsplit('(').next());
        let column = edge.chars().count() + 1;
        all.extend(weight.map(|weight| Field { column, text: weight.trim().into() }));
    }
    Ok(all)
}

/// `#0 1` is an edge that was commented out.
fn filled(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    text::lines_sparing(text, |_| false).filter(|line| !text::is_blank(&line.1))
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str, budget: &'a Budget) -> Result<Self, Failure> {
        let lines = || filled(text).map(|line| line.1);
        let (mut count, mut last, mut longest) = (0, None, 0);
        for line in lines() {
            budget.check_at(count)?;
            (count, longest, last) = (count + 1, longest.max(line.len()), Some(line));
        }
        // The fields of a few lines are held at once.
        let _fields = budget.reserve(longest.saturating_mul(MOST_TITLES * size_of::<Field>()))?;
        let skipped = text::empty_columns(lines());
        let [top, bottom] = [lines().next(), last.clone()].map(|line| text::separator(&line?));
        let separator = top.filter(|_| top == bottom && !text.contains('{'));
        Ok(Self { text, first_line: 0, skipped, separator, count, last, budget, _fields })
    }

    fn lines(&self) -> impl Iterator<Item = (usize, Cow<'a, str>)> + use<'a> {
        let first = self.first_line;
        filled(self.text).filter(move |line| line.0 >= first)
    }

    /// Refuses a comment that starts with a word that `is_vertex`.
    pub(super) fn refuse_hidden(&self, is_vertex: impl Fn(&str) -> bool) -> Result<(), Error> {
        let is_hidden = |&(_, line): &(usize, &str)| {
            let starts_edge = |all: Vec<Field>| all.first().is_some_and(|own| is_vertex(&own.text));
            line.trim_start().starts_with('#') && text::fields(line).is_ok_and(starts_edge)
        };
        text::numbered(self.text).find(is_hidden).map_or(Ok(()), |(number, _)| {
            let fault = "this may be a comment or an edge; quote a name that starts with `#`";
            Err(Error::new(fault).on_line(number).at_column(1))
        })
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// A line that cannot be split is left for [`Self::any`] to refuse.
    fn keep(&self, line: usize, text: &str) -> Record {
        let own =
            |field: Field| Field { column: field.column, text: field.text.into_owned().into() };
        let fields = split(text, self.skipped, self.separator)
            .unwrap_or_default()
            .into_iter()
            .map(own)
            .collect();
        Record { line, text: text.to_owned(), fields }
    }

    pub(super) fn first_few(&self) -> impl Iterator<Item = Record> {
        self.lines().take(MOST_TITLES).map(|(line, text)| self.keep(line, &text))
    }

    pub(super) fn last(&self) -> Option<Record> {
        self.last.as_ref().filter(|_| self.count > 0).map(|text| self.keep(0, text))
    }

    /// Leaves out `record` and those above it.
    pub(super) fn skip_through(&mut self, record: &Record) {
        self.count -= self.lines().take_while(|(line, _)| *line <= record.line).count();
        self.first_line = record.line + 1;
    }

    /// Visits the records below `line`, until one passes `test`.
    pub(super) fn any(
        &self,
        line: usize,
        mut test: impl FnMut(usize, &str, &[Field]) -> Result<bool, Failure>,
    ) -> Result<bool, Failure> {
        for (step, (number, text)) in self.lines().filter(|own| own.0 > line).enumerate() {
            if text.len() > 200 { self.budget.check() } else { self.budget.check_at(step) }?;
            let result = split(&text, self.skipped, self.separator).map_err(Failure::from);
            let result = result.and_then(|all| Ok(!all.is_empty() && test(number, &text, &all)?));
            if result.map_err(|failure| failure.map_input(|error| error.on_line(number)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether there are records below `line`, and none of them has an end that is one of `words`.
    pub(super) fn lack(&self, line: usize, words: &[&str]) -> Result<bool, Failure> {
        let is_word = |end: &Field| !end.text.is_empty() && words.contains(&&*end.text);
        let has_word = self.any(line, |_, _, fields| Ok(fields.iter().take(2).any(is_word)))?;
        Ok(!has_word && self.any(line, |_, _, _| Ok(true))?)
    }

    /// Leaves out lines in words that are shaped like no edge, and name no vertex.
    pub(super) fn skip_titles(&mut self, is_matrix: impl Fn(&Self) -> bool) -> Result<(), Failure> {
        let Some(last) = self.last() else { return Ok(()) };
        for record in Vec::from_iter(self.first_few()) {
            let fields = &record.fields;
            let is_alike = text::separator(&record.text) == text::separator(&last.text);
            let is_data = match &fields[..] {
                _ if is_matrix(self) && (fields.len() + 1).abs_diff(self.count) <= 1 => is_alike,
                [_, _] => is_alike && last.fields.len() < 4,
                [_, _, third] => {
                    is_alike && (text::is_number(&third.text) || last.fields.len() == 3)
                }
                _ => false,
            };
            let words =
                fields.iter().map(|field| &*field.text).filter(|word| !text::is_number(word));
            let is_title = text::is_title(&record.text) && !is_data;
            if !(is_title && self.lack(record.line, &Vec::from_iter(words))?) {
                break;
            }
            self.skip_through(&record);
            self.skipped = text::empty_columns(self.lines().map(|line| line.1));
        }
        Ok(())
    }
}

pub(super) fn multiplicity(field: &Field, separator: Option<char>) -> Result<u32, Error> {
    let count = text::read_cell(&field.text, separator);
    let value = count.as_ref().ok().and_then(|count| u32::try_from(count).ok());
    value.filter(|&value| u64::from(value) <= MOST_MULTIPLICITY).ok_or_else(|| {
        let (typed, most) = (text::quote(&field.text), text::grouped(MOST_MULTIPLICITY));
        let usual =
            Error::new(format!("{typed} is not a multiplicity: a whole number from 0 to {most}"));
        let has_own_cause = field.text.is_empty() || field.text.ends_with("000");
        count.err().filter(|_| has_own_cause).unwrap_or(usual).at_column(field.column)
    })
}
