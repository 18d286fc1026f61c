//! Configurations as bare rows of counts.

use std::borrow::Cow;
use std::fmt;

use dashu_int::IBig;

use crate::error::Notes;
use crate::sandpile::config::Filling;
use crate::sandpile::{Config, Graph, Tiling};
use crate::text::{self, Body, Expected, Field};
use crate::{Budget, Error, Failure, Limit};

/// How R and pandas head a column that has no name.
const COLUMN_HEADS: [&str; 3] = ["x", "V1", "0"];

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

/// A configuration that gets its counts as rows of text have them.
pub(super) struct RowFilling<'a> {
    graph: &'a Graph,
    filling: Filling<'a>,
    /// The counts before that of the sink, if one is yet to come.
    before_sink: Option<usize>,
    budget: &'a Budget,
}

impl<'a> RowFilling<'a> {
    /// Whether a row may have so many `cells`. Off a lattice, one may be for the sink.
    pub(super) fn fits(graph: &Graph, cells: usize) -> bool {
        let columns = row_shape(graph).columns;
        cells == columns || (cells == columns + 1 && graph.tiling().is_none())
    }

    /// For rows of so many `cells`, which must fit.
    pub(super) fn new(graph: &'a Graph, cells: usize, budget: &'a Budget) -> Result<Self, Limit> {
        let count = graph.vertex_count();
        let _sorting = budget.reserve(if graph.tiling().is_some() { 0 } else { 28 * count })?;
        let before_sink = match graph.row_order() {
            Some(order) => {
                order.iter().position(|&v| v as usize == count).filter(|_| cells > count)
            }
            None => row_shape(graph).starts_with_sink.then_some(0),
        };
        Ok(Self { graph, filling: Filling::new(graph, budget)?, before_sink, budget })
    }

    #[inline]
    pub(super) fn push(&mut self, count: IBig) -> Result<(), Limit> {
        let is_sink = self.before_sink == Some(0);
        self.before_sink = self.before_sink.and_then(|before| before.checked_sub(1));
        if is_sink { Ok(()) } else { self.filling.push(count) }
    }

    pub(super) fn finish(self, notes: &mut Notes) -> Result<Config, Failure> {
        let (graph, row) = (self.graph, self.filling.finish());
        let Some(note) = graph.row_order().and_then(|_| graph.note_on_row_order()) else {
            return Ok(row);
        };
        notes.push(note);
        let _memory = self.budget.reserve(row.counts().bytes() + 4 * graph.vertex_count())?;
        let mut places = vec![0; graph.vertex_count()];
        (0_u32..).zip(graph.in_row_order()).for_each(|(at, vertex)| places[vertex] = at);
        Ok(Config::tabulate(graph, |v| row.counts().get(places[v] as usize), self.budget)?)
    }
}

/// The line below the head of a single column, if it has one.
fn below_column_head(typed: &str, graph: &Graph) -> Result<Option<usize>, Error> {
    let Some((number, line)) = text::filled(typed).next() else { return Ok(None) };
    let head = line.trim_end_matches(text::is_gap).trim_matches([' ', '"']);
    if row_shape(graph).rows > 1 || !COLUMN_HEADS.contains(&head) {
        return Ok(None);
    }
    let (below, sink) = (text::filled(typed).count() - 1, graph.vertex_count() as u32);
    // Where the sink comes first, its count and a head come to the same.
    if head == "0" && below == sink as usize && graph.row_order().is_some_and(|all| all[0] != sink)
    {
        let doubt = "this may be a count, or the header that pandas writes; give the chips under the header `vertex,chips`";
        return Err(Error::new(doubt).on_line(number).at_column(1));
    }
    Ok(RowFilling::fits(graph, below).then_some(number + 1))
}

pub(super) fn read(
    typed: &str,
    graph: &Graph,
    notes: &mut Notes,
    budget: &Budget,
) -> Result<Config, Failure> {
    let (shape, has_lines) = (row_shape(graph), typed.contains(['\n', '\r']));
    let body = if !has_lines {
        Body::default()
    } else if let Some(first_line) = below_column_head(typed, graph)? {
        Body { first_line, skipped: 0 }
    } else {
        text::body(
            text::lines(typed),
            (Expected::Size(shape.rows, shape.columns), |_| false),
            notes,
        )?
    };
    let lines = text::filled(typed).filter(|line| line.0 >= body.first_line);
    let (mut line_count, mut row_count) = (0, 0);
    for (_, line) in lines.clone() {
        budget.check()?;
        (line_count, row_count) = (line_count + 1, row_count + parts(&line, true).count());
    }
    // If the lines alone fit, a `/` is part of a cell such as `n/a`.
    let fits = |count| count == shape.rows || (shape.rows == 1 && RowFilling::fits(graph, count));
    let is_joined = line_count < 2 || fits(row_count) || !fits(line_count);
    let found = if is_joined { row_count } else { line_count };
    if !fits(found) && graph.vertex_count() + found > 0 {
        let (verb, rows) = (if found == 1 { "is" } else { "are" }, text::counted(found, "row"));
        return Err(shape_error(graph, &format!("there {verb} {rows}")).into());
    }
    // One row may also be written as a column.
    let (is_column, mut filling) = (found != shape.rows, None);
    for (number, line) in lines {
        for (before, row) in parts(&line, is_joined) {
            let place = |error: Error| {
                if has_lines { error.on_line(number) } else { error }.after_columns(before)
            };
            let separator = text::separator(row);
            let cells = cells(row, (body.skipped, is_column), graph).map_err(place)?;
            let filling = match &mut filling {
                Some(filling) => filling,
                none => {
                    let length = if is_column { found } else { cells.len() };
                    none.insert(RowFilling::new(graph, length, budget)?)
                }
            };
            for Field { column, text } in cells {
                let count = text::read_cell(&text, separator);
                filling.push(count.map_err(|error| place(error.at_column(column)))?)?;
            }
        }
    }
    filling.map_or_else(|| RowFilling::new(graph, 0, budget), Ok)?.finish(notes)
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
    (skipped, is_column): (usize, bool),
    graph: &Graph,
) -> Result<Vec<Field<'a>>, Error> {
    let mut cells = text::fields(row)?;
    cells.drain(..skipped.min(cells.len()));
    let is_single = is_column || row_shape(graph).columns == 1;
    let fits = |count| if is_column { count == 1 } else { RowFilling::fits(graph, count) };
    let is_group = |cell: &&Field| {
        cell.text.len() == 3 && cell.text.starts_with('0') && !cell.text.contains('.')
    };
    let group = cells.iter().skip(1).find(is_group).filter(|_| text::separator(row) == Some(','));
    match (&cells[..], group) {
        ([Field { column, text }], _) if !is_single && fits(text.chars().count()) => {
            let digit = |(column, c): (usize, char)| Field { column, text: Cow::Owned(c.into()) };
            Ok((*column..).zip(text.chars()).map(digit).collect())
        }
        ([first, _, ..], _) if is_single && text::read_number(row).is_ok() => {
            Ok(vec![Field { column: first.column, text: row.into() }])
        }
        (_, Some(group)) => {
            let fault = "commas separate the counts here; write 1000 or 1e3, not 1,000";
            Err(Error::new(fault).at_column(group.column))
        }
        (all, _) if fits(all.len()) => Ok(cells),
        (all, _) => {
            let count = if let [only] = all { only.text.chars().count() } else { all.len() };
            if is_column {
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
        let sink = shape.starts_with_sink.then_some(IBig::ZERO);
        let counts = self.graph().in_row_order().map(|vertex| self.counts().get(vertex));
        for (at, count) in sink.into_iter().chain(counts).enumerate() {
            let before = match at {
                0 => "",
                _ if at % shape.columns == 0 => "/",
                _ => separator,
            };
            write!(f, "{before}{count}")?;
        }
        Ok(())
    }
}
