//! Graphs and chips as files hold them.

mod chips;
mod edge_list;
pub(crate) mod graph6;
mod json;
mod matrix;
mod npy;
mod records;

use super::Graph;
use crate::error::Remedy;
use crate::{Budget, Error, Failure};
pub(crate) use npy::MAGIC as NPY_MAGIC;
use records::Records;

/// The ways to write a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default)]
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
    /// assert_eq!((graph.sink(), graph.vertex_count()), ("a", 2));
    /// # Ok::<(), chipfire::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is none of these, an undirected edge is given in both directions, or a vertex
    /// cannot reach the sink.
    pub fn parse(text: &str, options: &GraphOptions) -> Result<Self, Error> {
        Self::parse_within(text, options, &Budget::new()).map_err(Failure::into_error)
    }

    pub(crate) fn parse_within(
        text: &str,
        options: &GraphOptions,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let (sink, is_directed) = (options.sink.as_deref(), options.directed);
        refuse_other_formats(text)?;
        if options.format.map_or_else(|| graph6::is_it(text), |own| own == GraphFormat::Graph6) {
            let mut lines = graph6::lines(text);
            let ((number, line), None) = (lines.next().unwrap_or((1, "?")), lines.next()) else {
                return Err(Error::new("there are several graphs")
                    .with_remedy(Remedy::EachGraph)
                    .into());
            };
            let draft = graph6::read(line, budget).map_err(|f| {
                f.map_input(|e| if text.contains('\n') { e.on_line(number) } else { e })
            })?;
            if is_directed && !draft.is_directed {
                let fault = Error::new("graph6 and sparse6 hold undirected graphs");
                return Err(fault.with_remedy(Remedy::Undirected).into());
            }
            return draft.with_sink(sink);
        }
        let mut records = Records::new(text, budget)?;
        let may_be = |format| options.format.is_none_or(|own| own == format);
        if may_be(GraphFormat::Edges)
            && let Some(columns) = edge_list::header(&mut records)?
        {
            return edge_list::read(&records, columns, is_directed)?.with_sink(sink);
        }
        let is_matrix = |records: &Records| {
            may_be(GraphFormat::Matrix) && (options.format.is_some() || matrix::is_it(records))
        };
        records.skip_titles(is_matrix)?;
        if is_matrix(&records) {
            return matrix::read(&records, is_directed)?.with_sink(sink);
        }
        let columns = edge_list::unusual_header(&mut records, options)?;
        let draft = edge_list::read(&records, columns, is_directed)?;
        if options.format.is_none() {
            edge_list::refuse_totals(&records, &draft)?;
        }
        draft.with_sink(sink)
    }
}

/// These would get a puzzling message, or be misread as edges.
fn refuse_other_formats(text: &str) -> Result<(), Error> {
    const MARKS: [(&str, &str); 6] = [
        ("%%matrixmarket", "Matrix Market"),
        ("<?xml", "XML"),
        ("<graphml", "GraphML"),
        ("*vertices", "Pajek"),
        ("graph [", "GML"),
        ("{\"", "JSON"),
    ];
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let start = start[..start.floor_char_boundary(2000)].to_lowercase();
    // These come after other lines.
    let later =
        [("# gmt ", "an adjacency list of NetworkX"), ("p edge ", "DIMACS"), ("p sp ", "DIMACS")];
    let has_line = |mark: &str| {
        start.lines().any(|line| line.starts_with(mark) && line.split(' ').count() > 3)
    };
    let first = MARKS.into_iter().find(|(mark, _)| start.starts_with(mark));
    first.or(later.into_iter().find(|(mark, _)| has_line(mark))).map_or(Ok(()), |(_, name)| {
        let fault = format!("this is {name}; save the graph as an edge list, a matrix or graph6");
        Err(Error::new(fault))
    })
}
