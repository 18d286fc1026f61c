//! Graphs by name, such as `grid:3x3`.

use super::builder::MAX_EDGES;
use super::{GraphBuilder, Multigraph};
use crate::text::{self, read_number};
use crate::{Budget, Error, Failure};

pub(crate) const FAMILIES: [&str; 10] = [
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

/// A member of a family.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub(crate) name: &'static str,
    /// The rows and the columns of a patch of cells, or else the size and 1.
    pub(crate) sizes: (usize, usize),
}

impl Family {
    pub(crate) fn parse(name: &str) -> Result<Self, Error> {
        let typed = text::plain(name).to_lowercase();
        let (family, size) =
            typed.split_once(':').map_or((typed.trim(), ""), |(f, size)| (f.trim(), size.trim()));
        let Some(family) = FAMILIES.into_iter().find(|known| *known == family) else {
            let hint = text::suggest(family, FAMILIES);
            return Err(Error::new(format!(
                "no family of graphs is called {}; {hint}",
                text::quote(family)
            )));
        };
        let is_lattice = ["grid", "torus", "triangular", "hexagonal"].contains(&family);
        let number = |typed| {
            read_number(typed)
                .ok()
                .filter(|n| *n >= 0.into())
                .map(|n| n.try_into().unwrap_or(usize::MAX))
        };
        let numbers: Option<Vec<usize>> = size.split(['x', '×', '*']).map(number).collect();
        let sizes = match (family, numbers.as_deref()) {
            ("petersen", _) if size.is_empty() => (10, 1),
            (_, Some(&[rows, columns])) if is_lattice => (rows, columns),
            (_, Some(&[side])) if is_lattice && !size.contains(',') => (side, side),
            (_, Some(&[count])) if family != "petersen" && !is_lattice => (count, 1),
            _ => {
                let example = match family {
                    _ if is_lattice => ":3x4",
                    "petersen" => "",
                    _ => ":5",
                };
                let name = text::quote(name);
                return Err(Error::new(format!(
                    "{name} is not a graph; write it as {family}{example}"
                )));
            }
        };
        Ok(Self { name: family, sizes })
    }

    /// The rows and the columns, if its vertices are cells.
    pub(crate) fn cells(self) -> Option<(usize, usize)> {
        match self.name {
            "line" => Some((1, self.sizes.0)),
            "grid" | "torus" | "triangular" | "hexagonal" => Some(self.sizes),
            _ => None,
        }
    }

    fn check_size(self) -> Result<(), Error> {
        let Self { name, sizes: (a, b) } = self;
        let (least, edges) = match name {
            "line" => (1, a.saturating_add(1)),
            "complete" => (1, a.saturating_mul(a) / 2),
            "hypercube" => (1, a.saturating_mul(1 << a.min(31)) / 2),
            "wheel" => (4, a.saturating_mul(2)),
            "cycle" => (2, a),
            _ => (1, a.saturating_mul(b).saturating_mul(3)),
        };
        if a.min(b) == 0 || a < least {
            Err(Error::new(format!("the size of a {name} graph is at least {least}")))
        } else if edges > MAX_EDGES {
            let most = text::grouped(MAX_EDGES);
            Err(Error::new(format!("this {name} graph is too large: the limit is {most} edges")))
        } else {
            Ok(())
        }
    }

    /// Edges that leave a patch of cells go to one more vertex, which is called `outside`.
    pub(crate) fn graph(self, outside: &str, budget: &Budget) -> Result<Multigraph, Failure> {
        self.check_size()?;
        if let Some(cells) = self.cells() {
            return patch(self.name, cells, outside, budget);
        }
        let n = self.sizes.0 as u32;
        let (count, pairs): (u32, Box<dyn Iterator<Item = (u32, u32)>>) = match self.name {
            "cycle" => (n, Box::new((0..n).map(|v| (v, (v + 1) % n)))),
            "complete" => (n, Box::new((0..n).flat_map(|v| (0..v).map(move |w| (w, v))))),
            "wheel" => (n, Box::new((1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]))),
            "hypercube" => {
                let pairs = (0..1 << n).flat_map(|v| (0..n).map(move |bit| (v, v | 1 << bit)));
                (1 << n, Box::new(pairs.filter(|(v, w)| v != w)))
            }
            _ => {
                let pairs = |v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)];
                (10, Box::new((0..5).flat_map(pairs)))
            }
        };
        let mut builder = GraphBuilder::listed(0..count, budget)?;
        pairs.into_iter().try_for_each(|(v, w)| builder.add((v, w, 1)))?;
        Ok(builder.finish(false))
    }
}

fn patch(
    family: &str,
    (rows, columns): (usize, usize),
    outside: &str,
    budget: &Budget,
) -> Result<Multigraph, Failure> {
    let (cells, is_torus) = (rows * columns, family == "torus");
    let name = |cell: usize| match family {
        _ if cell == cells => outside.to_owned(),
        "line" => (cell + 1).to_string(),
        _ => format!("{},{}", cell / columns + 1, cell % columns + 1),
    };
    let mut builder = GraphBuilder::listed((0..cells + usize::from(!is_torus)).map(name), budget)?;
    for (y, x) in (0..rows as i64).flat_map(|y| (0..columns as i64).map(move |x| (y, x))) {
        let steps: &[(i64, i64)] = match family {
            "line" => &[(0, 1), (0, -1)],
            "torus" => &[(0, 1), (1, 0)],
            "grid" => &[(0, 1), (1, 0), (0, -1), (-1, 0)],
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
                builder.add((from as u32, to as u32, 1))?;
            }
        }
    }
    Ok(builder.finish(false))
}
