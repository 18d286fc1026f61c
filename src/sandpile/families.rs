//! Graphs by name, such as `grid:3x3`.

use super::graph::{Draft, MOST_EDGES};
use super::{Graph, GraphOptions, Tiling, read_number};
use crate::{Error, text};

pub(crate) const NAMES: [&str; 10] = [
    "grid",
    "line",
    "cycle",
    "complete",
    "wheel",
    "hypercube",
    "petersen",
    "torus",
    "triangular",
    "hexagonal",
];

impl Graph {
    /// A member of a family: `grid:RxC`, `line:N`, `cycle:N`, `complete:N`, `wheel:N`,
    /// `hypercube:D`, `petersen`, `torus:RxC`, `triangular:RxC` or `hexagonal:RxC`.
    ///
    /// # Errors
    /// For any other name, a size out of range, or `options` that the family has no use for.
    pub fn family(name: &str, options: &GraphOptions) -> Result<Self, Error> {
        let typed = text::plain(name).to_lowercase();
        let (family, size) =
            typed.split_once(':').map_or((typed.trim(), ""), |(f, size)| (f.trim(), size.trim()));
        if !NAMES.contains(&family) {
            let hint = text::suggest(family, NAMES);
            return Err(Error::new(format!(
                "no family of graphs is called {}; {hint}",
                text::quote(family)
            )));
        }
        let is_lattice = ["grid", "torus", "triangular", "hexagonal"].contains(&family);
        if options.directed || (options.sink.is_some() && (is_lattice || family == "line")) {
            let option = if options.directed { "be directed" } else { "have its sink chosen" };
            return Err(Error::new(format!(
                "a {family} graph cannot {option}; write it as an edge list"
            )));
        }
        let number = |typed| {
            read_number(typed)
                .ok()
                .filter(|n| *n >= 0.into())
                .map(|n| n.try_into().unwrap_or(usize::MAX))
        };
        let numbers: Option<Vec<usize>> = size.split(['x', '×', '*']).map(number).collect();
        let (a, b) = match (family, numbers.as_deref()) {
            ("petersen", _) if size.is_empty() => (10, 1),
            (_, Some(&[rows, columns])) if is_lattice => (rows, columns),
            (_, Some(&[side])) if is_lattice && !size.contains(',') => (side, side),
            (_, Some(&[count])) if family != "petersen" && !is_lattice => (count, 1),
            _ => {
                let example = if is_lattice {
                    ":3x4"
                } else if family == "petersen" {
                    ""
                } else {
                    ":5"
                };
                return Err(Error::new(format!(
                    "{} is not a graph; write it as {family}{example}",
                    text::quote(name)
                )));
            }
        };
        if family == "grid" {
            return Self::grid(a, b);
        }
        let (least, edges) = match family {
            "complete" => (1, a.saturating_mul(a) / 2),
            "hypercube" => (1, a.saturating_mul(1 << a.min(31)) / 2),
            "wheel" => (4, a.saturating_mul(2)),
            "cycle" => (2, a),
            _ => (1, a.saturating_mul(b).saturating_mul(3)),
        };
        if a.min(b) == 0 || a < least {
            return Err(Error::new(format!("the size of a {family} graph is at least {least}")));
        } else if edges > MOST_EDGES {
            return Err(Error::new(format!(
                "{} is too large: the limit is {} edges",
                text::quote(name),
                text::grouped(MOST_EDGES)
            )));
        }
        let n = a as u32;
        let (count, pairs): (u32, Vec<(u32, u32)>) = match family {
            "cycle" => (n, (0..n).map(|v| (v, (v + 1) % n)).collect()),
            "complete" => (n, (0..n).flat_map(|v| (0..v).map(move |w| (w, v))).collect()),
            "wheel" => (n, (1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]).collect()),
            "hypercube" => (
                1 << n,
                (0..1 << n)
                    .flat_map(|v| (0..n).map(move |bit| (v, v | 1 << bit)))
                    .filter(|e| e.0 != e.1)
                    .collect(),
            ),
            "petersen" => (
                10,
                (0..5)
                    .flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)])
                    .collect(),
            ),
            "line" => return lattice(family, 1, a),
            _ => return lattice(family, a, b),
        };
        Draft::numbered(count as usize, pairs.into_iter().map(|(v, w)| (v, w, 1)).collect(), false)
            .with_sink(options)
    }
}

/// A patch of a lattice. An edge that would leave it goes to the sink, except on a torus.
fn lattice(family: &str, rows: usize, columns: usize) -> Result<Graph, Error> {
    let (cells, is_torus) = (rows * columns, family == "torus");
    let (mut names, mut edges) = (Vec::new(), Vec::new());
    for (y, x) in (0..rows as i64).flat_map(|y| (0..columns as i64).map(move |x| (y, x))) {
        names.push(if family == "line" {
            (x + 1).to_string()
        } else {
            format!("{},{}", y + 1, x + 1)
        });
        let steps: &[(i64, i64)] = match family {
            "line" => &[(0, 1), (0, -1)],
            "torus" => &[(0, 1), (1, 0)],
            "triangular" => &[(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)],
            // A honeycomb drawn as a brick wall.
            _ if (x + y) % 2 == 0 => &[(0, 1), (0, -1), (1, 0)],
            _ => &[(0, 1), (0, -1), (-1, 0)],
        };
        let from = y * columns as i64 + x;
        for (dy, dx) in steps {
            let (row, column) =
                ((y + dy).rem_euclid(rows as i64), (x + dx).rem_euclid(columns as i64));
            let is_inside = is_torus || (row, column) == (y + dy, x + dx);
            let to = if is_inside { row * columns as i64 + column } else { cells as i64 };
            if is_torus || to > from {
                edges.push((from as u32, to as u32, 1));
            }
        }
    }
    names.extend((!is_torus).then(|| "sink".to_owned()));
    let tiling = Tiling {
        starts_with_sink: is_torus,
        is_slanted: family == "triangular",
        ..Tiling::plain(rows, columns)
    };
    Draft { names, edges, is_directed: false, tiling: Some(tiling) }.finish(if is_torus {
        0
    } else {
        cells
    })
}
