//! DIMACS: a line `p edge N M`, and then `e u v` for an edge or `a u v` for an arc.

use super::Source;
use super::listing::{Listing, Way};
use super::values::{self, check_count, fault};
use crate::error::Notes;
use crate::graph::Multigraph;
use crate::{Error, Failure, text};

fn is_comment(line: &str) -> bool {
    line.strip_prefix('c').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn claims(text: &str) -> bool {
    let is_problem = |line: &str| match &text::words(line).unwrap_or_default()[..] {
        [p, kind, n, m] => {
            p.text == "p"
                && [kind, n, m].map(|word| text::is_number(&word.text)) == [false, true, true]
        }
        _ => false,
    };
    values::lines(text, is_comment).next().is_some_and(|(_, line)| is_problem(&line))
}

pub(super) fn read(source: &Source, notes: &mut Notes) -> Result<Multigraph, Failure> {
    let (mut problem, mut listed) = (None, 0);
    values::each_line((source.text, source.budget), is_comment, |line, words| {
        let (listing, way, edge) = match (&*words[0].text, &mut problem, &words[1..]) {
            ("p", None, [_, vertices, edges]) => {
                let listing = Listing::numbered(values::count(vertices)?, source)?;
                problem = Some((listing, (line, values::count(edges)?)));
                return Ok(());
            }
            (_, None, _) => return Err(fault(&words[0], "a line `p edge N M` should come first")),
            ("p", ..) => return Err(fault(&words[0], "another graph starts here")),
            // These describe a vertex, or how the graph was made.
            ("n" | "d" | "v" | "x", ..) => return Ok(()),
            ("e", Some((listing, _)), edge) => (listing, Way::Undirected, edge),
            ("a", Some((listing, _)), edge) => (listing, Way::Directed, edge),
            // The PACE challenges leave the letter out.
            (_, Some((listing, _)), _) => (listing, Way::Unsaid, words),
        };
        let ([from, to], times) = match edge {
            [from, to] => ([from, to], 1),
            [from, to, times] => ([from, to], values::weight(times)?),
            _ => return Err(fault(&words[0], "an edge is `e u v`, and perhaps a multiplicity")),
        };
        let [from, to] =
            [from, to].map(|end| values::from_one(end, listing.builder.vertex_count()));
        listed += 1;
        listing.add((from?, to?, times), way, line)
    })?;
    let (listing, declared) = problem.ok_or_else(|| Error::new("there is no line `p edge N M`"))?;
    let graph = listing.finish(source, notes)?;
    check_count(declared, &[listed, graph.edges.len(), graph.arcs().count()], "edges")?;
    Ok(graph)
}
