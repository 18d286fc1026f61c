//! The positions at one distance from the start, split into shards by hash.

use super::Key;
use crate::budget::{Limit, Reservation};

pub(super) struct Shard<'a, K, P> {
    /// In no fixed order: it depends on how the threads ran.
    pub(super) entries: Vec<(K, P)>,
    pub(super) reservation: Reservation<'a>,
}

impl<K, P> Shard<'_, K, P> {
    /// Gives back the memory that the entries do not fill.
    pub(super) fn shrink(&mut self) -> Result<(), Limit> {
        self.entries.shrink_to_fit();
        // The second term is what a shard costs when it is nearly empty.
        self.reservation.resize(size_of_val(&self.entries[..]) + 4 * size_of::<Self>())
    }
}

/// Which of `2^bits` shards holds `key`.
#[inline]
pub(super) fn shard_of(key: &impl Key, bits: u32) -> usize {
    (key.mix() >> 1 >> (63 - bits)) as usize
}

pub(crate) struct Layer<'a, K, P> {
    /// A power of two of them.
    pub(super) shards: Vec<Shard<'a, K, P>>,
}

impl<K: Key, P> Layer<'_, K, P> {
    pub(crate) fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entries in no fixed order, so a caller that picks one must pick by key.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &(K, P)> {
        self.shards.iter().flat_map(|shard| &shard.entries)
    }

    /// Takes time in step with the size of one shard.
    pub(crate) fn contains(&self, key: &K) -> bool {
        let shard = &self.shards[shard_of(key, self.shards.len().ilog2())];
        shard.entries.iter().any(|(held, _)| held == key)
    }

    /// The entries, in parts that suit a thread each.
    pub(crate) fn parts(&self) -> Vec<&[(K, P)]> {
        self.shards.iter().map(|shard| &shard.entries[..]).collect()
    }

    /// Keeps the entries for which `keeps` holds, given their part and their place in it.
    pub(crate) fn retain(&mut self, keeps: impl Fn(usize, usize) -> bool) -> Result<(), Limit> {
        for (part, shard) in self.shards.iter_mut().enumerate() {
            let mut places = 0..;
            shard.entries.retain(|_| places.next().is_some_and(|place| keeps(part, place)));
            shard.shrink()?;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        self.shards.iter().map(|shard| shard.reservation.bytes() as u64).sum()
    }
}
