//! New puzzles for any shape and rules.

use std::collections::HashSet;

use super::bitboard::Bitboard;
use super::hunt::{Hunt, Verdict};
use super::layout::{Layout, with_words};
use super::solve::take_barred;
use super::symmetry::{Symmetry, symmetries};
use super::target::Target;
use super::{Generated, Position};
use crate::random::Block;
use crate::search::{Beam, Search};
use crate::{Budget, Error, Invariant, Limit, text};

const MOST_PUZZLES: usize = 1000;

/// Candidates are made in rounds. The search gives up after so many for each puzzle asked for.
const ROUND: u64 = 8;
const ROUNDS_EACH: u64 = 64;

/// It gives up sooner if so many rounds of taking moves back reach no start at all.
const BARREN_ROUNDS: u64 = 16;

/// A symmetric start is drawn this many times at most, and beams expand so many of its positions.
const DRAWS: usize = 64;
const PATIENCE: u64 = 1 << 14;

/// A search for starts that can be played down to one counter.
///
/// ```
/// use chipfire::Budget;
/// use chipfire::solitaire::{Generator, Puzzle};
///
/// let generator = Generator::new(Puzzle::built_in("diamond")?.start(), 8, 1)?.with_unique_finish();
/// let puzzle = &generator.run(&Budget::new())?[0];
/// assert_eq!(puzzle.start().finishes(&Budget::new()).squares(), [puzzle.finish()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    /// The board, with no counters.
    shape: Position,
    counters: usize,
    count: usize,
    grade: Option<u8>,
    is_symmetric: bool,
    has_unique_finish: bool,
    seed: u64,
}

impl Generator {
    /// For `count` puzzles that have so many `counters`, on the board of `shape` and by its rules.
    ///
    /// # Errors
    /// Unless there are 1 to 1,000 puzzles, with at least two counters, which the board can hold.
    pub fn new(shape: &Position, counters: usize, count: usize) -> Result<Self, Error> {
        let room = shape.counts.len() * usize::from(shape.rules().capacity());
        if !(2..=room).contains(&counters) {
            let room = text::grouped(room);
            return Err(Error::new(format!(
                "a puzzle has from 2 counters to the {room} that this board holds, not {counters}"
            )));
        } else if !(1..=MOST_PUZZLES).contains(&count) {
            let most = text::grouped(MOST_PUZZLES);
            return Err(Error::new(format!("the count of puzzles is 1 to {most}, not {count}")));
        }
        let shape = shape.with_counts(vec![0; shape.counts.len()]);
        let (grade, is_symmetric, has_unique_finish, seed) = Default::default();
        Ok(Self { shape, counters, count, grade, is_symmetric, has_unique_finish, seed })
    }

    /// Takes only puzzles of this [grade](Generated::grade).
    #[must_use]
    pub fn with_grade(self, grade: u8) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Takes only starts that a rotation or a reflection of the board leaves as they are.
    #[must_use]
    pub fn with_symmetry(self) -> Self {
        Self { is_symmetric: true, ..self }
    }

    /// Takes only starts whose last counter is proved to have one square alone.
    #[must_use]
    pub fn with_unique_finish(self) -> Self {
        Self { has_unique_finish: true, ..self }
    }

    /// Chooses the puzzles.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The hardest puzzles among several times as many candidates, hardest first. No two are images
    /// of each other. Fewer than were asked for is no proof that there are no more.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn run(&self, budget: &Budget) -> Result<Vec<Generated>, Limit> {
        let mut found = Vec::new();
        self.gather(&mut found, budget).map(|()| found)
    }

    /// As [`Self::run`], but a limit leaves the puzzles so far in `found`.
    pub(crate) fn gather(&self, found: &mut Vec<Generated>, budget: &Budget) -> Result<(), Limit> {
        let (layout, group) = (Layout::new(&self.shape.board), symmetries(&self.shape));
        let (basis, mut seen) = (self.shape.invariants(budget)?, HashSet::new());
        for round in 0..ROUNDS_EACH * self.count as u64 {
            budget.poll("Generating", seen.len() as u64)?;
            let draw = |number| {
                let mut random = Block::new(self.seed, round * ROUND + number);
                let start = match self.is_symmetric {
                    true => self.symmetric(&group, &basis, &mut random, budget)?,
                    false => with_words!(layout, unplay)(self, &layout, &mut random, budget)?,
                };
                Ok(start.map(|start| (start, random)))
            };
            let mut starts =
                Vec::from_iter(budget.map((0..ROUND).collect(), draw)?.into_iter().flatten());
            starts.retain(|((start, _), _)| {
                let image = |symmetry: &Symmetry| {
                    Vec::from_iter(symmetry.iter().map(|&at| start.counts[at]))
                };
                seen.insert(group.iter().map(image).min())
            });
            let measure =
                |((board, finish), random)| Generated::graded(board, finish, random, budget);
            for one in budget.map(starts, measure)? {
                let is_harder =
                    found.len() < self.count || one.wins() < found[self.count - 1].wins();
                if is_harder
                    && self.grade.is_none_or(|grade| grade == one.grade())
                    && self.has_finishes_wanted(&one, budget)?
                {
                    found.insert(found.partition_point(|other| other.wins() <= one.wins()), one);
                    found.truncate(self.count);
                }
            }
            let is_barren = seen.is_empty() && !self.is_symmetric && round >= BARREN_ROUNDS;
            if is_barren || found.len() == self.count && round + 1 >= self.count as u64 {
                break;
            }
        }
        found.iter_mut().try_for_each(|one| one.count_safe_moves(budget))
    }

    fn has_finishes_wanted(&self, one: &Generated, budget: &Budget) -> Result<bool, Limit> {
        if !self.has_unique_finish {
            return Ok(true);
        }
        let finishes = one.start().finishes(budget);
        finishes.limit().map_or(Ok(finishes.squares().len() == 1), Err)
    }

    /// A random start with some symmetry, and a finish that narrow beams reach from it.
    fn symmetric(
        &self,
        group: &[Symmetry],
        basis: &[Invariant],
        random: &mut Block,
        budget: &Budget,
    ) -> Result<Option<(Position, usize)>, Limit> {
        let (squares, capacity) = (self.shape.counts.len(), self.shape.rules().capacity());
        for _ in (0..DRAWS).filter(|_| group.len() > 1) {
            budget.check()?;
            let symmetry = &group[1 + random.below(group.len() as u64 - 1) as usize];
            let (mut start, mut left) = (self.shape.clone(), self.counters);
            for _ in 0..8 * (self.counters + squares) {
                let first = random.below(squares as u64) as usize;
                let next = |&at: &usize| Some(symmetry[at]).filter(|&next| next != first);
                let orbit = Vec::from_iter(std::iter::successors(Some(first), next));
                if orbit.len() <= left && start.counts[first] < capacity {
                    orbit.iter().for_each(|&at| start.counts[at] += 1);
                    left -= orbit.len();
                }
            }
            let mut ends = Vec::from_iter((0..squares).map(|at| start.lone_counter(at)));
            basis.iter().for_each(|invariant| drop(take_barred(invariant, &start, &mut ends)));
            if left > 0 || ends.is_empty() {
                continue;
            }
            let end = ends.swap_remove(random.below(ends.len() as u64) as usize);
            let finish = end.counts.iter().position(|&count| count > 0);
            let findings =
                Hunt::new(&start, 0, budget).try_beams(&[Target::Positions(vec![end])], PATIENCE);
            if let Some(limit) = findings.limit {
                return Err(limit);
            } else if matches!(findings.verdicts[0], Verdict::Reached(_)) {
                return Ok(finish.map(|finish| (start, finish)));
            }
        }
        Ok(None)
    }
}

/// A start and its finish, found by taking moves back at random from one counter.
fn unplay<const W: usize>(
    generator: &Generator,
    layout: &Layout,
    random: &mut Block,
    budget: &Budget,
) -> Result<Option<(Position, usize)>, Limit> {
    let (shape, counters) = (&generator.shape, generator.counters);
    let (reversed, identity) = (shape.board.reversed(), Vec::from_iter(0..shape.counts.len()));
    let back = Bitboard::<W>::new(&reversed, layout, &[identity], Some(counters), budget)?;
    let finish = random.below(shape.counts.len() as u64) as usize;
    // One game alone soon runs into a dead end on a crowded board, so many go side by side.
    for width in [16, 256, 4096] {
        let beam = Beam { width, rank: &|_| 0, jitter: 1, salt: random.next_u64() };
        let end = (layout.pack(&shape.lone_counter(finish)), ());
        let mut search = Search::new(&back, end, Some(beam), "Generating".into(), budget)?;
        while !search.layer().is_empty() && search.depth() < 4 * counters {
            search.step()?;
            let keys = search.layer().iter().map(|entry| entry.0);
            let mut starts = Vec::from_iter(keys.filter(|&key| back.counters(key) == counters));
            if !starts.is_empty() {
                starts.sort_unstable();
                let start = starts[random.below(starts.len() as u64) as usize];
                return Ok(Some((shape.with_counts(layout.unpack(start)), finish)));
            }
        }
        if search.is_complete() {
            break;
        }
    }
    Ok(None)
}
