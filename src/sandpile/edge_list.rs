//! Edge lists, as people, spreadsheets and NetworkX write them.

use std::collections::HashMap;

use super::fields::{Field, Record, fields, multiplicity, read_number};
use super::graph::{Draft, MOST_EDGES};
use crate::error::Remedy;
use crate::{Error, text};

const ENDS: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["tail", "head"],
    ["u", "v"],
];
const WEIGHTS: [&str; 6] = ["multiplicity", "weight", "count", "edges", "value", "w"];
const REMARKS: [&str; 10] =
    ["", "id", "index", "key", "label", "name", "type", "note", "notes", "comment"];

/// NetworkX writes a name that is a tuple in brackets, and ends each edge with its attributes in
/// braces. Of those, a weight is the multiplicity.
pub(super) fn split(line: &str) -> Vec<Field> {
    let (edge, attributes) =
        line.split_once('{').filter(|_| line.trim_end().ends_with('}')).unwrap_or((line, ""));
    let has_tuples = edge.trim_start().starts_with('(') && !edge.contains('"');
    let mut all = if has_tuples {
        fields(&edge.replace('(', "\"(").replace(')', ")\""))
    } else {
        fields(edge)
    };
    if let Some((_, rest)) = attributes.replace('"', "'").split_once("'weight':") {
        // NumPy's numbers print as `np.int64(3)`.
        let weight = rest.split([',', '}', ')']).next().and_then(|value| value.rsplit('(').next());
        all.extend(weight.map(|weight| (edge.chars().count() + 1, weight.trim().to_owned())));
    }
    all
}

/// The line of a header, and its columns for the two ends.
///
/// Below the first line, or with less usual words, it is a header only if neither it nor the title
/// above it could be joined to the edges that follow.
pub(super) fn header(records: &[Record]) -> Option<(usize, [usize; 2])> {
    let is_vertex = |field: &Field, below: &[Record]| {
        !field.1.is_empty()
            && below.iter().any(|record| record.1.iter().take(2).any(|other| other.1 == field.1))
    };
    records.iter().take(4).enumerate().find_map(|(at, (_, fields))| {
        let column = |word: &str| fields.iter().position(|field| text::keyword(&field.1) == word);
        let ends =
            |(rank, [from, to]): (usize, &[&str; 2])| Some((rank, [column(from)?, column(to)?]));
        let (rank, columns) = ENDS.iter().enumerate().find_map(ends)?;
        let mut words = records[..=at].iter().flat_map(|record| &record.1);
        let is_usual = at == 0 && rank < 2;
        let is_apart =
            at + 1 < records.len() && !words.any(|field| is_vertex(field, &records[at + 1..]));
        (is_usual || is_apart).then_some((at, columns))
    })
}

/// The records as two ends and perhaps a multiplicity, whatever columns a header gives them.
fn in_order(mut records: Vec<Record>) -> Result<Vec<Record>, Error> {
    let Some((at, ends)) = header(&records) else { return Ok(records) };
    let (line, titles) = records.drain(..=at).next_back().unwrap_or_default();
    let column = |word: &&str| titles.iter().position(|title| text::keyword(&title.1) == *word);
    // Under a header of two words, a third number is still the multiplicity.
    let weight = WEIGHTS.iter().find_map(column).or((titles.len() == 2).then_some(2));
    let is_unknown = |(x, title): &(usize, &Field)| {
        !ends.contains(x) && !REMARKS.contains(&&*text::keyword(&title.1))
    };
    if let Some((_, (start, title))) =
        titles.iter().enumerate().find(is_unknown).filter(|_| weight.is_none())
    {
        let fault = format!(
            "call the column {} `weight` if it is the multiplicity, or else remove it",
            text::quote(title)
        );
        return Err(Error::new(fault).on_line(line).at_column(*start));
    }
    for (_, fields) in records.iter_mut().filter(|record| record.1.len() <= titles.len().max(3)) {
        let field = |x: usize| fields.get(x).cloned().unwrap_or((1, String::new()));
        *fields = ends
            .map(field)
            .into_iter()
            .chain(weight.map(field).filter(|field| !field.1.is_empty()))
            .collect();
    }
    Ok(records)
}

pub(super) fn read(records: Vec<Record>, is_directed: bool) -> Result<Draft, Error> {
    let mut records = in_order(records)?;
    // NumPy saves the vertex 1 as 1.000000000000000000e+00.
    let whole = |field: &Field| field.1.contains('.').then(|| read_number(&field.1).ok())?;
    if records.iter().flat_map(|record| record.1.iter().take(2)).all(|field| whole(field).is_some())
    {
        let ends = records.iter_mut().flat_map(|record| record.1.iter_mut().take(2));
        ends.for_each(|field| field.1 = whole(field).unwrap_or_default().to_string());
    }
    if records.len() > MOST_EDGES {
        return Err(Error::new(format!("a graph has at most {} edges", text::grouped(MOST_EDGES))));
    }
    let mut names: Vec<&str> = records
        .iter()
        .flat_map(|(_, fields)| fields.iter().take(2).map(|field| &*field.1))
        .collect();
    names.sort_unstable();
    names.dedup();
    if names.iter().all(|name| name.parse::<i128>().is_ok()) {
        names.sort_by_cached_key(|name| name.parse::<i128>().ok());
    }
    let index: HashMap<&str, u32> = names.iter().copied().zip(0..).collect();
    let (mut edges, mut first_lines) = (Vec::new(), HashMap::new());
    for (line, fields) in &records {
        let fault = |column: usize, message: String| {
            Err(Error::new(message).on_line(*line).at_column(column))
        };
        let (from, to, times) = match &fields[..] {
            [_, arrow, ..]
                if arrow.1.contains(['-', '→']) && arrow.1.chars().all(|c| "<->→".contains(c)) =>
            {
                return fault(arrow.0, "write an edge as `u v`, with no arrow".to_owned());
            }
            [from, to] if !from.1.is_empty() && !to.1.is_empty() => (from, to, 1),
            [from, to, times] if !from.1.is_empty() && !to.1.is_empty() => {
                (from, to, multiplicity(times, *line)?)
            }
            _ => {
                return fault(
                    fields[0].0,
                    "an edge is two vertices, and perhaps a multiplicity".to_owned(),
                );
            }
        };
        let (v, w) = (index[&*from.1], index[&*to.1]);
        if let Some(first) = first_lines.get(&(w, v)).filter(|_| !is_directed && v != w) {
            let [one, other] = [from, to].map(|end| text::quote(&end.1));
            let message = format!(
                "the edge between {one} and {other} is on line {first} in the other direction; list it once, with a multiplicity if it is multiple"
            );
            return fault(from.0, message).map_err(|error| error.with_remedy(Remedy::Directed));
        }
        first_lines.entry((v, w)).or_insert(*line);
        edges.extend((times > 0).then_some((v, w, times)));
    }
    Ok(Draft {
        names: names.into_iter().map(Into::into).collect(),
        edges,
        is_directed,
        tiling: None,
    })
}
