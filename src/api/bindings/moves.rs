//! The moves of every kind of position, as a walk follows them.

use super::{Playable, dots::explode, dots::explosions, swine::Jumping, swine::pens};
use crate::{chipchip, dots, sandpile, solitaire, swine};

impl Playable for chipchip::Position {
    fn successors(&self) -> impl Iterator<Item = Self> {
        self.legal_moves().into_iter().filter_map(|step| self.play(step).ok())
    }

    fn heap_bytes(&self) -> usize {
        2 * self.bubbles()
    }
}

impl Playable for chipchip::Sorting {
    fn successors(&self) -> impl Iterator<Item = Self> {
        self.legal_moves().into_iter().filter_map(|step| self.play(step).ok())
    }

    fn heap_bytes(&self) -> usize {
        3 * self.position().bubbles() + 16
    }
}

impl Playable for solitaire::Position {
    fn successors(&self) -> impl Iterator<Item = Self> {
        self.after_each_move()
    }

    fn heap_bytes(&self) -> usize {
        self.counts().len()
    }
}

impl Playable for sandpile::Config {
    fn successors(&self) -> impl Iterator<Item = Self> {
        self.legal_moves().into_iter().filter_map(|vertex| self.play(vertex).ok())
    }

    fn heap_bytes(&self) -> usize {
        self.counts().bytes()
    }
}

impl Playable for swine::Position {
    fn successors(&self) -> impl Iterator<Item = Self> {
        pens(self).map(|(_, next)| next)
    }

    fn heap_bytes(&self) -> usize {
        self.pigs().len()
    }
}

impl Playable for swine::GraphPosition {
    fn successors(&self) -> impl Iterator<Item = Self> {
        (0..self.chips.len()).map_while(|vertex| self.play(vertex).ok())
    }

    fn heap_bytes(&self) -> usize {
        4 * self.chips.len()
    }
}

impl Playable for Jumping {
    fn successors(&self) -> impl Iterator<Item = Self> {
        self.legal_moves().filter_map(|pen| self.play(pen).ok())
    }

    fn heap_bytes(&self) -> usize {
        2 * self.crowd.pigs().len()
    }
}

impl Playable for dots::Boxes {
    fn successors(&self) -> impl Iterator<Item = Self> {
        explosions(self).into_iter().filter_map(|place| explode(self, place).ok())
    }

    fn heap_bytes(&self) -> usize {
        self.bytes()
    }
}
