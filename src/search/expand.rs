//! The successors of one layer, merged on all cores.
//!
//! Each thread sorts the successors that it makes into one small batch a shard, and takes a
//! shard's lock only to store a full batch.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Space;
use super::layer::{Layer, shard_of};
use super::table::{Table, prefetch};
use crate::{Budget, Limit};

const BATCH_BYTES: usize = 1024;
const LARGEST_BATCH_BYTES: usize = 1 << 16;
const SMALLEST_BATCH: usize = 16;

/// The successors that are made before any is sorted into its batch.
const DEAL: usize = 256;

/// Batches grow past their least size only within one part in this many of the memory limit.
const BATCH_SHARE: u64 = 32;

/// The bytes of parents that a thread takes at a time, and so the work between two polls.
const CHUNK_BYTES: usize = 2048;

pub(super) type Tables<'a, S> = Vec<Table<'a, <S as Space>::Key, <S as Space>::Payload>>;

/// One step of a search.
pub(super) struct Step<'s, 'a, S: Space> {
    pub(super) space: &'s S,
    pub(super) parents: &'s Layer<'a, S::Key, S::Payload>,
    pub(super) depth: usize,
    /// A guess at the number of distinct successors.
    pub(super) expected: usize,
    pub(super) budget: &'a Budget,
    /// Hears how many parents are done, and may stop the step.
    pub(super) poll: &'s (dyn Fn(usize) -> Result<(), Limit> + Sync),
}

impl<'a, S: Space> Step<'_, 'a, S> {
    /// The successors by shard, and the positions that the parents stand for.
    pub(super) fn run(&self) -> Result<(Tables<'a, S>, u64), Limit> {
        // The number of shards shapes a beam, so it must not depend on the number of threads.
        let bits = match self.parents.len() {
            0..512 => 0,
            512..32_768 => 4,
            32_768..8_388_608 => 8,
            _ => 10,
        };
        let new_table = |()| Table::new(self.expected >> bits, bits, self.budget).map(Mutex::new);
        let tables = self.budget.map(vec![(); 1 << bits], new_table)?;

        let entry_bytes = size_of::<(S::Key, S::Payload)>();
        let size = CHUNK_BYTES.div_ceil(entry_bytes);
        let _list = self.budget.reserve(self.parents.len() / size * size_of::<&[u8]>())?;
        let chunks: Vec<_> =
            self.parents.shards.iter().flat_map(|s| s.entries.chunks(size)).collect();
        let next_chunk = AtomicUsize::new(0);
        let workers = if bits == 0 { 1 } else { self.budget.threads().min(chunks.len()) };
        // A batch as long as its table fetches each line of the table once for several entries.
        let spare = (self.budget.memory_limit() / BATCH_SHARE / workers as u64) >> bits;
        let batch_bytes = ((self.expected >> bits) * entry_bytes).min(LARGEST_BATCH_BYTES);
        let batch_bytes = (batch_bytes as u64).min(spare).max(BATCH_BYTES as u64) as usize;
        let batch_len = (batch_bytes / entry_bytes).max(SMALLEST_BATCH);

        let work = |worker: usize| {
            let _batches = self.budget.reserve(((batch_len << bits) + DEAL) * entry_bytes)?;
            let mut batches: Vec<_> =
                tables.iter().map(|_| Vec::with_capacity(batch_len)).collect();
            let store = |shard: usize, batch: &mut Vec<_>| {
                let stored = tables[shard].lock().expect("no thread panics").insert_all(batch);
                batch.clear();
                stored
            };
            // Three short loops, since a store whose place is still being worked out holds up all
            // that comes after it.
            let mut deal = |children: &mut Vec<(S::Key, S::Payload)>| {
                let mut shards = [0_u16; DEAL];
                for (shard, (child, _)) in shards.iter_mut().zip(&*children) {
                    *shard = shard_of(child, bits) as u16;
                }
                children.drain(..).zip(shards).try_for_each(|(entry, shard)| {
                    let batch = &mut batches[usize::from(shard)];
                    batch.push(entry);
                    batch.spare_capacity_mut().get(128 / entry_bytes).inspect(|at| prefetch(*at));
                    if batch.len() == batch_len { store(shard.into(), batch) } else { Ok(()) }
                })
            };
            let (mut positions, mut children) = (0, Vec::with_capacity(DEAL));
            loop {
                let index = next_chunk.fetch_add(1, Relaxed);
                let Some(chunk) = chunks.get(index) else { break };
                let mut status = (self.poll)(index * size);
                for &(key, payload) in *chunk {
                    positions += self.space.expand(key, payload, self.depth, |child, payload| {
                        children.push((child, payload));
                        if children.len() == DEAL {
                            status = status.and(deal(&mut children));
                        }
                    });
                }
                // The other threads stop too, since they find no chunk left.
                status.inspect_err(|_| next_chunk.store(chunks.len(), Relaxed))?;
            }
            deal(&mut children)?;
            // Each thread starts at a shard of its own, or they would queue for one after another.
            for shard in
                (0..tables.len()).map(|at| (at + (worker << bits) / workers) % tables.len())
            {
                self.budget.check()?;
                store(shard, &mut batches[shard])?;
            }
            Ok(positions)
        };
        let positions = self.budget.map((0..workers).collect(), work)?.into_iter().sum();
        let tables = tables.into_iter().map(|table| table.into_inner().expect("no thread panics"));
        Ok((tables.collect(), positions))
    }
}
