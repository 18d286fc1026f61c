//! Many grains on one cell of the plane.

use super::{Config, Counts, Graph, grid};
use crate::{Budget, Error, Integer, Limit, text};

/// For each background: the most grains, and a side that usually holds the pile, in hundredths of
/// the square root of their number.
const SIZES: [(u64, u64); 3] = [(1 << 30, 74), (1 << 29, 97), (1 << 27, 160)];

/// Grains on one cell of an endless grid whose cells all start with the same few chips.
///
/// ```
/// use chipfire::Budget;
/// use chipfire::sandpile::Pile;
///
/// let (config, topplings) = Pile::new(16, 0)?.stabilize(&Budget::new())?;
/// assert_eq!(config.to_string(), "00100/02120/11011/02120/00100");
/// assert_eq!(topplings.to_i64(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    grains: u64,
    background: u8,
}

impl Pile {
    /// `grains` more on one cell, where every cell has `background` chips.
    ///
    /// # Errors
    /// If the background is over 2, when toppling would never end; or if there are more than 2^30,
    /// 2^29 or 2^27 grains on a background of 0, 1 or 2.
    pub fn new(grains: u64, background: u8) -> Result<Self, Error> {
        match SIZES.get(usize::from(background)) {
            None => {
                Err(Error::new("the background is 0, 1 or 2; on 3 an avalanche would never end"))
            }
            Some(&(most, _)) if grains > most => Err(Error::new(format!(
                "a pile on a background of {background} has at most 2^{} = {} grains",
                most.ilog2(),
                text::grouped(most)
            ))),
            Some(_) => Ok(Self { grains, background }),
        }
    }

    /// The stable pile, on the smallest square grid that holds every cell that sand reached; and
    /// the number of topplings.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn stabilize(self, budget: &Budget) -> Result<(Config, Integer), Limit> {
        let mut room =
            (self.grains.isqrt() * SIZES[usize::from(self.background)].1 / 100 + 8) as usize;
        loop {
            // One less than a round number stays odd as it is halved, so the pile stays centred.
            let side = room.next_multiple_of(1 << room.ilog2().saturating_sub(3).max(1)) - 1;
            if let Some((side, chips, topplings)) =
                grid::pile(side, self.grains as i64, self.background, budget)?
            {
                let graph = Graph::grid(side, side).map_err(|_| Limit::Memory)?;
                return Ok((Config::with(&graph, Counts::Bytes(chips)), Integer(topplings.into())));
            }
            room += room / 4;
        }
    }
}
