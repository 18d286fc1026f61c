//! A map from positions to values of any type, within the budget.

use hashbrown::HashTable;

use super::{Key, Words};
use crate::budget::{Budget, Limit, Reservation};

pub(crate) struct KeyMap<'a, const W: usize, T> {
    /// In the order of their arrival.
    pub(crate) entries: Vec<(Words<W>, T)>,
    index: HashTable<u32>,
    reservation: Reservation<'a>,
}

impl<'a, const W: usize, T: Default> KeyMap<'a, W, T> {
    pub(crate) fn new(budget: &'a Budget) -> Result<Self, Limit> {
        Ok(Self { entries: Vec::new(), index: HashTable::new(), reservation: budget.reserve(0)? })
    }

    /// The entry of `key`, which is new or not.
    pub(crate) fn entry(&mut self, key: Words<W>) -> Result<&mut T, Limit> {
        let (Self { entries, index, reservation }, hash) =
            (self, |key: Words<W>| key.mix().rotate_right(24));
        if let Some(&at) = index.find(hash(key), |&at| entries[at as usize].0 == key) {
            return Ok(&mut entries[at as usize].1);
        }
        if entries.len() == entries.capacity() {
            let room = 2 * entries.len() + 16;
            reservation.resize(room * (size_of::<(Words<W>, T)>() + 24))?;
            entries.reserve_exact(room - entries.len());
        }
        let at = u32::try_from(entries.len()).map_err(|_| Limit::Memory)?;
        entries.push((key, T::default()));
        index.insert_unique(hash(key), at, |&at| hash(entries[at as usize].0));
        Ok(&mut entries[at as usize].1)
    }
}
