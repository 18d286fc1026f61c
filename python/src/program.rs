//! The `chipfire` command, and its ways with files and sizes.

use std::ffi::OsString;

use chipfire::api::{Attachment, bindings};
use chipfire::cli;
use pyo3::prelude::*;

use crate::errors::{Result, refusal};

#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments))
}

#[pyfunction]
pub fn decode(data: &[u8]) -> Result<String> {
    Ok(bindings::decode(data)?.into_owned())
}

#[pyfunction]
pub fn size(typed: &str) -> Result<u64> {
    cli::size(typed).map_err(|advice| refusal(format!("the memory limit: {advice}")))
}

#[pyfunction]
pub fn save_text(name: String, text: String) -> Result<()> {
    let contents = Box::new(move |out: &mut dyn std::io::Write| out.write_all(text.as_bytes()));
    Ok(cli::save(Attachment { name, contents })?)
}
