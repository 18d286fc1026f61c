//! A layer made quick to look keys up in.

use super::layer::{Layer, shard_of};
use super::table::{LOOKAHEAD, Table};
use super::{Key, Payload};
use crate::{Budget, Limit};

pub(crate) struct Index<'a, K>(Vec<Table<'a, K, ()>>);

impl<K: Key, P: Payload> Layer<'_, K, P> {
    pub(crate) fn index<'a>(&self, budget: &'a Budget) -> Result<Index<'a, K>, Limit> {
        let bits = self.shards.len().ilog2();
        let table = |part: &[(K, P)]| {
            let mut table = Table::new(part.len(), bits, budget)?;
            part.iter().for_each(|(key, _)| table.insert(*key, ()));
            Ok(table)
        };
        budget.map(self.parts(), table).map(Index)
    }
}

impl<K: Key> Index<'_, K> {
    /// Keeps the entries whose key the layer holds.
    pub(crate) fn retain_members<T: Copy>(&self, entries: &mut Vec<(K, T)>) {
        let table = |key: &K| &self.0[shard_of(key, self.0.len().ilog2())];
        let mut kept = 0;
        for at in 0..entries.len() {
            entries.get(at + LOOKAHEAD).inspect(|(ahead, _)| table(ahead).prefetch(ahead));
            entries[kept] = entries[at];
            kept += usize::from(table(&entries[at].0).contains(&entries[at].0));
        }
        entries.truncate(kept);
    }
}
