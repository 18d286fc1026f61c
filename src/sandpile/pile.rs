//! Many grains on one cell of the plane.

use super::{Config, Counts, Graph, grid};
use crate::{Budget, Error, Failure, Integer, Limit, text};

/// For each background: the most grains, and a side that usually holds the pile, in hundredths of
/// the square root of their number.
const SIZES: [(u64, u64); 3] = [(1 << 30, 74), (1 << 29, 97), (1 << 27, 160)];

/// Grains that have settled on the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pile {
    pub(crate) config: Config,
    pub(crate) topplings: Integer,
}

impl Pile {
    /// The chips, on the smallest square grid that holds every cell that sand reached.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// How often cells toppled, in all.
    pub fn topplings(&self) -> &Integer {
        &self.topplings
    }

    /// Checks the start of a pile, and gives a side that its grid will have at the least.
    pub(crate) fn least_side(grains: u64, background: u8) -> Result<usize, Error> {
        match SIZES.get(usize::from(background)) {
            None => {
                Err(Error::new("the background is 0, 1 or 2; on 3 an avalanche would never end"))
            }
            Some(&(most, _)) if grains > most => Err(Error::new(format!(
                "a pile on a background of {background} has at most 2^{} = {} grains",
                most.ilog2(),
                text::grouped(most)
            ))),
            // No cell keeps more than 3.
            Some(_) => Ok((grains / u64::from(3 - background)).isqrt().max(1) as usize),
        }
    }
}

/// Topples `grains` on one cell of an endless grid, whose cells all start with `background` chips.
///
/// ```
/// use chipfire::{Budget, sandpile};
///
/// let pile = sandpile::pile(16, 0, &Budget::new())?;
/// assert_eq!(pile.config().to_string(), "00100/02120/11011/02120/00100");
/// assert_eq!(pile.topplings().to_i64(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the background is over 2, when toppling would never end; if there are more than 2^30, 2^29
/// or 2^27 grains on a background of 0, 1 or 2; or if a limit of the budget is met.
pub fn pile(grains: u64, background: u8, budget: &Budget) -> Result<Pile, Failure> {
    Pile::least_side(grains, background)?;
    let mut room = (grains.isqrt() * SIZES[usize::from(background)].1 / 100 + 8) as usize;
    loop {
        // One less than a round number stays odd as it is halved, so the pile stays centred.
        let side = room.next_multiple_of(1 << room.ilog2().saturating_sub(3).max(1)) - 1;
        if let Some((side, chips, topplings)) = grid::pile(side, grains as i64, background, budget)?
        {
            let graph = Graph::grid(side, side).map_err(|_| Limit::Memory)?;
            let config = Config::with(&graph, Counts::Bytes(chips));
            return Ok(Pile { config, topplings: Integer(topplings.into()) });
        }
        room += room / 4;
    }
}
