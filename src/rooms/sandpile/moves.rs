//! Dropping, painting, and whole piles.

use super::{Sand, Table, grains_of};
use crate::rooms::{RESTORE, Room, not_a_move};
use crate::{Budget, Error, Failure, text};

const MAX_GRAINS: usize = 1 << 24;
const MAX_RADIUS: usize = 32;

/// Stands among the cells of a stroke where the brush left the table.
const LIFT: usize = usize::MAX;

/// Sand that waits is settled before a cell could overflow.
const MAX_WAITING: u32 = 1 << 30;

/// The moves whose sand, or copy, is replaced before anything reads it.
pub(super) fn overwritten(moves: &[String]) -> Vec<usize> {
    let (mut wants_sand, mut wants_copy, mut found) = (true, true, Vec::new());
    for (number, typed) in moves.iter().enumerate().rev() {
        if typed.starts_with(RESTORE) && (wants_sand || wants_copy) {
            (wants_sand, wants_copy) = (false, false);
        } else if typed == "keep" && wants_copy {
            (wants_sand, wants_copy) = (true, false);
        } else if typed != "keep" && wants_sand {
            wants_sand = !typed.starts_with("set ") || typed.contains("inverse");
            wants_copy |= typed.contains("kept");
        } else {
            found.push(number);
        }
    }
    found.reverse();
    found
}

impl Table {
    pub(super) fn make(
        &self,
        sand: &mut Sand,
        typed: &str,
        budget: &Budget,
    ) -> Result<String, Failure> {
        let (verb, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        let number = |word: &str| if word == "/" { Some(LIFT) } else { word.parse().ok() };
        let numbers: Option<Vec<usize>> = rest.split(' ').map(number).collect();
        let is_cell = |cell: &usize| *cell < self.side * self.side;
        if self.goal.is_some() && !matches!((verb, numbers.as_deref()), ("d", Some([_, 1]))) {
            return Err(Error::new("in a puzzle, grains are dropped one at a time").into());
        }
        Ok(match (verb, numbers.as_deref()) {
            ("d", Some(&[cell, grains @ 1..=MAX_GRAINS])) if is_cell(&cell) => {
                if sand.grains[cell] > MAX_WAITING {
                    self.settle(sand, budget)?;
                }
                sand.grains[cell] += grains as u32;
                sand.drops += 1;
                format!("Drop {} on {}", text::counted(grains, "grain"), self.name(cell))
            }
            ("p", Some(&[level @ 0..=4, radius @ 0..=MAX_RADIUS, ref cells @ ..]))
                if !cells.is_empty() && cells.iter().all(|cell| is_cell(cell) || *cell == LIFT) =>
            {
                self.settle(sand, budget)?;
                for line in cells.split(|&cell| cell == LIFT) {
                    for (&from, &to) in line.iter().zip(line.iter().skip(1).chain(line.last())) {
                        budget.check()?;
                        self.paint(&mut sand.grains, [from, to], radius, level as u32);
                    }
                }
                format!("Paint with {} a cell", text::counted(level, "grain"))
            }
            ("keep", _) if rest.is_empty() => {
                self.settle(sand, budget)?;
                sand.kept = Some(sand.grains.clone());
                "Keep a copy of this pile".to_owned()
            }
            _ if typed.starts_with(RESTORE) => {
                *sand = self.resume(rest).ok_or_else(|| not_a_move(typed))?;
                "Show the sand as it was left".to_owned()
            }
            ("set", _) => {
                let name;
                (sand.grains, name) =
                    self.pile(sand, rest, budget)?.ok_or_else(|| not_a_move(typed))?;
                format!("Show {name}")
            }
            ("add", _) => {
                let (pile, name) =
                    self.pile(sand, rest, budget)?.ok_or_else(|| not_a_move(typed))?;
                sand.grains.iter_mut().zip(pile).for_each(|(own, more)| *own += more);
                format!("Add {name}")
            }
            _ => return Err(not_a_move(typed).into()),
        })
    }

    /// Sets each cell within about `radius` of the line between two cells.
    fn paint(&self, grains: &mut [u32], ends: [usize; 2], radius: usize, level: u32) {
        let [(x0, y0), (x1, y1)] = ends.map(|cell| (cell % self.side, cell / self.side));
        let steps = x0.abs_diff(x1).max(y0.abs_diff(y1)).max(1);
        for step in 0..=steps {
            let [x, y] = [(x0, x1), (y0, y1)]
                .map(|(from, to)| (from * (steps - step) + to * step + steps / 2) / steps);
            let near =
                |middle: usize| middle.saturating_sub(radius)..(middle + radius + 1).min(self.side);
            for (row, column) in near(y).flat_map(|row| near(x).map(move |column| (row, column))) {
                if row.abs_diff(y).pow(2) + column.abs_diff(x).pow(2) <= radius * (radius + 1) {
                    grains[row * self.side + column] = level;
                }
            }
        }
    }

    fn pile(
        &self,
        sand: &Sand,
        typed: &str,
        budget: &Budget,
    ) -> Result<Option<(Vec<u32>, String)>, Failure> {
        let (word, number) =
            typed.split_once(' ').map_or((typed, None), |(word, n)| (word, n.parse::<u32>().ok()));
        let (config, name) = match (word, number) {
            ("level", Some(0)) => {
                return Ok(Some((vec![0; sand.grains.len()], "an empty table".into())));
            }
            ("level", Some(level @ 1..=9)) => {
                let name = format!("{} on every cell", text::counted(level, "grain"));
                return Ok(Some((vec![level; sand.grains.len()], name)));
            }
            ("kept", None) => {
                let kept = sand.kept.clone().ok_or_else(|| Error::new("keep a pile first"))?;
                return Ok(Some((kept, "the kept pile".into())));
            }
            ("identity", None) => (self.graph.identity(budget)?, "the identity"),
            ("inverse", None) => (self.config(&sand.grains).inverse(budget)?, "the inverse"),
            ("random", Some(seed)) => {
                (self.graph.random_recurrent(seed.into(), budget)?, "a random recurrent pile")
            }
            _ => return Ok(None),
        };
        Ok(Some((grains_of(&config), name.to_owned())))
    }
}
