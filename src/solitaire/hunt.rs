//! Finding solutions, or running out of positions.
//!
//! Beams of doubling width take turns with one exhaustive search. The beams find nearly every
//! solution; the exhaustive search gives the proofs. Turns are measured in positions, not in time,
//! so an answer is the same on every machine.

use super::bitboard::Bitboard;
use super::layout::Layout;
use super::rank::{JITTER, Ranking};
use super::symmetry::{Symmetry, fixes, symmetries};
use super::target::Target;
use super::{Move, Position};
use crate::random::Block;
use crate::search::{Beam, Halt, Search, Space, Words};
use crate::{Budget, Limit};

const FIRST_WIDTH: usize = 4;

/// Until the beams have done this much work, they get most of it; from then on, a third.
const EARLY_WORK: u64 = 1 << 20;

pub(super) enum Verdict {
    Open,
    Reached(Vec<Move>),
    /// All this many positions were visited.
    Refuted(u64),
}

pub(super) struct Findings {
    /// One for each target. None is open unless a limit was met.
    pub(super) verdicts: Vec<Verdict>,
    pub(super) limit: Option<Limit>,
    /// The positions that the exhaustive search expanded, and the moves that it looked ahead.
    pub(super) positions: u64,
    pub(super) depth: usize,
}

/// Gives up, with no limit to name, once the beams have expanded `patience` positions.
pub(super) fn hunt(
    start: &Position,
    targets: &[Target],
    seed: u64,
    patience: u64,
    budget: &Budget,
) -> Findings {
    let layout = Layout::new(&start.board);
    let verdicts = targets.iter().map(|_| Verdict::Open).collect();
    let findings = Findings { verdicts, limit: None, positions: 0, depth: 0 };
    let group = symmetries(start);
    let mut hunt =
        Hunt { start, targets, layout: &layout, group: &group, seed, patience, budget, findings };
    let run = match layout.words() {
        1 => Hunt::run::<1>,
        2 => Hunt::run::<2>,
        3..=4 => Hunt::run::<4>,
        5..=11 => Hunt::run::<11>,
        12..=22 => Hunt::run::<22>,
        _ => Hunt::run::<43>,
    };
    let limit = run(&mut hunt).err().filter(|_| !hunt.open().is_empty());
    Findings { limit, ..hunt.findings }
}

struct Hunt<'a> {
    start: &'a Position,
    targets: &'a [Target],
    layout: &'a Layout,
    group: &'a [Symmetry],
    seed: u64,
    patience: u64,
    budget: &'a Budget,
    findings: Findings,
}

impl<'a> Hunt<'a> {
    fn open(&self) -> Vec<usize> {
        let verdicts = &self.findings.verdicts;
        (0..verdicts.len()).filter(|&target| matches!(verdicts[target], Verdict::Open)).collect()
    }

    fn bitboard<const W: usize>(&self, group: &[&Symmetry]) -> Result<Bitboard<'a, W>, Limit> {
        let counters = match &self.targets[0] {
            Target::Positions(ends) => ends.first().map(Position::counters),
            Target::Square(_) => None,
        };
        Bitboard::new(&self.start.board, self.layout, group, counters, self.budget)
    }

    fn run<const W: usize>(&mut self) -> Result<(), Limit> {
        let space = self.bitboard::<W>(&Vec::from_iter(self.group))?;
        let (start, label) = ((self.layout.pack(self.start), ()), "Exhaustive search".to_owned());
        let mut exhaustive = Some(Search::new(&space, start, None, label, self.budget)?);
        let mut work = 0;
        // Whichever runs out of memory first leaves all of it to the other.
        for round in 0.. {
            let mut quota = None;
            for target in self.open() {
                match self.run_beam(&space, target, round) {
                    Ok(done) => work += done,
                    Err(Limit::Memory) if exhaustive.is_some() => quota = Some(u64::MAX),
                    Err(limit) => return Err(limit),
                }
            }
            let quota = quota.unwrap_or(work / 8 + 2 * work.saturating_sub(EARLY_WORK));
            if let Some(search) = &mut exhaustive {
                let result = self.pursue(search, &space, &self.open(), quota, usize::MAX);
                (self.findings.positions, self.findings.depth) =
                    (search.positions(), search.depth());
                match result {
                    Err(Limit::Memory) => exhaustive = None,
                    other => other?,
                }
            }
            if self.open().is_empty() || work > self.patience {
                break;
            }
        }
        Ok(())
    }

    /// Returns the work that it did.
    fn run_beam<const W: usize>(
        &mut self,
        symmetric: &Bitboard<W>,
        index: usize,
        round: u32,
    ) -> Result<u64, Limit> {
        let target = &self.targets[index];
        let ranking = Ranking::<W>::new(self.start, self.layout, target, round);
        // The rank must not tell a position from its images.
        let profile = target.profile(self.start.counts.len());
        let group: Vec<_> = self.group.iter().filter(|s| fixes(s, &profile)).collect();
        let own = (group.len() < self.group.len()).then(|| self.bitboard(&group)).transpose()?;
        let space = own.as_ref().unwrap_or(symmetric);
        let width = FIRST_WIDTH.saturating_mul(2_usize.saturating_pow(round));
        let salt = Block::new(self.seed, round.into()).next_u64();
        let beam = Beam { width, rank: &|key| ranking.rank(key), jitter: JITTER, salt };
        let (start, label) = ((self.layout.pack(self.start), ()), format!("Beam of width {width}"));
        let mut search = Search::new(space, start, Some(beam), label, self.budget)?;
        // Where moves can keep the count, a narrow beam could wander for ever.
        let room = self.start.counts.len() * usize::from(self.start.rules().capacity);
        let deepest = room * (2 + round as usize);
        self.pursue(&mut search, space, &[index], u64::MAX, deepest)?;
        Ok(search.expanded())
    }

    /// Advances `search` until it settles the `targets`, ends, or meets its quota or depth.
    fn pursue<const W: usize>(
        &mut self,
        search: &mut Search<Bitboard<W>>,
        space: &Bitboard<W>,
        targets: &[usize],
        quota: u64,
        deepest: usize,
    ) -> Result<(), Limit> {
        let mut sights: Vec<_> = targets.iter().map(|&t| (t, self.sight(space, t))).collect();
        while !sights.is_empty() {
            let look = |search: &Search<Bitboard<W>>| {
                let mut seen = sights.iter().enumerate();
                let seen = seen.find_map(|(at, (_, sight))| Some((at, sight.find(search, space)?)));
                (seen.is_some() || search.depth() >= deepest).then_some(seen)
            };
            match search.advance(quota, look)? {
                Halt::Found(Some((at, end))) => {
                    let moves = self.moves(&search.path_to(end)?);
                    self.findings.verdicts[sights.remove(at).0] = Verdict::Reached(moves);
                }
                Halt::Exhausted if search.is_complete() => {
                    for (target, _) in sights.drain(..) {
                        self.findings.verdicts[target] = Verdict::Refuted(search.positions());
                    }
                }
                _ => break,
            }
        }
        Ok(())
    }

    fn sight<const W: usize>(&self, space: &Bitboard<W>, target: usize) -> Sight<W> {
        match &self.targets[target] {
            Target::Positions(ends) => {
                let keys = ends.iter().map(|end| self.layout.pack(end));
                Sight::Keys(keys.map(|key| (space.canonical(key), key)).collect())
            }
            &Target::Square(square) => {
                let field = self.layout.whole_field(square);
                let images = space.images(field).fold(Words::ZERO, |all, image| all | image);
                Sight::Field { field, images }
            }
        }
    }

    fn moves<const W: usize>(&self, path: &[Words<W>]) -> Vec<Move> {
        let mut position = self.start.clone();
        let step = |&key: &Words<W>| {
            let counts = self.layout.unpack(key);
            let found = position.move_to(&counts).expect("a path takes one move at a time");
            position.counts = counts;
            found
        };
        path[1..].iter().map(step).collect()
    }
}

/// How to tell that a layer, whose keys are canonical, holds a target.
enum Sight<const W: usize> {
    /// Each end's canonical key, and its own.
    Keys(Vec<(Words<W>, Words<W>)>),
    /// The square's field, and those of all its images.
    Field { field: Words<W>, images: Words<W> },
}

impl<const W: usize> Sight<W> {
    /// A position that meets the target, and whose canonical key is in the layer.
    fn find(&self, search: &Search<Bitboard<W>>, space: &Bitboard<W>) -> Option<Words<W>> {
        match *self {
            Self::Keys(ref ends) => ends
                .iter()
                .find(|(canonical, _)| search.layer().contains(canonical))
                .map(|end| end.1),
            Self::Field { field, images } => {
                let keys = search.layer().iter().map(|entry| entry.0);
                let least = keys.filter(|&key| key & images != Words::ZERO).min()?;
                space.images(least).find(|&image| image & field != Words::ZERO)
            }
        }
    }
}
