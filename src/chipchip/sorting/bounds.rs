//! Bounds on the odds, from games with two colours.
//!
//! Colour the bubbles below a threshold blue and the rest red. An explosion then sends blue left of
//! red, so the colours play a game of their own, with far fewer positions. The bubbles are in order
//! exactly when no threshold shows a red one left of a blue one.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::layers::Site;
use super::odds::Game;
use super::rules::Pick;
use super::weights::POINT;
use super::{Layers, Odds, Packing, Protocol, Weighing};
use crate::fraction::Rounding;
use crate::search::Words;
use crate::{Budget, Fraction, Limit};

/// Bounds are rounded outwards to this many decimal places.
const PLACES: usize = 18;

/// A bit for each bubble from the left, set if it is red. In a column the blue ones come first.
struct Colours {
    bubbles: u32,
}

/// `reds` set bits that end before bit `end`.
#[inline(always)]
fn reds_before(end: u32, reds: u32) -> u64 {
    ((1 << reds) - 1) << (end - reds)
}

impl Colours {
    /// Whether no red bubble is left of a blue one.
    fn is_in_order(&self, key: Words<1>) -> bool {
        key.0[0] == reds_before(self.bubbles, key.count_ones())
    }
}

impl Packing for Colours {
    type Key = Words<1>;

    #[inline(always)]
    fn mirror(&self, Words([bits]): Words<1>) -> Words<1> {
        Words([
            !bits.reverse_bits() >> (64 - self.bubbles) & reds_before(self.bubbles, self.bubbles)
        ])
    }

    #[inline(always)]
    fn play(&self, Words([bits]): Words<1>, site: &Site, mut emit: impl FnMut(Words<1>, u32)) {
        let [left, height, right] = site.heights;
        let ends = [left, left + height, left + height + right].map(|end| site.offset + end);
        let reds = [0, 1, 2].map(|x| (bits & reds_before(ends[x], site.heights[x])).count_ones());
        let others = bits & !reds_before(ends[2], left + height + right);
        let (red, blue, pairs) = (reds[1], height - reds[1], |n| Pick::AnyPair.choices(n));
        let ways = match site.pick {
            Some(Pick::Extremes) => [red == 0, red * blue > 0, blue == 0].map(u32::from),
            _ => [pairs(blue), red * blue, pairs(red)],
        };
        for (ways, (to_left, to_right)) in ways.into_iter().zip([(0, 0), (0, 1), (1, 1)]) {
            if ways > 0 {
                let child = reds_before(ends[0] + 1, reds[0] + to_left)
                    | reds_before(ends[1] - 1, red - to_left - to_right)
                    | reds_before(ends[2], reds[2] + to_right);
                emit(Words([others | child]), ways);
            }
        }
    }

    fn sieve(&self, _: &[u32]) -> Option<impl FnMut(Words<1>) -> bool> {
        None::<fn(Words<1>) -> bool>
    }
}

impl Odds {
    /// A lower and an upper bound on the probability, both proved. They reach several bubbles
    /// further than [`Self::exact`] does.
    ///
    /// ```
    /// use chipfire::Budget;
    /// use chipfire::chipchip::{Odds, Sorting};
    ///
    /// let [low, high] = Odds::new(&Sorting::stack(11)?)?.bounds(&Budget::new())?;
    /// assert!(0.330 < low.to_f64() && high.to_f64() < 0.333);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn bounds(&self, budget: &Budget) -> Result<[Fraction; 2], Limit> {
        let game = self.game();
        if game.foregone().is_some() || game.ranks.len() >= 64 {
            return self.exact(budget).map(|chance| [chance.clone(), chance]);
        }
        // In a full row, the last move picks two of three bubbles, whatever went before.
        let is_full_row = game.ranks.len() == game.goal.columns && game.ranks.is_sorted_by(u16::lt);
        let moves = game.rules.length - usize::from(is_full_row);
        let choices = if is_full_row { game.rules.pick(moves).choices(3) } else { 1 };

        let faults = game.faults(moves, budget)?;
        let at_least = faults.iter().map(|[low, _]| low).max().cloned().unwrap_or_default();
        let at_most = faults.iter().fold(RBig::ZERO, |sum, [_, high]| sum + high).min(RBig::ONE);
        let chance = |fault: RBig, rounding| {
            let rounded = Fraction(RBig::ONE - fault).rounded(PLACES, rounding);
            Fraction(rounded.0 / RBig::from(choices))
        };
        Ok([chance(at_most, Rounding::Down), chance(at_least, Rounding::Up)])
    }
}

impl Game {
    /// For each threshold, bounds on the chance that red is left of blue after `moves` moves.
    fn faults(&self, moves: usize, budget: &Budget) -> Result<Vec<[RBig; 2]>, Limit> {
        let (bubbles, heights) = (self.ranks.len(), self.start.heights());
        let colours = Colours { bubbles: bubbles as u32 };
        let list = self.start.columns().concat();
        let key =
            |blues| Words([list.iter().rfold(0, |bits, &b| bits << 1 | u64::from(b > blues))]);
        let thresholds = (1..bubbles).filter(|&b| self.ranks[b - 1] != self.ranks[b]);
        let keys: Vec<_> = thresholds.map(key).collect();
        let folded = heights.iter().eq(heights.iter().rev())
            && keys.iter().all(|&key| keys.contains(&colours.mirror(key)));
        let weighing = (self.rules, Weighing::Rounded);
        let mut layers = Layers::new(&colours, (heights, keys), folded, weighing, budget)?;
        layers.advance(moves)?;

        // By the number of reds: the weights out of order, and in order.
        let mut sums = vec![[UBig::ZERO; 2]; bubbles];
        let (mut can_fail, mut games) = (vec![false; bubbles], UBig::ZERO);
        for block in &layers.blocks {
            let images = 1 + usize::from(layers.is_doubled(block));
            games += &block.scale * images;
            for (index, &key) in block.keys.iter().enumerate() {
                for key in [key, colours.mirror(key)].into_iter().take(images) {
                    let (reds, is_in_order) = (key.count_ones() as usize, colours.is_in_order(key));
                    sums[reds][usize::from(is_in_order)] += block.weight(index) * &block.scale;
                    can_fail[reds] |= !is_in_order;
                }
            }
        }
        let whole =
            if self.rules.protocol == Protocol::Sequence { games } else { UBig::ONE } << POINT;
        let share = |sum: UBig| RBig::from_parts(sum.into(), whole.clone());
        // What the rounding lost may belong to either side.
        let bounds =
            |([failed, fine], _): ([UBig; 2], bool)| [share(failed), RBig::ONE - share(fine)];
        Ok(sums.into_iter().zip(can_fail).filter(|(_, can_fail)| *can_fail).map(bounds).collect())
    }
}
