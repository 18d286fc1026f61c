//! What a search plays to.

use super::Position;

pub(super) enum Target {
    /// One position, or any of several that have one counter each.
    Positions(Vec<Position>),
    /// A counter on the square with this index.
    Square(usize),
}

impl Target {
    /// The counters that it asks for on each of the board's `squares`, all positions together.
    pub(super) fn profile(&self, squares: usize) -> Vec<u8> {
        let count = |at: usize| match self {
            Self::Positions(ends) => ends.iter().map(|end| end.counts[at]).sum(),
            Self::Square(square) => u8::from(*square == at),
        };
        (0..squares).map(count).collect()
    }
}
