//! NumPy's `.npy` files, for arrays of whole numbers.

use std::io::{self, Write};

use dashu_int::IBig;

use super::notation::{row_shape, shape_error};
use super::{Config, Counts, Graph};
use crate::{Error, text};

const MAGIC: &[u8] = b"\x93NUMPY";

impl Config {
    /// Reads a `.npy` array of any integer type, byte order and layout, or of whole floats.
    ///
    /// # Errors
    /// If the bytes are no such array, or its shape is not the graph's.
    pub fn from_npy(bytes: &[u8], graph: &Graph) -> Result<Self, Error> {
        let (header, data) =
            split(bytes).ok_or_else(|| Error::new("this is not a whole .npy file"))?;
        let header = header.replace([' ', '"', '\''], "");
        let value = |key: &str, end: char| {
            header
                .split_once(key)
                .and_then(|(_, rest)| rest.split([end, '}']).next())
                .unwrap_or_default()
        };
        let dimensions: Vec<usize> = value("shape:(", ')')
            .split(',')
            .filter_map(|n| n.trim_end_matches('L').parse().ok())
            .collect();
        let shape = row_shape(graph);
        if dimensions != [shape.rows, shape.columns]
            && (shape.rows > 1 || dimensions != [shape.columns])
        {
            return Err(shape_error(
                graph,
                &format!("the array has the shape ({})", text::join(dimensions, ", ")),
            ));
        }
        let kind = value("descr:", ',');
        let (is_big_endian, letter, size) = match *kind.as_bytes() {
            [order, letter @ (b'i' | b'u' | b'b'), size @ (b'1' | b'2' | b'4' | b'8')]
            | [order, letter @ b'f', size @ (b'4' | b'8')] => {
                (order == b'>', letter, usize::from(size - b'0'))
            }
            _ => {
                return Err(Error::new(format!(
                    "an array of type {} holds no chips; save it as integers",
                    text::quote(kind)
                )));
            }
        };
        let cells = shape.rows * shape.columns;
        if data.len() as u64 != cells as u64 * size as u64 {
            return Err(Error::new(format!(
                "the array should have {}",
                text::counted(cells as u64 * size as u64, "byte")
            )));
        }
        let is_by_columns = value("fortran_order:", ',') == "True";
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
                _ => Ok(IBig::from(word)),
            }
        };
        Ok(Self::with(
            graph,
            (shape.starts_with_sink.into()..cells).map(read).collect::<Result<_, _>>()?,
        ))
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

/// The header's text, and the data.
fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}
