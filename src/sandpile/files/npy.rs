//! NumPy's `.npy` files, for arrays of whole numbers.

use std::io::{self, Write};

use dashu_int::IBig;

use super::chips::{row_shape, shape_error};
use crate::sandpile::config::Filling;
use crate::sandpile::{Config, Counts, Graph};
use crate::{Budget, Error, Failure, text};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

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
        let damaged = || Error::new("this is not a whole .npy file");
        let (header, data) = split(bytes).ok_or_else(damaged)?;
        let Header { kind, is_by_columns, dimensions } =
            Header::read(header).ok_or_else(damaged)?;
        let (is_big_endian, letter, size) = match *kind.as_bytes() {
            [order, letter @ (b'i' | b'u' | b'b'), size @ (b'1' | b'2' | b'4' | b'8')]
            | [order, letter @ b'f', size @ (b'4' | b'8')]
                if b"<>|=".contains(&order) =>
            {
                let is_native = b"|=".contains(&order) && cfg!(target_endian = "big");
                (order == b'>' || is_native, letter, usize::from(size - b'0'))
            }
            _ => {
                let kind = text::quote(&kind);
                let fault = format!("an array of type {kind} holds no chips; save it as integers");
                return Err(Error::new(fault).into());
            }
        };
        let shape = row_shape(graph);
        let is_a_row = dimensions == [shape.columns] || dimensions == [shape.columns, 1];
        if dimensions != [shape.rows, shape.columns] && !(shape.rows == 1 && is_a_row) {
            let found = format!("the array has the shape ({})", text::join(dimensions, ", "));
            return Err(shape_error(graph, &found).into());
        }
        let cells = shape.rows * shape.columns;
        if data.len() as u64 != cells as u64 * size as u64 {
            let (wanted, found) = (text::counted(cells as u64 * size as u64, "byte"), data.len());
            let fault = format!("the array should have {wanted}, not {}", text::grouped(found));
            return Err(Error::new(fault).into());
        }
        let read = |cell: usize| {
            let (y, x) = (cell / shape.columns, cell % shape.columns);
            let item =
                data[if is_by_columns { x * shape.rows + y } else { cell } * size..][..size].iter();
            let append = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
            let word =
                if is_big_endian { item.fold(0, append) } else { item.rev().fold(0, append) };
            let real =
                if size == 4 { f32::from_bits(word as u32).into() } else { f64::from_bits(word) };
            match letter {
                b'i' => Ok(IBig::from((word << (64 - 8 * size)) as i64 >> (64 - 8 * size))),
                b'f' if real.fract() == 0.0 && real.abs() < 1e38 => Ok(IBig::from(real as i128)),
                b'f' => Err(Error::new(format!(
                    "row {}, column {} holds {real}, which is not a whole number",
                    y + 1,
                    x + 1
                ))),
                b'b' => Ok(IBig::from(word.min(1))),
                _ => Ok(IBig::from(word)),
            }
        };
        let mut filling = Filling::new(graph, budget)?;
        for cell in shape.starts_with_sink.into()..cells {
            filling.push(read(cell)?)?;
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

struct Header {
    kind: String,
    is_by_columns: bool,
    dimensions: Vec<usize>,
}

impl Header {
    /// Reads a dict of Python with its three keys, in any order.
    fn read(header: &[u8]) -> Option<Self> {
        let is_kept = |c: &char| !c.is_whitespace() && !"\"'".contains(*c);
        let header = String::from_iter(String::from_utf8_lossy(header).chars().filter(is_kept));
        let value = |key: &str, end: char| header.split_once(key)?.1.split([end, '}']).next();
        // Python 2 wrote its long integers as `3L`.
        let lengths = value("shape:(", ')')?.split_terminator(',');
        Some(Self {
            kind: value("descr:", ',')?.to_owned(),
            is_by_columns: value("fortran_order:", ',')?.to_lowercase().parse().ok()?,
            dimensions: lengths
                .map(|n| n.trim_end_matches('L').parse().ok())
                .collect::<Option<_>>()?,
        })
    }
}

/// The header, and the data.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    rest.split_at_checked(length as usize).filter(|(header, _)| header.len() < 1 << 16)
}
