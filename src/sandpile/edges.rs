//! The edges out of each vertex but the sink.

use crate::algebra::MoveVector;
use crate::budget::{Budget, Limit, Reservation};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Edges {
    /// Stores nothing, so that a grid can be very large.
    Grid {
        rows: usize,
        columns: usize,
    },
    Listed(Lists),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Lists {
    /// The out-degree of each vertex, and how much of it is loops.
    degrees: Vec<(i64, i64)>,
    starts: Vec<usize>,
    /// Each other vertex that is not the sink, with the multiplicity.
    targets: Vec<(u32, i64)>,
}

impl Edges {
    /// `arcs` are (from, to, multiplicity), where the sink is vertex `count`.
    pub(super) fn listed(count: usize, mut arcs: Vec<(u32, u32, i64)>) -> Self {
        arcs.sort_unstable();
        let mut lists =
            Lists { degrees: vec![(0, 0); count], starts: vec![0; count + 1], targets: Vec::new() };
        for parallel in arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (from, to, _) = parallel[0];
            let multiplicity: i64 = parallel.iter().map(|arc| arc.2).sum();
            let Some((degree, loops)) = lists.degrees.get_mut(from as usize) else { continue };
            *degree += multiplicity;
            if from == to {
                *loops += multiplicity;
            } else if (to as usize) < count {
                lists.targets.push((to, multiplicity));
                lists.starts[from as usize + 1] += 1;
            }
        }
        (0..count).for_each(|vertex| lists.starts[vertex + 1] += lists.starts[vertex]);
        Self::Listed(lists)
    }

    pub(super) fn vertices(&self) -> usize {
        match self {
            Self::Grid { rows, columns } => rows * columns,
            Self::Listed(lists) => lists.degrees.len(),
        }
    }

    /// The chips that a vertex needs to fire.
    #[inline]
    pub(super) fn degree(&self, vertex: usize) -> i64 {
        if let Self::Listed(lists) = self { lists.degrees[vertex].0 } else { 4 }
    }

    /// The chips that it loses by firing: loops bring the rest back.
    #[inline]
    pub(super) fn loss(&self, vertex: usize) -> i64 {
        if let Self::Listed(lists) = self {
            lists.degrees[vertex].0 - lists.degrees[vertex].1
        } else {
            4
        }
    }

    /// Visits each other vertex that gains when `vertex` fires, with how much.
    #[inline(always)]
    pub(super) fn for_each_target(&self, vertex: usize, mut visit: impl FnMut(usize, i64)) {
        match self {
            &Self::Grid { rows, columns } => {
                let x = (vertex as u32 % columns as u32) as usize;
                let sides = [
                    (vertex >= columns, vertex.wrapping_sub(columns)),
                    (x > 0, vertex.wrapping_sub(1)),
                    (x + 1 < columns, vertex + 1),
                    (vertex + columns < rows * columns, vertex + columns),
                ];
                for (_, target) in sides.into_iter().filter(|side| side.0) {
                    visit(target, 1);
                }
            }
            Self::Listed(lists) => {
                for &(target, multiplicity) in
                    &lists.targets[lists.starts[vertex]..lists.starts[vertex + 1]]
                {
                    visit(target as usize, multiplicity);
                }
            }
        }
    }

    pub(super) fn to_sink(&self, vertex: usize) -> i64 {
        let mut rest = self.loss(vertex);
        self.for_each_target(vertex, |_, multiplicity| rest -= multiplicity);
        rest
    }

    /// The reduced Laplacian: what firing each vertex takes away.
    pub(super) fn laplacian<'a>(
        &self,
        budget: &'a Budget,
    ) -> Result<(Vec<MoveVector>, Reservation<'a>), Limit> {
        let entries =
            if let Self::Listed(lists) = self { lists.targets.len() } else { 4 * self.vertices() };
        let memory = budget.reserve(
            self.vertices().saturating_mul(96).saturating_add(entries.saturating_mul(32)),
        )?;
        let row = |vertex: usize| {
            let mut row = vec![(vertex, self.loss(vertex))];
            self.for_each_target(vertex, |target, multiplicity| row.push((target, -multiplicity)));
            budget.check().map(|()| row)
        };
        Ok(((0..self.vertices()).map(row).collect::<Result<_, _>>()?, memory))
    }
}
