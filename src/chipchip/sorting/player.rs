//! One random game, at a few nanoseconds a move.

use super::Protocol;
use super::odds::Game;
use super::rules::Pick;
use super::sequences::Sequences;
use crate::budget::{Budget, Limit, Reservation};
use crate::random::Block;

/// The moves between two checks of the budget.
const STRETCH: usize = 1 << 16;

/// What all the games from one start share.
pub(super) struct Dealer<'a> {
    game: &'a Game,
    /// The places of each pair within a column. A column of h bubbles has the first h(h − 1)/2.
    pairs: Vec<[u16; 2]>,
    /// How much a column of each height weighs when a column is drawn.
    weights: Vec<i32>,
    _reservation: Reservation<'a>,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(game: &'a Game, budget: &'a Budget) -> Result<Self, Limit> {
        let bubbles = game.ranks.len();
        let _reservation = budget.reserve(4 * bubbles * bubbles)?;
        let pairs = (0..bubbles as u16).flat_map(|j| (0..j).map(move |i| [i, j])).collect();
        // The last move has only one column to choose from, so its own rule makes no difference.
        let by_pairs = game.rules.protocol == Protocol::Pair;
        let pick = if by_pairs { game.rules.pick(0) } else { Pick::Extremes };
        let weights = (0..=bubbles as u32).map(|height| pick.choices(height) as i32).collect();
        Ok(Self { game, pairs, weights, _reservation })
    }
}

/// The weights of `F`² columns as running sums, within groups of `F` and over the groups. Finding
/// a column and changing its weight are then two vector operations each.
struct Sums<const F: usize> {
    groups: [i32; F],
    columns: [[i32; F]; F],
    total: i32,
}

impl<const F: usize> Sums<F> {
    const EMPTY: Self = Self { groups: [0; F], columns: [[0; F]; F], total: 0 };

    /// For each lane, all ones in the lanes after it.
    const AFTER: [[i32; F]; F] = {
        let (mut masks, mut at) = ([[0; F]; F], 0);
        while at < F * F {
            masks[at / F][at % F] = if at % F > at / F { -1 } else { 0 };
            at += 1;
        }
        masks
    };

    #[inline(always)]
    fn add(&mut self, x: usize, change: i32) {
        let add_after = |sums: &mut [i32; F], lane: usize| {
            let (masks, before) = (&Self::AFTER[lane], *sums);
            *sums = std::array::from_fn(|i| before[i].wrapping_add(masks[i] & change));
        };
        add_after(&mut self.groups, x / F % F);
        add_after(&mut self.columns[x / F % F], x % F);
        self.total += change;
    }

    /// The column in whose weight `point` falls, and how far in.
    #[inline(always)]
    fn find(&self, point: i32) -> (usize, usize) {
        let lane = |sums: &[i32; F], point: i32| {
            let beyond = (0..F).fold(0_u32, |bits, i| bits | u32::from(sums[i] > point) << i);
            let lane = (F - 1).wrapping_sub(beyond.count_ones() as usize) % F;
            (lane, point - sums[lane])
        };
        let (group, point) = lane(&self.groups, point);
        let (column, point) = lane(&self.columns[group], point);
        (group * F + column, point as usize)
    }
}

pub(super) struct Player<'a, const F: usize> {
    dealer: &'a Dealer<'a>,
    random: Block,
    sums: Sums<F>,
    heights: Vec<u16>,
    /// The ranks in each column, in no order. Each column has room for all the bubbles.
    piles: Vec<u16>,
    room: usize,
    _reservation: Reservation<'a>,
}

impl<'a, const F: usize> Player<'a, F> {
    pub(super) fn new(dealer: &'a Dealer<'a>, budget: &'a Budget) -> Result<Self, Limit> {
        // An odd room keeps the columns from sharing the same few lines of the cache.
        let (columns, room) = (dealer.game.start.columns, dealer.game.ranks.len() | 33);
        let _reservation = budget.reserve(2 * columns * room)?;
        let (heights, piles) = (vec![0; columns], vec![0; columns * room]);
        let (random, sums) = (Block::new(0, 0), Sums::EMPTY);
        Ok(Self { dealer, random, sums, heights, piles, room, _reservation })
    }

    /// Sets up the start.
    pub(super) fn deal(&mut self, random: Block) {
        (self.random, self.sums) = (random, Sums::EMPTY);
        self.heights.fill(0);
        let game = self.dealer.game;
        for (&x, &rank) in game.start.places.iter().zip(&game.ranks) {
            self.put(x.into(), rank);
        }
    }

    pub(super) fn has_won(&self) -> bool {
        let game = self.dealer.game;
        let is_home = |(&x, &rank): (&u16, &u16)| self.piles[usize::from(x) * self.room] == rank;
        game.goal.places.iter().zip(&game.ranks).all(is_home)
    }

    #[inline(always)]
    fn put(&mut self, x: usize, rank: u16) {
        let (height, weights) = (usize::from(self.heights[x]), &self.dealer.weights);
        self.piles[x * self.room + height] = rank;
        self.heights[x] += 1;
        let is_inner = x.wrapping_sub(1) < self.heights.len() - 2;
        self.sums.add(x, if is_inner { weights[height + 1] - weights[height] } else { 0 });
    }

    /// Explodes the bubbles in the places `i < j` of column `x`.
    #[inline(always)]
    fn explode(&mut self, x: usize, [i, j]: [usize; 2]) {
        let (height, weights) = (usize::from(self.heights[x]), &self.dealer.weights);
        let pile = &mut self.piles[x * self.room..][..height];
        let (a, b) = (pile[i], pile[j]);
        pile[j] = pile[height - 1];
        pile[i] = pile[height - 2];
        self.heights[x] -= 2;
        self.sums.add(x, weights[height - 2] - weights[height]);
        self.put(x - 1, a.min(b));
        self.put(x + 1, a.max(b));
    }

    /// Explodes a pair of column `x` that the rules allow after `played` moves.
    #[inline(always)]
    fn choose_in(&mut self, x: usize, played: usize) {
        let height = self.heights[x];
        let places = if self.dealer.game.rules.pick(played) == Pick::AnyPair {
            let pair = self.random.below(Pick::AnyPair.choices(height.into()).into());
            self.dealer.pairs[pair as usize].map(usize::from)
        } else {
            let pile = self.piles[x * self.room..][..height.into()].iter();
            let tagged = pile.zip(0..).map(|(&rank, place)| u32::from(rank) << 16 | place);
            let (low, high) =
                tagged.fold((u32::MAX, 0), |(low, high), t| (low.min(t), high.max(t)));
            let [low, high] = [low, high].map(|tagged| usize::from(tagged as u16));
            [low.min(high), low.max(high)]
        };
        self.explode(x, places);
    }

    #[inline(always)]
    fn draw(&mut self) -> (usize, usize) {
        self.sums.find(self.random.below(self.sums.total as u64) as i32)
    }

    /// Plays a whole game that is drawn at once.
    pub(super) fn follow(&mut self, sequences: &Sequences) {
        let columns = sequences.draw(&mut self.random);
        columns.into_iter().enumerate().for_each(|(played, x)| self.choose_in(x, played));
    }

    /// Plays to the end. Each move waits for the one before, so games in turn are faster.
    pub(super) fn play(players: &mut [Self], budget: &Budget) -> Result<(), Limit> {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt"
        ))]
        fn stretch<const F: usize>(players: &mut [Player<F>], first: usize, end: usize) {
            let rules = players[0].dealer.game.rules;
            // The draw of a column by its pairs has drawn the pair too.
            let is_one_draw = rules.protocol == Protocol::Pair && rules.pick(0) == Pick::AnyPair;
            for played in first..end {
                for player in &mut *players {
                    let (x, pair) = player.draw();
                    if is_one_draw && played + 1 < rules.length {
                        player.explode(x, player.dealer.pairs[pair].map(usize::from));
                    } else {
                        player.choose_in(x, played);
                    }
                }
            }
        }
        let length = players[0].dealer.game.rules.length;
        for first in (0..length).step_by(STRETCH) {
            if first > 0 {
                budget.check()?;
            }
            stretch(players, first, length.min(first + STRETCH));
        }
        Ok(())
    }
}
