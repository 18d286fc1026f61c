//! Internal: stateless typed requests, the one door for the program and other front ends.
//!
//! This module is not part of the supported surface, and may change in any release.

mod arguments;
pub mod bindings;
pub(crate) mod chipchip;
pub(crate) mod dots;
mod listing;
pub(crate) mod play;
pub mod playground;
mod reply;
pub(crate) mod sandpile;
pub(crate) mod solitaire;
pub(crate) mod swine;

use std::rc::Rc;

use crate::error::Notes;
use crate::{Budget, Error, Failure, SolveOptions, Verdict, VerifyOptions, json, render};
pub use reply::Attachment;
use reply::{Asked, Contents, Ending};
pub(crate) use reply::{Format, Reply, Status};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Swine(swine::Request),
    Chipchip(chipchip::Request),
    Solitaire(solitaire::Request),
    Sandpile(sandpile::Request),
    Dots(dots::Request),
    Verify { answer: Source, shortest: bool },
}

/// Text that a user supplied, and what to call it in messages.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: Rc<String>,
}

impl Source {
    pub(crate) fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.to_owned(), text: Rc::new(text.into()) }
    }

    fn read_within<T>(
        &self,
        reader: impl FnOnce(&str) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        reader(&self.text).map_err(|failure| failure.map_input(|error| error.within(&self.name)))
    }

    /// Passes on the reader's notes, unless it fails.
    fn read_noting<T>(
        &self,
        budget: &Budget,
        reader: impl FnOnce(&str, &mut Notes) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut notes = Notes::new();
        let found = self.read_within(|text| reader(text, &mut notes))?;
        notes.into_iter().for_each(|note| budget.note(&note.within(&self.name)));
        Ok(found)
    }

    fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
        reader(&self.text).map_err(|error| error.within(&self.name))
    }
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
