//! Numbers the distinct positions of one block.
//!
//! Nine insertions in ten find a position that is already there, and a block mostly fits in the
//! cache. So this table is kept sparse, and one is reused for block after block.

use crate::budget::{Budget, Limit, Reservation};
use crate::search::Key;

pub(super) struct Table<'a, K> {
    /// The zero key marks an empty slot. No move leads to it.
    slots: Vec<K>,
    /// For each full slot, the key's place in `keys`.
    numbers: Vec<u32>,
    shift: u32,
    /// In the order of their arrival.
    pub(super) keys: Vec<K>,
    /// `width` words for each key.
    pub(super) weights: Vec<u64>,
    width: usize,
    reservation: Reservation<'a>,
}

impl<'a, K: Key> Table<'a, K> {
    pub(super) fn new(budget: &'a Budget) -> Result<Self, Limit> {
        let (slots, numbers, keys, weights) = Default::default();
        let reservation = budget.reserve(0)?;
        Ok(Self { slots, numbers, shift: 0, keys, weights, width: 0, reservation })
    }

    /// Empties the table, for about `expected` keys with weights of `width` words.
    pub(super) fn reset(&mut self, expected: usize, width: usize) -> Result<(), Limit> {
        self.keys.clear();
        self.weights.clear();
        self.width = width;
        self.rebuild(expected)
    }

    /// Makes room for `more` new keys, which keeps the table at most half full.
    #[inline]
    pub(super) fn make_room(&mut self, more: usize) -> Result<(), Limit> {
        let needed = self.keys.len() + more;
        if 2 * needed <= self.slots.len() { Ok(()) } else { self.rebuild(needed) }
    }

    fn rebuild(&mut self, room: usize) -> Result<(), Limit> {
        let room = u32::try_from(room.max(4)).ok().and_then(u32::checked_next_power_of_two);
        let room = room.ok_or(Limit::Memory)? as usize;
        let numbers = if self.width == 0 { 0 } else { 2 * room };
        self.slots.clear();
        grow(&mut self.slots, 2 * room, &mut self.reservation)?;
        grow(&mut self.numbers, numbers, &mut self.reservation)?;
        grow(&mut self.keys, room, &mut self.reservation)?;
        grow(&mut self.weights, room.saturating_mul(self.width), &mut self.reservation)?;
        self.slots.resize(2 * room, K::default());
        self.numbers.resize(numbers, 0);
        self.shift = 64 - self.slots.len().ilog2();
        for number in 0..self.keys.len() {
            let at = self.find(self.keys[number]);
            self.slots[at] = self.keys[number];
            if self.width > 0 {
                self.numbers[at] = number as u32;
            }
        }
        Ok(())
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline(always)]
    fn find(&self, key: K) -> usize {
        let mut at = (key.mix() >> self.shift) as usize;
        while self.slots[at] != key && self.slots[at] != K::default() {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// Adds `key` if it is new. There must be room, and no weights.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: K) {
        let at = self.find(key);
        if self.slots[at] != key {
            self.slots[at] = key;
            self.keys.push(key);
        }
    }

    /// The weight of `key`, which is 0 if it is new. There must be room.
    #[inline(always)]
    pub(super) fn weight_of(&mut self, key: K) -> &mut [u64] {
        let at = self.find(key);
        if self.slots[at] != key {
            (self.slots[at], self.numbers[at]) = (key, self.keys.len() as u32);
            self.keys.push(key);
            self.weights.resize(self.weights.len() + self.width, 0);
        }
        &mut self.weights[self.numbers[at] as usize * self.width..][..self.width]
    }
}

/// Gives `list` the capacity for `length` items in all.
fn grow<T>(list: &mut Vec<T>, length: usize, reservation: &mut Reservation) -> Result<(), Limit> {
    if let Some(more) = length.checked_sub(list.capacity()) {
        reservation.grow(more.saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(length - list.len()).map_err(|_| Limit::Memory)?;
    }
    Ok(())
}
