//! Internal: stateless typed requests, the one door for the program and other front ends.
//!
//! This module is not part of the supported surface, and may change in any release.

mod arguments;
pub mod bindings;
pub(crate) mod chipchip;
pub(crate) mod dots;
mod listing;
#[cfg(feature = "cli")]
pub(crate) mod play;
pub mod playground;
pub(crate) mod sandpile;
pub(crate) mod solitaire;
pub(crate) mod swine;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::render::{self, Page};
use crate::{Budget, Error, Failure, Limit, SolveOptions, Verdict, VerifyOptions, json};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    Swine(swine::Request),
    Chipchip(chipchip::Request),
    Solitaire(solitaire::Request),
    Sandpile(sandpile::Request),
    Dots(dots::Request),
    Verify {
        answer: Source,
        #[serde(default)]
        shortest: bool,
    },
}

/// Text that a user supplied, and what to call it in messages.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
        reader(&self.text).map_err(|error| error.within(&self.name))
    }
}

/// How to write a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Text {
        /// Whether to use a terminal's colour codes.
        color: bool,
    },
    /// One object.
    Json,
    /// One object a line: a list gives one for each item.
    JsonLines,
}

/// How a request ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// "Impossible" is an answer too.
    Answered,
    /// A game or an answer that was handed in is wrong.
    Rejected,
    /// A limit was met.
    Unknown,
}

type Writer<'a> = dyn FnOnce(Format, &mut dyn Write) -> io::Result<Status> + 'a;

type Contents = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

/// A file that goes with a reply. The front end decides where it is put.
pub struct Attachment {
    /// The name that the request gave it.
    pub name: String,
    /// Writes it.
    pub contents: Contents,
}

/// The reply to a request, yet to be written.
pub struct Reply<'a> {
    writer: Box<Writer<'a>>,
    /// The files to save before the reply is written.
    pub attachments: Vec<Attachment>,
}

/// The status of a reply that is neither a solution nor a verdict on one, and what it found.
#[derive(Serialize)]
struct Ending<T> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    #[serde(flatten)]
    findings: T,
}

/// An answer after its question.
#[derive(Serialize)]
struct Asked<Q, A> {
    question: Q,
    #[serde(flatten)]
    answer: A,
}

impl<T> Ending<T> {
    fn new(limit: Option<Limit>, findings: T) -> Self {
        Self { status: Status::unknown_if(limit.is_some()).word(), limit, findings }
    }
}

impl<'a> Reply<'a> {
    fn streamed(writer: impl FnOnce(Format, &mut dyn Write) -> io::Result<Status> + 'a) -> Self {
        Self { writer: Box::new(writer), attachments: Vec::new() }
    }

    fn new<T: 'a>(
        subject: T,
        status: Status,
        json: impl FnOnce(&T) -> String + 'a,
        text: impl FnOnce(&mut Page, &T) + 'a,
    ) -> Self {
        Self::streamed(move |format, out| {
            if let Format::Text { color } = format {
                let mut page = Page::new(color);
                text(&mut page, &subject);
                out.write_all(page.into_text().as_bytes())?;
            } else {
                writeln!(out, "{}", json(&subject))?;
            }
            Ok(status)
        })
    }

    /// The reply of a command that has nothing to show for its work when it meets a limit.
    fn stopped(command: &'static str, limit: Limit) -> Self {
        let json = move |&limit: &Limit| json::document(command, &Ending::new(Some(limit), ()));
        Self::new(limit, Status::Unknown, json, |page, &limit| render::unknown(page, limit))
    }

    fn failed(command: &'static str, failure: Failure) -> Result<Self, Error> {
        match failure {
            Failure::Input(error) => Err(error),
            Failure::Limit(limit) => Ok(Self::stopped(command, limit)),
        }
    }

    /// Writes the reply. A long list is worked out as it is written.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(self, format: Format, out: &mut dyn Write) -> io::Result<Status> {
        (self.writer)(format, out)
    }
}

/// Answers a request that is written as JSON.
///
/// # Errors
/// If the request, or the input in it, is bad.
pub fn call<'a>(
    request: &str,
    options: &SolveOptions,
    budget: &'a Budget,
) -> Result<Reply<'a>, Error> {
    let request: Request =
        serde_json::from_str(request).map_err(|fault| Error::new(fault.to_string()))?;
    request.run(options, budget)
}

impl Request {
    pub(crate) fn run<'a>(
        &self,
        options: &SolveOptions,
        budget: &'a Budget,
    ) -> Result<Reply<'a>, Error> {
        match self {
            Self::Swine(request) => request.run(budget),
            Self::Chipchip(request) => request.run(options, budget),
            Self::Solitaire(request) => request.run(options, budget),
            Self::Sandpile(request) => request.run(options.seed, budget),
            Self::Dots(request) => request.run(budget),
            Self::Verify { answer, shortest } => {
                let options = VerifyOptions { shortest: *shortest };
                let result = answer.read(|json| crate::verify(json, &options, budget))?;
                let status = match result.verdict() {
                    Verdict::Verified => Status::Answered,
                    Verdict::Rejected { .. } => Status::Rejected,
                    Verdict::Unknown { .. } => Status::Unknown,
                };
                Ok(Reply::new(
                    result,
                    status,
                    |result| json::document("verify", result),
                    render::verification,
                ))
            }
        }
    }
}

impl Status {
    fn unknown_if(limit_was_met: bool) -> Self {
        if limit_was_met { Self::Unknown } else { Self::Answered }
    }

    fn rejected_if(is_wrong: bool) -> Self {
        if is_wrong { Self::Rejected } else { Self::Answered }
    }

    /// The `status` of a reply that is neither a solution nor a verdict on one.
    fn word(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::Rejected => "rejected",
            Self::Unknown => "unknown",
        }
    }
}
