//! `chipfire._core`: handles and plain data, from which the Python package makes its classes.
//!
//! It is private, and `chipfire/_core.pyi` declares it.

/// A class that holds a position, and compares and hashes as that does.
macro_rules! handle {
    ($name:ident($inner:ty)) => {
        #[pyo3::pyclass(module = "chipfire._core", frozen, eq, hash)]
        #[derive(PartialEq, Eq, Hash)]
        pub struct $name(pub $inner);
    };
}

mod chipchip;
mod dots;
mod errors;
mod limits;
mod numbers;
mod program;
mod report;
mod sandpile;
mod solitaire;
mod swine;
mod tasks;
mod walk;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::chipchip::{
        Bubbles, ChipchipGenerator, Sorting, chipchip_pack, confidence_interval,
    };
    #[pymodule_export]
    use crate::dots::{Boxes, Calculation, Frames, Machine};
    #[pymodule_export]
    use crate::limits::Limits;
    #[pymodule_export]
    use crate::numbers::{decimal, fraction};
    #[pymodule_export]
    use crate::program::{decode, main, save_text, size};
    #[pymodule_export]
    use crate::report::{Report, verify};
    #[pymodule_export]
    use crate::sandpile::{
        Basis, Config, Graph, Group, graph6_lines, pile, plot_avalanches, save_avalanches,
    };
    #[pymodule_export]
    use crate::solitaire::{
        Board, Conserved, Puzzle, Rules, SolitaireGenerator, board_names, read_moves,
        solitaire_pack,
    };
    #[pymodule_export]
    use crate::swine::{Crowd, GraphPens, Pens, PensAnswer, Rounds};
    #[pymodule_export]
    use crate::walk::Walk;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DROPS_A_BLOCK: u64 = chipfire::api::bindings::sandpile::BLOCK;
}
