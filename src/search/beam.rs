//! Keeping only the most promising positions of each layer.

use super::Key;
use super::key::scramble;
use crate::{Budget, Limit};

/// A rule for thinning layers. A thinned search can find a solution, but proves nothing.
#[derive(Clone, Copy)]
pub(crate) struct Beam<'a, K> {
    /// About how many positions a layer keeps.
    pub(crate) width: usize,
    /// Lower is better.
    pub(crate) rank: &'a (dyn Fn(K) -> u32 + Sync),
    /// Each rank is raised by a random amount below this. With 1, that only breaks ties.
    pub(crate) jitter: u32,
    /// Chooses those amounts, which otherwise depend on the key alone.
    pub(crate) salt: u64,
}

impl<K: Key> Beam<'_, K> {
    /// Thins one of a layer's `shards` to its share of the width. Returns whether any was dropped.
    ///
    /// Shards are random samples of the layer, so their best together are close to its best.
    pub(super) fn thin<P: Copy>(
        &self,
        entries: &mut Vec<(K, P)>,
        shards: usize,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let (before, share) = (entries.len(), self.width.div_ceil(shards));
        if before <= share {
            return Ok(false);
        }
        let _orders =
            budget.reserve(2 * before * size_of::<u64>() + share * size_of::<(K, P)>())?;
        let noise = |key: K| (scramble(key.mix() ^ self.salt) >> 32) * u64::from(self.jitter);
        let order = |key: K| (u64::from((self.rank)(key)) << 32).saturating_add(noise(key));
        let mut orders = Vec::with_capacity(before);
        for chunk in entries.chunks(4096) {
            budget.check()?;
            orders.extend(chunk.iter().map(|(key, _)| order(*key)));
        }
        let worst_kept = *orders.clone().select_nth_unstable(share - 1).1;
        // A copy, so that the few that stay do not pin down the table's large block.
        let mut kept = Vec::with_capacity(share);
        kept.extend(
            entries
                .iter()
                .zip(orders)
                .filter(|(_, order)| *order <= worst_kept)
                .map(|(entry, _)| *entry),
        );
        *entries = kept;
        Ok(entries.len() < before)
    }
}
