//! What a command line asks for: one request, or one for each line of its input.

use super::input::{self, LARGE, STDIN};
use crate::api::play::Play;
use crate::api::{Request, Source};
use crate::{Error, text};

// There is one job a run, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub(super) enum Job {
    One(Request),
    /// Each request with the number of its line.
    Batch(Vec<(usize, Request)>),
    /// A game in the terminal.
    Play(Play),
}

impl Job {
    /// A request for each line of `source` that says something.
    pub(super) fn batch(source: &Source, request: impl Fn(String) -> Request) -> Self {
        let lines = text::lines(&source.text).into_iter();
        Self::Batch(lines.map(|(number, line)| (number, request(line))).collect())
    }

    /// For a position of one line, which is `typed` or else on standard input.
    pub(super) fn for_position(
        typed: String,
        may_batch: bool,
        request: impl Fn(String) -> Request,
    ) -> Result<Self, Error> {
        if typed != STDIN {
            return Ok(Self::One(request(typed)));
        }
        let source = input::read(STDIN, LARGE)?;
        match &text::lines(&source.text)[..] {
            _ if may_batch => Ok(Self::batch(&source, request)),
            [(_, line)] => Ok(Self::One(request(line.clone()))),
            [] => Err(Error::new("standard input is empty")),
            _ => {
                Err(Error::new("standard input has several lines; add --json-lines to answer each"))
            }
        }
    }

    /// `typed` is the position to start from.
    pub(super) fn play(
        typed: &str,
        play: impl FnOnce() -> Result<Play, Error>,
    ) -> Result<Self, Error> {
        if typed == STDIN {
            return Err(Error::new(
                "`play` reads its moves from standard input, so give the position itself",
            ));
        }
        play().map(Self::Play)
    }

    /// For a file that holds one answer, or one a line.
    pub(super) fn for_answers(source: Source, may_batch: bool, shortest: bool) -> Self {
        let mut lines =
            (1..).zip(source.text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        if may_batch && lines.peek().is_some_and(|(_, line)| line.trim_end().ends_with('}')) {
            let request = |line: &str| Request::Verify {
                answer: input::typed("the answer", line.into()),
                shortest,
            };
            return Self::Batch(lines.map(|(number, line)| (number, request(line))).collect());
        }
        Self::One(Request::Verify { answer: source, shortest })
    }
}
