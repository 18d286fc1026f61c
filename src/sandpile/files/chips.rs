//! Configurations as rows of counts, or as a count for each name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use dashu_int::IBig;

use super::json;
use super::records::MOST_TITLES;
use crate::budget::Reservation;
use crate::sandpile::config::Filling;
use crate::sandpile::{Config, Graph, Tiling};
use crate::text::{self, Body, Expected, Field};
use crate::{Budget, Error, Failure};

impl Config {
    /// Reads the chips of `graph`, written in one of these ways:
    ///
    /// - rows joined by `/` or one a line, of digits (`333/343/333`) or of separated numbers
    ///   (`12,0/0,3`). A graph that is no lattice takes one row, in the order of its vertices;
    /// - a JSON object that maps names to chips, or a JSON list of rows.
    ///
    /// # Errors
    /// If the text is none of these, or does not fit the graph.
    pub fn parse(text: &str, graph: &Graph) -> Result<Self, Error> {
        Self::parse_within(text, graph, &Budget::new()).map_err(Failure::into_error)
    }

    pub(crate) fn parse_within(
        text: &str,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let text = text::unfenced(text);
        if text.trim_start().starts_with(['{', '[']) {
            return json::read(text, graph, budget);
        }
        let longest = text::numbered(text).flat_map(|line| line.1.split('/')).map(str::len).max();
        let _fields =
            budget.reserve(longest.unwrap_or(0).saturating_mul(2 * size_of::<Field>()))?;
        match header_of_names(text) {
            Some(header) => from_names(text, header, graph, budget),
            None => {
                under_names(text, graph, budget)?.map_or_else(|| from_rows(text, graph, budget), Ok)
            }
        }
    }
}

/// How a graph's chips are written in rows.
pub(super) fn row_shape(graph: &Graph) -> Tiling {
    graph.tiling().unwrap_or(Tiling::plain(1, graph.vertex_count()))
}

pub(super) fn shape_error(graph: &Graph, found: &str) -> Error {
    let Tiling { rows, columns, .. } = row_shape(graph);
    Error::new(format!(
        "the graph needs {} of {}, but {found}",
        text::counted(rows, "row"),
        text::counted(columns, "number")
    ))
}

/// The line of a header such as `vertex,chips`, and its columns for the two.
fn header_of_names(typed: &str) -> Option<(usize, [usize; 2])> {
    let find_word = |line: &str, known: &[&str]| {
        text::fields(line).ok()?.iter().position(|own| known.contains(&&*text::keyword(&own.text)))
    };
    let columns = |line: &str| {
        let (words, find) = (text::fields(line).ok()?, |known| find_word(line, known));
        let beside = |one: usize| {
            let mut others = (0..words.len()).filter(|&x| x != one && !words[x].text.is_empty());
            others.next().filter(|_| others.next().is_none())
        };
        let is_table = text::separator(line).is_some();
        match (find(&["vertex", "node"]), find(&["chips"])) {
            (Some(names), Some(chips)) => Some([names, chips]),
            (Some(names), None) if words.len() == 1 => Some([names, 1]),
            (Some(names), None) => Some([names, beside(names)?]),
            (None, chips) => {
                chips.filter(|_| is_table).and_then(|chips| Some([beside(chips)?, chips]))
            }
        }
    };
    let filled = text::lines(typed).filter(|line| !text::is_blank(&line.1));
    let titles = filled.take_while(|line| text::is_title(&line.1)).take(MOST_TITLES);
    // The last of those that name the most, since a vertex may be called `chips` or `node` too.
    let names_both =
        |line: &str| find_word(line, &["vertex", "node"]).and(find_word(line, &["chips"]));
    let headers =
        titles.filter_map(|(at, line)| Some((names_both(&line).is_some(), at, columns(&line)?)));
    headers.max().map(|(_, number, columns)| (number, columns))
}

/// The chips of a last line that stands under the names of its vertices, if it does.
fn under_names(typed: &str, graph: &Graph, budget: &Budget) -> Result<Option<Config>, Failure> {
    let filled = text::lines(typed).filter(|line| !text::is_blank(&line.1));
    let lines = Vec::from_iter(filled.take(MOST_TITLES + 1));
    let ([.., (top, names), (bottom, counts)], None) = (&lines[..], graph.tiling()) else {
        return Ok(None);
    };
    let (Ok(names), Ok(cells)) = (text::fields(names), text::fields(counts)) else {
        return Ok(None);
    };
    let (mut chips, find) = (ByName::new(budget)?, graph.finder());
    let is_word = |name: &Field| !text::is_number(&name.text);
    let is_vertex = |name: &Field| is_word(name) && find(&name.text).is_ok();
    if names.len() != cells.len()
        || lines.len() > MOST_TITLES
        || !names.iter().take(100).any(is_vertex)
    {
        return Ok(None);
    }
    let separator = text::separator(counts);
    for (name, cell) in names.iter().zip(&cells).filter(|(name, _)| !name.text.is_empty()) {
        let count = text::read_cell(&cell.text, separator)
            .map_err(|error| error.on_line(*bottom).at_column(cell.column))?;
        let place = |error: Error| error.on_line(*top).at_column(name.column);
        chips
            .add(find(&name.text).map_err(place)?, &name.text, count)
            .map_err(|failure| failure.map_input(place))?;
    }
    chips.finish(graph).map(Some)
}

fn from_names(
    typed: &str,
    (header, columns): (usize, [usize; 2]),
    graph: &Graph,
    budget: &Budget,
) -> Result<Config, Failure> {
    let (mut chips, find) = (ByName::new(budget)?, graph.finder());
    let titles = text::lines(typed).find(|own| own.0 == header).unwrap_or_default().1;
    let widths = columns[0].max(columns[1]) + 1..=text::fields(&titles)?.len().max(2);
    for (number, line) in text::lines(typed).filter(|own| own.0 > header && !text::is_blank(&own.1))
    {
        let mut read = || {
            let fields = text::fields(&line)?;
            if !widths.contains(&fields.len()) {
                return Err(Error::new("each line needs a vertex and its chips")
                    .at_column(1)
                    .into());
            }
            let [name, count] = columns.map(|x| &fields[x]);
            let count = text::read_cell(&count.text, text::separator(&line))
                .map_err(|e| e.at_column(count.column))?;
            // A leading apostrophe may be one that kept a spreadsheet from running the name.
            let unmarked = name.text.strip_prefix('\'').and_then(|rest| find(rest).ok());
            let vertex = unmarked.map_or_else(|| find(&name.text), Ok).map_err(Failure::from);
            (vertex.and_then(|vertex| chips.add(vertex, &name.text, count)))
                .map_err(|failure| failure.map_input(|error| error.at_column(name.column)))
        };
        read().map_err(|failure: Failure| failure.map_input(|error| error.on_line(number)))?;
    }
    chips.finish(graph)
}

/// Counts that come in any order. A vertex left out has no chips, and chips on the sink are lost.
pub(super) struct ByName<'a> {
    chips: HashMap<u32, IBig>,
    budget: &'a Budget,
    memory: Reservation<'a>,
}

impl<'a> ByName<'a> {
    pub(super) fn new(budget: &'a Budget) -> Result<Self, Failure> {
        Ok(Self { chips: HashMap::new(), budget, memory: budget.reserve(0)? })
    }

    pub(super) fn add(
        &mut self,
        vertex: Option<usize>,
        name: &str,
        count: IBig,
    ) -> Result<(), Failure> {
        self.budget.check_at(self.chips.len())?;
        // While the table grows, the old one and the new are both held.
        self.memory
            .grow(4 * size_of::<(u32, IBig)>() + dashu_base::BitTest::bit_len(&count) / 8)?;
        match vertex.and_then(|vertex| self.chips.insert(vertex as u32, count)) {
            Some(_) => {
                Err(Error::new(format!("vertex {} is given twice", text::quote(name))).into())
            }
            None => Ok(()),
        }
    }

    pub(super) fn finish(self, graph: &Graph) -> Result<Config, Failure> {
        let count = |vertex| self.chips.get(&(vertex as u32)).cloned().unwrap_or_default();
        Ok(Config::tabulate(graph, count, self.budget)?)
    }
}

fn from_rows(typed: &str, graph: &Graph, budget: &Budget) -> Result<Config, Failure> {
    let (mut shape, has_lines) = (row_shape(graph), typed.contains(['\n', '\r']));
    let body = match has_lines {
        true => text::body(text::lines(typed), Expected::Size(shape.rows, shape.columns))?,
        false => Body::default(),
    };
    let lines =
        text::lines(typed).filter(|own| own.0 >= body.first_line && !text::is_blank(&own.1));
    let (mut line_count, mut row_count) = (0, 0);
    for (_, line) in lines.clone() {
        budget.check()?;
        (line_count, row_count) = (line_count + 1, row_count + parts(&line, true).count());
    }
    // If the lines alone fit, a `/` is part of a cell such as `n/a`.
    let fits = |count| count == shape.rows || (shape.rows == 1 && count == shape.columns);
    let is_joined = line_count < 2 || fits(row_count) || !fits(line_count);
    let found = if is_joined { row_count } else { line_count };
    if !fits(found) && graph.vertex_count() + found > 0 {
        let (verb, rows) = (if found == 1 { "is" } else { "are" }, text::counted(found, "row"));
        return Err(shape_error(graph, &format!("there {verb} {rows}")).into());
    } else if found != shape.rows {
        // One row may also be written as a column.
        shape.columns = 1;
    }
    let (mut filling, mut is_sink) = (Filling::new(graph, budget)?, shape.starts_with_sink);
    for (number, line) in lines {
        for (before, row) in parts(&line, is_joined) {
            let place = |error: Error| {
                if has_lines { error.on_line(number) } else { error }.after_columns(before)
            };
            let separator = text::separator(row);
            let cells = cells(row, (body.skipped, shape.columns), graph).map_err(place)?;
            for Field { column, text } in cells {
                let count =
                    text::read_cell(&text, separator).map_err(|e| place(e.at_column(column)))?;
                if !std::mem::take(&mut is_sink) {
                    filling.push(count)?;
                }
            }
        }
    }
    Ok(filling.finish())
}

/// The rows of a line, each with the characters before it.
fn parts(line: &str, is_joined: bool) -> impl Iterator<Item = (usize, &str)> {
    let placed = line.split(move |c| c == '/' && is_joined).scan(0, |before, row| {
        Some((std::mem::replace(before, *before + row.chars().count() + 1), row))
    });
    placed.filter(|(_, row)| !text::is_blank(row))
}

fn cells<'a>(
    row: &'a str,
    (skipped, columns): (usize, usize),
    graph: &Graph,
) -> Result<Vec<Field<'a>>, Error> {
    let mut cells = text::fields(row)?;
    cells.drain(..skipped.min(cells.len()));
    let is_group = |cell: &&Field| {
        cell.text.len() == 3 && cell.text.starts_with('0') && !cell.text.contains('.')
    };
    let group = cells.iter().skip(1).find(is_group).filter(|_| text::separator(row) == Some(','));
    match (&cells[..], group) {
        ([Field { column, text }], _) if columns > 1 && text.chars().count() == columns => {
            let digit = |(column, c): (usize, char)| Field { column, text: Cow::Owned(c.into()) };
            Ok((*column..).zip(text.chars()).map(digit).collect())
        }
        ([first, _, ..], _) if columns == 1 && text::read_number(row).is_ok() => {
            Ok(vec![Field { column: first.column, text: row.into() }])
        }
        (_, Some(group)) => {
            let fault = "commas separate the counts here; write 1000 or 1e3, not 1,000";
            Err(Error::new(fault).at_column(group.column))
        }
        (all, _) if all.len() == columns => Ok(cells),
        (all, _) => {
            let count = if let [only] = all { only.text.chars().count() } else { all.len() };
            if columns != row_shape(graph).columns {
                return Err(shape_error(
                    graph,
                    "there are several rows; names need the header `vertex,chips`",
                ));
            }
            Err(shape_error(graph, &format!("this row has {}", text::grouped(count))))
        }
    }
}

impl fmt::Display for Config {
    /// Rows joined by `/`, with commas unless every count is one digit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = row_shape(self.graph());
        let separator =
            if self.counts().words().all(|chips| (0..10).contains(&chips)) { "" } else { "," };
        for (y, x) in (0..shape.rows).flat_map(|y| (0..shape.columns).map(move |x| (y, x))) {
            let before = if x > 0 {
                separator
            } else if y > 0 {
                "/"
            } else {
                ""
            };
            write!(
                f,
                "{before}{}",
                shape.vertex(y, x).map_or(IBig::ZERO, |vertex| self.counts().get(vertex))
            )?;
        }
        Ok(())
    }
}
