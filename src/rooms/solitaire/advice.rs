//! Hints and reasons for solitaire.

use std::collections::BTreeMap;

use super::effect;
use crate::render::solitaire::{congruence, named};
use crate::rooms::hint::{Outlook, Plan};
use crate::rooms::sums::{sum, term};
use crate::rooms::view::Reason::{self, Sum, Text};
use crate::solitaire::{Goal, Move, Outcome, Position, Proof, Puzzle, Square};
use crate::{Budget, Failure, Invariant, text};

pub(super) fn why(
    state: &Position,
    basis: &[Invariant],
    allowed: &[Square],
    goal: &Goal,
) -> Vec<Reason> {
    // The first count that has something to add up.
    let is_busy = |count: &Invariant| {
        count
            .weights()
            .iter()
            .zip(state.counts())
            .any(|(weight, &held)| held > 0 && !weight.is_zero())
    };
    let index = basis.iter().position(is_busy).unwrap_or(0);
    let Some(first) = basis.get(index) else {
        return vec![Text(
            "These rules conserve no count on this board, so only a search can tell.".into(),
        )];
    };
    let weights = state.by_square(first.weights());
    let squares = state.squares().iter().zip(state.counts()).filter(|square| *square.1 > 0);
    let terms = squares.filter_map(|(square, &count)| Some(term(count, weights.get(square)?)));
    let total = congruence(&state.weigh(&weights), first.modulus());
    let effect = match first.modulus() {
        exact if exact.is_zero() => "No move changes it.".to_owned(),
        modulus => format!(
            "A move can change it only by a multiple of {modulus}, so its remainder never changes."
        ),
    };
    let others = match basis.len() {
        1 => String::new(),
        all => format!(" This board has {all} such counts."),
    };
    let finish = match (allowed, goal) {
        (_, Goal::Position(_) | Goal::Reach(_)) => {
            "Every position that play can reach has the same remainders.".to_owned()
        }
        ([], _) => "No single counter has the same remainders, so play can never come down to one."
            .to_owned(),
        (_, Goal::Finish(square)) if !allowed.contains(square) => format!(
            "One counter has the same remainders only on {}. So it can never finish on {square}.",
            named(allowed)
        ),
        _ => format!(
            "The last counter must have the same remainders, which leaves only {}. The counts can rule a \
             square out, but they do not promise that play gets there.",
            named(allowed)
        ),
    };
    vec![
        Text(format!(
            "Pick {} under Counts to see a place value on each square. Add them up for all the counters.",
            Invariant::name(index)
        )),
        Sum(sum(&Vec::from_iter(terms), &total)),
        Text(format!("{effect}{others}")),
        Text(finish),
    ]
}

pub(super) fn plan(puzzle: &Puzzle, budget: &Budget) -> Result<Plan, Failure> {
    match puzzle.solve(budget).outcome() {
        Outcome::Solved { moves, .. } => Ok(Plan {
            moves: moves.iter().map(Move::to_string).collect(),
            ..Plan::new(Outlook::Winnable, "Yes, it can be solved from here.", idea(puzzle, moves)?)
        }),
        Outcome::Impossible { proof } => {
            Ok(Plan::new(Outlook::Lost, "It cannot be solved from here.", reason(proof)))
        }
        Outcome::Unknown { limit, .. } => Err((*limit).into()),
    }
}

fn idea(puzzle: &Puzzle, moves: &[Move]) -> Result<String, Failure> {
    let (Some(first), Some(last)) = (moves.first(), moves.last()) else { return Ok(String::new()) };
    let (mut position, mut names) = (puzzle.start().clone(), Vec::new());
    for step in moves {
        let next = position.play(step)?;
        names.extend(effect(&position, step, &next).map(|effect| effect.name));
        position = next;
    }
    let mut uses = BTreeMap::new();
    names.iter().for_each(|name| *uses.entry(name).or_insert(0) += 1);
    let mix = text::list(uses.iter().map(|(name, times)| text::counted(times, name)));
    let line = match (first.from(), first.to()) {
        (from, to) if from.y() == to.y() => format!("along row {}", from.y() + 1),
        (from, to) if from.x() == to.x() => {
            format!("along column {}", char::from(b'a' + from.x() as u8))
        }
        _ => "on a slant".to_owned(),
    };
    let opening = names.first().map_or("move", |name| name);
    let end = if moves.len() > 1 {
        format!(" Its last move ends on {}.", last.to())
    } else {
        String::new()
    };
    Ok(format!("One solution has {mix}.{end} Look for a first {opening} {line}."))
}

fn reason(proof: &Proof) -> String {
    match proof {
        Proof::Invariant { .. } => {
            "A count that no move can change is different at the goal.".to_owned()
        }
        Proof::Pagoda { .. } => {
            "The counters are too few, or too far from where they are needed: there is a way \
             to weigh them in which no move gains weight, and the goal weighs more."
                .to_owned()
        }
        Proof::Search { .. } => {
            "The counts allow it, but a search of every way to play finds none.".to_owned()
        }
        Proof::Cases { cases } => {
            let is_open =
                |case: &&crate::solitaire::Case| !matches!(case.proof, Proof::Invariant { .. });
            let mut open =
                Vec::from_iter(cases.iter().filter(is_open).flat_map(|case| case.squares.clone()));
            open.sort_unstable();
            match open.is_empty() {
                true => "The counts that no move can change rule out every square.".to_owned(),
                false => format!("The counts leave only {}, and no play ends there.", named(&open)),
            }
        }
    }
}
