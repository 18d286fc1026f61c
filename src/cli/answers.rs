//! One run of a command: its input is read and answered, within the limits.

use std::io::{self, Write};

use serde::Serialize;

use super::errors::{BAD_INPUT, INTERRUPTED, REJECTED, UNKNOWN, complain, flags};
use super::input::Input;
use super::job::Job;
use super::limits::Run;
use super::output;
use super::watch::{Stage, Watch};
use crate::api::{Format, Reply, Request, Status};
use crate::{Error, Failure, Limit, SolveOptions, json};

pub(super) struct Answers {
    /// Such as `sandpile group`.
    pub(super) command: String,
    pub(super) format: Format,
    pub(super) options: SolveOptions,
    pub(super) run: Run,
    pub(super) watch: Watch,
}

impl Answers {
    /// Returns the exit code.
    pub(super) fn give(
        &self,
        job: impl for<'a> FnOnce(&Input<'a>) -> Result<Job<'a>, Failure>,
        out: &mut dyn Write,
    ) -> io::Result<u8> {
        let give_up = |limit, stage: &Stage| match stage.is_answering {
            true => INTERRUPTED,
            false => self.stopped(limit, stage.line, &mut anstream::stdout()).unwrap_or(UNKNOWN),
        };
        self.watch.over((&self.run.budget, self.run.memory), give_up, || {
            let input = Input::new(self.format == Format::JsonLines, &self.run.budget);
            let code = job(&input).map_err(Stop::from).and_then(|job| self.all(job, out));
            let line = std::mem::replace(
                &mut *self.watch.stage(),
                Stage { is_answering: true, ..Stage::default() },
            )
            .line;
            match code {
                Ok(code) => Ok(code),
                Err(Stop::Output(fault)) => Err(fault),
                Err(Stop::Work(Failure::Input(error))) => Ok(complain(&error)),
                Err(Stop::Work(Failure::Limit(limit))) => self.stopped(limit, line, out),
            }
            .and_then(|code| out.flush().map(|()| code))
        })
    }

    fn all(&self, job: Job, out: &mut dyn Write) -> Result<u8, Stop> {
        let (mut lines, request) = match job {
            Job::One(request) => return self.one(&request, out),
            Job::Batch(lines, request) => (lines, request),
        };
        let (mut code, mut has_met_limit) = (0, false);
        let worst =
            |codes: [u8; 2]| [BAD_INPUT, REJECTED, UNKNOWN].into_iter().find(|c| codes.contains(c));
        loop {
            let (number, line) = match lines.next() {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(code),
                // Such a line may never end, so none can follow it.
                Err(Failure::Input(error)) => return self.refuse(lines.number(), &error, out),
                Err(failure) => return Err(failure.into()),
            };
            let Some(request) = request(&line) else { continue };
            self.watch.stage().line = Some(number);
            // One line more is tried, which may still have something to tell.
            let met = self.run.budget.check().err();
            if let Some(limit) = met.filter(|_| has_met_limit) {
                self.watch.stage().is_answering = true;
                return Ok(worst([code, self.stopped(limit, Some(number), out)?]).unwrap_or(0));
            }
            let own = match request.map_err(Stop::from).and_then(|request| self.one(&request, out))
            {
                Err(Stop::Work(Failure::Input(error))) => self.refuse(number, &error, out)?,
                other => other?,
            };
            out.flush()?;
            *self.watch.stage() = Stage { line: Some(number + 1), ..Stage::default() };
            (code, has_met_limit) =
                (worst([code, own]).unwrap_or(0), met.is_some() || own == UNKNOWN);
        }
    }

    fn refuse(&self, line: usize, error: &Error, out: &mut dyn Write) -> Result<u8, Stop> {
        writeln!(self.watch.answer(out), "{}", error_json(line, error))?;
        Ok(complain(&error.clone().within(&format!("line {line} of the batch"))))
    }

    fn one(&self, request: &Request, out: &mut dyn Write) -> Result<u8, Stop> {
        let reply = request.run(&self.options, &self.run.budget);
        self.run.clear_progress();
        let mut reply = reply?;
        for file in reply.attachments.drain(..) {
            output::save_telling(file, |draft| self.watch.stage().draft = Some(draft.into()))?;
        }
        Ok(match reply.write(self.format, &mut self.watch.answer(out))? {
            Status::Answered => 0,
            Status::Rejected => REJECTED,
            Status::Unknown => UNKNOWN,
        })
    }

    /// The answer when a limit leaves nothing to show. In a batch it stands for all from `line` on.
    fn stopped(&self, limit: Limit, line: Option<usize>, out: &mut dyn Write) -> io::Result<u8> {
        #[derive(Serialize)]
        struct Record {
            status: &'static str,
            limit: Limit,
            line: usize,
        }
        self.run.clear_progress();
        match line {
            Some(line) => writeln!(
                out,
                "{}",
                json::document("batch", &Record { status: "unknown", limit, line })
            ),
            None => Reply::stopped(&self.command, limit).write(self.format, out).map(drop),
        }?;
        out.flush().map(|()| UNKNOWN)
    }
}

/// Why answers end early.
enum Stop {
    Work(Failure),
    Output(io::Error),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Work(failure)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Work(error.into())
    }
}

impl From<io::Error> for Stop {
    fn from(fault: io::Error) -> Self {
        Self::Output(fault)
    }
}

/// Stands in for the answer to a bad line, so that answers and lines still pair up.
fn error_json(line: usize, error: &Error) -> String {
    #[derive(Serialize)]
    struct Record {
        status: &'static str,
        line: usize,
        error: String,
    }
    json::document("batch", &Record { status: "error", line, error: error.advised(flags) })
}
