//! METIS: under the numbers of vertices and edges, line `k` lists the neighbours of vertex `k`.

use super::listing::{Listing, Way};
use super::records::Records;
use super::values::{self, check_count};
use super::{Fit, Source};
use crate::error::Notes;
use crate::graph::Multigraph;
use crate::{Error, Failure};

pub(super) fn fit(records: Records, source: &Source, _: &mut Notes) -> Result<Fit, Failure> {
    let graph = read(records, source);
    match source.format {
        Some(_) => Ok(Fit::Surely(graph)),
        None => graph.map(Fit::Maybe).or_else(Fit::declined),
    }
}

fn read(mut records: Records, source: &Source) -> Result<Multigraph, Failure> {
    let Some(head) = records.first().filter(|head| (2..=4).contains(&head.fields.len())) else {
        return Err(Error::new("the numbers of vertices and edges should come first").into());
    };
    let numbers = head.fields.iter().map(values::count).collect::<Result<Vec<_>, _>>();
    let numbers = numbers.map_err(|error| error.on_line(head.line))?;
    records.skip_through(&head);
    check_count((head.line, numbers[0]), &[records.len()], "vertices")?;
    // Three digits say whether there are sizes of vertices, weights of vertices, and weights of edges.
    let has = |place: usize| {
        numbers.get(2).map_or(0, |digits| usize::from(!(digits / place).is_multiple_of(10)))
    };
    let skipped = has(100) + has(10) * numbers.get(3).unwrap_or(&1);
    let (mut listing, mut from) = (Listing::numbered(numbers[0], source)?, 0);
    records.each(|line, _, fields| {
        for edge in fields.get(skipped..).unwrap_or_default().chunks(1 + has(1)) {
            let times = edge.get(1).map_or(Ok(1), values::weight)?;
            let to = values::from_one(&edge[0], numbers[0])?;
            listing.add((from, to, times), Way::Undirected, line)?;
        }
        from += 1;
        Ok(())
    })?;
    let listed = listing.builder.graph.edges.len();
    let graph = listing.finish(source, &mut Notes::new())?;
    if listed != 2 * graph.edges.len() {
        return Err(Error::new("each edge should be listed from both its ends").into());
    }
    check_count((head.line, numbers[1]), &[graph.edges.len()], "edges")?;
    Ok(graph)
}
