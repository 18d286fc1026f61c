//! Answers as words, JSON and pictures; and checking them.

use chipfire::api::bindings::{self, Form};
use chipfire::{Verdict, VerifyOptions};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::Result;
use crate::limits::Limits;

#[pyclass(module = "chipfire._core", frozen)]
pub struct Report(pub bindings::Report);

type Forms = [Option<String>; 3];

#[pymethods]
impl Report {
    #[new]
    fn new(forms: Forms) -> Self {
        Self(bindings::Report::fixed(forms))
    }

    fn text(&self) -> String {
        self.0.get(Form::Text).unwrap_or_default()
    }

    fn json(&self) -> String {
        self.0.get(Form::Json).unwrap_or_default()
    }

    fn svg(&self) -> Option<String> {
        self.0.get(Form::Svg)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Forms,)) {
        (py.get_type::<Self>(), ([Form::Text, Form::Json, Form::Svg].map(|form| self.0.get(form)),))
    }
}

/// The verdict, the reason for a rejection, what was checked, and what was not.
type Verification = (&'static str, Option<String>, Vec<String>, Vec<String>);

#[pyfunction]
pub fn verify(py: Python, json: &str, shortest: bool, limits: &Limits) -> Result<Verification> {
    let mut options = VerifyOptions::default();
    options.shortest = shortest;
    let found = limits.run(py, |budget| chipfire::verify(json, &options, budget))??;
    let (verdict, reason) = match found.verdict() {
        Verdict::Verified => ("verified", None),
        Verdict::Rejected { reason, .. } => ("rejected", Some(reason.clone())),
        Verdict::Unknown { limit: Some(limit), .. } => return Err((*limit).into()),
        _ => ("unknown", None),
    };
    Ok((verdict, reason, found.checked().to_vec(), found.not_checked().to_vec()))
}
