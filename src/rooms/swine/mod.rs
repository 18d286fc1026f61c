//! The Swine room. A move is the number of a pen, from 1; on the 3 × 3 board, in reading order.

mod advice;
mod jumps;

use serde::{Deserialize, Serialize};

use super::hint::{Plan, PlanRequest};
use super::view::{Ending, Scene, Shown};
use super::{Game, Replay, Room, Setup, at_most, not_a_move, replay};
use crate::random::Block;
use crate::sandpile::{Config, Graph};
use crate::swine::{GraphPosition, Position, Rules, State, TurnResult};
use crate::{Budget, Error, Failure, text};
pub(crate) use jumps::{Jump, JumpQuestion, jump};

const MAX_PENS: usize = 100;
const SIDE: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SwineSetup {
    pub(super) rules: SwineRules,
    /// For carry alone.
    pub(super) base: u32,
    /// One digit a pen.
    pub(super) position: String,
    pub(super) opponent: Opponent,
    /// Whether the opponent has the first move.
    pub(super) is_second: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum SwineRules {
    Classic,
    Carry,
    SuddenDeath,
    Grid,
}

/// The computer's four levels think at none, half, most or all of its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Opponent {
    Friend,
    Sleepy,
    Fallible,
    Sharp,
    Perfect,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SwineScene {
    rules: SwineRules,
    /// The pigs that crowd a pen.
    crowd: u32,
    pub(super) pigs: Vec<u32>,
    /// The pen of the last move, from 0.
    pen: Option<usize>,
    /// That pig's arrival, and then each round of jumps.
    pub(super) rounds: Vec<Jump>,
    /// On the 3 × 3 board, the pens that keep it from being recurrent.
    calm: Vec<usize>,
}

pub(super) struct Pens {
    setup: SwineSetup,
    start: State,
}

impl Pens {
    pub(super) fn open(setup: &SwineSetup) -> Result<Self, Error> {
        let line = |rules| Position::parse(&setup.position, rules).map(State::Line);
        let start = match setup.rules {
            SwineRules::Classic => line(Rules::CLASSIC)?,
            SwineRules::Carry => line(Rules::carry(setup.base)?)?,
            SwineRules::SuddenDeath => line(Rules::SUDDEN_DEATH)?,
            SwineRules::Grid => {
                let digits = Position::parse(&setup.position.replace('/', ""), Rules::carry(4)?)?;
                let config = Config::new(
                    &Graph::grid(SIDE, SIDE)?,
                    digits.pigs().iter().map(|&pigs| i64::from(pigs)),
                )?;
                State::Graph(GraphPosition::new(&config)?)
            }
        };
        at_most(start.choices(), MAX_PENS, "pen")?;
        Ok(Self { setup: setup.clone(), start })
    }

    pub(super) fn crowd(&self) -> u32 {
        self.start.row().map_or(4, |row| u32::from(row.rules().capacity()) + 1)
    }

    pub(super) fn first_pigs(&self) -> Vec<u32> {
        pigs(&self.start)
    }

    fn is_second_player(&self, played: usize) -> bool {
        played.is_multiple_of(2) == self.setup.is_second
    }

    fn name(&self, pen: usize) -> String {
        match self.setup.rules {
            SwineRules::Grid => format!("{}{}", ['a', 'b', 'c'][pen % SIDE], pen / SIDE + 1),
            _ => (pen + 1).to_string(),
        }
    }
}

fn pigs(state: &State) -> Vec<u32> {
    let wide = |pigs: &[u8]| pigs.iter().map(|&pigs| pigs.into()).collect();
    match state {
        State::Line(position) => wide(position.pigs()),
        State::After(turn) => wide(turn.pigs()),
        State::Graph(position) => position.chips.clone(),
    }
}

/// The pens that the burning test does not reach.
fn calm(state: &State, budget: &Budget) -> Result<Vec<usize>, Failure> {
    let State::Graph(position) = state else { return Ok(Vec::new()) };
    let burn = position.config().burn(budget)?;
    Ok((0..SIDE * SIDE)
        .filter(|&pen| burn.burning_order().iter().all(|fired| fired.0 != pen))
        .collect())
}

fn pen_of(typed: &str) -> Result<usize, Error> {
    typed.parse::<usize>().ok().and_then(|pen| pen.checked_sub(1)).ok_or_else(|| not_a_move(typed))
}

impl Room for Pens {
    type State = State;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn play(&self, state: &mut State, typed: &str, _: &Budget) -> Result<String, Failure> {
        let pen = pen_of(typed)?;
        *state = state.after(pen)?;
        Ok(format!("Put a pig in pen {}", self.name(pen)))
    }

    fn ending(&self, state: &State, played: usize, _: &Budget) -> Result<Option<Ending>, Failure> {
        let (why, winner) = match (state.result(), state) {
            (TurnResult::Continues, _) => return Ok(None),
            (TurnResult::Wins, _) => ("Every pen is full", played + 1),
            (_, State::Graph(_)) => ("No calm pen is left", played),
            _ => ("Pen 1 is crowded", played),
        };
        let text = if played == 0 {
            format!("{why}, so this game is over before it starts.")
        } else if self.setup.opponent != Opponent::Friend && !self.is_computer(winner) {
            format!("{why}. You win!")
        } else {
            format!("{why}. {} wins.", self.mover(winner).unwrap_or_default())
        };
        Ok(Some(Ending { is_won: played > 0 && !self.is_computer(winner), text }))
    }

    fn show(&self, replay: &Replay<State>, budget: &Budget) -> Result<Shown, Failure> {
        let (now, calm) = (pigs(&replay.state), calm(&replay.state, budget)?);
        let (pen, rounds) = match &replay.last {
            Some((before, typed, _)) => {
                (Some(pen_of(typed)?), self.rounds(pigs(before), pen_of(typed)?))
            }
            None => (None, Vec::new()),
        };
        let task = match self.setup.rules {
            SwineRules::Classic => "Be the one who fills every pen.",
            SwineRules::Grid => "Always leave a calm pen: one with a daisy.",
            _ => "Be the one who fills every pen, and never crowd pen 1.",
        };
        let jumps = rounds.iter().rev().skip(1).map(|round| round.crowded.len()).sum::<usize>();
        let from_here = SwineSetup {
            position: text::join(&now, ""),
            is_second: self.is_second_player(replay.played),
            ..self.setup.clone()
        };
        Ok(Shown {
            saved: None,
            task: task.to_owned(),
            position: format!("Pigs in each pen: {}.", text::join(&now, ", ")),
            sequel: (jumps > 0).then(|| crate::render::swine::jumps(jumps as u64)),
            why: self.why(&replay.state, &calm),
            from_here: Some(Setup::Swine(from_here)),
            scene: Scene::Swine(SwineScene {
                rules: self.setup.rules,
                crowd: self.crowd(),
                pigs: now,
                pen,
                rounds,
                calm,
            }),
        })
    }

    fn plan(&self, state: &State, request: PlanRequest, budget: &Budget) -> Result<Plan, Failure> {
        self.advise(state, request.is_whole, budget)
    }

    fn players(&self) -> usize {
        2
    }

    fn mover(&self, played: usize) -> Option<String> {
        let name = match (self.setup.opponent, self.is_second_player(played)) {
            (Opponent::Friend, false) => "Player 1",
            (Opponent::Friend, true) => "Player 2",
            (_, false) => "You",
            (_, true) => "The computer",
        };
        Some(name.to_owned())
    }

    fn is_computer(&self, played: usize) -> bool {
        self.setup.opponent != Opponent::Friend && self.is_second_player(played)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReplyQuestion {
    pub(super) game: Game,
    pub(super) seed: u32,
}

/// The computer's move.
pub(crate) fn reply(question: ReplyQuestion, budget: &Budget) -> Result<String, Failure> {
    let ReplyQuestion { game: Game { setup: Setup::Swine(setup), moves }, seed } = question else {
        return Err(Error::new("the computer plays only Swine").into());
    };
    let state = replay(&Pens::open(&setup)?, &moves, budget)?.state;
    if state.result() != TurnResult::Continues {
        return Err(Error::new("the game is over").into());
    }
    let mut random = Block::new(seed.into(), moves.len() as u64);
    let tenths = match setup.opponent {
        Opponent::Sleepy => 0,
        Opponent::Fallible => 5,
        Opponent::Sharp => 8,
        Opponent::Perfect | Opponent::Friend => 10,
    };
    match state.choose(random.below(10) < tenths, &mut random, budget) {
        (_, Some(limit)) => Err(limit.into()),
        (pen, None) => Ok((pen + 1).to_string()),
    }
}
