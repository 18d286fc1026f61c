//! Graphs from text: telling the formats apart, and adjacency matrices.

use serde::Deserialize;

use super::fields::{Record, multiplicity, read_number};
use super::graph::Draft;
use super::{Graph, edge_list, graph6};
use crate::error::Remedy;
use crate::{Error, text};

/// The ways to write a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GraphFormat {
    /// `u v` or `u v multiplicity` on each line.
    Edges,
    /// The multiplicities from each vertex, one row a vertex.
    Matrix,
    /// graph6, sparse6 or digraph6.
    Graph6,
}

/// How to read a graph.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GraphOptions {
    /// Whether edges go one way only.
    pub directed: bool,
    /// The name of the sink. By default it is the least vertex, by number if all are integers.
    pub sink: Option<String>,
    /// By default the format is told from the text.
    pub format: Option<GraphFormat>,
}

impl Graph {
    /// Reads an edge list, an adjacency matrix, or one line of graph6 or sparse6.
    ///
    /// ```
    /// use chipfire::sandpile::{Graph, GraphOptions};
    ///
    /// let graph = Graph::parse("source,target\na,b\nb,c\nc,a\n", &GraphOptions::default())?;
    /// assert_eq!((graph.sink(), graph.vertices()), ("a", 2));
    /// # Ok::<(), chipfire::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is none of these, an undirected edge is given in both directions, or a vertex
    /// cannot reach the sink.
    pub fn parse(text: &str, options: &GraphOptions) -> Result<Self, Error> {
        let text = text::unix(text);
        if options
            .format
            .map_or_else(|| graph6::is_graph6(&text), |format| format == GraphFormat::Graph6)
        {
            let mut lines = graph6::lines(&text);
            let ((number, line), None) = (lines.next().unwrap_or((1, "?")), lines.next()) else {
                return Err(Error::new("there are several graphs").with_remedy(Remedy::EachGraph));
            };
            let draft = graph6::read(line).map_err(|error| error.on_line(number))?;
            if options.directed && !draft.is_directed {
                return Err(Error::new("graph6 and sparse6 hold undirected graphs")
                    .with_remedy(Remedy::Undirected));
            }
            return draft.with_sink(options);
        }
        let records: Vec<Record> = text::lines(&text)
            .iter()
            .map(|(number, line)| (*number, edge_list::split(line)))
            .collect();
        let records: Vec<Record> =
            records.into_iter().filter(|(_, fields)| !fields.is_empty()).collect();
        let is_matrix = options.format.map_or_else(
            || edge_list::header(&records).is_none() && is_matrix(&records),
            |format| format == GraphFormat::Matrix,
        );
        if is_matrix {
            matrix(&records, options.directed)
        } else {
            edge_list::read(records, options.directed)
        }?
        .with_sink(options)
    }

    /// The graph6 lines of a file, with their numbers.
    pub(crate) fn graph6_lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
        graph6::lines(file)
    }
}

/// Two or three columns are an edge list, unless the last edge would have multiplicity 0.
fn is_matrix(records: &[Record]) -> bool {
    let is_zero = |record: &Record, at: usize| {
        record.1.get(at).is_some_and(|f| read_number(&f.1).is_ok_and(|n| n.is_zero()))
    };
    let Some(last) = records.last() else { return false };
    let is_labelled = records[0].1[0].1.is_empty();
    let width = last.1.len();
    is_labelled
        || (width > 3 && records.len() >= width - 1 && records.len() <= width + 1)
        || (width == 3 && records.len() == 3 && is_zero(last, 2))
}

/// A matrix may have names along its top, and again down its side.
fn matrix(records: &[Record], is_directed: bool) -> Result<Draft, Error> {
    let Some(((_, top), below)) = records.split_first() else {
        return Err(Error::new("the graph has no vertices"));
    };
    let has_corner =
        top[0].1.is_empty() || (top.len() == records.len() && read_number(&top[0].1).is_err());
    let has_names = has_corner || top.len() + 1 == records.len();
    let (names, rows) =
        if has_names { (&top[usize::from(has_corner)..], below) } else { (&[][..], records) };
    let count = rows.len();
    let mut entries = Vec::new();
    for (v, (line, fields)) in rows.iter().enumerate() {
        let is_named = has_names
            && fields.len() == count + 1
            && names.get(v).is_some_and(|name| name.1 == fields[0].1);
        if fields.len() != count + usize::from(is_named) || (has_names && names.len() != count) {
            let fault = format!(
                "a matrix of {} needs as many entries in each, under the same names",
                text::counted(count, "row")
            );
            return Err(Error::new(fault).on_line(*line));
        }
        let row = fields[usize::from(is_named)..].iter().map(|field| multiplicity(field, *line));
        entries.push(row.collect::<Result<Vec<_>, _>>()?);
    }
    let mut draft = Draft::numbered(count, Vec::new(), is_directed);
    if has_names {
        draft.names = names.iter().map(|name| name.1.clone()).collect();
    }
    let is_numeric = draft.names.iter().all(|name| name.parse::<i128>().is_ok());
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&v| {
        (draft.names[v].parse::<i128>().ok().filter(|_| is_numeric), &draft.names[v])
    });
    if let Some(pair) = order.windows(2).find(|pair| draft.names[pair[0]] == draft.names[pair[1]]) {
        return Err(Error::new(format!(
            "two vertices are called {}",
            text::quote(&draft.names[pair[0]])
        ))
        .on_line(records[0].0));
    }
    for ((from, &v), (to, &w)) in
        (0..).zip(&order).flat_map(|row| (0..).zip(&order).map(move |column| (row, column)))
    {
        if !is_directed && entries[v][w] != entries[w][v] {
            let [v_name, w_name] = [v, w].map(|vertex| text::quote(&draft.names[vertex]));
            let fault = format!("the entries from {v_name} to {w_name} and back differ");
            return Err(Error::new(fault).on_line(rows[v].0).with_remedy(Remedy::Directed));
        } else if entries[v][w] > 0 && (is_directed || from <= to) {
            draft.edges.push((from, to, entries[v][w]));
        }
    }
    draft.names = order.iter().map(|&v| draft.names[v].clone()).collect();
    Ok(draft)
}
