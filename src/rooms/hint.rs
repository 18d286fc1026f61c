//! Hints in steps: the verdict, the idea, one move, and the whole solution.

use serde::{Deserialize, Serialize};

use super::{Game, Room, in_room, replay};
use crate::{Budget, Failure, text};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintQuestion {
    pub(crate) game: Game,
    /// Whether the solution must go to the end.
    pub(super) is_whole: bool,
    /// What is left of the last hint's solution, if the player has followed that.
    #[cfg_attr(test, ts(optional))]
    pub(super) known: Option<Vec<String>>,
}

/// What a room is asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct PlanRequest<'a> {
    /// Otherwise the first move will do.
    pub(super) is_whole: bool,
    /// Moves that win from here, or none.
    pub(super) known: &'a [String],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hint {
    pub(super) outlook: Outlook,
    pub(super) verdict: String,
    /// The moves to keep, to be back where it went wrong.
    pub(super) back: Option<usize>,
    /// The idea of the solution, or the reason why there is none.
    pub(super) idea: String,
    pub(super) solution: Vec<Advice>,
    /// A sentence on the first moves that would do as well, if they are known.
    pub(super) others: Option<String>,
    /// Whether the solution goes to the end.
    pub(super) is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Outlook {
    Winnable,
    Lost,
    /// There is no goal.
    Free,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Advice {
    pub(super) r#move: String,
    /// Who makes it, where players have names.
    mover: Option<String>,
    text: String,
}

pub(super) struct Plan {
    pub(super) outlook: Outlook,
    pub(super) verdict: String,
    pub(super) idea: String,
    pub(super) moves: Vec<String>,
    pub(super) others: Option<String>,
    /// Whether no solution is shorter, in a game that is played against a par.
    pub(super) is_shortest: bool,
    /// Whether the loss is that of the player who has just moved, and ended the game.
    pub(super) is_last_movers: bool,
}

impl Plan {
    pub(super) fn new(
        outlook: Outlook,
        verdict: impl Into<String>,
        idea: impl Into<String>,
    ) -> Self {
        Self {
            outlook,
            verdict: verdict.into(),
            idea: idea.into(),
            moves: Vec::new(),
            others: None,
            is_shortest: false,
            is_last_movers: false,
        }
    }
}

pub(crate) fn hint(question: HintQuestion, budget: &Budget) -> Result<Hint, Failure> {
    let HintQuestion { game: Game { setup, moves }, is_whole, known } = question;
    let request = PlanRequest { is_whole, known: &known.unwrap_or_default() };
    in_room!(&setup, budget, |room| of(room, &moves, request, budget))
}

fn of<R: Room>(
    room: &R,
    moves: &[String],
    mut request: PlanRequest,
    budget: &Budget,
) -> Result<Hint, Failure> {
    let mut state = replay(room, moves, budget)?.state;
    if !request.known.is_empty() && !wins(room, &[moves, request.known].concat(), budget) {
        request.known = &[];
    }
    let plan = room.plan(&state, request, budget)?;
    // Where it went wrong is an extra, which a limit may take away.
    let (back, history) = match look_back(room, moves, &plan, budget) {
        Err(Failure::Limit(_)) => (None, String::new()),
        found => found?,
    };
    let (mut solution, unlimited) = (Vec::new(), Budget::new());
    for (played, step) in (moves.len()..).zip(plan.moves) {
        let text = room.play(&mut state, &step, &unlimited)?;
        solution.push(Advice { r#move: step, mover: room.mover(played), text });
    }
    Ok(Hint {
        outlook: plan.outlook,
        verdict: plan.verdict + &history,
        back,
        idea: plan.idea,
        others: plan.others,
        is_whole: room.ending(&state, moves.len() + solution.len(), &unlimited)?.is_some(),
        solution,
    })
}

fn wins<R: Room>(room: &R, moves: &[String], budget: &Budget) -> bool {
    let ending =
        replay(room, moves, budget).and_then(|end| room.ending(&end.state, end.played, budget));
    ending.is_ok_and(|ending| ending.is_some_and(|ending| ending.is_won))
}

/// The last turn at which the win, or the par, was still to be had; and a sentence on that.
fn look_back<R: Room>(
    room: &R,
    moves: &[String],
    now: &Plan,
    budget: &Budget,
) -> Result<(Option<usize>, String), Failure> {
    let plan_at = |kept: usize| {
        room.plan(&replay(room, &moves[..kept], budget)?.state, PlanRequest::default(), budget)
    };
    let can_win = |kept| Ok(plan_at(kept)?.outlook == Outlook::Winnable);
    let slip = |kept: usize, what: &str| (Some(kept), format!(" {what} at move {}.", kept + 1));
    if moves.is_empty() {
        return Ok((None, String::new()));
    }
    Ok(match now.outlook {
        Outlook::Lost if room.players() == 1 => match last_where(moves.len(), can_win)? {
            Some(kept) => slip(kept, "It went wrong"),
            None => (None, " That was so from the start.".to_owned()),
        },
        Outlook::Lost => {
            // The other player may have handed the win back, so each turn is looked at.
            let players = room.players();
            let others = if now.is_last_movers { 0 } else { players - 1 };
            for kept in (0..moves.len()).rev().skip(others).step_by(players) {
                if can_win(kept)? {
                    return Ok(slip(kept, "The win slipped away"));
                }
            }
            (None, " No earlier turn on this side had a win either.".to_owned())
        }
        Outlook::Winnable if now.is_shortest => {
            let length_at = |kept| {
                let plan = plan_at(kept)?;
                if !plan.is_shortest {
                    budget.check()?;
                    return Err(Failure::Limit(crate::Limit::Memory));
                }
                Ok(kept + plan.moves.len())
            };
            let par = length_at(0)?;
            match moves.len() + now.moves.len() - par {
                0 => (None, " You are on course for par.".to_owned()),
                over => {
                    let kept = last_where(moves.len(), |kept| Ok(length_at(kept)? == par))?;
                    let over = text::counted(over, "move");
                    slip(kept.unwrap_or(0), &format!("That is {over} over par, which slipped away"))
                }
            }
        }
        _ => (None, String::new()),
    })
}

/// The last number below `end` that passes `test`, given that none passes after one that fails.
fn last_where(
    end: usize,
    test: impl Fn(usize) -> Result<bool, Failure>,
) -> Result<Option<usize>, Failure> {
    let (mut passed, mut end) = (0, end);
    while passed < end {
        let middle = passed.midpoint(end);
        if test(middle)? { passed = middle + 1 } else { end = middle }
    }
    Ok(passed.checked_sub(1))
}
