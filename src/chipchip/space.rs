//! ChipChip packed for the search, with the pruning rules that `docs/chipchip.md` proves.
//!
//! Bubbles are renumbered in the goal's order, and a key holds the column of each.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::dominance::{Front, merit};
use super::{MoveKind, Position, Puzzle};
use crate::search::{Key, Layer, Space, Words};
use crate::{Budget, Limit};

/// In a smaller layer, too few positions share their heights to repay a look for beaten ones.
const WORTH_PRUNING: usize = 1 << 11;

/// A layer is pruned in this many lots, each with all the positions of some heights.
const LOTS: usize = 64;

/// Up to `COLUMNS` columns, a power of two, and as many bubbles as `W` words hold.
#[derive(Clone)]
pub(super) struct Row<const W: usize, const COLUMNS: usize> {
    columns: usize,
    /// For each bubble in the goal's order: its own number from 0, and its column in the goal.
    labels: Vec<usize>,
    homes: Vec<usize>,
    /// The goal's [`Tally::depths`].
    goal_depths: [i32; COLUMNS],
    explosions: bool,
    unexplosions: bool,
    /// Whether the mirror fixes both the start and the goal.
    mirrored: bool,
    /// Positions that cannot finish within this many moves in all are cut off.
    limit: usize,
    worth_pruning: usize,
    pub(super) start: Words<W>,
    pub(super) goal: Words<W>,
}

/// A position unpacked.
struct Tally<const COLUMNS: usize> {
    /// The bubbles of each column, as bits.
    bubbles: [u64; COLUMNS],
    /// How far the bubbles left of each column are from it, in all. An explosion adds 1 to its own
    /// column's, and to no other.
    depths: [i32; COLUMNS],
    /// The bubbles that must still cross from each column to the next.
    crossings: [i32; COLUMNS],
}

/// A position of a layer that is being pruned. They sort by heights, and then best first.
#[derive(Clone, Copy)]
struct Rival<const W: usize> {
    /// The key that has the same heights, and its bubbles in order.
    shape: Words<W>,
    merit: u32,
    /// Its place, were the layer's parts laid end to end.
    number: u32,
    key: Words<W>,
}

impl<const W: usize, const COLUMNS: usize> Row<W, COLUMNS> {
    const BITS: usize = COLUMNS.ilog2() as usize;
    const PER_WORD: usize = 64 / Self::BITS;

    pub(super) fn holds(position: &Position) -> bool {
        position.columns <= COLUMNS && position.bubbles() <= W * Self::PER_WORD
    }

    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let Puzzle { start, goal, .. } = puzzle;
        let mut labels: Vec<usize> = (0..start.bubbles()).collect();
        labels.sort_by_key(|&label| (goal.places[label], start.places[label]));
        let mut row = Self {
            columns: start.columns,
            homes: labels.iter().map(|&label| goal.places[label].into()).collect(),
            labels,
            goal_depths: [0; COLUMNS],
            explosions: puzzle.allows(MoveKind::Explosion),
            unexplosions: puzzle.allows(MoveKind::Unexplosion),
            mirrored: false,
            limit: 0,
            worth_pruning: WORTH_PRUNING,
            start: Words::ZERO,
            goal: Words::ZERO,
        };
        (row.start, row.goal) = (row.pack(start), row.pack(goal));
        row.goal_depths = row.tally(row.goal).depths;
        row.mirrored = [row.start, row.goal].iter().all(|&key| row.mirror(key) == key);
        row
    }

    /// The same puzzle, for games of at most `limit` moves.
    pub(super) fn within(&self, limit: usize) -> Self {
        Self { limit, ..self.clone() }
    }

    #[inline]
    fn bit(bubble: usize) -> usize {
        bubble / Self::PER_WORD * 64 + bubble % Self::PER_WORD * Self::BITS
    }

    #[inline]
    fn column(key: Words<W>, bubble: usize) -> usize {
        key.field(Self::bit(bubble), Self::BITS)
    }

    fn key_of(&self, column: impl Fn(usize) -> usize) -> Words<W> {
        let mut key = Words::ZERO;
        (0..self.labels.len()).for_each(|b| key.add_at(Self::bit(b), column(b) as i64));
        key
    }

    fn pack(&self, position: &Position) -> Words<W> {
        self.key_of(|bubble| position.places[self.labels[bubble]].into())
    }

    pub(super) fn unpack(&self, key: Words<W>) -> Position {
        let mut places = vec![0; self.labels.len()];
        for (bubble, &label) in self.labels.iter().enumerate() {
            places[label] = Self::column(key, bubble) as u16;
        }
        Position { places, columns: self.columns }
    }

    /// Left and right exchanged, and the bubbles numbered from the other end.
    fn mirror(&self, key: Words<W>) -> Words<W> {
        let last = self.labels.len() - 1;
        self.key_of(|bubble| self.columns - 1 - Self::column(key, last - bubble))
    }

    #[inline]
    fn moved(mut key: Words<W>, leftward: usize, rightward: usize) -> Words<W> {
        key.add_at(Self::bit(leftward), -1);
        key.add_at(Self::bit(rightward), 1);
        key
    }

    #[inline]
    fn tally(&self, key: Words<W>) -> Tally<COLUMNS> {
        let mut tally =
            Tally { bubbles: [0; COLUMNS], depths: [0; COLUMNS], crossings: [0; COLUMNS] };
        let mut heights = [0; COLUMNS];
        for (bubble, &home) in self.homes.iter().enumerate() {
            let x = Self::column(key, bubble);
            tally.bubbles[x] |= 1 << bubble;
            heights[x] += 1;
            tally.crossings[x.min(home)] += 1;
            tally.crossings[home] -= 1;
        }
        for x in 1..self.columns {
            tally.depths[x] = tally.depths[x - 1] + heights[x - 1];
            heights[x] += heights[x - 1];
            tally.crossings[x] += tally.crossings[x - 1];
        }
        tally
    }

    /// The crossing bound: no game from here is shorter.
    #[inline]
    fn bound(&self, tally: &Tally<COLUMNS>) -> usize {
        let (mut total, mut explosions) = (0, 0);
        for x in 1..self.columns.min(COLUMNS) {
            let owed = self.goal_depths[x] - tally.depths[x];
            // A bubble enters from the left by an explosion there, or by an unexplosion here.
            let unexplosions = (tally.crossings[x - 1] - explosions).max(-owed).max(0);
            explosions = owed + unexplosions;
            total += explosions + unexplosions;
        }
        total as usize
    }

    pub(super) fn lower_bound(&self, key: Words<W>) -> usize {
        self.bound(&self.tally(key))
    }

    #[inline(always)]
    fn places<'a>(&self, key: Words<W>, room: &'a mut [u8; 64]) -> &'a [u8] {
        let places = &mut room[..self.labels.len()];
        places.iter_mut().enumerate().for_each(|(b, place)| *place = Self::column(key, b) as u8);
        places
    }

    /// Of a position and its image, the one with the lesser heights, so that rivals meet.
    fn rival(&self, mut key: Words<W>, number: u32) -> Rival<W> {
        let (mut room, mut firsts, mut shape) = ([0; 64], [0_u8; COLUMNS], Words::ZERO);
        self.places(key, &mut room).iter().for_each(|&x| firsts[usize::from(x)] += 1);
        (1..self.columns).for_each(|x| firsts[x] += firsts[x - 1]);
        let mut steps = [0_u8; 65];
        firsts[..self.columns].iter().for_each(|&first| steps[usize::from(first)] += 1);
        let mut x = 0;
        for (bubble, step) in steps[..self.labels.len()].iter().enumerate() {
            x += i64::from(*step);
            shape.add_at(Self::bit(bubble), x);
        }
        if self.mirrored && self.mirror(shape) < shape {
            (shape, key) = (self.mirror(shape), self.mirror(key));
        }
        Rival { shape, merit: merit(self.places(key, &mut room)), number, key }
    }

    /// For the beam: the bound, and the bubbles' squared distances from home.
    pub(super) fn rank(&self, key: Words<W>) -> u32 {
        let away =
            |(bubble, &home): (usize, &usize)| Self::column(key, bubble).abs_diff(home).pow(2);
        let distance: usize = self.homes.iter().enumerate().map(away).sum();
        (4 * self.lower_bound(key) + distance) as u32
    }
}

impl<const W: usize, const COLUMNS: usize> Space for Row<W, COLUMNS> {
    type Key = Words<W>;
    type Payload = ();

    #[inline]
    fn expand(
        &self,
        key: Words<W>,
        (): (),
        depth: usize,
        mut emit: impl FnMut(Words<W>, ()),
    ) -> u64 {
        let mut tally = self.tally(key);
        let mirror = self.mirrored.then(|| self.mirror(key));
        let last = self.labels.len() - 1;
        let least = |bubbles: u64| bubbles.trailing_zeros() as usize;
        let greatest = |bubbles: u64| bubbles.ilog2() as usize;
        for x in 1..self.columns - 1 {
            let [left, here, right] = [x - 1, x, x + 1].map(|column| tally.bubbles[column]);
            // The lesser bubble goes left, over the gap after the column named beside it.
            let mut try_move = |sign: i32, (low, low_gap): (usize, usize), (high, high_gap)| {
                let change = |tally: &mut Tally<COLUMNS>, by: i32| {
                    tally.depths[x] += by * sign;
                    tally.crossings[low_gap] += by * i32::from(self.homes[low] > low_gap);
                    let (high, high_gap): (usize, usize) = (high, high_gap);
                    tally.crossings[high_gap] -= by * i32::from(self.homes[high] > high_gap);
                };
                change(&mut tally, 1);
                if depth + 1 + self.bound(&tally) <= self.limit {
                    let child = Self::moved(key, low, high);
                    let image = mirror.map(|mirror| Self::moved(mirror, last - high, last - low));
                    emit(image.map_or(child, |image| image.min(child)), ());
                }
                change(&mut tally, -1);
            };
            if self.explosions && here & here.wrapping_sub(1) != 0 {
                try_move(1, (least(here), x - 1), (greatest(here), x));
            }
            if self.unexplosions && left != 0 && right != 0 {
                try_move(-1, (least(right), x), (greatest(left), x - 1));
            }
        }
        1 + u64::from(mirror.is_some_and(|mirror| mirror != key))
    }

    fn canonical(&self, key: Words<W>) -> Words<W> {
        if self.mirrored { key.min(self.mirror(key)) } else { key }
    }

    fn predecessors(&self, key: Words<W>) -> Vec<Words<W>> {
        let mut parents = Vec::new();
        let bubbles = 0..self.labels.len();
        for (a, b) in bubbles.clone().flat_map(|a| bubbles.clone().map(move |b| (a, b))) {
            let (x, y) = (Self::column(key, a), Self::column(key, b));
            let undoes_explosion = self.explosions && x == y + 2;
            let undoes_unexplosion =
                self.unexplosions && a != b && x == y && (1..self.columns - 1).contains(&x);
            if undoes_explosion || undoes_unexplosion {
                parents.push(Self::moved(key, a, b));
            }
        }
        parents
    }

    /// The limit on moves ends every search. A position seen again two moves later has less
    /// slack, and such positions are too few to be worth remembering.
    fn needs_visited_set(&self) -> bool {
        false
    }

    fn prune(&self, layer: &mut Layer<Words<W>, ()>, budget: &Budget) -> Result<(), Limit> {
        let count = layer.len();
        if count < self.worth_pruning || u32::try_from(count).is_err() {
            return Ok(());
        }
        let _rivals = budget.reserve(count * (size_of::<Rival<W>>() + 1))?;
        let parts = layer.parts();
        let starts = Vec::from_iter(
            parts.iter().scan(0, |end, part| Some(std::mem::replace(end, *end + part.len()))),
        );
        let lot = |rival: &Rival<W>| (rival.shape.mix() >> 32) as usize % LOTS;
        let dealt = budget.map(Vec::from_iter(parts.iter().zip(&starts)), |(part, &start)| {
            let rivals = part.iter().zip(start as u32..).map(|(&(key, ()), n)| self.rival(key, n));
            let mut rivals = Vec::from_iter(rivals);
            rivals.sort_unstable_by_key(lot);
            Ok(rivals)
        })?;
        let beaten = Vec::from_iter((0..count).map(|_| AtomicBool::new(false)));
        budget.map(Vec::from_iter(0..LOTS), |own| {
            let shares = Vec::from_iter(dealt.iter().map(|part| {
                let before = |end| part.partition_point(|rival| lot(rival) < end);
                &part[before(own)..before(own + 1)]
            }));
            let _lot = budget.reserve(shares.iter().map(|share| size_of_val(*share)).sum())?;
            let mut rivals = shares.concat();
            rivals.sort_unstable_by_key(|rival| (rival.shape, Reverse(rival.merit)));
            let groups = rivals.chunk_by(|a, b| a.shape == b.shape).filter(|group| group.len() > 1);
            groups.into_iter().try_for_each(|group| mark_beaten(self, group, &beaten, budget))
        })?;
        layer.retain(|part, place| !beaten[starts[part] + place].load(Relaxed))
    }
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn mark_beaten<const W: usize, const COLUMNS: usize>(
    row: &Row<W, COLUMNS>,
    group: &[Rival<W>],
    beaten: &[AtomicBool],
    budget: &Budget,
) -> Result<(), Limit> {
    let mut room = [0; 64];
    let mut front = Front::new(row.places(group[0].key, &mut room), budget)?;
    for chunk in group.chunks(1024) {
        budget.check()?;
        for rival in chunk {
            if !front.admit(row.places(rival.key, &mut room), rival.merit)? {
                beaten[rival.number as usize].store(true, Relaxed);
            }
        }
    }
    Ok(())
}
