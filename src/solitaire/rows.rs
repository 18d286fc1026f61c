//! Boards as text: rows of digits, typed or saved from a spreadsheet.

use super::square::SIDE;
use super::{Lattice, Square};
use crate::Error;
use crate::text::{self, Body, Expected, Field, SEPARATORS};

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

/// Reads rows whose counts are at most `capacity`.
pub(super) fn read(typed: &str, lattice: Lattice, capacity: u8) -> Result<Grid, Error> {
    let has_lines = typed.contains(['\n', '\r']);
    let is_walled_row = |comment: &str| {
        let is_drawn = comment.chars().all(|c| c.is_ascii_digit() || "#./,; \t".contains(c));
        text::is_before_digit(comment)
            || (is_drawn && comment.contains(|c: char| c.is_ascii_digit()))
    };
    let lines = text::lines_sparing(typed, is_walled_row);
    let body = match has_lines {
        true => text::body(lines.clone(), Expected::AtMost(capacity.into()))?,
        false => Body::default(),
    };
    let mut titles = lines.clone().take_while(|(number, _)| *number < body.first_line);
    let lines = lines.filter(|(number, _)| *number >= body.first_line);
    // Only in a table is `1.0` a count, and not three places.
    let is_table =
        lines.clone().any(|(_, line)| line.split('/').any(|row| has_cells(row, has_lines)));
    let mut rows = Vec::new();
    for (number, line) in lines {
        let (mut start, mut parts) = (1, line.split('/').peekable());
        while let Some(part) = parts.next() {
            let line_number = has_lines.then_some(number);
            let mut row =
                Row { line: line_number, start, indent: None, pitch: None, cells: vec![] };
            let is_whole_line = part.len() == line.len();
            if is_table && (text::separator(part).is_some() || has_cells(part, has_lines)) {
                row.read_cells(part, body.skipped)?;
            } else {
                row.read_places(part, is_whole_line)?;
            }
            start += part.chars().count() + 1;
            // Empty rows before the board, and a `/` that ends a line, mean nothing.
            let ends_line = parts.peek().is_none() && !is_whole_line;
            if row.filled() > 0 || !(rows.is_empty() || ends_line || rows.len() > SIDE) {
                rows.push(row);
            }
            if rows.len() > SIDE + 1 {
                return Err(rows[SIDE].error(rows[SIDE].start, too_large()));
            }
        }
    }
    rows.truncate(rows.iter().rposition(|row| row.filled() > 0).map_or(0, |last| last + 1));
    let grid = counts(&rows, capacity)?;
    check_shape(&rows, lattice)?;
    let is_row = |word: &str| {
        let is_place =
            |c: char| c == '.' || c.to_digit(10).is_some_and(|count| count <= capacity.into());
        !is_table
            && word.len() > 1
            && rows.first().is_some_and(|row| row.filled() == word.len())
            && word.chars().all(is_place)
    };
    if let Some((number, _)) = titles.find(|(_, line)| line.split([' ', ':']).any(is_row)) {
        let fault =
            "this may be a title or a row; start a title with `#`, and keep words off a row";
        return Err(Error::new(fault).on_line(number).at_column(1));
    } else if grid.iter().flatten().all(Option::is_none) {
        return Err(Error::new("the board has no squares; write rows of digits, as in 110/011"));
    }
    Ok(grid)
}

fn too_large() -> String {
    format!("a board has at most {SIDE} rows and {SIDE} columns")
}

/// Whether a row is made of separated cells, or of decimals as NumPy saves them.
fn has_cells(row: &str, has_lines: bool) -> bool {
    let Ok(fields) = text::fields(row) else { return true };
    let filled = Vec::from_iter(fields.iter().filter(|field| !field.text.is_empty()));
    let is_decimal = |field: &&Field| field.text.len() > 2 && text::is_number(&field.text);
    match text::separator(row) {
        Some(_) => filled.len() > 1 || filled.iter().any(|field| field.text.len() == 1),
        None => has_lines && filled.len() > 1 && row.contains('.') && filled.iter().all(is_decimal),
    }
}

impl Row {
    fn read_cells(&mut self, typed: &str, skipped: usize) -> Result<(), Error> {
        let offset = self.start - 1;
        let fields = text::fields_to_the_end(typed)
            .map_err(|error| self.error(offset + error.column().unwrap_or(1), error.message()))?;
        // On one typed line, `1,0;1,0` is more likely two rows than two decimals.
        let separator = text::separator(typed).filter(|_| self.line.is_some());
        for Field { column, text } in fields.iter().skip(skipped) {
            let cell = text.trim_matches('\'');
            let count = text::read_cell(cell.strip_suffix(".000").unwrap_or(cell), separator);
            let digit = count.ok().and_then(|count| char::from_digit(count.try_into().ok()?, 10));
            let mark = match (digit, cell.parse::<char>()) {
                _ if cell.is_empty() => None,
                (Some(c), _) if cell.len() == 1 || !cell.bytes().all(|b| b.is_ascii_digit()) => {
                    Some(c)
                }
                (_, Ok(c)) => Some(c),
                _ => {
                    let cell = text::quote(cell);
                    let fault =
                        format!("the cell {cell} must be one digit, or empty for no square");
                    return Err(self.error(offset + column, fault));
                }
            };
            self.cells.push(mark.map(|c| (offset + column, c)));
        }
        Ok(())
    }

    /// One character a place, evenly spaced.
    fn read_places(&mut self, typed: &str, is_whole_line: bool) -> Result<(), Error> {
        let is_filler = |c: char| c.is_whitespace() || "\"'".contains(c);
        let inside = typed.trim_end_matches(|c| is_filler(c) || SEPARATORS.contains(&c));
        let marks = (self.start..).zip(inside.chars()).filter(|(_, c)| !is_filler(*c));
        let marks: Vec<Mark> = marks.skip_while(|(_, c)| SEPARATORS.contains(c)).collect();
        self.pitch = marks.get(1).map(|second| second.0 - marks[0].0);
        if let Some(pair) = marks.windows(2).find(|pair| Some(pair[1].0 - pair[0].0) != self.pitch)
        {
            let fault = "the spaces in this row are uneven; write `.` where there is no square, and `/` between rows";
            return Err(self.error(pair[1].0, fault));
        }
        self.cells = marks.into_iter().map(Some).collect();
        self.indent = typed.chars().position(|c| !c.is_whitespace()).filter(|_| is_whole_line);
        Ok(())
    }
}

fn counts(rows: &[Row], capacity: u8) -> Result<Grid, Error> {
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
                (None, _) => too_large(),
                (Some(square), Some(count)) if count > capacity.into() => {
                    format!(
                        "{square} has {count} counters, but these rules allow at most {capacity}"
                    )
                }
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
