//! Integers and fractions of any size, and the counts that are made of them.

use chipfire::api::bindings;
use chipfire::{Fraction, Integer, Invariant};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyInt, PyType};

pub struct Int(pub Integer);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(small) = self.0.to_i64() {
            return Ok(small.into_pyobject(py)?.into_any());
        }
        let bytes = PyBytes::new(py, &bindings::integer_bytes(&self.0));
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
    }
}

impl<'py> FromPyObject<'_, 'py> for Int {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(small) = number.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
        let signed = [("signed", true)].into_py_dict(number.py())?;
        let bytes = number.call_method("to_bytes", (length, "little"), Some(&signed))?;
        Ok(Self(bindings::integer(bytes.extract()?)))
    }
}

pub struct Ratio(pub Fraction);

impl<'py> IntoPyObject<'py> for Ratio {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let parts = (Int(self.0.numerator()), Int(self.0.denominator()));
        FRACTION.import(py, "fractions", "Fraction")?.call1(parts)
    }
}

pub fn ints(integers: &[Integer]) -> Vec<Int> {
    integers.iter().cloned().map(Int).collect()
}

/// The modulus and the weights of each count.
pub type Counts = Vec<(Int, Vec<Int>)>;

pub fn counts(basis: &[Invariant]) -> Counts {
    basis.iter().map(|count| (Int(count.modulus().clone()), ints(count.weights()))).collect()
}

/// Python's own `str` refuses an integer of over 4,300 digits.
#[pyfunction]
pub fn decimal(number: Int) -> String {
    number.0.to_string()
}

#[pyfunction]
pub fn fraction(written: &str) -> Option<Ratio> {
    bindings::fraction(written).map(Ratio)
}
