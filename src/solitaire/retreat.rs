//! The way back from the goal, through the positions that a census reached.

use dashu_int::UBig;

use super::Puzzle;
use super::batch::Columns;
use super::bitboard::Bitboard;
use super::board::Board;
use super::images::Images;
use super::orderly::{Orderly, OrderlyLayer};
use super::symmetry::{Symmetry, fixes};
use super::tally::{Sums, Tally};
use super::target::Target;
use crate::budget::{Budget, Limit};
use crate::search::{Depths, KeyMap, Packed, Search, Space, Words, next_layer};

pub(super) struct Retreat<'a, const W: usize> {
    puzzle: &'a Puzzle,
    target: Target,
    /// The keys of the target's positions, ascending, and the field of its square.
    ends: Vec<Words<W>>,
    field: Words<W>,
    /// For the canonical forms of the layers.
    reached: &'a Images<'a, W>,
    /// The moves taken back, under the symmetries that keep the goal too. Only those turn winning
    /// positions into winning ones.
    back: Bitboard<'a, W>,
    subgroup: Vec<Symmetry>,
    budget: &'a Budget,
}

/// The winning positions of each layer, and the solutions unless they are endless.
type Totals = (Vec<u64>, Option<UBig>);

impl<'a, const W: usize> Retreat<'a, W> {
    /// `forward` made the layers, under `group`.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        reversed: &'a Board,
        (forward, group): (&'a Bitboard<'a, W>, &[Symmetry]),
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let (target, layout) = (Target::of(puzzle), forward.layout);
        let profile = target.profile(reversed.squares.len());
        let subgroup = Vec::from_iter(group.iter().filter(|s| fixes(s, &profile)).cloned());
        let back = Bitboard::new(reversed, layout, &subgroup, None, budget)?;
        let (mut ends, field) = (target.keys(layout), target.field(layout));
        ends.sort_unstable();
        let reached = &forward.images;
        Ok(Self { puzzle, target, ends, field, reached, back, subgroup, budget })
    }

    pub(super) fn count(&self, layers: Vec<OrderlyLayer<W>>) -> Result<Totals, Limit> {
        if self.back.needs_visited_set() {
            self.in_any_order(layers)
        } else {
            self.by_layers(layers)
        }
    }

    fn meets_goal(&self, key: Words<W>) -> bool {
        key & self.field != Words::ZERO || self.ends.binary_search(&key).is_ok()
    }

    /// The form in which a layer would hold a winning class.
    #[inline]
    fn as_reached(&self, class: Words<W>) -> Words<W> {
        if self.reached.order == self.back.images.order {
            class
        } else {
            self.reached.canonical(class)
        }
    }

    /// The classes of `layer` that meet the goal.
    fn goals_in(&self, layer: &OrderlyLayer<W>) -> Result<Vec<Words<W>>, Limit> {
        let mut found: Vec<_> = if let Target::Positions(_) = self.target {
            let is_held = |end: &Words<W>| layer.contains(&self.reached.canonical(*end).into());
            self.ends.iter().copied().filter(is_held).collect()
        } else {
            let _found = self.budget.reserve(12 * layer.len() * size_of::<Words<W>>())?;
            let scan = |part: &[_]| {
                let images = part.iter().flat_map(|&(key, _)| self.reached.all(Words::from(key)));
                Ok(Vec::from_iter(images.filter(|&key| self.meets_goal(key))))
            };
            self.budget.map(layer.parts(), scan)?.concat()
        };
        found.retain(|&key| self.back.canonical(key) == key);
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// Where every move leads from one layer to the next. The winners of a layer are its goals, and
    /// those of its positions that lead to a winner of the next.
    fn by_layers(&self, layers: Vec<OrderlyLayer<W>>) -> Result<Totals, Limit> {
        let (start, layout, budget) = (self.puzzle.start(), self.back.layout, self.budget);
        let onward = Bitboard::new(&start.board, layout, &self.subgroup, None, budget)?;
        let (profile, columns) = (self.target.profile(start.counts.len()), Columns::new(&onward));
        let space = Orderly::new(&self.back, &self.subgroup, &profile, budget)?;
        let (mut winning, mut winners) = (vec![0; layers.len()], OrderlyLayer::empty(budget)?);
        let mut tally = Tally::new(&winners, &[], budget)?;
        for (depth, layer) in layers.into_iter().enumerate().rev() {
            if !winners.is_empty() {
                let form = |class: Packed<W>| Packed::from(self.as_reached(class.into()));
                let filter = layer.filter(budget)?;
                let sift = |parents: &mut Vec<(_, _)>| filter.sift(parents, 0, |one| form(one.0));
                let poll = |_| budget.poll(format_args!("Counting solutions, move {depth}"), 0);
                winners = next_layer(&space, &winners.parts(), &sift, &poll, budget)?;
                winners.keep_common(&layer, form, budget)?;
            }
            let goals = self.goals_in(&layer)?;
            let has_goals = !goals.is_empty();
            if has_goals {
                winners.keep(|class| !self.meets_goal(class.into()), budget)?;
                winners.extend(goals.into_iter().map(|goal| space.entry(goal)).collect())?;
            }
            drop(layer);

            let width = tally.width_of_sum(onward.moves.len());
            let _sums = budget.reserve(8 * width * winners.len())?;
            let add_up = |part: &[(Packed<W>, _)]| {
                let mut sums = Sums::zeros(part.len(), width);
                let rows = (|entry: &(Packed<W>, _)| (entry.0.into(), 0), &columns.all[..]);
                let positions = columns.successors(&onward, part, rows, |found| {
                    tally.add_to(&mut sums, found);
                });
                // A solution ends where it first meets the goal.
                let goals =
                    (0..part.len()).filter(|&at| has_goals && self.meets_goal(part[at].0.into()));
                goals.for_each(|at| sums.set_to_one(at));
                Ok((sums, positions))
            };
            let (sums, positions): (Vec<_>, Vec<_>) =
                budget.map(winners.parts(), add_up)?.into_iter().unzip();
            winning[depth] = positions.iter().sum();
            drop(tally);
            tally = Tally::new(&winners, &sums, budget)?;
        }
        Ok((winning, Some(tally.count(layout.pack(start)))))
    }

    /// For any rules: a search from the goals finds the winning positions.
    fn in_any_order(&self, layers: Vec<OrderlyLayer<W>>) -> Result<Totals, Limit> {
        let (start, budget) = (self.puzzle.start(), self.budget);
        let profile = self.target.profile(start.counts.len());
        let space = Orderly::new(&self.back, &self.subgroup, &profile, budget)?;
        let (mut goals, mut room) = (Vec::new(), budget.reserve(0)?);
        for layer in &layers {
            goals.extend(self.goals_in(layer)?.into_iter().map(|goal| space.entry(goal)));
            room.resize(2 * size_of_val(&goals[..]))?;
        }
        let (mut winning, depths) = (vec![0; layers.len()], Depths::new(layers, budget)?);
        let depth = |class: Packed<W>| depths.get(&self.as_reached(class.into()).into());
        let mut search = Search::from_all(&space, goals, None, "Finding what wins".into(), budget)?;
        let mut winners = Vec::new();
        while !search.layer().is_empty() {
            let count = |part: &[(Packed<W>, _)]| {
                let mut own = vec![0; winning.len()];
                for &(class, _) in part {
                    own[depth(class).expect("it was reached")] +=
                        self.back.images.class_size(class.into());
                }
                Ok(own)
            };
            for own in budget.map(search.layer().parts(), count)? {
                winning.iter_mut().zip(own).for_each(|(all, own)| *all += own);
            }
            winners.push(search.step_and_hand_over()?);
            search.layer_mut().keep(|class| depth(class).is_some(), budget)?;
        }
        drop((search, depths));
        Ok((winning, self.solutions(&Depths::new(winners, budget)?)?))
    }

    /// Counts each winner after its children, depth first. It stops at the first circle.
    fn solutions(&self, winners: &Depths<Packed<W>>) -> Result<Option<UBig>, Limit> {
        let (start, layout, budget) = (self.puzzle.start(), self.back.layout, self.budget);
        let onward = Bitboard::<W>::new(&start.board, layout, &self.subgroup[..1], None, budget)?;
        let children = |class: Words<W>| {
            let mut all = Vec::new();
            onward.expand(class, (), 0, |child, ()| all.push(child));
            all.sort_unstable();
            all.dedup();
            all.iter_mut().for_each(|child| *child = self.back.canonical(*child));
            all.retain(|&child| winners.get(&child.into()).is_some());
            all
        };
        // A class has no count while it is on the path. The first visit stands before the start.
        let (mut counts, mut room) = (KeyMap::<W, Option<UBig>>::new(budget)?, budget.reserve(0)?);
        let mut path = vec![(0, vec![layout.pack(start)], UBig::ZERO)];
        loop {
            let (_, waiting, sum) = path.last_mut().expect("the first visit ends the loop");
            match waiting.pop() {
                Some(child) if self.meets_goal(child) => *sum += 1_u8,
                Some(child) => {
                    let (known, place) = (counts.entries.len(), counts.place(child)?);
                    match &counts.entries[place].1 {
                        Some(count) => *sum += count,
                        None if place < known => return Ok(None),
                        None => {
                            budget.poll("Counting solutions", place as u64)?;
                            path.push((place, children(child), UBig::ZERO));
                            room.resize(path.capacity() * (64 + 32 * size_of::<Words<W>>()))?;
                        }
                    }
                }
                None => {
                    let (place, _, count) = path.pop().expect("it was the last");
                    let Some((.., sum)) = path.last_mut() else { return Ok(Some(count)) };
                    *sum += &count;
                    counts.entries[place].1 = Some(count);
                }
            }
        }
    }
}
