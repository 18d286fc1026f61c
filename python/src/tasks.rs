//! Searches for puzzles, on the budget's threads or through a function that sends tasks away.

use std::cell::RefCell;

use chipfire::api::bindings::Cluster;
use chipfire::{Budget, Limit};
use pyo3::prelude::*;

use crate::errors::{Result, limit_name};
use crate::limits::Limits;

/// The threads of a cluster, and a function from a list of tasks to their findings.
pub type Remote<'py> = Option<(usize, Bound<'py, PyAny>)>;

/// The puzzles as JSON, and the limit that ended the search.
pub type Found = (String, Option<&'static str>);

pub fn generate(
    py: Python,
    remote: Remote,
    limits: &Limits,
    search: impl Fn(Option<&Cluster>, &Budget) -> (String, Option<Limit>) + Sync,
) -> Result<Found> {
    let Some((threads, send)) = remote else {
        let (puzzles, limit) = limits.run(py, |budget| search(None, budget))?;
        return Ok((puzzles, limit.map(limit_name)));
    };
    // The search only waits for `send`, which is Python: that lets go of the GIL, and hears Ctrl-C.
    let raised = RefCell::new(None);
    let run = |tasks: Vec<String>| {
        send.call1((tasks,)).and_then(|findings| findings.extract()).map_err(|error| {
            raised.replace(Some(error));
            Limit::Cancelled
        })
    };
    let (puzzles, limit) = search(Some(&Cluster { threads, run: &run }), &limits.budget());
    match raised.into_inner() {
        Some(error) if error.is_instance_of::<crate::errors::LimitError>(py) => {
            let is_time = error.value(py).getattr("limit")?.eq("time")?;
            Ok((puzzles, Some(limit_name(if is_time { Limit::Time } else { Limit::Memory }))))
        }
        Some(error) => Err(error.into()),
        None => Ok((puzzles, limit.map(limit_name))),
    }
}
