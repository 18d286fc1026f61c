//! Configurations as NumPy's `.npy` files.

use std::io::{self, Write};

use super::row::{row_shape, shape_error};
use crate::npy::{Array, MAGIC};
use crate::sandpile::config::Filling;
use crate::sandpile::{Config, Counts, Graph};
use crate::{Budget, Error, Failure};

impl Config {
    /// Reads a `.npy` array of any integer type, byte order and layout, or of whole floats.
    ///
    /// # Errors
    /// If the bytes are no such array, or its shape is not the graph's.
    pub fn from_npy(bytes: &[u8], graph: &Graph) -> Result<Self, Error> {
        Self::from_npy_within(bytes, graph, &Budget::new()).map_err(Failure::into_error)
    }

    pub(crate) fn from_npy_within(
        bytes: &[u8],
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let (array, shape) = (Array::parse(bytes)?, row_shape(graph));
        let is_a_row = array.shape == [shape.columns] || array.shape == [shape.columns, 1];
        if array.shape != [shape.rows, shape.columns] && !(shape.rows == 1 && is_a_row) {
            return Err(shape_error(graph, &array.describe()).into());
        }
        let mut filling = Filling::new(graph, budget)?;
        for cell in shape.starts_with_sink.into()..shape.rows * shape.columns {
            filling.push(array.get(cell)?)?;
        }
        Ok(filling.finish())
    }

    /// Writes an array of `uint8` if every count fits, and of `int64` if not. It has two dimensions
    /// for a lattice, and one for any other graph.
    ///
    /// # Errors
    /// If `out` fails, or a count does not fit in 64 bits.
    pub fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = row_shape(self.graph());
        let dimensions = if self.graph().tiling().is_some() {
            format!("{}, {}", shape.rows, shape.columns)
        } else {
            format!("{},", shape.columns)
        };
        let (kind, size) = match self.counts() {
            Counts::Bytes(_) => ("|u1", 1),
            Counts::Words(_) => ("<i8", 8),
            Counts::Big(_) => return Err(io::Error::other("a count does not fit in 64 bits")),
        };
        // The header is padded so that the data start at byte 128.
        let header = format!(
            "{:117}\n",
            format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({dimensions}), }}")
        );
        out.write_all(
            &[
                MAGIC,
                &[1, 0, 118, 0],
                header.as_bytes(),
                &vec![0; size * usize::from(shape.starts_with_sink)],
            ]
            .concat(),
        )?;
        match self.counts() {
            Counts::Bytes(bytes) => out.write_all(bytes),
            counts => counts.words().try_for_each(|word| out.write_all(&word.to_le_bytes())),
        }
    }
}
