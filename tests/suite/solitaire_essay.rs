//! The claims of Jacob Siehler's essay on the invariants of Port-and-Sweep.
//! `docs/results.md` lists them.

use serde_json::{Value, json};

use crate::support::json;

fn invariants(question: &str) -> Value {
    json(&format!("solitaire invariants {question}"))
}

fn each(question: &str, key: &str) -> Value {
    invariants(question)["invariants"]
        .as_array()
        .unwrap()
        .iter()
        .map(|count| count[key].clone())
        .collect()
}

#[test]
fn the_four_counts_leave_only_the_middles_of_the_edges() {
    assert_eq!(each("corners", "value"), json!([1, 0, 0, 0]));
    assert_eq!(each("00000/00000/00100/00000/00000", "value"), json!([2, 0, 0, 0]));
    assert_eq!(each("01000/00000/00000/00000/00000", "value"), json!([0, 1, 0, 0]));
    let answer = json("solitaire finishes corners");
    assert_eq!(
        [&answer["finishes"], &answer["allowed_by_invariants"]],
        [&json!(["a3", "c1", "c5", "e3"]); 2]
    );
}

#[test]
fn a_move_changes_a_count_by_three_or_not_at_all() {
    for weights in each("corners", "weights").as_array().unwrap() {
        let weight = |x: usize, y: usize| {
            weights[format!("{}{}", &"abcde"[x..=x], y + 1)].as_i64().unwrap_or(0)
        };
        for line in (0..5).flat_map(|k| {
            [[0, 1, 2, 3, 4].map(|i| weight(i, k)), [0, 1, 2, 3, 4].map(|i| weight(k, i))]
        }) {
            for pattern in [&[-2, 0, 1][..], &[1, 0, -2], &[-1, -1, -1, 2], &[2, -1, -1, -1]] {
                for squares in line.windows(pattern.len()) {
                    let change: i64 = squares.iter().zip(pattern).map(|(w, by)| w * by).sum();
                    assert!([-3, 0, 3].contains(&change));
                }
            }
        }
    }
}

#[test]
fn the_diamond_allows_complement_problems_and_the_square_does_not() {
    assert_eq!(each("11111/11111/11111/11111/11111", "value"), json!([2, 0, 0, 0]));
    let allows = ["corners", "diamond", "cross", "english", "french"]
        .map(|board| invariants(board)["allows_complement"] == true);
    assert_eq!(allows, [false, true, true, true, false]);
}

#[test]
fn two_counters_a_port_apart_cancel() {
    assert_eq!(each("10000/00000/10000/00000/00000", "value"), json!([0, 0, 0, 0]));
}

#[test]
fn the_field_of_nine_tells_the_same_as_the_four_counts() {
    let mut seen = std::collections::HashSet::new();
    for code in 0..81 {
        let [a, b, c, d] = [1, 3, 9, 27].map(|place| code / place % 3);
        let answer = invariants(&format!("{a}{b}000/{c}{d}000/00000/00000/00000"));
        assert!(seen.insert(answer["field_of_nine"].to_string()));
    }
    assert_eq!(
        invariants("corners")["field_of_nine"],
        invariants("00100/00000/00000/00000/00000")["field_of_nine"]
    );
    assert!(invariants("english")["field_of_nine"].is_null());
}

#[test]
fn connected_boards_have_four_counts_modulo_three_and_no_others() {
    for board in ["corners", "diamond", "cross"] {
        assert_eq!(each(board, "modulus"), json!([3, 3, 3, 3]));
        assert_eq!(each(&format!("{board} --modulus 10"), "modulus"), json!([]));
        // Each marks the squares that ports join, with 1 and 2 in turn.
        for weights in each(board, "weights").as_array().unwrap() {
            let signs = weights.as_object().unwrap().iter().map(|(square, weight)| {
                let [x, y] = [0, 1].map(|at| i64::from(square.as_bytes()[at]));
                (x % 2, y % 2, (x / 2 + y / 2 + weight.as_i64().unwrap()) % 2)
            });
            assert_eq!(std::collections::HashSet::<_>::from_iter(signs).len(), 1);
        }
    }
}

#[test]
fn sweeps_alone_conserve_more() {
    assert_eq!(each("corners --moves sweep", "modulus"), json!([0, 3, 3, 3, 3, 3, 6, 6, 6]));
    assert_eq!(each("corners --moves sweep --modulus 4", "modulus"), json!([2, 2, 2, 4]));
}
