//! The answer to a request, in words or as JSON, with the files that go with it.

use std::io::{self, Write};

use serde::Serialize;

use crate::render::{self, Page};
use crate::{Error, Failure, Limit, json};

/// How to write a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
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
pub(crate) enum Status {
    /// "Impossible" is an answer too.
    Answered,
    /// A game or an answer that was handed in is wrong.
    Rejected,
    /// A limit was met.
    Unknown,
}

pub(super) type Writer<'a> = dyn FnOnce(Format, &mut dyn Write) -> io::Result<Status> + 'a;

pub(super) type Contents = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

/// A file that goes with a reply. The front end decides where it is put.
pub struct Attachment {
    /// The name that the request gave it.
    pub name: String,
    /// Writes it.
    pub contents: Contents,
}

/// The reply to a request, yet to be written.
pub(crate) struct Reply<'a> {
    pub(super) writer: Box<Writer<'a>>,
    /// The files to save before the reply is written.
    pub(crate) attachments: Vec<Attachment>,
}

/// The status of a reply that is neither a solution nor a verdict on one, and what it found.
#[derive(Serialize)]
pub(super) struct Ending<T> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    #[serde(flatten)]
    pub(super) findings: T,
}

/// An answer after its question.
#[derive(Serialize)]
pub(super) struct Asked<Q, A> {
    pub(super) question: Q,
    #[serde(flatten)]
    pub(super) answer: A,
}

impl<T> Ending<T> {
    pub(super) fn new(limit: Option<Limit>, findings: T) -> Self {
        Self { status: Status::unknown_if(limit.is_some()).word(), limit, findings }
    }
}

impl<'a> Reply<'a> {
    pub(super) fn streamed(
        writer: impl FnOnce(Format, &mut dyn Write) -> io::Result<Status> + 'a,
    ) -> Self {
        Self { writer: Box::new(writer), attachments: Vec::new() }
    }

    pub(super) fn new<T: 'a>(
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
    pub(crate) fn stopped(command: &'a str, limit: Limit) -> Self {
        let json = move |&limit: &Limit| json::document(command, &Ending::new(Some(limit), ()));
        Self::new(limit, Status::Unknown, json, |page, &limit| render::unknown(page, limit))
    }

    pub(super) fn failed(command: &'static str, failure: Failure) -> Result<Self, Error> {
        match failure {
            Failure::Input(error) => Err(error),
            Failure::Limit(limit) => Ok(Self::stopped(command, limit)),
        }
    }

    /// Ends the text with one more paragraph.
    pub(super) fn with_footnote(self, write: impl FnOnce(&mut Page) + 'a) -> Self {
        let Self { writer, attachments } = self;
        let writer = move |format, out: &mut dyn Write| {
            let status = writer(format, out)?;
            if let Format::Text { color } = format {
                let mut page = Page::new(color);
                write(&mut page);
                write!(out, "\n{}", page.into_text())?;
            }
            Ok(status)
        };
        Self { writer: Box::new(writer), attachments }
    }

    /// Writes the reply. A long list is worked out as it is written.
    pub(crate) fn write(self, format: Format, out: &mut dyn Write) -> io::Result<Status> {
        (self.writer)(format, out)
    }
}

impl Status {
    pub(super) fn unknown_if(limit_was_met: bool) -> Self {
        if limit_was_met { Self::Unknown } else { Self::Answered }
    }

    pub(super) fn rejected_if(is_wrong: bool) -> Self {
        if is_wrong { Self::Rejected } else { Self::Answered }
    }

    /// The `status` of a reply that is neither a solution nor a verdict on one.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::Rejected => "rejected",
            Self::Unknown => "unknown",
        }
    }
}
