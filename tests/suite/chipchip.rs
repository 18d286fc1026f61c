//! ChipChip: known values, and the pruned search against a plain one.

use std::collections::{HashMap, VecDeque};

use chipfire::Budget;
use chipfire::chipchip::{MoveKind, Outcome, Position, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{assert_verifies, cases, json, numbers, run, run_with, seeded};

const MODES: [Option<MoveKind>; 3] = [None, Some(MoveKind::Explosion), Some(MoveKind::Unexplosion)];

/// The position whose bubble `b + 1` is in column `places[b]`, from 0.
pub fn position(places: &[usize], columns: usize) -> Position {
    let word = |column| {
        let bubbles = (1..).zip(places).filter(|(_, place)| **place == column);
        let word = Vec::from_iter(bubbles.map(|(bubble, _)| format!("{bubble}"))).join(",");
        if word.is_empty() { "-".to_owned() } else { word }
    };
    Vec::from_iter((0..columns).map(word)).join(" ").parse().unwrap()
}

/// Every position with the goal's size and sum. All others are refuted by the sum.
pub fn positions_like(goal: &Position) -> Vec<Position> {
    let (bubbles, columns) = (goal.bubbles() as u32, goal.heights().len());
    let places =
        |code: usize| Vec::from_iter((0..bubbles).map(|b| code / columns.pow(b) % columns));
    let has_sum =
        |places: &Vec<usize>| places.iter().map(|x| *x as u64 + 1).sum::<u64>() == goal.sum();
    (0..columns.pow(bubbles)).map(places).filter(has_sum).map(|p| position(&p, columns)).collect()
}

/// The fewest moves to `goal` from everywhere, by plain search backwards.
fn distances(goal: &Position, only: Option<MoveKind>) -> HashMap<Position, usize> {
    let mut found = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(position) = queue.pop_front() {
        let distance = found[&position] + 1;
        for step in position.legal_moves().into_iter().filter(|step| Some(step.kind()) != only) {
            found.entry(position.play(step).unwrap()).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance
            });
        }
    }
    found
}

fn assert_par(
    start: &Position,
    goal: &Position,
    only: Option<MoveKind>,
    par: Option<usize>,
    budget: &Budget,
) {
    let puzzle =
        only.into_iter().fold(Puzzle::new(start.clone(), goal.clone()).unwrap(), Puzzle::with_only);
    match puzzle.solve(budget).outcome() {
        Outcome::Solved { path, .. } => {
            assert_eq!(
                (Some(path.len() - 1), &path[0], path.last().unwrap()),
                (par, start, goal),
                "{puzzle:?}"
            );
            assert!(
                path.windows(2)
                    .all(|pair| puzzle.allows(pair[0].move_to(&pair[1]).unwrap().kind()))
            );
        }
        Outcome::Impossible { .. } => assert_eq!(par, None, "{start} to {goal}, {only:?}"),
        other => panic!("{other:?}"),
    }
}

fn assert_all_pars(goal: &Position, modes: &[Option<MoveKind>]) {
    let (starts, budget) = (positions_like(goal), Budget::new().with_threads(1));
    for &only in modes {
        let distances = distances(goal, only);
        starts.iter().for_each(|start| {
            assert_par(start, goal, only, distances.get(start).copied(), &budget)
        });
    }
}

fn sorted(start: Position) -> Position {
    Puzzle::with_sorted_goal(start).unwrap().goal().clone()
}

#[test]
fn pruning_keeps_the_par_of_every_position_of_up_to_six_bubbles() {
    for bubbles in 1..=6 {
        assert_all_pars(&sorted(Position::reversal(bubbles).unwrap()), &MODES);
        if bubbles % 2 == 0 {
            assert_all_pars(&sorted(Position::stack(bubbles).unwrap()), &MODES);
        }
    }
}

#[test]
fn pruning_keeps_the_par_of_every_position_of_seven_bubbles() {
    assert_all_pars(&sorted(Position::reversal(7).unwrap()), &MODES[..1]);
}

#[test]
fn pruning_keeps_the_par_of_every_position_of_seven_bubbles_with_one_kind_of_move() {
    assert_all_pars(&sorted(Position::reversal(7).unwrap()), &MODES[1..]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn pruning_keeps_every_par_to_any_goal(columns in 1..=8_usize, places in vec(0..840_usize, 1..=5)) {
        let places: Vec<usize> = places.iter().map(|place| place % columns).collect();
        assert_all_pars(&position(&places, columns), &MODES);
    }

    /// Empty columns at the side change no par, but call for wider keys.
    #[test]
    fn wide_keys_agree_with_narrow_ones(order in Just(Vec::from_iter(0..7_usize)).prop_shuffle()) {
        let par = |margin: usize| {
            let row = |places: &[usize]| position(&Vec::from_iter(places.iter().map(|x| x + margin)), 7 + margin);
            Puzzle::new(row(&order), row(&Vec::from_iter(0..7))).unwrap().solve(&Budget::new()).par().unwrap()
        };
        prop_assert_eq!([par(25), par(121)], [par(0); 2]);
    }
}

#[test]
fn reversals_match_the_table() {
    for (bubbles, par) in (3..).zip([2, 4, 8, 10, 16, 20, 26, 32, 38]) {
        let answer = json(&format!("chipchip solve --reversal {bubbles}"));
        assert_eq!(answer["par"], par);
        assert_verifies(&answer.to_string());
    }
}

#[test]
fn a_stack_takes_a_sum_of_squares() {
    for (bubbles, par) in [(1, 0), (2, 1), (8, 30), (9, 30), (16, 204), (17, 204), (25, 650)] {
        let answer = json(&format!("chipchip solve --stack {bubbles}"));
        assert_eq!(answer["par"], par);
        assert_verifies(&answer.to_string());
    }
}

#[test]
fn every_case_has_its_par() {
    for case in cases("chipchip-puzzles.json") {
        let command = format!("chipchip solve {}", case["position"]);
        let (both, explosions) = (json(&command), json(&format!("{command} --explode-only")));
        assert_eq!(both["par"], case["par"], "{case}");
        assert_eq!(both["status"], if case["par"].is_null() { "impossible" } else { "solved" });
        assert_eq!(explosions["status"] == "solved", case["explode_only_solvable"], "{case}");
        [both, explosions].iter().for_each(|answer| assert_verifies(&answer.to_string()));
    }
}

#[test]
fn a_refusal_gives_the_first_reason_that_applies() {
    for (question, kind, words) in [
        (r#""- - 1245 3 -""#, "sum", "16 at the start and 15"),
        (r#""3 2 1" --explode-only"#, "spread", "raises"),
        (r#""- 123 -" --unexplode-only"#, "spread", "lowers"),
        (r#""14 - 5 - 23""#, "search", "heights 2 0 1 0 2"),
        (r#""2 1""#, "search", "never leave column 2"),
        (r#""1 2 3 - - 4 5 6" --goal "1 2 4 - - 3 5 6""#, "search", "never leave columns 1 to 3"),
        (
            r#""7 6 5 4 3 2 1 - - 14 13 12 11 10 9 8" --goal "1 2 3 4 5 6 8 - - 7 9 10 11 12 13 14""#,
            "search",
            "columns 1 to 7",
        ),
        (r#""- 25 13 - 4" --explode-only"#, "search", "finished search"),
    ] {
        let answer = json(&format!("chipchip solve {question}"));
        assert_eq!(answer["proof"]["kind"], kind, "{question}");
        assert_verifies(&answer.to_string());
        let text = run(&format!("chipchip solve {question}")).stdout.replace('\n', " ");
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn rokickis_solution_replays_as_pasted() {
    let game = json("chipchip replay tests/cases/rokicki.txt");
    assert_eq!(
        (game["moves"].as_array().unwrap().len(), &game["solved"]),
        (26, &Value::Bool(true))
    );
}

#[test]
fn a_replay_names_its_first_illegal_line() {
    let replay = run_with("chipchip replay - --json", "3 2 1\n\n- 123 -\n12 - 3\n1 2 3\n");
    let illegal = &replay.json()["illegal"];
    assert_eq!((replay.code, &illegal["number"], &illegal["line"]), (1, &json!(2), &json!(4)));
}

#[test]
fn the_smith_form_finds_the_count_and_the_position_sum() {
    for columns in 3..=20 {
        let basis = Position::reversal(columns).unwrap().invariants(&Budget::new()).unwrap();
        assert_eq!(
            numbers(&basis),
            [(0, vec![1; columns]), (0, Vec::from_iter(0..columns as i64))]
        );
    }
}
