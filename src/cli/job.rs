//! What a command line asks for: one request, or one for each line of its input.

use std::path::Path;

use super::input::{Input, LARGE, STDIN, has_extension};
use super::lines::Lines;
use crate::api::{Request, Source};
use crate::{Error, Failure, text};

/// The request of a line, unless it says nothing.
type Reader<'a> = Box<dyn Fn(&str) -> Option<Result<Request, Error>> + 'a>;

// There is one job a run, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub(super) enum Job<'a> {
    One(Request),
    Batch(Lines<'a>, Reader<'a>),
}

impl<'a> Job<'a> {
    /// A request for each line of a file that says something.
    pub(super) fn batch(
        path: &str,
        input: &Input<'a>,
        request: impl Fn(String) -> Result<Request, Error> + 'a,
    ) -> Result<Self, Failure> {
        let reader = move |line: &str| {
            text::content(line)
                .filter(|line| !text::is_blank(line))
                .map(|line| request(line.into()))
        };
        Ok(Self::Batch(input.lines(path, LARGE)?, Box::new(reader)))
    }

    /// For a position of one line, which is `typed`, or else in the file or the input that it names.
    pub(super) fn for_position(
        typed: String,
        input: &Input<'a>,
        request: impl Fn(String) -> Request + 'a,
    ) -> Result<Self, Failure> {
        if typed != STDIN && !(has_extension(&typed) && Path::new(&typed).is_file()) {
            return Ok(Self::One(request(typed)));
        } else if input.may_batch {
            return Self::batch(&typed, input, move |line| Ok(request(line)));
        }
        let source = input.read(&typed, LARGE)?;
        let mut lines = text::lines(&source.text).filter(|(_, line)| !text::is_blank(line));
        let fault = match (lines.next(), lines.next()) {
            (Some((_, line)), None) => return Ok(Self::One(request(line.into()))),
            (None, _) => "is empty",
            _ => "has several lines; add --json-lines to answer each",
        };
        Err(Error::new(format!("{} {fault}", source.name)).into())
    }

    /// For a file that holds one answer, or one a line.
    pub(super) fn for_answers(
        file: &Path,
        shortest: bool,
        input: &Input<'a>,
    ) -> Result<Self, Failure> {
        let request = move |answer| Request::Verify { answer, shortest };
        if !input.may_batch {
            return Ok(Self::One(request(input.read(file, LARGE)?)));
        }
        let (mut lines, is_filled) =
            (input.lines(file, LARGE)?, |line: &str| !line.trim().is_empty());
        if !lines.peek(is_filled)?.is_some_and(|line| line.trim_end().ends_with('}')) {
            return Ok(Self::One(request(input.whole(lines)?)));
        }
        let reader =
            move |line: &str| is_filled(line).then(|| Ok(request(Source::new("the answer", line))));
        Ok(Self::Batch(lines, Box::new(reader)))
    }
}
