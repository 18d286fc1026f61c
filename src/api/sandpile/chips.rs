//! Counts on a graph as JSON: lists of rows for a grid, and otherwise a map by vertex name.

use serde::{Serialize, Serializer};

use crate::Integer;
use crate::sandpile::{Config, Counts, Graph};

pub(super) struct Chips<'a>(pub(super) &'a Graph, pub(super) &'a Counts);

struct Row<'a>(&'a Counts, std::ops::Range<usize>);

impl<'a> From<&'a Config> for Chips<'a> {
    fn from(config: &'a Config) -> Self {
        Self(config.graph(), config.counts())
    }
}

impl Serialize for Chips<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph, counts) = *self;
        match graph.tiling().filter(|_| graph.is_grid()) {
            Some(grid) => serializer.collect_seq(
                (0..grid.rows).map(|y| Row(counts, y * grid.columns..(y + 1) * grid.columns)),
            ),
            None => serializer.collect_map(
                (0..graph.vertex_count())
                    .filter_map(|vertex| graph.name(vertex))
                    .zip(counts.integers()),
            ),
        }
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Counts::Bytes(bytes) => serializer.collect_seq(&bytes[self.1.clone()]),
            counts => {
                serializer.collect_seq(self.1.clone().map(|vertex| Integer(counts.get(vertex))))
            }
        }
    }
}
