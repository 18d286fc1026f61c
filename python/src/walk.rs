//! A walk from any kind of position.

use std::ops::Range;

use chipfire::api::bindings::{self, Playable};
use chipfire::{Budget, Failure, Fraction, Limit};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, types::PyList};

use crate::errors::Result;
use crate::limits::Limits;
use crate::numbers::Ratio;
use crate::{chipchip, dots, sandpile, solitaire, swine};

/// A [`bindings::Walk`], whatever it holds.
trait AnyWalk: Send + Sync {
    fn step(&mut self, budget: &Budget) -> std::result::Result<Range<usize>, Limit>;
    fn endings(&mut self, budget: &Budget) -> std::result::Result<Vec<(usize, Fraction)>, Failure>;
    fn path_to(&self, number: usize) -> Vec<usize>;
    fn get(&self, py: Python, number: usize) -> Option<PyResult<Py<PyAny>>>;
}

/// With the function that makes a handle of a position.
impl<P, H> AnyWalk for (bindings::Walk<P>, fn(P) -> H)
where
    P: Playable + Send + Sync,
    H: for<'py> IntoPyObject<'py>,
{
    fn step(&mut self, budget: &Budget) -> std::result::Result<Range<usize>, Limit> {
        self.0.step(budget)
    }

    fn endings(&mut self, budget: &Budget) -> std::result::Result<Vec<(usize, Fraction)>, Failure> {
        self.0.endings(budget)
    }

    fn path_to(&self, number: usize) -> Vec<usize> {
        self.0.path_to(number)
    }

    fn get(&self, py: Python, number: usize) -> Option<PyResult<Py<PyAny>>> {
        self.0.get(number).map(|position| self.1(position.clone()).into_py_any(py))
    }
}

#[pyclass(module = "chipfire._core")]
pub struct Walk(Box<dyn AnyWalk>);

#[pymethods]
impl Walk {
    #[new]
    fn new(start: &Bound<PyAny>) -> PyResult<Self> {
        macro_rules! from_one_of {
            ($($handle:path),+) => {$(
                if let Ok(start) = start.cast::<$handle>() {
                    let walk = bindings::Walk::new(start.get().0.clone());
                    return Ok(Self(Box::new((walk, $handle as fn(_) -> _))));
                }
            )+};
        }
        from_one_of!(chipchip::Bubbles, chipchip::Sorting, solitaire::Board, sandpile::Config);
        from_one_of!(swine::Pens, swine::GraphPens, swine::Crowd, dots::Boxes);
        Err(PyTypeError::new_err("a walk starts from a position"))
    }

    fn step(&mut self, py: Python, limits: &Limits) -> Result<(usize, usize)> {
        let layer = limits.run(py, |budget| self.0.step(budget))??;
        Ok((layer.start, layer.end))
    }

    fn endings(&mut self, py: Python, limits: &Limits) -> Result<Vec<(usize, Ratio)>> {
        let endings = limits.run(py, |budget| self.0.endings(budget))??;
        Ok(endings.into_iter().map(|(number, chance)| (number, Ratio(chance))).collect())
    }

    fn path_to(&self, number: usize) -> Vec<usize> {
        self.0.path_to(number)
    }

    fn get<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> PyResult<Bound<'py, PyList>> {
        let handles = (start..stop).map_while(|number| self.0.get(py, number));
        PyList::new(py, handles.collect::<PyResult<Vec<_>>>()?)
    }
}
