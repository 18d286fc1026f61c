//! Counting what play can reach: positions, those that can still win, and solutions.

use dashu_int::UBig;

use super::bitboard::Bitboard;
use super::layout::{Layout, with_words};
use super::symmetry::{fixes, symmetries};
use super::{Goal, Puzzle};
use crate::Integer;
use crate::budget::{Budget, Limit};
use crate::search::{Key, KeyMap, Layer, Search, Space, Words};

/// The winning positions that a thread is handed at a time, and the tasks between two merges.
const CHUNK: usize = 1 << 11;
const TASKS: usize = 64;
const FEW: usize = 64;

/// What play can reach from a start, by the number of moves that it takes.
///
/// ```
/// use chipfire::Budget;
/// use chipfire::solitaire::Puzzle;
///
/// let census = Puzzle::built_in("triangle")?.census(&Budget::new());
/// assert_eq!(census.solutions(), Some(&29_760.into()));
/// assert_eq!(census.total().map(|total| total.positions), Some(3016));
/// # Ok::<(), chipfire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    layers: Vec<CensusLayer>,
    solutions: Option<Integer>,
    limit: Option<Limit>,
}

/// The positions that the same number of moves reaches, and no fewer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusLayer {
    /// How many there are.
    pub positions: u64,
    /// How many differ by more than a symmetry of the start.
    pub classes: u64,
    /// How many meet the goal or can lead to it. Unknown if a limit was met.
    pub winning: Option<u64>,
}

impl Census {
    /// The layers from the start on. If a limit was met, those that were finished.
    pub fn layers(&self) -> &[CensusLayer] {
        &self.layers
    }

    /// All the layers together, unless a limit was met.
    pub fn total(&self) -> Option<CensusLayer> {
        let sum = |count: fn(&CensusLayer) -> u64| self.layers.iter().map(count).sum();
        let winning = self.layers.iter().map(|layer| layer.winning).sum();
        let (positions, classes) = (sum(|layer| layer.positions), sum(|layer| layer.classes));
        self.limit.is_none().then_some(CensusLayer { positions, classes, winning })
    }

    /// The sequences of moves that end where they first meet the goal. Moves with the same effect
    /// count as one. `None` if a limit was met, or if a solution can go round in a circle.
    pub fn solutions(&self) -> Option<&Integer> {
        self.solutions.as_ref()
    }

    /// The limit that was met, if one was.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl Puzzle {
    /// Visits every position that play can reach. The goal decides only what wins.
    pub fn census(&self, budget: &Budget) -> Census {
        let mut census = Census { layers: Vec::new(), solutions: None, limit: None };
        let layout = Layout::new(&self.start().board);
        let take = with_words!(layout, take);
        census.limit = budget.on_pool(|| take(self, &layout, &mut census, budget)).err();
        census
    }
}

fn take<const W: usize>(
    puzzle: &Puzzle,
    layout: &Layout,
    census: &mut Census,
    budget: &Budget,
) -> Result<(), Limit> {
    let (start, group) = (puzzle.start(), symmetries(puzzle.start()));
    let space = Bitboard::<W>::new(&start.board, layout, &Vec::from_iter(&group), None, budget)?;
    let mut search = Search::new(&space, (layout.pack(start), ()), None, "Census".into(), budget)?;
    let mut layers = Vec::new();
    while !search.layer().is_empty() {
        let before = search.positions();
        let layer = search.step_and_hand_over()?;
        let (positions, classes) = (search.positions() - before, layer.len() as u64);
        census.layers.push(CensusLayer { positions, classes, winning: None });
        layers.push(layer);
    }
    drop(search);

    // Only the symmetries that keep the goal too turn winning positions into winning ones.
    let (profile, reversed) = (puzzle.goal_profile(), start.board.reversed());
    let subgroup = Vec::from_iter(group.iter().filter(|symmetry| fixes(symmetry, &profile)));
    let retreat = Retreat {
        puzzle,
        layout,
        reached: &space,
        winning: Bitboard::new(&start.board, layout, &subgroup, None, budget)?,
        back: Bitboard::new(&reversed, layout, &subgroup[..1], None, budget)?,
        has_twin_moves: start.board.vectors().len() < start.board.placements.len(),
        is_same_group: subgroup.len() == group.len(),
        budget,
    };
    let (winning, solutions) = if space.needs_visited_set() {
        retreat.in_any_order(layers)
    } else {
        retreat.by_layers(layers)
    }?;
    census.layers.iter_mut().zip(winning).for_each(|(layer, count)| layer.winning = Some(count));
    census.solutions = solutions.map(|count| Integer(count.into()));
    Ok(())
}

/// The way back from the goal, through the positions that were reached.
///
/// Each class carries the solutions from all its members together. Taking back the moves of one
/// member then hands the right total to each class before it.
struct Retreat<'a, const W: usize> {
    puzzle: &'a Puzzle,
    layout: &'a Layout,
    /// For the canonical forms of the layers, and of the winning positions.
    reached: &'a Bitboard<'a, W>,
    winning: Bitboard<'a, W>,
    back: Bitboard<'a, W>,
    has_twin_moves: bool,
    is_same_group: bool,
    budget: &'a Budget,
}

/// The winning positions of each layer, and the solutions unless they are endless.
type Totals = (Vec<u64>, Option<UBig>);

impl<const W: usize> Retreat<'_, W> {
    fn goal_test(&self) -> impl Fn(Words<W>) -> bool + Sync {
        let ends =
            Vec::from_iter(self.puzzle.endings().iter().flatten().map(|end| self.layout.pack(end)));
        let (cells, is_anywhere) =
            (self.layout.cells::<W>(), *self.puzzle.goal() == Goal::Anywhere);
        let field = match *self.puzzle.goal() {
            Goal::Reach(square) => {
                self.puzzle.start().index_of(square).map(|at| self.layout.whole_field(at))
            }
            _ => None,
        };
        move |key| match field {
            Some(field) => key & field != Words::ZERO,
            None if is_anywhere => key.count_ones() == 1 && key & cells == key,
            None => key == ends[0],
        }
    }

    /// The classes of `layer` that meet the goal.
    fn goals_in(&self, layer: &Layer<Words<W>, ()>) -> Result<Vec<Words<W>>, Limit> {
        let meets_goal = self.goal_test();
        let mut found: Vec<_> = if let Some(ends) = self.puzzle.endings() {
            let ends = ends.iter().map(|end| self.layout.pack(end));
            ends.filter(|&end| layer.contains(&self.reached.canonical(end))).collect()
        } else {
            let _found = self.budget.reserve(12 * layer.len() * size_of::<Words<W>>())?;
            let scan = |part: &[(Words<W>, ())]| {
                let images = part.iter().flat_map(|&(key, ())| self.reached.images(key));
                Ok(Vec::from_iter(images.filter(|&key| meets_goal(key))))
            };
            self.budget.map(layer.parts(), scan)?.concat()
        };
        found.retain(|&key| self.winning.canonical(key) == key);
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// Visits the class of each position that has a move to `key`, in both its canonical forms.
    fn parents(
        &self,
        key: Words<W>,
        room: &mut Vec<Words<W>>,
        mut visit: impl FnMut(Words<W>, Words<W>),
    ) {
        room.clear();
        self.back.expand(key, (), 0, |parent, ()| room.push(parent));
        if self.has_twin_moves {
            room.sort_unstable();
            room.dedup();
        }
        for &parent in &*room {
            let class = self.winning.canonical(parent);
            visit(class, if self.is_same_group { class } else { self.reached.canonical(parent) });
        }
    }

    /// Where every move leads from one layer to the next.
    fn by_layers(&self, layers: Vec<Layer<Words<W>, ()>>) -> Result<Totals, Limit> {
        let (budget, meets_goal) = (self.budget, self.goal_test());
        // One map a thread, each with the classes whose hash it owns.
        let threads = budget.threads();
        let owner = |key: Words<W>| (((key.mix() >> 32) * threads as u64) >> 32) as usize;
        let (mut winning, mut later) = (vec![0; layers.len()], Vec::<KeyMap<W, UBig>>::new());
        for (depth, layer) in layers.into_iter().enumerate().rev() {
            let mut here =
                (0..threads).map(|_| KeyMap::new(budget)).collect::<Result<Vec<_>, _>>()?;
            for key in self.goals_in(&layer)? {
                *here[owner(key)].entry(key)? = self.winning.class_size(key).into();
            }
            let chunks = Vec::from_iter(later.iter().flat_map(|own| own.entries.chunks(CHUNK)));
            let index = (!chunks.is_empty()).then(|| layer.index(budget)).transpose()?;
            for round in chunks.chunks(TASKS) {
                budget.poll(format_args!("Counting solutions, move {depth}"), 0)?;
                let find = |chunk: &[(Words<W>, UBig)]| {
                    let (mut room, mut edges, mut kept) = (Vec::new(), Vec::new(), Vec::new());
                    // A few at a time, so that the many parents that were never reached stay in cache.
                    for (first, few) in (0..).step_by(FEW).zip(chunk.chunks(FEW)) {
                        for (child, &(key, _)) in (first..).zip(few) {
                            self.parents(key, &mut room, |class, reached| {
                                edges.push((reached, (class, child)))
                            });
                        }
                        index.iter().for_each(|index| index.retain_members(&mut edges));
                        kept.extend(
                            edges.drain(..).map(|edge| edge.1).filter(|edge| !meets_goal(edge.0)),
                        );
                    }
                    Ok((budget.reserve(2 * size_of_val(&kept[..]))?, kept))
                };
                let found = budget.map(round.to_vec(), find)?;
                budget.map(Vec::from_iter(here.iter_mut().enumerate()), |(thread, map)| {
                    for (chunk, (_, edges)) in round.iter().zip(&found) {
                        for &(class, child) in edges.iter().filter(|edge| owner(edge.0) == thread) {
                            *map.entry(class)? += &chunk[child].1;
                        }
                    }
                    Ok(())
                })?;
            }
            let classes = here.iter().flat_map(|own| &own.entries);
            winning[depth] = classes.map(|&(key, _)| self.winning.class_size(key)).sum();
            later = here;
        }
        Ok((winning, Some(later.iter().flat_map(|own| &own.entries).map(|entry| &entry.1).sum())))
    }

    /// For any rules: finds the winning positions first, and then counts each after its children.
    fn in_any_order(&self, layers: Vec<Layer<Words<W>, ()>>) -> Result<Totals, Limit> {
        let (budget, meets_goal) = (self.budget, self.goal_test());
        let mut depths = KeyMap::<W, Option<u32>>::new(budget)?;
        // For each winning class: the children yet to be counted, and the solutions so far.
        let (mut classes, mut ready) = (KeyMap::<W, (u32, UBig)>::new(budget)?, Vec::new());
        let mut winning = vec![0; layers.len()];
        for (depth, layer) in (0..).zip(layers) {
            for part in layer.parts() {
                budget.check()?;
                part.iter()
                    .try_for_each(|&(key, ())| depths.entry(key).map(|own| *own = Some(depth)))?;
            }
            for key in self.goals_in(&layer)? {
                classes.entry(key)?.1 = self.winning.class_size(key).into();
                ready.push(key);
            }
        }
        let (mut room, mut found) = (Vec::new(), Vec::new());
        let mut parents = |key, depths: &mut KeyMap<W, Option<u32>>| {
            budget.check()?;
            self.parents(key, &mut room, |class, reached| found.push((class, reached)));
            let mut reached_ones = Vec::new();
            for (class, reached) in found.drain(..).filter(|&(class, _)| !meets_goal(class)) {
                reached_ones.extend(depths.entry(reached)?.map(|_| class));
            }
            Ok::<_, Limit>(reached_ones)
        };
        for next in 0.. {
            let Some(&(key, _)) = classes.entries.get(next) else { break };
            let depth = depths.entry(self.reached.canonical(key))?.expect("it was reached");
            winning[depth as usize] += self.winning.class_size(key);
            parents(key, &mut depths)?
                .into_iter()
                .try_for_each(|parent| classes.entry(parent).map(|own| own.0 += 1))?;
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
        let (waiting, count) =
            std::mem::take(classes.entry(self.layout.pack(self.puzzle.start()))?);
        Ok((winning, (waiting == 0).then_some(count)))
    }
}
