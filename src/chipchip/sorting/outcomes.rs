//! The positions in which a game can end.

use super::colours::sure_end;
use super::labels::with_labels;
use super::{Labels, Layers, Rules, Sorting, Weighing};
use crate::{Budget, Limit};

impl Sorting {
    /// Every position in which the game can end, those with the fewest inversions first.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn outcomes(&self, budget: &Budget) -> Result<Vec<Self>, Limit> {
        if let Some(end) = sure_end(&self.position, &self.ranks(), budget)? {
            return Ok(vec![self.moved_to(end)]);
        }
        let mut ends =
            with_labels!(&self.position, &self.ranks(), |labels| self.ends(&labels, budget))?;
        let bytes = 12 * self.position.bubbles() + 4 * size_of::<Self>();
        let _ends = budget.reserve(ends.len().saturating_mul(bytes))?;
        ends.sort_by_cached_key(|end| {
            let ranks = end.ranks();
            let list = end.position.columns().into_iter().flatten().map(|b| ranks[b - 1]);
            (end.inversions(), Vec::from_iter(list))
        });
        Ok(ends)
    }

    /// Whether the two have the same bubbles and as many columns.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let size = |one: &Self| (one.position.bubbles(), one.position.columns);
        size(self) == size(other) && self.letters == other.letters
    }

    fn ends<const W: usize, const BITS: usize>(
        &self,
        labels: &Labels<W, BITS>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Limit> {
        let key = Labels::<W, BITS>::pack(&self.position.places);
        let (start, folded) = ((self.position.heights(), vec![key]), labels.is_symmetric(key));
        let weighing = (Rules::default(), Weighing::Nothing);
        let mut layers = Layers::new(labels, start, folded, weighing, budget)?;
        layers.advance(self.length())?;
        let bytes = 3 * self.position.bubbles() + size_of::<Self>();
        let _ends = budget.reserve(layers.positions().saturating_mul(bytes))?;
        let keys = layers.blocks.iter().flat_map(|block| &block.keys);
        Ok(keys.map(|&key| self.moved_to(labels.unpack(key))).collect())
    }
}
