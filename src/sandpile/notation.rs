//! Configurations and numbers as text.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::IBig;
use serde_json::value::RawValue;

use super::{Config, Counts, Graph, Tiling};
use crate::{Error, text};

const MOST_DIGITS: usize = 10_000;

/// The column where a field starts, and its text.
pub(super) type Field = (usize, String);

/// Splits a line at tabs, semicolons or commas, or else at spaces. Double quotes protect a field.
/// Empty fields at the end are dropped.
pub(super) fn fields(line: &str) -> Vec<Field> {
    let unquoted = || line.split('"').step_by(2);
    let is_between = |separator: &char| {
        unquoted().any(|part| part.contains(*separator)) && line.trim_end().contains(*separator)
    };
    // Cells of a grid are called `1,2`, so a comma with no space after it yields to spaces.
    let is_spaced = line.split_whitespace().count() > 1
        && line.split_whitespace().all(|word| word.trim_matches(',') == word)
        && !line.contains('"');
    let words_are_cells = is_spaced
        && line
            .split_whitespace()
            .take(2)
            .all(|word| word.split(',').all(|part| part.parse::<i64>().is_ok()) || word == "sink");
    let separator = ['\t', ';', ',']
        .into_iter()
        .find(is_between)
        .filter(|&found| found != ',' || !words_are_cells);
    let (mut all, mut is_quoted, mut previous) = (vec![(1, String::new())], false, ' ');
    for (column, c) in (1..).zip(line.chars()) {
        let last = all.len() - 1;
        if c == '"' {
            all[last].1.extend((!is_quoted && previous == '"').then_some(c));
            is_quoted = !is_quoted;
        } else if !is_quoted && separator.map_or(c.is_whitespace(), |separator| c == separator) {
            all.push((column + 1, String::new()));
        } else {
            all[last].1.push(c);
        }
        previous = c;
    }
    all.iter_mut()
        .filter(|field| field.1.trim().len() < field.1.len())
        .for_each(|field| field.1 = field.1.trim().to_owned());
    all.retain(|field| separator.is_some() || !field.1.is_empty());
    all.truncate(all.iter().rposition(|field| !field.1.is_empty()).map_or(0, |last| last + 1));
    all
}

/// A whole number, written as `1048576`, `1,048,576`, `2^20`, `2**20`, `1e6`, `1.5e6` or `3.0`.
pub(crate) fn read_number(typed: &str) -> Result<IBig, Error> {
    if let Ok(small) = typed.parse::<i64>() {
        return Ok(small.into());
    }
    let mut plain = text::plain(typed).trim().to_lowercase().replace("**", "^");
    if plain.split([',', '_', ' ']).skip(1).all(|group| group.len() == 3) {
        plain = plain.replace([',', '_', ' '], "");
    }
    let (sign, body) =
        plain.strip_prefix('-').map_or((1, plain.trim_start_matches('+')), |rest| (-1, rest));
    let digits =
        |part: &str| part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse::<IBig>().ok())?;
    let fault = |why: &str| Error::new(format!("{} {why}", text::quote(typed)));
    let too_long = || fault(&format!("has more than {} digits", text::grouped(MOST_DIGITS)));
    let value = if body.len() > MOST_DIGITS {
        return Err(too_long());
    } else if let Some((base, power)) = body.split_once('^') {
        let power = power.trim().parse::<u32>().ok();
        if power.is_some_and(|power| (power as usize).saturating_mul(base.len()) > 2 * MOST_DIGITS)
        {
            return Err(too_long());
        }
        digits(base.trim()).zip(power).map(|(base, power)| base.pow(power as usize))
    } else {
        let (mantissa, power) = body.split_once('e').unwrap_or((body, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (power, fraction) = (power.parse::<usize>().ok(), fraction.trim_end_matches('0'));
        if power.is_some_and(|power| power > MOST_DIGITS) {
            return Err(too_long());
        }
        let zeros = power.and_then(|power| power.checked_sub(fraction.len()));
        digits(&format!("{whole}{fraction}"))
            .zip(zeros)
            .map(|(value, zeros)| value * IBig::from(10).pow(zeros))
    };
    value.map(|value| value * sign).ok_or_else(|| fault("is not a whole number"))
}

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
                name.1.trim_start_matches('\'').to_owned(),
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
