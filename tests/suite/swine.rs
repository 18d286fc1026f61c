//! Swine in a Line. The closed forms meet retrograde analysis in the unit tests.

use chipfire::swine::{Player, Position, Rules};
use chipfire::{Budget, Integer};
use serde_json::json;

use crate::support::{assert_verifies, json, numbers, run, run_with};

#[test]
fn the_essays_position_is_won_by_pen_seven_alone() {
    let answer = json("swine solve 110011111");
    assert_eq!((&answer["winner"], &answer["winning_moves"]), (&json!("next"), &json!([7])));
}

#[test]
fn a_full_board_is_a_finished_game() {
    for game in ["111", "111 --rules sudden-death", "999 --rules carry --base 10"] {
        let answer = json(&format!("swine solve {game}"));
        assert_eq!((&answer["winner"], &answer["winning_moves"]), (&json!("previous"), &json!([])));
        assert_eq!(run(&format!("swine move {game} 1")).code, 2);
    }
}

#[test]
fn a_move_continues_wins_or_loses() {
    for (turn, position, result) in [
        ("110011111 7", "110111011", "continues"),
        ("101 2", "111", "wins"),
        ("1101 2", "0111", "continues"),
        ("1101 2 --rules sudden-death", "2011", "loses"),
        ("0199 4 --rules carry --base 10", "0200", "continues"),
        ("990 2 --rules carry --base 10", "(10)00", "loses"),
        ("110 3 --rules carry", "111", "wins"),
    ] {
        let answer = json(&format!("swine move {turn}"));
        assert_eq!(
            (&answer["position"], &answer["result"]),
            (&json!(position), &json!(result)),
            "{turn}"
        );
    }
}

#[test]
fn empty_boards_of_sudden_death_are_lost_at_j_times_j_plus_three_over_two() {
    let is_lost = |&pens: &usize| {
        Position::empty(pens, Rules::SUDDEN_DEATH).unwrap().solve().winner() == Player::Previous
    };
    assert!((1..=1000).filter(is_lost).eq((1..=43).map(|j| j * (j + 3) / 2)));
}

#[test]
fn the_smith_form_finds_the_counts_that_the_closed_forms_use() {
    let basis =
        |pens, rules| Position::empty(pens, rules).unwrap().invariants(&Budget::new()).unwrap();
    for pens in (1..=30).chain([5000]) {
        let expected = (pens as i64 + 1, Vec::from_iter(1..=pens as i64));
        assert_eq!(numbers(&basis(pens, Rules::CLASSIC)), [expected]);
    }
    for base in 2..=10 {
        let places = Vec::from_iter((0..7).rev().map(|power| i64::from(base).pow(power)));
        assert_eq!(numbers(&basis(7, Rules::carry(base).unwrap())), [(0, places)]);
    }
    let googol: Integer = format!("1{}", "0".repeat(100)).parse().unwrap();
    assert_eq!(basis(101, Rules::carry(10).unwrap())[0].weights()[0], googol);
    // Pen 1 never fires, so the pen numbers from the right are conserved exactly.
    assert_eq!(numbers(&basis(9, Rules::SUDDEN_DEATH)), [(0, Vec::from_iter((1..=9).rev()))]);
}

#[test]
fn a_hundred_thousand_pens_are_solved_and_the_winning_move_leaves_a_lost_board() {
    let board: String =
        (0..100_000_u64).map(|pen| if pen * pen % 7 < 2 { '0' } else { '1' }).collect();
    for rules in ["classic", "carry", "carry --base 7", "sudden-death"] {
        let ask = |command: &str, board: &str| {
            run_with(&format!("swine {command} --rules {rules} --json"), board).json()
        };
        let mut board = board.clone();
        if ask("solve -", &board)["winner"] == "previous" {
            board = ask("move - 100000", &board)["position"].as_str().unwrap().to_owned();
        }
        let pen = &ask("solve -", &board)["winning_moves"][0];
        let after = ask(&format!("move - {pen}"), &board);
        assert_eq!(
            ask("solve -", after["position"].as_str().unwrap())["winner"],
            "previous",
            "{rules}"
        );
    }
}

#[test]
fn long_boards_agree_with_trying_each_pen() {
    for rules in
        [Rules::CLASSIC, Rules::SUDDEN_DEATH, Rules::carry(2).unwrap(), Rules::carry(6).unwrap()]
    {
        for pens in 200..230_u64 {
            let board: String =
                (0..pens).map(|pen| if (pen * pen + pens) % 5 < 2 { '0' } else { '1' }).collect();
            assert_verifies(&Position::parse(&board, rules).unwrap().solve().to_json());
        }
    }
}

#[test]
fn a_table_is_the_same_in_both_kinds_of_json() {
    let (whole, lines) =
        (json("swine table --pens 9"), run("swine table --pens 9 --json-lines").lines());
    assert_eq!((&whole["boards"], &whole["lost"], lines.len()), (&json!(512), &json!(52), 512));
    for (row, line) in whole["rows"].as_array().unwrap().iter().zip(&lines) {
        assert!(["position", "winner", "winning_moves"].iter().all(|key| row[key] == line[key]));
    }
    assert_eq!(json("swine table --pens 9 --lost")["rows"].as_array().unwrap().len(), 52);
}
