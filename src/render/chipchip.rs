//! ChipChip answers as text.

use super::{Page, unknown};
use crate::chipchip::{Answer, MoveKind, Obstacle, Outcome, Position, Proof, Replay};
use crate::text::{counted, join};

pub(crate) fn answer(page: &mut Page, answer: &Answer) {
    let puzzle = &answer.puzzle;
    let manner = match puzzle.only {
        None => "",
        Some(MoveKind::Explosion) => " by explosions alone",
        Some(MoveKind::Unexplosion) => " by unexplosions alone",
    };
    let ends = [("start", puzzle.start()), ("goal", puzzle.goal())];
    let ends = ends.map(|(name, position)| [vec![name.to_owned()], position.words()].concat());
    match answer.outcome() {
        Outcome::Solved { par, path } => {
            page.headline(&format!(
                "Solved{manner}. Par is {}: no game is shorter.",
                counted(par, "move")
            ));
            game(page, path, None);
        }
        Outcome::Impossible { proof } => {
            page.headline(&format!("Impossible{manner}."));
            page.table(&ends);
            page.paragraph(
                &answer.obstacle.as_ref().map_or_else(|| reason(*proof, puzzle.only), obstacle),
            );
        }
        Outcome::Unknown { limit, par_at_least, best_path } => {
            unknown(page, *limit);
            let least = counted(par_at_least, "move");
            if let Some(path) = best_path {
                let most = path.len() - 1;
                page.paragraph(&format!(
                    "Par is at least {least}. The best game found has {most}:"
                ));
                game(page, path, None);
            } else {
                page.table(&ends);
                page.paragraph(&format!("No game was found. One would take at least {least}."));
            }
        }
    }
}

fn reason(proof: Proof, only: Option<MoveKind>) -> String {
    match proof {
        Proof::Sum { start, goal } => format!(
            "Add up the column numbers of all the bubbles. A move takes one bubble a column left and \
             one a column right, so that sum never changes. It is {start} at the start and {goal} at \
             the goal."
        ),
        Proof::Spread { start, goal } => {
            let effect = if only == Some(MoveKind::Explosion) {
                "explosion raises"
            } else {
                "unexplosion lowers"
            };
            format!(
                "Add up the squares of the column numbers of all the bubbles. Every {effect} that \
                 spread by 2, but it is {start} at the start and {goal} at the goal."
            )
        }
        Proof::Search { positions } => format!(
            "The sum and the spread allow it, but a finished search found no way. Pruning left {} to visit.",
            counted(positions, "position")
        ),
    }
}

fn obstacle(obstacle: &Obstacle) -> String {
    let cause = match obstacle {
        Obstacle::Heights { start, goal } => format!(
            "Exploded as far as it goes, the start has the heights {}, and no move changes where \
             that leads. The goal leads to {}.",
            join(start, " "),
            join(goal, " ")
        ),
        Obstacle::Trapped { bubble, first, last } if first == last => {
            format!("Bubble {bubble} can never leave column {first}.")
        }
        Obstacle::Trapped { bubble, first, last } => {
            format!("Bubble {bubble} can never leave columns {first} to {last}.")
        }
    };
    format!("The sums agree, but the search ends at its first position. {cause}")
}

/// One position a line, each with the move that led to it. `stray` follows as an illegal step.
fn game(page: &mut Page, path: &[Position], stray: Option<&Position>) {
    let digits = path.len().to_string().len();
    let mut rows = Vec::new();
    for (number, position) in path.iter().chain(stray).enumerate() {
        let step = number.checked_sub(1).map(|before| path[before].move_to(position));
        let near = |x: usize| step.iter().flatten().any(|step| step.column().abs_diff(x) <= 1);
        let mut row = vec![page.dim(&format!("{number:>digits$}"))];
        row.extend((1..).zip(position.words()).map(|(x, word)| page.accent(&word, near(x))));
        row.extend(
            step.map(|step| format!(" {}", step.map_or("illegal".into(), |step| step.to_string()))),
        );
        rows.push(row);
    }
    page.table(&rows);
}

pub(crate) fn replay(page: &mut Page, replay: &Replay) {
    let count = replay.moves.len();
    page.headline(&match &replay.fault {
        Some((_, line, reason)) => {
            format!("Move {}, on line {line}, is illegal: {reason}.", count + 1)
        }
        None => {
            let explosions =
                replay.moves.iter().filter(|step| step.kind() == MoveKind::Explosion).count();
            format!(
                "{} ({}, {}). The bubbles end {}.",
                counted(count, "legal move"),
                counted(explosions, "explosion"),
                counted(count - explosions, "unexplosion"),
                if replay.ends_sorted() { "sorted" } else { "unsorted" }
            )
        }
    });
    game(page, &replay.path, replay.fault.as_ref().map(|(position, ..)| position));
}
