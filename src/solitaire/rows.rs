//! Boards as text: rows of digits, typed or saved from a spreadsheet.

use super::square::SIDE;
use super::{Lattice, Rules, Square};
use crate::{Error, text};

/// The counts of each row, with `None` where there is no square. Rows are equally long.
pub(super) type Grid = Vec<Vec<Option<u8>>>;

/// A character, and its column in the line.
type Mark = (usize, char);

/// One row as it was typed.
struct Row {
    line: Option<usize>,
    start: usize,
    /// The spaces before it, if it has a line to itself and no separators.
    indent: Option<usize>,
    /// The characters from one cell to the next, if it has no separators.
    pitch: Option<usize>,
    /// An empty cell of a spreadsheet is `None`.
    cells: Vec<Option<Mark>>,
}

impl Row {
    fn error(&self, column: usize, message: impl Into<String>) -> Error {
        let error = Error::new(message).at_column(column);
        self.line.into_iter().fold(error, Error::on_line)
    }

    /// The length without empty cells at the end.
    fn filled(&self) -> usize {
        self.cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }
}

pub(super) fn read(typed: &str, rules: &Rules) -> Result<Grid, Error> {
    let has_lines = typed.contains(['\n', '\r']);
    let mut rows = Vec::new();
    let is_walled_row = |comment: &str| {
        comment.contains(|c: char| c.is_ascii_digit())
            && comment.chars().all(|c| c.is_ascii_digit() || "#./,; \t".contains(c))
    };
    for (number, line) in text::lines_sparing(typed, is_walled_row) {
        let marks: Vec<Mark> = (1..).zip(line.chars()).collect();
        let mut start = 1;
        for part in marks.split(|(_, c)| *c == '/') {
            let row = Row {
                line: has_lines.then_some(number),
                start,
                indent: None,
                pitch: None,
                cells: vec![],
            };
            let row = split_cells(row, part, part.len() == marks.len())?;
            start += part.len() + 1;
            // Empty rows before the board, and a `/` that ends a line, mean nothing.
            let ends_line = start > marks.len() && part.len() < marks.len();
            if row.filled() > 0 || !(rows.is_empty() || ends_line) {
                rows.push(row);
            }
        }
    }
    rows.truncate(rows.iter().rposition(|row| row.filled() > 0).map_or(0, |last| last + 1));
    let grid = counts(&rows, rules)?;
    check_shape(&rows, rules.lattice)?;
    if grid.iter().flatten().all(Option::is_none) {
        return Err(Error::new("the board has no squares; write rows of digits, as in 110/011"));
    }
    Ok(grid)
}

fn split_cells(mut row: Row, marks: &[Mark], is_whole_line: bool) -> Result<Row, Error> {
    let is_content = |(_, c): &&Mark| !c.is_whitespace() && !"\"'".contains(*c);
    let fields: Vec<Vec<Mark>> = marks
        .split(|(_, c)| ",;\t".contains(*c))
        .map(|field| field.iter().filter(is_content).copied().collect())
        .collect();
    let long = fields.iter().find(|field| field.len() > 1);
    match long {
        None => row.cells = fields.iter().map(|field| field.first().copied()).collect(),
        Some(field) if fields.iter().filter(|field| !field.is_empty()).count() == 1 => {
            let pitch = field[1].0 - field[0].0;
            if let Some(pair) = field.windows(2).find(|pair| pair[1].0 - pair[0].0 != pitch) {
                let fault = "the spaces in this row are uneven; write `.` where there is no square, and `/` between rows";
                return Err(row.error(pair[1].0, fault));
            }
            (row.cells, row.pitch) = (field.iter().copied().map(Some).collect(), Some(pitch));
        }
        Some(field) => {
            let cell = text::quote(&field.iter().map(|(_, c)| c).collect::<String>());
            let fault = format!("the cell {cell} must be one digit, or empty for no square");
            return Err(row.error(field[0].0, fault));
        }
    }
    if is_whole_line && (long.is_some() || fields.len() == 1) {
        row.indent = marks.iter().position(|(_, c)| !c.is_whitespace());
    }
    Ok(row)
}

fn counts(rows: &[Row], rules: &Rules) -> Result<Grid, Error> {
    let width = rows.iter().map(Row::filled).max().unwrap_or(0);
    let mut grid = Grid::new();
    for (y, row) in rows.iter().enumerate() {
        let mut counts = vec![None; width.min(SIDE)];
        for (x, (column, c)) in row.cells.iter().enumerate().filter_map(|(x, m)| Some((x, (*m)?))) {
            let fault = match (Square::at(x, y), c.to_digit(10)) {
                (_, None) if c != '.' => format!(
                    "{} is neither a digit nor `.`, which marks a missing square",
                    text::quote(&c.to_string())
                ),
                (None, _) => format!("a board has at most {SIDE} rows and {SIDE} columns"),
                (Some(square), Some(count)) if count > rules.capacity.into() => format!(
                    "{square} has {count} counters, but these rules allow at most {}",
                    rules.capacity
                ),
                (_, count) => {
                    counts[x] = count.map(|count| count as u8);
                    continue;
                }
            };
            return Err(row.error(column, fault));
        }
        grid.push(counts);
    }
    Ok(grid)
}

/// Refuses rows that do not line up, since a guess at what was meant could be wrong.
fn check_shape(rows: &[Row], lattice: Lattice) -> Result<(), Error> {
    for (number, pair) in (2..).zip(rows.windows(2)) {
        let (above, row) = (&pair[0], &pair[1]);
        let is_ragged = row.cells.len() != above.cells.len() && row.filled() != above.filled();
        // A triangle may be typed as it looks, each row longer and less indented than the last.
        let is_shifted =
            above.indent.zip(row.indent).is_some_and(|(above, indent)| match lattice {
                Lattice::Square => indent != above,
                Lattice::Triangular => indent > above,
            });
        let fault = if row.filled() == 0 {
            format!("row {number} is empty")
        } else if is_ragged && (lattice == Lattice::Square || row.cells.len() < above.cells.len()) {
            let (places, before) = (text::counted(row.filled(), "place"), above.filled());
            format!("row {number} has {places}, but the row above has {before}")
        } else if row.pitch.zip(above.pitch).is_some_and(|(own, above)| own != above) {
            format!("row {number} is spaced differently from the row above")
        } else if is_shifted {
            format!("row {number} is indented differently from the row above")
        } else {
            continue;
        };
        return Err(row.error(row.start, format!("{fault}; write `.` where there is no square")));
    }
    Ok(())
}
