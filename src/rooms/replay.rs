//! From a list of moves to the state after them.

use serde::{Deserialize, Serialize};

use super::{MAX_MOVES, Room};
use crate::{Budget, Error, Failure, text};

pub(super) struct Replay<State> {
    pub(super) state: State,
    pub(super) played: usize,
    /// The state before the last move, that move, and its words.
    pub(super) last: Option<(State, String, String)>,
}

/// The state after so many moves, from a room in which moves are slow. The page may hand it back
/// with a longer game, and those moves are then not made again.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Checkpoint {
    pub(super) played: usize,
    pub(super) state: String,
}

pub(super) fn replay<R: Room>(
    room: &R,
    moves: &[String],
    budget: &Budget,
) -> Result<Replay<R::State>, Failure> {
    replay_from(None, room, moves, budget)
}

pub(super) fn replay_from<R: Room>(
    checkpoint: Option<&Checkpoint>,
    room: &R,
    moves: &[String],
    budget: &Budget,
) -> Result<Replay<R::State>, Failure> {
    if moves.len() > MAX_MOVES {
        let most = text::counted(MAX_MOVES, "move");
        return Err(Error::new(format!("a game has at most {most}")).into());
    }
    let resumed = checkpoint
        .filter(|checkpoint| checkpoint.played < moves.len())
        .and_then(|checkpoint| Some((checkpoint.played, room.resume(&checkpoint.state)?)));
    let (first, mut state) = resumed.unwrap_or_else(|| (0, room.start()));
    let (needless, mut last) = (room.needless(moves), None);
    for played in (first..moves.len()).filter(|played| needless.binary_search(played).is_err()) {
        budget.check()?;
        if room.ending(&state, played, budget)?.is_some() {
            return Err(Error::new("this game is over; undo or restart to play on").into());
        }
        let is_last = played + 1 == moves.len();
        if is_last {
            room.settle(&mut state, budget)?;
        }
        let before = is_last.then(|| state.clone());
        let told = room.play(&mut state, &moves[played], budget)?;
        last = before.map(|before| (before, moves[played].clone(), told));
    }
    Ok(Replay { state, played: moves.len(), last })
}
