//! Explosions at random: one game to watch, many to count, and the exact odds.

use serde::{Deserialize, Serialize};

use super::Bubbles;
use crate::chipchip::{MoveKind, Odds, Puzzle, Question, Sorting};
use crate::random::Block;
use crate::rooms::at_most;
use crate::{Budget, Error, Failure, render};

const MAX_TRIALS: usize = 1_000_000;

/// The games with the numbers from `first` on, of random explosions that send the smaller bubble left.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Gamble {
    pub(in crate::rooms) position: String,
    pub(in crate::rooms) seed: u32,
    pub(in crate::rooms) first: u32,
    pub(in crate::rooms) count: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Chance {
    /// The fraction, or its first digits if it is long.
    text: String,
    pub(in crate::rooms) value: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RandomGame {
    /// The columns after each explosion.
    steps: Vec<Vec<Vec<usize>>>,
    pub(in crate::rooms) is_sorted: bool,
}

fn sorting(position: &str) -> Result<Puzzle, Error> {
    Ok(Bubbles::open(&Question { position: position.to_owned(), goal: None, only: None })?.0)
}

fn odds_of(position: &str) -> Result<Odds, Error> {
    Odds::new(&Sorting::new(sorting(position)?.start)?)
}

pub(crate) fn odds(position: String, budget: &Budget) -> Result<Chance, Failure> {
    let chance = odds_of(&position)?.exact(budget)?;
    Ok(Chance { text: render::chipchip::chance_in_brief(&chance), value: chance.to_f64() })
}

/// How many of the games end sorted.
pub(crate) fn trials(gamble: Gamble, budget: &Budget) -> Result<u32, Failure> {
    at_most(gamble.count as usize, MAX_TRIALS, "game")?;
    let first = u64::from(gamble.first);
    let trials = odds_of(&gamble.position)?.trials(
        first..first + u64::from(gamble.count),
        gamble.seed.into(),
        budget,
    );
    trials.limit().map_or(Ok(trials.successes() as u32), |limit| Err(limit.into()))
}

/// One game, to be watched.
pub(crate) fn random_game(gamble: Gamble, _: &Budget) -> Result<RandomGame, Failure> {
    let Puzzle { start: mut position, goal, .. } = sorting(&gamble.position)?;
    let (mut random, mut steps) = (Block::new(gamble.seed.into(), gamble.first.into()), Vec::new());
    loop {
        let mut moves = position.legal_moves();
        moves.retain(|step| step.kind() == MoveKind::Explosion && step.left() < step.right());
        if moves.is_empty() {
            return Ok(RandomGame { steps, is_sorted: position == goal });
        }
        position = position.play(moves[random.below(moves.len() as u64) as usize])?;
        steps.push(position.columns());
    }
}
