//! The fewest turns, by a search from both ends.

use super::bitboard::Bitboard;
use super::layout::{Layout, with_words};
use super::symmetry::{fixes, symmetries};
use super::target::Target;
use super::turns::{Turns, keeps_turns};
use super::{Answer, Move, Outcome, Puzzle};
use crate::search::{Search, Space, Words};
use crate::{Budget, Limit};

impl Puzzle {
    /// As [`Self::solve`], but the solution has the fewest turns. A turn goes on while each move
    /// starts on the square where the last one ended.
    ///
    /// ```
    /// use chipfire::Budget;
    /// use chipfire::solitaire::{Outcome, Puzzle};
    ///
    /// let answer = Puzzle::built_in("triangle")?.solve_shortest(&Budget::new());
    /// assert!(matches!(answer.outcome(), Outcome::Solved { turns: Some(10), .. }));
    /// # Ok::<(), chipfire::Error>(())
    /// ```
    pub fn solve_shortest(&self, budget: &Budget) -> Answer {
        // Counting and beams settle far sooner whether there is a solution at all.
        let answer = self.solve(budget);
        if !matches!(answer.outcome, Outcome::Solved { .. }) {
            return answer;
        }
        let (layout, mut progress) = (Layout::new(&self.start().board), (0, 0));
        let search = with_words!(layout, search);
        let outcome = match budget.on_pool(|| search(self, &layout, &mut progress, budget)) {
            Ok(moves) => Outcome::Solved { turns: Some(Move::turns(&moves).count()), moves },
            Err(limit) => Outcome::Unknown { limit, positions: progress.0, depth: progress.1 },
        };
        Answer { outcome, ..answer }
    }
}

/// The turns in one direction, up to symmetry.
struct Side<'a, const W: usize> {
    onward: &'a Turns<'a, W>,
    opposite: &'a Turns<'a, W>,
    classes: &'a Bitboard<'a, W>,
}

impl<const W: usize> Space for Side<'_, W> {
    type Key = Words<W>;
    type Payload = ();

    #[inline]
    fn expand(&self, key: Words<W>, (): (), _: usize, mut emit: impl FnMut(Words<W>, ())) -> u64 {
        self.onward.for_each(key, |next| emit(self.classes.canonical(next), ()));
        self.classes.images.class_size(key)
    }

    fn canonical(&self, key: Words<W>) -> Words<W> {
        self.classes.canonical(key)
    }

    fn predecessors(&self, key: Words<W>) -> Vec<Words<W>> {
        let mut parents = Vec::new();
        self.opposite.for_each(key, |parent| parents.push(parent));
        parents
    }

    fn needs_visited_set(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Limit> {
        self.onward.check().and(self.opposite.check())
    }
}

/// The moves of a shortest solution, which must exist. `progress` is kept at the positions dealt
/// with, and the turns that no solution has fewer than.
fn search<const W: usize>(
    puzzle: &Puzzle,
    layout: &Layout,
    progress: &mut (u64, usize),
    budget: &Budget,
) -> Result<Vec<Move>, Limit> {
    let (start, target) = (puzzle.start(), Target::of(puzzle));
    let (board, reversed) = (&*start.board, start.board.reversed());
    let profile = target.profile(start.counts.len());
    let mut group = symmetries(start);
    group.retain(|symmetry| fixes(symmetry, &profile) && keeps_turns(board, symmetry));
    let classes = &Bitboard::<W>::new(board, layout, &group, None, budget)?;
    let forth = &Turns::new((board, false), layout, target.counters(), budget)?;
    let back = &Turns::new((&reversed, true), layout, Some(start.counters()), budget)?;
    let sides =
        [(forth, back), (back, forth)].map(|(onward, opposite)| Side { onward, opposite, classes });

    let first = (layout.pack(start), ());
    let mut ahead = Search::new(&sides[0], first, None, "Turns from the start".into(), budget)?;
    let mut lasts =
        Vec::from_iter(target.keys(layout).into_iter().map(|end| (classes.canonical(end), ())));
    lasts.sort_unstable();
    lasts.dedup();
    let mut behind =
        Search::from_all(&sides[1], lasts, None, "Turns from the goal".into(), budget)?;
    let reached = Some(target.field(layout)).filter(|&field| field != Words::ZERO);
    // When the two depths add up to the fewest turns, the two layers meet, and not before.
    let middle = loop {
        let middle = match reached {
            Some(field) => ahead.layer().least_where(|key| key & field != Words::ZERO),
            None => ahead.layer().common(behind.layer(), budget)?,
        };
        if let Some(middle) = middle {
            break middle;
        }
        *progress = (ahead.positions() + behind.positions(), ahead.depth() + behind.depth() + 1);
        let is_ahead_smaller = reached.is_some() || ahead.layer().len() <= behind.layer().len();
        if is_ahead_smaller { ahead.step() } else { behind.step() }?;
    };
    let mut path = ahead.path_to(middle)?;
    path.extend(behind.path_to(middle)?.into_iter().rev().skip(1));
    let turns = Vec::from_iter(path.windows(2).map(|pair| forth.between(pair[0], pair[1])));
    forth.check()?;
    let placements =
        turns.into_iter().flat_map(|turn| turn.expect("a path takes one turn at a time"));
    Ok(placements.map(|at| start.notation(&board.placements[at])).collect())
}
