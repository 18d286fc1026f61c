//! Configurations as text.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::IBig;
use serde_json::value::RawValue;

use super::fields::{fields, read_number};
use super::{Config, Counts, Graph, Tiling};
use crate::{Error, text};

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
        let text = text::unix(text);
        let counts = if text.trim_start().starts_with(['{', '[']) {
            from_json(&text, graph)
        } else {
            from_rows(&text, graph)
        };
        Ok(Self::with(graph, counts?))
    }
}

/// How a graph's chips are written in rows.
pub(super) fn row_shape(graph: &Graph) -> Tiling {
    graph.tiling().unwrap_or(Tiling::plain(1, graph.vertices()))
}

pub(super) fn shape_error(graph: &Graph, found: &str) -> Error {
    let Tiling { rows, columns, .. } = row_shape(graph);
    Error::new(format!(
        "the graph needs {} of {}, but {found}",
        text::counted(rows, "row"),
        text::counted(columns, "number")
    ))
}

fn from_rows(typed: &str, graph: &Graph) -> Result<Counts, Error> {
    let shape = row_shape(graph);
    let lines = text::lines(typed);
    let has_lines = typed.contains('\n');
    if !graph.is_grid()
        && lines.first().is_some_and(|(_, line)| text::keyword(line).starts_with("vertex"))
    {
        let pair = |(number, line): &(usize, String)| match &fields(line)[..] {
            [name, chips] => Ok((
                name.1.strip_prefix('\'').unwrap_or(&name.1).to_owned(),
                read_number(&chips.1).map_err(|e| e.on_line(*number))?,
            )),
            _ => Err(Error::new("each line needs a vertex and its chips").on_line(*number)),
        };
        return by_name(lines[1..].iter().map(pair), graph);
    }
    let mut rows = Vec::new();
    for (number, line) in &lines {
        let mut start = 0;
        for row in line.split('/') {
            rows.extend(
                (!row.trim_matches([' ', '\t', ',', ';']).is_empty())
                    .then_some((*number, start, row)),
            );
            start += row.chars().count() + 1;
        }
    }
    // One row may also be written as a column.
    let shape = if shape.rows == 1 && rows.len() == shape.columns {
        Tiling { rows: shape.columns, columns: 1, ..shape }
    } else {
        shape
    };
    if rows.len() != shape.rows && graph.vertices() > 0 {
        return Err(shape_error(
            graph,
            &format!(
                "there {} {}",
                if rows.len() == 1 { "is" } else { "are" },
                text::counted(rows.len(), "row")
            ),
        ));
    }
    let read_row = |&(number, start, row): &(usize, usize, &str)| -> Result<Vec<IBig>, Error> {
        let place = |error: Error, column: usize| {
            if has_lines { error.on_line(number) } else { error }.at_column(start + column)
        };
        let mut cells = fields(row);
        if let [(column, digits)] = &cells[..]
            && shape.columns > 1
        {
            cells = (*column..).zip(digits.chars().map(String::from)).collect();
        }
        if let Some((column, _)) = cells
            .iter()
            .skip(1)
            .find(|cell| cell.1.len() == 3 && cell.1.starts_with('0') && !cell.1.contains('.'))
        {
            return Err(place(
                Error::new("commas separate the counts here; write 1000 or 1e3, not 1,000"),
                *column,
            ));
        }
        if cells.len() != shape.columns {
            return Err(place(
                shape_error(graph, &format!("this row has {}", text::grouped(cells.len()))),
                1,
            ));
        }
        cells
            .iter()
            .map(|(column, cell)| read_number(cell).map_err(|error| place(error, *column)))
            .collect()
    };
    let mut fault = None;
    let good_rows =
        rows.iter().map_while(|row| read_row(row).map_err(|error| fault = Some(error)).ok());
    let counts = good_rows.flatten().skip(shape.starts_with_sink.into()).collect();
    fault.map_or(Ok(counts), Err)
}

/// A vertex left out has no chips, and chips on the sink are lost.
fn by_name(
    pairs: impl Iterator<Item = Result<(String, IBig), Error>>,
    graph: &Graph,
) -> Result<Counts, Error> {
    let (find, mut chips) = (graph.finder(), BTreeMap::new());
    for pair in pairs {
        let (name, count) = pair?;
        if find(&name)?.is_some_and(|vertex| chips.insert(vertex, count).is_some()) {
            return Err(Error::new(format!("vertex {} is given twice", text::quote(&name))));
        }
    }
    Ok((0..graph.vertices()).map(|vertex| chips.remove(&vertex).unwrap_or_default()).collect())
}

/// Numbers are read from their text, so that none is rounded.
fn from_json(json: &str, graph: &Graph) -> Result<Counts, Error> {
    let bad_json = |fault: serde_json::Error| Error::new(format!("bad JSON: {fault}"));
    let number = |raw: &RawValue| read_number(raw.get().trim_matches('"'));
    if json.trim_start().starts_with('{') {
        let Pairs(pairs) = serde_json::from_str(json).map_err(bad_json)?;
        let key = |name: &str| pairs.iter().find(|pair| pair.0 == name);
        if let (Some(_), Some((_, chips))) = (key("format_version"), key("chips")) {
            return if chips.get().contains("format_version") {
                Err(Error::new("`chips` holds no chips"))
            } else {
                from_json(chips.get(), graph)
            };
        }
        let read = |(name, raw): (String, &RawValue)| {
            number(raw)
                .map_err(|error| error.within(&format!("vertex {}", text::quote(&name))))
                .map(|chips| (name, chips))
        };
        return by_name(pairs.into_iter().map(read), graph);
    }
    let rows = serde_json::from_str::<Vec<&RawValue>>(json).map_err(bad_json)?;
    let is_nested = rows.first().is_some_and(|row| row.get().starts_with('['));
    let rows: Vec<Vec<&RawValue>> =
        if is_nested { serde_json::from_str(json).map_err(bad_json)? } else { vec![rows] };
    let shape = row_shape(graph);
    if rows.len() != shape.rows || rows.iter().any(|row| row.len() != shape.columns) {
        return Err(shape_error(graph, "the JSON has another shape"));
    }
    rows.into_iter().flatten().skip(shape.starts_with_sink.into()).map(number).collect()
}

/// The members of a JSON object, with any that are repeated.
struct Pairs<'a>(Vec<(String, &'a RawValue)>);

impl<'de> serde::Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> serde::de::Visitor<'de> for Visitor {
            type Value = Pairs<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(
                self,
                mut map: A,
            ) -> Result<Pairs<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Pairs)
            }
        }
        deserializer.deserialize_map(Visitor)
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
