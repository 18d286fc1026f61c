//! A layer made quick to look keys up in.

use super::layer::{Layer, shard_of};
use super::table::Table;
use super::{Key, Payload};
use crate::budget::{Budget, Limit, Reservation};

pub(crate) struct Index<'a, K>(Vec<Part<'a, K>>);

struct Part<'a, K> {
    table: Table<'a, K, ()>,
    /// Two bits of one word for each key. It is small enough for the cache, and turns most other
    /// keys away.
    filter: Vec<u64>,
    _reservation: Reservation<'a>,
}

/// The word of a filter that `key` falls in, and its bits there.
#[inline(always)]
fn mark(key: &impl Key, words: usize) -> (usize, u64) {
    let hash = key.mix();
    (
        ((u64::from((hash >> 22) as u32) * words as u64) >> 32) as usize,
        1 << (hash >> 16 & 63) | 1 << (hash >> 10 & 63),
    )
}

impl<K: Key, P: Payload> Layer<'_, K, P> {
    pub(crate) fn index<'a>(&self, budget: &'a Budget) -> Result<Index<'a, K>, Limit> {
        let bits = self.shards.len().ilog2();
        let table = |part: &[(K, P)]| {
            let mut table = Table::new(part.len(), bits, budget)?;
            let _reservation = budget.reserve(2 * part.len() + 8)?;
            let mut filter = vec![0; part.len() / 4 + 1];
            for (key, _) in part {
                table.insert(*key, ());
                let (word, bits) = mark(key, filter.len());
                filter[word] |= bits;
            }
            Ok(Part { table, filter, _reservation })
        };
        budget.map(self.parts(), table).map(Index)
    }
}

impl<K: Key> Index<'_, K> {
    /// Keeps the entries whose key the layer holds.
    pub(crate) fn retain_members<T: Copy>(&self, entries: &mut Vec<(K, T)>) {
        let part = |key: &K| &self.0[shard_of(key, self.0.len().ilog2())];
        let may_hold = |(key, _): &(K, T)| {
            let filter = &part(key).filter;
            let (word, bits) = mark(key, filter.len());
            filter[word] & bits == bits
        };
        retain(entries, may_hold);
        entries.iter().for_each(|(key, _)| part(key).table.prefetch(key));
        retain(entries, |(key, _)| part(key).table.contains(key));
    }
}

/// Asks about all the entries before it moves any, so that their cache misses overlap.
#[inline(always)]
fn retain<T: Copy>(entries: &mut Vec<T>, keeps: impl Fn(&T) -> bool) {
    let mut kept = 0;
    for (at, keeps) in Vec::from_iter(entries.iter().map(keeps)).into_iter().enumerate() {
        entries[kept] = entries[at];
        kept += usize::from(keeps);
    }
    entries.truncate(kept);
}
