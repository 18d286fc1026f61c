//! Matrix Market: a banner, a line of sizes, and then the entries, by coordinates or by columns.

use super::Source;
use super::listing::{Listing, Way};
use super::values::{self, check_count, fault, is_percent_comment};
use crate::error::Notes;
use crate::graph::{GraphBuilder, Multigraph};
use crate::text::{self, Field};
use crate::{Error, Failure};

/// Its line, and the words after `%%MatrixMarket`. Network Repository writes only one `%`.
fn banner(text: &str) -> Option<(usize, Vec<String>)> {
    let mut lines = text::numbered(text::unfenced(text));
    let (number, line) = lines.find(|(_, line)| !text::is_blank(line))?;
    let line = text::plain(&line[..line.floor_char_boundary(200)]).to_lowercase();
    let rest = line.trim_start().strip_prefix('%')?.trim_start_matches(['%', ' ']);
    let words = rest.strip_prefix("matrixmarket")?.split(text::is_gap);
    Some((number, words.filter(|word| !word.is_empty()).map(str::to_owned).collect()))
}

pub(super) fn claims(text: &str) -> bool {
    banner(text).is_some()
}

/// A matrix whose size has been read.
struct Matrix<'a> {
    listing: Listing<'a>,
    rows: usize,
    columns: usize,
    /// The line of the sizes, and the entries that it promises.
    declared: (usize, usize),
    /// The row and the column of an array's next entry.
    next: (usize, usize),
}

impl<'a> Matrix<'a> {
    fn new(
        (line, sizes): (usize, &[Field]),
        (is_array, is_symmetric): (bool, bool),
        source: &Source<'a>,
    ) -> Result<Self, Failure> {
        let numbers = sizes.iter().map(values::count).collect::<Result<Vec<_>, _>>()?;
        let (rows, columns, entries) = match (&numbers[..], is_array) {
            (&[rows, columns, ..], _) if is_symmetric && rows != columns => {
                return Err(fault(&sizes[0], "a symmetric matrix is square"));
            }
            (&[rows, columns, entries], false) => (rows, columns, entries),
            (&[rows, _], true) if is_symmetric => (rows, rows, rows.saturating_mul(rows + 1) / 2),
            (&[rows, columns], true) => (rows, columns, rows.saturating_mul(columns)),
            _ => return Err(fault(&sizes[0], "this should be the size of the matrix")),
        };
        let listing = if rows == columns {
            Listing::numbered(rows, source)?
        } else {
            let name =
                |v| if v < rows { format!("L{}", v + 1) } else { format!("R{}", v + 1 - rows) };
            let names = (0..rows.saturating_add(columns)).map(name);
            Listing::new(GraphBuilder::listed(names, source.budget)?)?
        };
        Ok(Self { listing, rows, columns, declared: (line, entries), next: (0, 0) })
    }

    fn add(
        &mut self,
        (row, column, times): (u32, u32, u32),
        way: Way,
        line: usize,
    ) -> Result<(), Failure> {
        match self.rows == self.columns {
            true => self.listing.add((row, column, times), way, line),
            false => self.listing.add((row, self.rows as u32 + column, times), Way::Parallel, line),
        }
    }
}

pub(super) fn read(source: &Source, notes: &mut Notes) -> Result<Multigraph, Failure> {
    let (first, words) = banner(source.text).unwrap_or((1, Vec::new()));
    let (is_array, is_symmetric) = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        [
            "matrix",
            layout @ ("coordinate" | "array"),
            "pattern" | "integer" | "unsigned-integer" | "real" | "double",
            symmetry @ ("general" | "symmetric"),
        ] => (layout == "array", symmetry == "symmetric"),
        _ => {
            let fault = "a graph needs a banner such as `%%MatrixMarket matrix coordinate pattern symmetric`, for a real matrix that is general or symmetric";
            return Err(Error::new(fault).on_line(first).into());
        }
    };
    let way = if is_symmetric { Way::Undirected } else { Way::Entry };
    let (mut matrix, mut listed) = (None::<Matrix>, 0);
    values::each_line((source.text, source.budget), is_percent_comment, |line, words| {
        let Some(matrix) = &mut matrix else {
            matrix = Some(Matrix::new((line, words), (is_array, is_symmetric), source)?);
            return Ok(());
        };
        listed += 1;
        let entry = match (words, is_array) {
            _ if listed > matrix.declared.1 => return Ok(()),
            ([times], true) => {
                let (row, column) = matrix.next;
                let top = if is_symmetric { column + 1 } else { 0 };
                matrix.next =
                    if row + 1 < matrix.rows { (row + 1, column) } else { (top, column + 1) };
                (row as u32, column as u32, values::weight(times)?)
            }
            ([row, column] | [row, column, _], false) => (
                values::from_one(row, matrix.rows)?,
                values::from_one(column, matrix.columns)?,
                words.get(2).map_or(Ok(1), values::weight)?,
            ),
            (_, true) => return Err(fault(&words[0], "an array has one entry on each line")),
            _ => return Err(fault(&words[0], "an entry is a row, a column and perhaps a value")),
        };
        matrix.add(entry, way, line)
    })?;
    let matrix = matrix.ok_or_else(|| Error::new("the file ends before the size of the matrix"))?;
    check_count(matrix.declared, &[listed], "entries")?;
    if matrix.rows != matrix.columns {
        let note =
            "the matrix is not square, so its rows L1, L2, … are joined to its columns R1, R2, …";
        notes.push(Error::new(note).on_line(matrix.declared.0));
    }
    matrix.listing.finish(source, notes)
}
