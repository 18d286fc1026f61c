//! The sandpile room, on a square grid. Cells count from 0, in reading order.
//!
//! | Move | Effect |
//! |---|---|
//! | `d CELL GRAINS` | Drops sand. |
//! | `p LEVEL RADIUS CELL…` | Paints a stroke through the cells. A `/` among them lifts the brush. |
//! | `set PILE`, `add PILE` | Replaces the sand, or adds to it. |
//! | `keep` | Puts a copy aside. |
//! | `restore SAND [COPY]` | Replaces both, as `saved.rs` writes them. |
//!
//! A pile is `level N`, `identity`, `inverse`, `random SEED` or `kept`.

mod advice;
mod frames;
mod moves;
mod saved;

use serde::{Deserialize, Serialize};

use super::hint::{Plan, PlanRequest};
use super::view::{Ending, Scene, Shown};
use super::{Replay, Room, Setup, at_most};
use crate::sandpile::{Config, Graph};
use crate::{Budget, Error, Failure, Integer, text};
pub(super) use advice::weighed;
pub(crate) use frames::{Frames, FramesQuestion, frames};

const MAX_SIDE: usize = 512;

/// A puzzle's hint tries every choice of drops.
const MAX_PUZZLE_SIDE: usize = 5;
const MAX_DROPS: usize = 6;

/// Sand is one digit a cell. A single digit stands for all of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SandpileSetup {
    pub(super) side: usize,
    pub(super) chips: String,
    pub(super) goal: Option<SandGoal>,
}

/// A pile to be made with so many single grains, or fewer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SandGoal {
    pub(super) chips: String,
    pub(super) drops: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SandpileScene {
    side: usize,
    pub(super) chips: String,
    goal: Option<String>,
    drops_left: Option<usize>,
    kept: Option<String>,
    /// The sand just after the last move, if that set off an avalanche.
    pub(super) avalanche: Option<Vec<u32>>,
}

pub(super) struct Table {
    side: usize,
    graph: Graph,
    pub(super) first: Vec<u32>,
    pub(super) goal: Option<(Vec<u32>, usize)>,
}

/// The order of toppling does not matter, so sand that is added waits until its rest is needed.
#[derive(Clone)]
pub(super) struct Sand {
    pub(super) grains: Vec<u32>,
    pub(super) kept: Option<Vec<u32>>,
    drops: usize,
}

fn digits(grains: impl IntoIterator<Item = u32>) -> String {
    grains.into_iter().map(|grains| char::from(b'0' + grains.min(4) as u8)).collect()
}

fn read_digits(typed: &str) -> Option<Vec<u32>> {
    typed.chars().map(|digit| digit.to_digit(4)).collect()
}

fn grains_of(config: &Config) -> Vec<u32> {
    config.counts().words().map(|grains| grains as u32).collect()
}

impl Table {
    pub(super) fn open(setup: &SandpileSetup) -> Result<Self, Error> {
        let SandpileSetup { side, ref chips, ref goal } = *setup;
        at_most(side, if goal.is_some() { MAX_PUZZLE_SIDE } else { MAX_SIDE }, "row")?;
        let graph = Graph::grid(side, side)?;
        let read = |typed: &str| match read_digits(typed) {
            Some(level) if level.len() == 1 => Ok(level.repeat(side * side)),
            Some(grains) if grains.len() == side * side => Ok(grains),
            _ => Err(Error::new(format!(
                "the sand needs a digit from 0 to 3 for each of {} cells",
                side * side
            ))),
        };
        let goal = match goal {
            Some(SandGoal { drops: 0, .. }) => {
                return Err(Error::new("a puzzle needs at least one grain"));
            }
            Some(goal) => Some((
                read(&goal.chips)?,
                at_most(goal.drops, MAX_DROPS, "drop").map(|()| goal.drops)?,
            )),
            None => None,
        };
        Ok(Self { side, graph, first: read(chips)?, goal })
    }

    fn config(&self, grains: &[u32]) -> Config {
        let counts = grains.iter().map(|&grains| i64::from(grains)).collect();
        Config::with(&self.graph, crate::sandpile::Counts::Words(counts))
    }

    /// The stable sand, and the topplings on the way.
    fn stabilized(&self, grains: &[u32], budget: &Budget) -> Result<(Vec<u32>, Integer), Failure> {
        if grains.iter().all(|&grains| grains < 4) {
            return Ok((grains.to_vec(), 0.into()));
        }
        let (config, odometer) = self.config(grains).stabilization(budget)?.into_parts();
        Ok((grains_of(&config), odometer.words().sum::<i64>().into()))
    }

    fn name(&self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.side + 1, cell % self.side + 1)
    }

    fn in_words(&self, grains: &[u32]) -> String {
        text::join(grains.chunks(self.side).map(|row| text::join(row, " ")), "; ")
    }
}

impl Room for Table {
    type State = Sand;

    fn start(&self) -> Sand {
        Sand { grains: self.first.clone(), kept: None, drops: 0 }
    }

    fn play(&self, sand: &mut Sand, typed: &str, budget: &Budget) -> Result<String, Failure> {
        self.make(sand, typed, budget)
    }

    fn needless(&self, moves: &[String]) -> Vec<usize> {
        if self.goal.is_some() { Vec::new() } else { moves::overwritten(moves) }
    }

    fn resume(&self, state: &str) -> Option<Sand> {
        let (grains, kept) =
            saved::read(state, self.first.len()).filter(|_| self.goal.is_none())?;
        Some(Sand { grains, kept, drops: 0 })
    }

    fn settle(&self, sand: &mut Sand, budget: &Budget) -> Result<(), Failure> {
        sand.grains = self.stabilized(&sand.grains, budget)?.0;
        Ok(())
    }

    fn ending(
        &self,
        sand: &Sand,
        played: usize,
        budget: &Budget,
    ) -> Result<Option<Ending>, Failure> {
        let Some((goal, drops)) = &self.goal else { return Ok(None) };
        Ok(Ending::of_puzzle(
            self.stabilized(&sand.grains, budget)?.0 == *goal,
            played < *drops,
            played,
        ))
    }

    fn show(&self, replay: &Replay<Sand>, budget: &Budget) -> Result<Shown, Failure> {
        let sand = &replay.state;
        let (now, topplings) = self.stabilized(&sand.grains, budget)?;
        let total = |grains: &[u32]| grains.iter().map(|&grains| u64::from(grains)).sum::<u64>();
        let (grains, is_recurrent) = (total(&now), self.config(&now).is_recurrent(budget)?);
        let drops_left = self.goal.as_ref().map(|(_, drops)| drops - replay.played);
        let (task, mut position) = match &self.goal {
            Some((goal, drops)) => (
                format!("Make the goal pile by dropping {}.", text::counted(drops, "grain")),
                format!("The goal's rows: {}. ", self.in_words(goal)),
            ),
            None => ("Drop or paint sand, and watch it topple.".to_owned(), String::new()),
        };
        position += &match self.side {
            ..=MAX_PUZZLE_SIDE => format!("The rows now: {}.", self.in_words(&now)),
            side => format!("{} on {side} by {side} cells.", text::counted(grains, "grain")),
        };
        let sequel = (!topplings.is_zero()).then(|| {
            let lost = match total(&sand.grains) - grains {
                0 => String::new(),
                lost => format!(", with {} lost over the edge", text::counted(lost, "grain")),
            };
            format!("That sets off {}{lost}.", text::counted(&topplings, "toppling"))
        });
        let goal = self.goal.as_ref().map(|(goal, _)| digits(goal.iter().copied()));
        let chips = digits(now.iter().copied());
        let from_here = SandpileSetup {
            side: self.side,
            chips: chips.clone(),
            goal: goal.clone().zip(drops_left).map(|(chips, drops)| SandGoal { chips, drops }),
        };
        let kept = sand.kept.as_ref().map(|kept| digits(kept.iter().copied()));
        Ok(Shown {
            saved: goal.is_none().then(|| saved::write(&now, sand.kept.as_deref())),
            task,
            position,
            why: self.why(&now, is_recurrent),
            scene: Scene::Sandpile(SandpileScene {
                side: self.side,
                chips,
                goal,
                drops_left,
                kept,
                avalanche: sequel.is_some().then(|| sand.grains.clone()),
            }),
            sequel,
            // A setup has no kept pile.
            from_here: sand.kept.is_none().then_some(Setup::Sandpile(from_here)),
        })
    }

    fn plan(&self, sand: &Sand, _: PlanRequest, budget: &Budget) -> Result<Plan, Failure> {
        self.advise(&self.stabilized(&sand.grains, budget)?.0, sand.drops, budget)
    }
}
