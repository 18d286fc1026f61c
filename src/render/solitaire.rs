//! Solitaire answers as text.

use super::grid::{counters, draw, place_values};
use super::page::{Page, Panel};
use super::unknown;
use crate::solitaire::pack::Graded;
use crate::solitaire::{
    Answer, Case, Census, CensusLayer, Counts, Finishes, GAMES, Generated, Goal, Move, Outcome,
    Position, Proof, Puzzle, Replay, Rules, Square, Weights, lightest,
};
use crate::text::{counted, grouped, join, list};
use crate::{Integer, Invariant, Limit};

/// A longer list of squares is given as a number.
const MOST_NAMED: usize = 12;

pub(crate) fn answer(page: &mut Page, answer: &Answer, draw_steps: bool, by_turns: bool) {
    let puzzle = &answer.puzzle;
    let (start, goal) = (puzzle.start(), puzzle.goal().phrase());
    let title = puzzle.title().map_or(String::new(), |title| format!(" ({title})"));
    match answer.outcome() {
        Outcome::Solved { moves, .. } if moves.is_empty() => {
            page.headline("Solved with no moves: the start already meets the goal.");
            page.panels(&[counters(page, "start", start, None)]);
        }
        Outcome::Solved { moves, turns } => {
            let length = counted(moves.len(), "move");
            if let Some(turns) = turns {
                let turns = counted(turns, "turn");
                page.headline(&format!(
                    "Solved in {turns} ({length}), to {goal}{title}. No solution has fewer turns."
                ));
                page.paragraph(&join(Move::turns(moves).map(chain), " "));
            } else {
                page.headline(&format!("Solved in {length}, to {goal}{title}."));
                page.paragraph(&join(moves, " "));
            }
            let game = Replay::new(puzzle.clone(), moves.clone());
            if draw_steps {
                steps(page, &game);
            } else {
                page.panels(&[
                    counters(page, "start", start, None),
                    counters(page, "end", game.last(), None),
                ]);
            }
        }
        Outcome::Impossible { proof } => {
            page.headline(&format!("Impossible: no play leads to {goal}{title}."));
            match proof {
                Proof::Cases { cases } => self::cases(page, start, cases),
                _ => one_proof(page, puzzle, proof),
            }
        }
        Outcome::Unknown { limit, positions, depth } => {
            unknown(page, *limit);
            page.panels(&[counters(page, "start", start, None)]);
            let (unit, fewest) = if by_turns { ("turn", "shortest ") } else { ("move", "") };
            let (positions, depth) = (counted(positions, "position"), counted(depth, unit));
            page.paragraph(&format!(
                "No {fewest}play to {goal} was found. The exhaustive search dealt with {positions}, and \
                 shows that a solution would take at least {depth}."
            ));
        }
    }
}

/// `d2-d4-f4`, unless the moves need their names.
fn chain(turn: &[Move]) -> String {
    match turn.iter().any(|step| step.to_string().contains(':')) {
        true => join(turn, ","),
        false => format!("{}-{}", turn[0].from(), join(turn.iter().map(Move::to), "-")),
    }
}

/// The weights of a proof, with its modulus and what moves can do to the count.
fn weighing(proof: &Proof) -> Option<(&Weights, Integer, String)> {
    match proof {
        Proof::Invariant { modulus, weights } if modulus.is_zero() => {
            Some((weights, modulus.clone(), "No move changes that count".to_owned()))
        }
        Proof::Invariant { modulus, weights } => {
            let effect = format!("A move can change that count only by a multiple of {modulus}");
            Some((weights, modulus.clone(), effect))
        }
        Proof::Pagoda { weights } => {
            Some((weights, 0.into(), "No move raises that count".to_owned()))
        }
        Proof::Search { .. } | Proof::Cases { .. } => None,
    }
}

/// `13 ≡ 1 (mod 3)`, or just `13` for an exact count.
pub(crate) fn congruence(total: &Integer, modulus: &Integer) -> String {
    match total.modulo(modulus) {
        _ if modulus.is_zero() => total.to_string(),
        remainder if remainder == *total => format!("{total} (mod {modulus})"),
        remainder => format!("{total} ≡ {remainder} (mod {modulus})"),
    }
}

fn with_count(
    mut panel: Panel,
    position: &Position,
    weights: &Weights,
    modulus: &Integer,
) -> Panel {
    panel.push(format!("count {}", congruence(&position.weigh(weights), modulus)));
    panel
}

fn search_sentence(proof: &Proof, subject: &str) -> String {
    let Proof::Search { positions } = proof else { return String::new() };
    let positions = counted(positions, "position");
    format!(
        "Counting does not rule out {subject}, but a search of every position that could lead there ({positions}) does."
    )
}

fn one_proof(page: &mut Page, puzzle: &Puzzle, proof: &Proof) {
    let start = puzzle.start();
    let end = puzzle.endings().and_then(|mut ends| ends.pop());
    if let (Proof::Pagoda { weights }, &Goal::Reach(square)) = (proof, puzzle.goal()) {
        return out_of_reach(page, start, weights, square);
    }
    let (Some((weights, modulus, effect)), Some(end)) = (weighing(proof), &end) else {
        let goal = end.map(|end| counters(page, "goal", &end, None));
        page.panels(&Vec::from_iter(
            [counters(page, "start", start, None)].into_iter().chain(goal),
        ));
        return page.paragraph(&search_sentence(proof, "this goal"));
    };
    let board = |caption, position| {
        with_count(counters(page, caption, position, None), position, weights, &modulus)
    };
    page.panels(&[
        place_values(page, "place values", start, weights),
        board("start", start),
        board("goal", end),
    ]);
    let [from, to] = [start, end].map(|position| position.weigh(weights).modulo(&modulus));
    let what = if modulus.is_zero() { "it" } else { "its remainder" };
    page.paragraph(&format!(
        "Add up the place values of all the counters. {effect}, so {what} cannot go from {from} to {to}."
    ));
}

fn out_of_reach(page: &mut Page, start: &Position, weights: &Weights, square: Square) {
    let is_negative = |own: &Square| weights.get(own).is_some_and(|weight| *weight < 0.into());
    let (are_negative, capacity) =
        (start.squares().iter().map(is_negative), start.rules().capacity());
    let at = start.index_of(square).expect("a goal is on its board");
    let lightest = start.with_counts(lightest(are_negative, at, capacity));
    let board = with_count(counters(page, "start", start, None), start, weights, &0.into());
    page.panels(&[place_values(page, "place values", start, weights)]);
    page.panels(&[board]);
    page.paragraph(&format!(
        "Add up the place values of all the counters. No move raises that count. It is {} at the \
         start, and at least {} in any position with a counter on {square}.",
        start.weigh(weights),
        lightest.weigh(weights)
    ));
}

pub(crate) fn census(page: &mut Page, puzzle: &Puzzle, census: &Census) {
    let (goal, total) = (puzzle.goal().phrase(), census.total());
    census.limit().inspect(|&limit| unknown(page, limit));
    if let Some(CensusLayer { positions, classes, winning }) = total {
        let solutions = match census.solutions() {
            Some(count) => format!("by {}", counted(count, "solution")),
            None => {
                "but play can go round in a circle, so the solutions cannot be counted".to_owned()
            }
        };
        let (positions, classes) = (counted(positions, "position"), grouped(classes));
        let winning = match winning {
            Some(0) | None => format!("None leads to {goal}."),
            Some(count) => {
                format!("Of the positions, {} can lead to {goal}, {solutions}.", grouped(count))
            }
        };
        page.headline(&format!("Play reaches {positions}, or {classes} up to symmetry. {winning}"));
    }
    let row = |(moves, layer): (usize, &CensusLayer)| {
        let counts = [Some(layer.positions), Some(layer.classes), layer.winning].into_iter();
        Vec::from_iter(
            [moves.to_string()].into_iter().chain(counts.map(|n| n.map_or("?".into(), grouped))),
        )
    };
    page.headed_table(
        &["moves", "positions", "classes", "winning"],
        census.layers().iter().enumerate().map(row),
    );
}

fn cases(page: &mut Page, start: &Position, cases: &[Case]) {
    page.panels(&[counters(page, "start", start, None)]);
    for Case { squares, proof } in cases {
        let named = if squares.len() <= MOST_NAMED {
            list(squares)
        } else {
            counted(squares.len(), "square")
        };
        let Some((weights, modulus, effect)) = weighing(proof) else {
            page.paragraph(&search_sentence(proof, &named));
            continue;
        };
        let mark = |square| match squares.contains(&square) {
            true => ("×".to_owned(), true),
            false => ("·".to_owned(), false),
        };
        page.panels(&[
            place_values(page, "place values", start, weights),
            draw(page, "ruled out", start, mark),
        ]);
        let mut ends: Vec<_> =
            squares.iter().map(|s| weights.get(s).cloned().unwrap_or_default()).collect();
        ends.sort_unstable();
        ends.dedup();
        let ends =
            if ends.len() <= MOST_NAMED { join(ends, " or ") } else { "something else".to_owned() };
        let total = congruence(&start.weigh(weights), &modulus);
        page.paragraph(&format!(
            "By these place values the start counts {total}. {effect}. That rules out {named}, \
             where a last counter would count {ends}."
        ));
    }
}

fn steps(page: &mut Page, game: &Replay) {
    let mut panels = vec![counters(page, "start", &game.positions[0], None)];
    for (number, (pair, step)) in (1..).zip(game.positions.windows(2).zip(&game.moves)) {
        panels.push(counters(page, &format!("{number}. {step}"), &pair[1], Some(&pair[0])));
    }
    page.panels(&panels);
}

pub(crate) fn replay(page: &mut Page, game: &Replay) {
    let (goal, played) = (game.puzzle.goal(), game.positions.len() - 1);
    let moves = counted(played, "legal move");
    page.headline(&match &game.fault {
        Some(fault) => {
            let step = &game.moves[played];
            format!("Move {}, {step}, is illegal: {fault}.", played + 1)
        }
        None if goal.is_met_by(game.last()) => format!("Solved: {moves}, to {}.", goal.phrase()),
        None => format!("After {moves}, play has not yet led to {}.", goal.phrase()),
    });
    steps(page, game);
}

pub(crate) fn finishes(page: &mut Page, start: &Position, finishes: &Finishes) {
    let (found, allowed, undecided) =
        (finishes.squares(), finishes.allowed_by_invariants(), finishes.undecided());
    let verdict = match found {
        [] => "Play cannot end with one counter.".to_owned(),
        _ => format!("The last counter can stand on {}.", list(found)),
    };
    match finishes.limit() {
        Some(limit) => unknown(page, limit),
        None => page.headline(&verdict),
    }
    let Some(allowed) = allowed else { return };
    let mark = |square| {
        let lists = [(found, "★"), (undecided, "?"), (allowed, "×")];
        let mark =
            lists.iter().find(|(squares, _)| squares.contains(&square)).map_or("·", |l| l.1);
        (mark.to_owned(), found.contains(&square))
    };
    page.panels(&[counters(page, "start", start, None), draw(page, "finishes", start, mark)]);
    let refuted: Vec<_> =
        allowed.iter().filter(|s| !found.contains(s) && !undecided.contains(s)).collect();
    let mut reason = match allowed {
        [] => "The invariants rule out every square.".to_owned(),
        _ => format!("The invariants allow {}.", counted(allowed.len(), "square")),
    };
    for (squares, phrase) in [
        (list(found), "Play reaches {} (★)."),
        (list(refuted), "A finished search rules out {} (×)."),
        (list(undecided), "Still open: {} (?)."),
    ] {
        if !squares.is_empty() {
            reason += &format!(" {}", phrase.replace("{}", &squares));
        }
    }
    page.paragraph(&reason);
}

pub(crate) fn invariants(page: &mut Page, start: &Position, counts: &Counts) {
    let basis = &counts.basis;
    let modulo = counts.modulus.map_or(String::new(), |modulus| format!(" modulo {modulus}"));
    if basis.is_empty() {
        page.headline(&format!("These moves conserve no weighted count{modulo} on this board."));
        return page.panels(&[counters(page, "position", start, None)]);
    }
    let kind = |same: &[Invariant]| match same[0].modulus() {
        modulus if modulus.is_zero() => format!("{} exact", same.len()),
        modulus => format!("{} modulo {modulus}", same.len()),
    };
    let kinds = list(basis.chunk_by(|a, b| a.modulus() == b.modulus()).map(kind));
    page.headline(&format!(
        "The moves conserve {}: {kinds}.",
        counted(basis.len(), "weighted count")
    ));
    page.panels(&[counters(page, "position", start, None)]);
    let panel = |(index, invariant): (usize, &Invariant)| {
        let weights = start.by_square(invariant.weights());
        let mut panel = place_values(page, &Invariant::name(index), start, &weights);
        panel.push(congruence(&start.weigh(&weights), invariant.modulus()));
        panel
    };
    page.panels(&basis.iter().enumerate().map(panel).collect::<Vec<_>>());
    page.paragraph("Under each set of place values stands their sum over the position's counters. Every position that play reaches has the same values.");
    if let Some([sum, difference]) = &counts.field_of_nine {
        page.paragraph(&format!(
            "In the field of nine elements, where i² = −1 modulo 3, the moves keep Σ n·i^(x+y) = {sum} \
             and Σ n·i^(x−y) = {difference}. Square a1 has x = y = 0."
        ));
    }
    page.paragraph(match counts.allows_complement {
        true => "One counter on every square counts 0, so the counts allow complement problems.",
        false => {
            "One counter on every square does not count 0, so no complement problem can be solved."
        }
    });
}

pub(crate) fn generated(page: &mut Page, found: &[Generated], wanted: usize, limit: Option<Limit>) {
    let count = counted(found.len(), "puzzle");
    match limit {
        Some(limit) => unknown(page, limit),
        None if found.len() == wanted => page.headline(&format!("{count}, the hardest first.")),
        None => page.headline(&format!(
            "{count} of the {wanted} asked for. There may be others that were not found."
        )),
    }
    if found
        .first()
        .is_some_and(|one| Rules::built_in("port-and-sweep").as_ref() != Ok(one.start().rules()))
    {
        page.paragraph("Rows do not carry their rules, so give `--rules` when you solve them.");
    }
    for one in found {
        let fatal = match one.safe_moves() {
            Some(safe) if one.wins() < GAMES => format!(" Move {} can be fatal.", safe + 1),
            _ => String::new(),
        };
        page.paragraph(&format!(
            "Grade {}: play to one counter on {}. Of {} random games, {} did.{fatal}",
            one.grade(),
            one.finish(),
            grouped(GAMES),
            grouped(one.wins())
        ));
        page.panels(&[counters(page, &one.start().to_string(), one.start(), None)]);
    }
}

pub(crate) fn pack(page: &mut Page, pack: &[Graded]) {
    page.headline(&format!(
        "{} of Port-and-Sweep, graded from 1 to 5.",
        counted(pack.len(), "puzzle")
    ));
    let row = |one: &Graded| {
        let finish = if one.finishes.is_some() { "?" } else { &one.finish };
        vec![one.name.clone(), one.grade.to_string(), finish.to_owned(), one.board.clone()]
    };
    page.headed_table(&["name", "grade", "goal", "board"], pack.iter().map(row));
    page.paragraph("Play to one counter on the goal. A ? asks where the last counter can stand.");
    page.paragraph("Any command takes a name: chipfire solitaire solve square-1");
}

pub(crate) fn boards(page: &mut Page, boards: &[(&str, Puzzle)]) {
    let title = |puzzle: &Puzzle| puzzle.title().unwrap_or_default().to_owned();
    page.table(&Vec::from_iter(
        boards.iter().map(|(name, puzzle)| vec![(*name).to_owned(), title(puzzle)]),
    ));
    page.panels(&Vec::from_iter(
        boards.iter().map(|(name, puzzle)| counters(page, name, puzzle.start(), None)),
    ));
}
