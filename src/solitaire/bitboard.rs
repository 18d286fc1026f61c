//! Any board under any rules as bitboards, for the search.
//!
//! Where a pattern can be played in one direction is an AND of shifted masks, for all squares at
//! once. A move adds a constant to the key, and its mirror image adds another to the key's mirror
//! image.

use std::array::from_fn;

use super::board::{Board, Placement};
use super::layout::Layout;
use super::symmetry::Symmetry;
use crate::budget::{Budget, Limit, Reservation};
use crate::search::{Space, Words};

/// The largest group of symmetries, that of a hexagon.
const MOST_SYMMETRIES: usize = 12;

/// One pattern in one direction, wherever it fits.
struct Line<const W: usize> {
    /// The lowest field of each placement.
    origins: Words<W>,
    tests: Vec<Test>,
    /// For each cell that is an origin, where its placement starts in [`Bitboard::deltas`].
    deltas_at: Vec<u32>,
}

/// What one square of a pattern asks: that its count is at least `level`, or that it is not.
struct Test {
    shift: usize,
    level: usize,
    is_upper_bound: bool,
}

/// A word under eight symmetries. A smaller group is repeated to fill them.
type Eight = [u64; 8];

struct Narrow {
    /// For each byte of a key and each of its values, the images.
    bytes: Vec<[Eight; 256]>,
    /// For each placement.
    deltas: Vec<Eight>,
}

impl Narrow {
    #[inline(always)]
    fn images(&self, word: u64) -> Eight {
        let add = |sum: Eight, (table, byte): (&[Eight; 256], u8)| {
            from_fn(|i| sum[i] | table[usize::from(byte)][i])
        };
        self.bytes.iter().zip(word.to_le_bytes()).fold([0; 8], add)
    }
}

#[inline(always)]
fn least<const W: usize>([a, b, c, d, e, f, g, h]: Eight) -> Words<W> {
    Words([a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h))); W])
}

pub(super) struct Bitboard<'a, const W: usize> {
    board: &'a Board,
    layout: &'a Layout,
    cells: Words<W>,
    lines: Vec<Line<W>>,
    /// The number of symmetries.
    order: usize,
    /// For each placement, what it adds to each image of a key.
    deltas: Vec<Words<W>>,
    /// For each cell, its first bit in each image.
    image_bits: Vec<[u16; MOST_SYMMETRIES]>,
    /// The same for keys of one word and the symmetries of a square, in tables of a fixed width.
    narrow: Option<Narrow>,
    /// Positions with a number of counters outside this range cannot lead to the goal.
    worth_expanding: std::ops::RangeInclusive<usize>,
    _reservation: Reservation<'a>,
}

impl<'a, const W: usize> Bitboard<'a, W> {
    /// `group` starts with the identity. `goal_counters` is the goal's count, if that is fixed.
    pub(super) fn new(
        board: &'a Board,
        layout: &'a Layout,
        group: &[&Symmetry],
        goal_counters: Option<usize>,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let cell_count = 64 * W / layout.field;
        let deltas = board.placements.len() * group.len();
        let line_count: usize = board.rules.patterns.iter().map(|p| p.directions.len()).sum();
        let bytes = deltas * size_of::<Words<W>>() + cell_count * (4 * line_count + 24);
        let (least_gain, most_gain) = board.rules.gains();
        let beyond =
            |gain: i64| goal_counters.map(|goal| goal.saturating_add_signed(-gain as isize));
        let fewest = beyond(most_gain).filter(|_| most_gain <= 0).unwrap_or(0);
        let most = beyond(least_gain).filter(|_| least_gain >= 0).unwrap_or(usize::MAX);
        let mut bitboard = Self {
            _reservation: budget.reserve(bytes)?,
            board,
            layout,
            cells: layout.cells(),
            lines: Vec::new(),
            order: group.len(),
            deltas: Vec::with_capacity(deltas),
            image_bits: vec![[0; MOST_SYMMETRIES]; cell_count],
            narrow: None,
            worth_expanding: fewest..=most,
        };
        for (square, bit) in layout.bits.iter().enumerate() {
            for (image, symmetry) in bitboard.image_bits[bit / layout.field].iter_mut().zip(group) {
                *image = layout.bits[symmetry[square]] as u16;
            }
        }
        let placements =
            Vec::from_iter(board.by_line().into_iter().map(|at| &board.placements[at]));
        for line in placements.chunk_by(|a, b| (a.pattern, a.direction) == (b.pattern, b.direction))
        {
            budget.check()?;
            bitboard.add_line(line, group);
        }
        if W == 1 && [2, 4, 8].contains(&group.len()) {
            bitboard._reservation.grow(
                8 * size_of::<[Eight; 256]>() + board.placements.len() * size_of::<Eight>(),
            )?;
            bitboard.narrow = Some(bitboard.narrowed());
        }
        Ok(bitboard)
    }

    fn narrowed(&self) -> Narrow {
        let eight = |images: &[Words<W>]| {
            from_fn(|i| images.get(i % self.order).map_or(0, |image| image.0[0]))
        };
        let table = |byte: usize| {
            let mut table = [[0; 8]; 256];
            let bits: [Eight; 8] =
                from_fn(|bit| eight(&self.all_images(Words([1 << (8 * byte + bit); W]))));
            for value in 1..256_usize {
                let (rest, lowest) =
                    (table[value & (value - 1)], bits[value.trailing_zeros() as usize]);
                table[value] = from_fn(|i| rest[i] | lowest[i]);
            }
            table
        };
        let bytes = (0..=self.layout.bits.last().map_or(0, |last| last / 8)).map(table).collect();
        Narrow { bytes, deltas: self.deltas.chunks(self.order).map(eight).collect() }
    }

    /// The positions that `key` stands for.
    #[inline]
    pub(super) fn class_size(&self, key: Words<W>) -> u64 {
        let (images, same) = match &self.narrow {
            Some(narrow) => {
                (8, narrow.images(key.0[0]).iter().filter(|&&image| image == key.0[0]).count())
            }
            None => (self.order, self.images(key).filter(|&image| image == key).count()),
        };
        (images / same) as u64
    }

    fn add_line(&mut self, placements: &[&Placement], group: &[&Symmetry]) {
        let (board, layout) = (self.board, self.layout);
        let deltas_at = vec![0; self.image_bits.len()];
        let mut line = Line { origins: Words::ZERO, tests: Vec::new(), deltas_at };
        for placement in placements {
            let vector = board.vector(placement);
            let origin = layout.bits[vector[0].0];
            line.origins.add_at(origin, 1);
            line.deltas_at[origin / layout.field] = self.deltas.len() as u32;
            for symmetry in group {
                self.deltas.push(layout.key(vector.iter().map(|&(at, by)| (symmetry[at], by))));
            }
            if line.tests.is_empty() {
                let full = i64::from(board.rules.capacity) + 1;
                line.tests.extend(vector.iter().map(|&(at, by)| Test {
                    shift: layout.bits[at] - origin,
                    level: if by < 0 { -by } else { full - by } as usize,
                    is_upper_bound: by > 0,
                }));
            }
        }
        self.lines.push(line);
    }

    /// The cells whose count is at least `level`, by comparing from the lowest bit up.
    #[inline]
    fn at_least(&self, key: Words<W>, level: usize) -> Words<W> {
        let compare = |so_far: Words<W>, bit: usize| match level >> bit & 1 {
            1 => key.plane(bit) & so_far,
            _ => key.plane(bit) | so_far,
        };
        (0..self.layout.field).fold(self.cells, compare) & self.cells
    }

    #[inline]
    pub(super) fn counters(&self, key: Words<W>) -> usize {
        let plane = |bit| ((key.plane(bit) & self.cells).count_ones() as usize) << bit;
        (0..self.layout.field).map(plane).sum()
    }

    /// `key` under each symmetry, the identity first. Only [`Self::order`] of them are used.
    #[inline]
    fn all_images(&self, key: Words<W>) -> [Words<W>; MOST_SYMMETRIES] {
        let mut images = [Words::ZERO; MOST_SYMMETRIES];
        images[0] = key;
        if self.order == 1 {
            return images;
        }
        let shift = self.layout.field.trailing_zeros();
        key.for_each_one(|bit| {
            let (targets, amount) =
                (&self.image_bits[bit >> shift], 1 << (bit & (self.layout.field - 1)));
            for (image, &target) in images[1..self.order].iter_mut().zip(&targets[1..]) {
                image.add_at(target.into(), amount);
            }
        });
        images
    }

    pub(super) fn images(&self, key: Words<W>) -> impl Iterator<Item = Words<W>> + use<W> {
        self.all_images(key).into_iter().take(self.order)
    }

    /// Visits the start of each legal placement's deltas.
    #[inline]
    pub(super) fn for_each_move(&self, key: Words<W>, mut visit: impl FnMut(usize)) {
        if !self.worth_expanding.contains(&self.counters(key)) {
            return;
        }
        let mut levels = [Words::ZERO; 10];
        for (level, cells) in (1..).zip(&mut levels[1..=self.board.rules.capacity.into()]) {
            *cells = self.at_least(key, level);
        }
        let shift = self.layout.field.trailing_zeros();
        for line in &self.lines {
            let legal = line.tests.iter().fold(line.origins, |legal, test| {
                let reached = levels[test.level].shifted_down(test.shift);
                legal & if test.is_upper_bound { !reached } else { reached }
            });
            legal.for_each_one(|bit| visit(line.deltas_at[bit >> shift] as usize));
        }
    }
}

impl<const W: usize> Space for Bitboard<'_, W> {
    type Key = Words<W>;
    type Payload = ();

    #[inline]
    fn expand(&self, key: Words<W>, (): (), _: usize, mut emit: impl FnMut(Words<W>, ())) -> u64 {
        if self.order == 1 {
            self.for_each_move(key, |at| emit(key.plus(self.deltas[at]), ()));
            return 1;
        }
        if let Some(narrow) = self.narrow.as_ref().filter(|_| W == 1) {
            let images = narrow.images(key.0[0]);
            self.for_each_move(key, |at| {
                let deltas = &narrow.deltas[at >> self.order.trailing_zeros()];
                emit(least(from_fn(|i| images[i].wrapping_add(deltas[i]))), ());
            });
            return 8 >> images.iter().filter(|&&image| image == key.0[0]).count().ilog2();
        }
        let images = &self.all_images(key)[..self.order];
        self.for_each_move(key, |at| {
            let children = images.iter().zip(&self.deltas[at..]).map(|(image, by)| image.plus(*by));
            emit(children.min().unwrap_or(key), ());
        });
        (self.order / images.iter().filter(|&&image| image == key).count()) as u64
    }

    #[inline]
    fn canonical(&self, key: Words<W>) -> Words<W> {
        match &self.narrow {
            Some(narrow) => least(narrow.images(key.0[0])),
            None if self.order == 1 => key,
            None => self.images(key).min().unwrap_or(key),
        }
    }

    fn predecessors(&self, key: Words<W>) -> Vec<Words<W>> {
        let (counts, range) = (self.layout.unpack(key), 0..=i64::from(self.board.rules.capacity));
        let undoable = self.board.placements.iter().filter(|placement| {
            self.board
                .changes(placement)
                .all(|(at, by)| range.contains(&(i64::from(counts[at]) - by)))
        });
        undoable
            .map(|placement| key.minus(self.layout.key(self.board.changes(placement))))
            .collect()
    }

    /// When every move changes the count by the same amount, no two layers share a position.
    fn needs_visited_set(&self) -> bool {
        let (least, most) = self.board.rules.gains();
        least != most || least == 0
    }
}
