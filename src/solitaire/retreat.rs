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
use crate::search::{KeyMap, Packed, Space, Words, next_layer};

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

    /// For any rules: finds the winning positions first, and then counts each after its children.
    ///
    /// Each class carries the solutions from all its members together. Taking back the moves of one
    /// member then hands the right total to each class before it.
    fn in_any_order(&self, layers: Vec<OrderlyLayer<W>>) -> Result<Totals, Limit> {
        let (budget, size) = (self.budget, |key| self.back.images.class_size(key));
        let mut depths = KeyMap::<W, u32>::new(budget)?;
        // For each winning class: the children yet to be counted, and the solutions so far.
        let (mut classes, mut ready) = (KeyMap::<W, (u32, UBig)>::new(budget)?, Vec::new());
        let mut winning = vec![0; layers.len()];
        for (depth, layer) in (0..).zip(layers) {
            for part in layer.parts() {
                budget.check()?;
                for &(key, _) in part {
                    *depths.entry(key.into())? = depth;
                }
            }
            for key in self.goals_in(&layer)? {
                classes.entry(key)?.1 = size(key).into();
                ready.push(key);
            }
        }
        let columns = Columns::new(&self.back);
        let parents = |key, depths: &mut KeyMap<W, u32>| {
            let mut found = Vec::new();
            columns.each_successor(&self.back, key, |class| found.push(class));
            found.retain(|&class| {
                !self.meets_goal(class) && depths.get_mut(self.as_reached(class)).is_some()
            });
            budget.check().map(|()| found)
        };
        for next in 0.. {
            let Some(&(key, _)) = classes.entries.get(next) else { break };
            let depth = *depths.get_mut(self.as_reached(key)).expect("it was reached");
            winning[depth as usize] += size(key);
            for parent in parents(key, &mut depths)? {
                classes.entry(parent)?.0 += 1;
            }
        }
        while let Some(key) = ready.pop() {
            let count = classes.entry(key)?.1.clone();
            for parent in parents(key, &mut depths)? {
                let (waiting, total) = classes.entry(parent)?;
                (*waiting, *total) = (*waiting - 1, &*total + &count);
                ready.extend((*waiting == 0).then_some(parent));
            }
        }
        // A start that still waits can reach a circle of winning positions.
        let start = self.back.layout.pack(self.puzzle.start());
        let (waiting, count) = std::mem::take(classes.entry(start)?);
        Ok((winning, (waiting == 0).then_some(count)))
    }
}
