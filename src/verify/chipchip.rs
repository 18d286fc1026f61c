//! ChipChip answers.

use std::cell::Cell;

use serde::Deserialize;

use super::plain::Flood;
use super::{Audit, Stop, evidence, read, require};
use crate::chipchip::{MoveKind, Position, Puzzle, Question};
use crate::{Budget, Error, Limit, text};

#[derive(Deserialize)]
struct Claim {
    question: Question,
    par: Option<i64>,
    path: Option<Vec<String>>,
    proof: Option<ProofClaim>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ProofClaim {
    Sum { start: Option<i64>, goal: Option<i64> },
    Spread { start: Option<i64>, goal: Option<i64> },
    Search,
}

pub(super) fn check(json: &str, solved: bool, audit: &mut Audit) -> Result<(), Stop> {
    let claim: Claim = read(json)?;
    let puzzle = claim.question.read()?;
    if solved {
        check_game(&puzzle, evidence(claim.par, "par")?, &evidence(claim.path, "path")?, audit)
    } else {
        check_proof(&puzzle, evidence(claim.proof, "proof")?, audit)
    }
}

fn check_game(puzzle: &Puzzle, par: i64, path: &[String], audit: &mut Audit) -> Result<(), Stop> {
    let read = |(number, typed): (usize, &String)| {
        let fault = |e: Error| format!("position {number} of the path is none: {}", e.message());
        typed.parse::<Position>().map_err(|error| Stop::Rejected(fault(error)))
    };
    let mut positions = (1..).zip(path).map(read);
    let mut position = puzzle.start().clone();
    require(positions.next().transpose()?.as_ref() == Some(&position), || {
        "the path does not begin at the start".into()
    })?;
    for (number, next) in (1..).zip(positions) {
        audit.budget.check()?;
        let before = std::mem::replace(&mut position, next?);
        let illegal = |error| Stop::Rejected(format!("move {number} is illegal: {error}"));
        let step = before.move_to(&position).map_err(illegal)?;
        require(puzzle.allows(step.kind()), || {
            format!("move {number}, {step}, is of a kind that the question rules out")
        })?;
    }
    require(position == *puzzle.goal(), || "the path does not end at the goal".into())?;
    let (length, moves) = (path.len() - 1, text::counted(path.len() - 1, "move"));
    require(par == length as i64, || format!("the par is {par}, but the path has {moves}"))?;
    audit.checked.push(format!("The path leads from the start to the goal in {moves}, all legal."));

    if puzzle.start().spread().abs_diff(puzzle.goal().spread()) == 2 * length as u64 {
        audit.checked.push("No game is shorter, since a move changes the spread by 2.".to_owned());
    } else if audit.options.shortest {
        let (shorter, count) = distance(puzzle, length - 1, audit.budget)?;
        if let Some(shorter) = shorter {
            return Err(Stop::Rejected(format!("{} are enough", text::counted(shorter, "move"))));
        }
        let count = text::counted(count, "position");
        audit.checked.push(format!("A plain search of {count} shows that no game is shorter."));
    } else {
        audit.not_checked.push("That the par is the least; `--shortest` checks it.".to_owned());
    }
    Ok(())
}

fn check_proof(puzzle: &Puzzle, proof: ProofClaim, audit: &mut Audit) -> Result<(), Stop> {
    let measure = |name: &str, of: fn(&Position) -> u64, claimed: [Option<i64>; 2]| {
        let [start, goal] = [of(puzzle.start()), of(puzzle.goal())];
        let agree = claimed.iter().zip([start, goal]).all(|(c, n)| c.is_none_or(|c| c == n as i64));
        require(agree, || format!("the {name}s are really {start} and {goal}"))
            .map(|()| (start, goal))
    };
    audit.checked.push(match proof {
        ProofClaim::Sum { start, goal } => {
            let (start, goal) = measure("sum", Position::sum, [start, goal])?;
            require(start != goal, || {
                format!("the start and the goal have the same sum, {start}")
            })?;
            format!(
                "No move changes the sum, which is {start} at the start and {goal} at the goal."
            )
        }
        ProofClaim::Spread { start, goal } => {
            let (start, goal) = measure("spread", Position::spread, [start, goal])?;
            let may_rise = puzzle.allows(MoveKind::Explosion) && goal > start;
            let may_fall = puzzle.allows(MoveKind::Unexplosion) && goal < start;
            let may_return =
                start == goal && (puzzle.only.is_none() || puzzle.start() == puzzle.goal());
            require(!(may_rise || may_fall || may_return), || {
                format!("the moves allowed can take the spread from {start} to {goal}")
            })?;
            format!("No move allowed brings the spread of {start} nearer to the goal's {goal}.")
        }
        ProofClaim::Search if is_walled_off(puzzle, audit.budget)? => {
            "A plain search of the heights alone shows that the goal is out of reach.".to_owned()
        }
        ProofClaim::Search => {
            let (moves, count) = distance(puzzle, usize::MAX, audit.budget)?;
            if let Some(moves) = moves {
                let moves = text::counted(moves, "move");
                return Err(Stop::Rejected(format!("the goal can be reached, in {moves}")));
            }
            format!(
                "A plain search of {} found no way to the goal.",
                text::counted(count, "position")
            )
        }
    });
    Ok(())
}

/// Whether, with labels ignored and both kinds of move, play never has the goal's heights, or never
/// moves anything across a gap that some bubble must cross. Gives up, with `false`, if that is long.
fn is_walled_off(puzzle: &Puzzle, budget: &Budget) -> Result<bool, Limit> {
    const MOST_HEIGHTS: usize = 1 << 20;
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let heights =
        |position: &Position| Vec::from_iter(position.heights().into_iter().map(|h| h as u8));
    let is_crossed = vec![Cell::new(false); start.columns];
    let successors = |heights: &[u8]| {
        let mut all = Vec::new();
        for (x, sign) in (1..heights.len() - 1).flat_map(|x| [(x, 1), (x, -1)]) {
            let moved = [(x - 1, sign), (x, -2 * sign), (x + 1, sign)]
                .map(|(x, by)| heights[x].checked_add_signed(by));
            if let [Some(left), Some(here), Some(right)] = moved {
                all.push([&heights[..x - 1], &[left, here, right], &heights[x + 2..]].concat());
                is_crossed[x - 1..=x].iter().for_each(|gap| gap.set(true));
            }
        }
        all
    };
    let mut flood = Flood::new(&heights(start), budget)?;
    while flood.frontier() > 0 && flood.count() < MOST_HEIGHTS {
        flood.step(successors, |_| false)?;
    }
    let is_stuck = |(&from, &to): (&u16, &u16)| {
        (from.min(to)..from.max(to)).any(|gap| !is_crossed[usize::from(gap)].get())
    };
    Ok(flood.frontier() == 0
        && (!flood.has_seen(&heights(goal)) || start.places.iter().zip(&goal.places).any(is_stuck)))
}

/// The fewest moves to the goal if that is at most `most`, and the positions visited.
/// It searches from both ends, and a position is the column of each bubble.
fn distance(
    puzzle: &Puzzle,
    most: usize,
    budget: &Budget,
) -> Result<(Option<usize>, usize), Limit> {
    if puzzle.start() == puzzle.goal() {
        return Ok((Some(0), 1));
    }
    let flood =
        |end: &Position| Flood::new(&Vec::from_iter(end.places.iter().map(|&x| x as u8)), budget);
    let (mut ahead, mut behind) = (flood(puzzle.start())?, flood(puzzle.goal())?);
    let kinds = [MoveKind::Explosion, MoveKind::Unexplosion].map(|kind| puzzle.allows(kind));
    let mut found = None;
    for moves in 1..=most {
        let (near, far, [part, meet]) = if ahead.frontier() <= behind.frontier() {
            (&mut ahead, &behind, kinds)
        } else {
            (&mut behind, &ahead, [kinds[1], kinds[0]])
        };
        if near.frontier() == 0 {
            break;
        }
        let successors = |places: &[u8]| successors(places, puzzle.start().columns, part, meet);
        if near.step(successors, |next| far.has_seen(next))?.is_some() {
            found = Some(moves);
            break;
        }
    }
    Ok((found, ahead.count() + behind.count()))
}

fn successors(places: &[u8], columns: usize, part: bool, meet: bool) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for (a, &x) in places.iter().enumerate() {
        for (b, &y) in places.iter().enumerate().filter(|&(b, _)| b != a) {
            let explodes = part && x == y && x > 0 && usize::from(x) + 1 < columns;
            if explodes || (meet && x == y + 2) {
                let mut next = places.to_vec();
                (next[a], next[b]) = (x - 1, y + 1);
                all.push(next);
            }
        }
    }
    all
}
