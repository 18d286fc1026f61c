//! Graphs by name, such as `grid:3x3`.

use super::draft::{Draft, MOST_EDGES};
use super::{Graph, GraphOptions, Tiling};
use crate::text::{self, read_number};
use crate::{Budget, Error, Failure};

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
        Self::family_within(name, options, &Budget::new()).map_err(Failure::into_error)
    }

    pub(crate) fn family_within(
        name: &str,
        options: &GraphOptions,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let (family, a, b) = member(name, options)?;
        let n = a as u32;
        let (count, pairs): (u32, Box<dyn Iterator<Item = (u32, u32)>>) = match family {
            "cycle" => (n, Box::new((0..n).map(|v| (v, (v + 1) % n)))),
            "complete" => (n, Box::new((0..n).flat_map(|v| (0..v).map(move |w| (w, v))))),
            "wheel" => (n, Box::new((1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]))),
            "hypercube" => {
                let pairs = (0..1 << n).flat_map(|v| (0..n).map(move |bit| (v, v | 1 << bit)));
                (1 << n, Box::new(pairs.filter(|(v, w)| v != w)))
            }
            "petersen" => {
                let pairs = |v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)];
                (10, Box::new((0..5).flat_map(pairs)))
            }
            "grid" => return Ok(Self::grid(a, b)?),
            "line" => return lattice(family, 1, a, budget),
            _ => return lattice(family, a, b, budget),
        };
        let mut draft = Draft::new(0..count, false, budget)?;
        pairs.into_iter().try_for_each(|(v, w)| draft.add((v, w, 1)))?;
        draft.with_sink(options.sink.as_deref())
    }
}

/// The family that `name` names, and its sizes.
fn member(name: &str, options: &GraphOptions) -> Result<(&'static str, usize, usize), Error> {
    let typed = text::plain(name).to_lowercase();
    let (family, size) =
        typed.split_once(':').map_or((typed.trim(), ""), |(f, size)| (f.trim(), size.trim()));
    let Some(family) = NAMES.into_iter().find(|known| *known == family) else {
        let hint = text::suggest(family, NAMES);
        return Err(Error::new(format!(
            "no family of graphs is called {}; {hint}",
            text::quote(family)
        )));
    };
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
    let (least, edges) = match family {
        "grid" => return Ok((family, a, b)),
        "line" => (1, a.saturating_add(1)),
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
    Ok((family, a, b))
}

/// A patch of a lattice. An edge that would leave it goes to the sink, except on a torus.
fn lattice(family: &str, rows: usize, columns: usize, budget: &Budget) -> Result<Graph, Failure> {
    let (cells, is_torus) = (rows * columns, family == "torus");
    let name = |cell: usize| match family {
        _ if cell == cells => "sink".to_owned(),
        "line" => (cell + 1).to_string(),
        _ => format!("{},{}", cell / columns + 1, cell % columns + 1),
    };
    let mut draft = Draft::new((0..cells + usize::from(!is_torus)).map(name), false, budget)?;
    for (y, x) in (0..rows as i64).flat_map(|y| (0..columns as i64).map(move |x| (y, x))) {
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
                draft.add((from as u32, to as u32, 1))?;
            }
        }
    }
    draft.tiling = Some(Tiling {
        starts_with_sink: is_torus,
        is_slanted: family == "triangular",
        ..Tiling::plain(rows, columns)
    });
    draft.finish(if is_torus { 0 } else { cells })
}
