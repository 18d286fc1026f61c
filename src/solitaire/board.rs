//! A shape, with every place where the rules fit on it.

use std::collections::BTreeSet;

use super::square::SIDE;
use super::{Rules, Square};
use crate::algebra::MoveVector;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) rules: Rules,
    /// In reading order. A square's place in this list is its index everywhere.
    pub(super) squares: Vec<Square>,
    pub(super) width: usize,
    pub(super) height: usize,
    indexes: Vec<Option<u16>>,
    pub(super) placements: Vec<Placement>,
}

/// A pattern laid on the board, from one square in one direction.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) pattern: usize,
    pub(super) direction: (i32, i32),
    pub(super) from: Square,
}

impl Board {
    pub(super) fn new(squares: Vec<Square>, width: usize, height: usize, rules: &Rules) -> Self {
        let mut indexes = vec![None; SIDE * height];
        for (index, square) in (0..).zip(&squares) {
            indexes[square.y() * SIDE + square.x()] = Some(index);
        }
        let mut board =
            Self { rules: rules.clone(), squares, width, height, indexes, placements: Vec::new() };
        let mut placements = Vec::new();
        for &from in &board.squares {
            for (index, pattern) in rules.patterns.iter().enumerate() {
                // A pattern of one square points nowhere.
                let ways = if pattern.change.len() == 1 { 1 } else { usize::MAX };
                for &direction in pattern.directions.iter().take(ways) {
                    let placement = Placement { pattern: index, direction, from };
                    if board.changes(&placement).count() == pattern.change.len() {
                        placements.push(placement);
                    }
                }
            }
        }
        board.placements = placements;
        board
    }

    /// The same squares, with every move taken back. Placements keep their order.
    pub(super) fn reversed(&self) -> Self {
        let mut rules = self.rules.clone();
        rules.patterns.iter_mut().flat_map(|pattern| &mut pattern.change).for_each(|by| *by = -*by);
        Self::new(self.squares.clone(), self.width, self.height, &rules)
    }

    /// The indexes of the placements, those of one pattern and one direction together.
    pub(super) fn by_line(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.placements.len());
        order.sort_by_key(|&at| (self.placements[at].pattern, self.placements[at].direction));
        order
    }

    pub(super) fn index_of(&self, square: Square) -> Option<usize> {
        self.indexes.get(square.y() * SIDE + square.x()).copied().flatten().map(usize::from)
    }

    /// Each square of a placement with its change, zeros too, as far as they are on the board.
    pub(super) fn changes(&self, placement: &Placement) -> impl Iterator<Item = (usize, i64)> {
        let &Placement { pattern, direction, from } = placement;
        self.rules.patterns[pattern].change.iter().enumerate().map_while(move |(steps, &change)| {
            Some((self.index_of(from.toward(direction, steps)?)?, change))
        })
    }

    /// What a placement adds to a position, by ascending square.
    pub(super) fn vector(&self, placement: &Placement) -> MoveVector {
        let mut vector: MoveVector = self.changes(placement).filter(|(_, by)| *by != 0).collect();
        vector.sort_unstable();
        vector
    }

    /// The distinct vectors. They alone decide which positions follow from which.
    pub(super) fn vectors(&self) -> BTreeSet<MoveVector> {
        self.placements.iter().map(|placement| self.vector(placement)).collect()
    }
}
