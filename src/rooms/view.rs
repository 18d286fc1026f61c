//! All that the page needs to show a game.

use serde::Serialize;

use super::replay::{Checkpoint, replay_from};
use super::{
    Game, MAX_MOVES, Place, RESTORE, Room, Setup, chipchip, code, dots, in_room, sandpile,
    solitaire, swine,
};
use crate::{Budget, Failure};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct View {
    /// The code of the whole place, moves included.
    pub(super) link: String,
    /// The shortest code that opens this position, or this class.
    pub(super) code: String,
    /// The code of the setup, by which progress is saved.
    pub(super) puzzle: String,
    pub(super) task: String,
    /// The board in words.
    pub(super) position: String,
    /// The last move in words.
    told: Option<String>,
    /// Who is to move, where players have names.
    mover: Option<String>,
    pub(super) is_computers_turn: bool,
    /// The moves that an undo keeps.
    pub(super) undo: Option<usize>,
    pub(super) ending: Option<Ending>,
    why: Vec<Reason>,
    pub(super) scene: Scene,
    pub(super) checkpoint: Option<Checkpoint>,
    /// Once the moves have outgrown a link: one move that stands for them all. Play goes on from it.
    pub(super) shortcut: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "room", rename_all = "lowercase")]
pub(super) enum Scene {
    Swine(swine::SwineScene),
    Chipchip(chipchip::ChipChipScene),
    Solitaire(solitaire::SolitaireScene),
    Sandpile(sandpile::SandpileScene),
    Dots(dots::DotsScene),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ending {
    /// By a person.
    pub(super) is_won: bool,
    pub(super) text: String,
}

/// A part of the "Why?" panel.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Reason {
    Text(String),
    Sum(String),
}

/// The part of a view that is a room's own.
pub(super) struct Shown {
    pub(super) task: String,
    pub(super) position: String,
    /// What the last move set off.
    pub(super) sequel: Option<String>,
    pub(super) why: Vec<Reason>,
    pub(super) scene: Scene,
    /// The setup that starts here, if one can. It is not read once the game is over.
    pub(super) from_here: Option<Setup>,
    /// The state, for [`Room::resume`].
    pub(super) saved: Option<String>,
}

pub(crate) fn view(place: Place, budget: &Budget) -> Result<View, Failure> {
    view_from((None, place), budget)
}

pub(crate) fn view_from(
    (checkpoint, place): (Option<Checkpoint>, Place),
    budget: &Budget,
) -> Result<View, Failure> {
    in_room!(&place.game.setup, budget, |room| of(room, &place, checkpoint.as_ref(), budget))
}

fn of<R: Room>(
    room: &R,
    place: &Place,
    checkpoint: Option<&Checkpoint>,
    budget: &Budget,
) -> Result<View, Failure> {
    let replay = replay_from(checkpoint, room, &place.game.moves, budget)?;
    let (ending, played) = (room.ending(&replay.state, replay.played, budget)?, replay.played);
    let Shown { task, position, sequel, why, scene, from_here, saved } =
        room.show(&replay, budget)?;
    let told = replay.last.map(|(.., told)| {
        let sequel = sequel.map_or(String::new(), |sequel| format!(" {sequel}"));
        match room.mover(played - 1) {
            Some(who) => format!("{who} {}.{sequel}", told.to_lowercase()),
            None => format!("Move {played}: {told}.{sequel}"),
        }
    });
    let restore = saved.as_ref().map(|state| format!("{RESTORE}{state}"));
    let by_restoring = |step: &String| {
        let game = Game { setup: place.game.setup.clone(), moves: vec![step.clone()] };
        code::write(&Place { game, class: place.class.clone(), at: place.at })
    };
    let (link, shortcut) = match (code::write(place), &restore) {
        (Ok(link), Some(_)) if played < MAX_MOVES => (link, None),
        (_, Some(step)) => (by_restoring(step)?, Some(step.clone())),
        (link, None) => (link?, None),
    };
    let code = match (&place.class, from_here.filter(|_| ending.is_none()), &restore) {
        (Some(_), ..) => code::of_start(place.game.setup.clone(), place.class.clone())?,
        (None, Some(setup), _) => shorter(link.clone(), code::of_start(setup, None)?),
        (None, None, Some(step)) => shorter(link.clone(), by_restoring(step)?),
        (None, None, None) => link.clone(),
    };
    Ok(View {
        link,
        code,
        puzzle: code::of_start(place.game.setup.clone(), None)?,
        task,
        position,
        told,
        mover: room.mover(played).filter(|_| ending.is_none()),
        is_computers_turn: ending.is_none() && room.is_computer(played),
        undo: (0..played).rfind(|&kept| !room.is_computer(kept)),
        ending,
        why,
        scene,
        checkpoint: saved.map(|state| Checkpoint { played, state }),
        shortcut,
    })
}

fn shorter(one: String, other: String) -> String {
    std::cmp::min_by_key(one, other, String::len)
}

impl Ending {
    /// For a game that one person plays until it is solved or stuck.
    pub(super) fn of_puzzle(is_solved: bool, can_move: bool, played: usize) -> Option<Self> {
        let text = match is_solved {
            true if played == 0 => "This one is solved before it starts.".to_owned(),
            true => format!("Solved in {}!", crate::text::counted(played, "move")),
            false if can_move => return None,
            false => "No move is left.".to_owned(),
        };
        Some(Self { is_won: is_solved && played > 0, text })
    }
}
