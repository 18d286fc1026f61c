//! `verify` accepts true answers and rejects spoiled ones.

use serde_json::{Value, json};

use crate::support::{json, run, run_with, without_a_stall};

fn check(answer: &Value, options: &str) -> (i32, Value) {
    let run = run_with(&format!("verify - --json {options}"), answer.to_string());
    (run.code, if run.code == 2 { run.stderr.into() } else { run.json() })
}

/// Sets the value at each JSON pointer, and expects a rejection that mentions `reason`. An answer
/// that gets a new status loses the evidence for its old one, unless that is set again.
#[track_caller]
fn assert_spoiled(command: &str, changes: &[(&str, Value)], reason: &str) {
    let mut answer = json(command);
    assert_eq!(check(&answer, "").0, 0, "{command}");
    if changes.iter().any(|change| change.0 == "/status") {
        let evidence = ["moves", "par", "path", "proof"];
        answer.as_object_mut().unwrap().retain(|key, _| !evidence.contains(&&**key));
    }
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = answer.pointer_mut(parent).unwrap();
        *(if parent.is_array() {
            &mut parent[key.parse::<usize>().unwrap()]
        } else {
            &mut parent[key]
        }) = value.clone();
    }
    let (code, verdict) = check(&answer, "");
    assert_eq!((code, &verdict["status"]), (1, &json!("rejected")), "{changes:?}: {verdict}");
    assert!(verdict["reason"].as_str().unwrap().contains(reason), "{changes:?}: {verdict}");
}

fn impossible(proof: Value) -> [(&'static str, Value); 2] {
    [("/status", json!("impossible")), ("/proof", proof)]
}

#[test]
fn spoiled_swine() {
    let long = format!("swine solve 0{}", "1".repeat(99));
    for (command, winner) in [("swine solve 110011111", 7), (long.as_str(), 1)] {
        assert_spoiled(command, &[("/winner", json!("previous"))], "the player to move wins");
        assert_spoiled(command, &[("/winning_moves", json!([]))], "wins too");
        assert_spoiled(command, &[("/winning_moves", json!([winner, 8]))], "pen 8 does not win");
        assert_spoiled(command, &[("/winning_moves", json!([winner, winner]))], "each once");
    }
    assert_spoiled(
        "swine solve 110011111",
        &[("/question/rules", json!("carry"))],
        "the player to move loses",
    );
}

#[test]
fn spoiled_chipchip() {
    let solved = "chipchip solve --reversal 5";
    assert_spoiled(solved, &[("/par", json!(6))], "the path has 8 moves");
    assert_spoiled(solved, &[("/path/3", json!("1 2 3 4 5"))], "move 3 is illegal");
    assert_spoiled(solved, &[("/path/3", json!("1 1"))], "position 4");
    assert_spoiled(solved, &[("/path", json!([]))], "does not begin");
    assert_spoiled(solved, &[("/path", json!(["5 4 3 2 1"])), ("/par", json!(0))], "does not end");
    assert_spoiled(solved, &[("/question/only", json!("explosion"))], "rules out");
    assert_spoiled(solved, &[("/status", json!("impossible"))], "no `proof`");
    assert_spoiled(solved, &impossible(json!({"kind": "sum"})), "the same sum");
    assert_spoiled(
        solved,
        &impossible(json!({"kind": "sum", "start": 15, "goal": 16})),
        "really 15 and 15",
    );
    assert_spoiled(solved, &impossible(json!({"kind": "spread"})), "can take the spread");
    assert_spoiled(solved, &impossible(json!({"kind": "search"})), "in 8 moves");
    let stack = "chipchip solve --stack 5 --explode-only";
    assert_spoiled(stack, &impossible(json!({"kind": "spread"})), "can take the spread");
    assert_spoiled(stack, &impossible(json!({"kind": "search"})), "in 5 moves");
}

#[test]
fn a_par_is_checked_to_be_least_when_asked() {
    let mut answer = json("chipchip solve --reversal 3");
    assert_eq!(check(&answer, "--shortest").1["not_checked"], json!([]));
    (answer["par"], answer["path"]) =
        (json!(4), json!(["3 2 1", "- 123 -", "2 1 3", "- 123 -", "1 2 3"]));
    let (code, verdict) = check(&answer, "");
    assert!(code == 0 && verdict["not_checked"][0].as_str().unwrap().contains("least"));
    assert_eq!(check(&answer, "--shortest").1["reason"], "2 moves are enough");
}

#[test]
fn spoiled_solitaire() {
    let solved = "solitaire solve warm-up --finish a2";
    assert_spoiled(solved, &[("/moves/2", json!("a1-c1"))], "move 3");
    assert_spoiled(solved, &[("/moves/2", json!("up"))], "move 3");
    assert_spoiled(solved, &[("/moves", json!([]))], "not to one counter on a2");
    assert_spoiled(solved, &[("/question/goal/square", json!("c4"))], "not to one counter on c4");
    assert_spoiled(solved, &impossible(json!({"kind": "search", "positions": 14})), "in 6 moves");
    assert_spoiled(solved, &impossible(json!({"kind": "cases", "cases": []})), "no case covers");
    assert_spoiled(
        solved,
        &impossible(json!({"kind": "pagoda", "weights": {"a2": 1}})),
        "changes the weighted count",
    );
    assert_spoiled(solved, &impossible(json!({"kind": "pagoda", "weights": {}})), "prove nothing");

    let refuted = "solitaire solve corners --finish c3";
    assert_spoiled(refuted, &[("/proof/weights/a1", json!(1))], "changes the weighted count");
    assert_spoiled(refuted, &[("/proof/weights/z9", json!(1))], "not on the board");
    assert_spoiled(refuted, &[("/proof/modulus", json!(0))], "changes the weighted count");
    assert_spoiled(
        refuted,
        &[("/proof/modulus", json!("18446744073709551619"))],
        "changes the weighted count",
    );
    assert_spoiled(refuted, &[("/proof/modulus", json!(1))], "prove nothing");
    assert_spoiled(refuted, &[("/question/goal/square", json!("c1"))], "prove nothing");
    assert_spoiled(refuted, &[("/question/goal/kind", json!("reach"))], "no one weighted count");
    assert_spoiled(refuted, &[("/question/goal/kind", json!("anywhere"))], "prove nothing");
    assert_spoiled(refuted, &[("/status", json!("solved"))], "no `moves`");

    let cases = "solitaire solve french --finish anywhere";
    assert_spoiled(cases, &[("/proof/cases/3/squares", json!(["c2"]))], "no case covers");
    assert_spoiled(cases, &[("/proof/cases/0/squares/0", json!("d4"))], "prove nothing");
}

#[test]
fn what_is_no_answer_is_bad_input() {
    let mut later = json("swine solve 10");
    later["format_version"] = json!(2);
    for (answer, words) in [
        (json!([1]), "the JSON object that a `solve` prints"),
        (
            json!({"format_version": 1, "command": "swine solve", "status": "solved"}),
            "missing field `question`",
        ),
        (json("solitaire finishes warm-up"), "not of `solitaire finishes`"),
        (later, "format_version is 2"),
    ] {
        let (code, message) = check(&answer, "");
        assert!(code == 2 && message.as_str().unwrap().contains(words), "{message}");
    }
    assert_eq!(run_with("verify -", "[".repeat(50_000)).code, 2);
}

#[test]
fn an_unknown_answer_stays_unknown() {
    let answer =
        without_a_stall(|| run("chipchip solve --reversal 13 --time-limit 0 --json")).json();
    assert_eq!(check(&answer, "").0, 3);
}

#[test]
fn keys_from_a_later_release_are_never_passed_in_silence() {
    let mut answer = json("solitaire solve warm-up");
    answer["elegance"] = json!(1);
    assert!(check(&answer, "").1["not_checked"][0].as_str().unwrap().contains("`elegance`"));
    answer["question"]["wraps"] = json!(true);
    assert_eq!(check(&answer, "").0, 2);
}

#[test]
fn an_impossible_answer_has_no_solution() {
    let sum = r#"chipchip solve "- - 1245 3 -""#;
    assert_spoiled(sum, &[("/par", json!(3))], "`par`");
    assert_spoiled(sum, &[("/path", json!(["- - 1245 3 -"]))], "`path`");
    let corners = "solitaire solve corners --finish c3";
    assert_spoiled(corners, &[("/moves", json!(["a1-c1"]))], "`moves`");
    assert_spoiled(corners, &[("/turns", json!(1))], "`turns`");
    assert_spoiled(corners, &[("/rules", json!("peg"))], "rules");
}

#[test]
fn every_key_is_checked_or_listed() {
    let known = ["format_version", "command", "question", "status"];
    for command in [
        "swine solve 110011111",
        "swine solve 120/001 --graph grid:2x3",
        "chipchip solve --reversal 3",
        "solitaire solve triangle --shortest",
        "solitaire solve corners --finish c3",
    ] {
        let answer = json(command);
        let honest = check(&answer, "--shortest");
        for (key, value) in answer.as_object().unwrap() {
            let mut changed = answer.clone();
            changed[key] = match value {
                _ if known.contains(&&**key) => continue,
                Value::Bool(truth) => json!(!truth),
                Value::Number(number) => json!(number.as_i64().unwrap() + 1),
                Value::String(text) => json!(format!("{text}1")),
                Value::Array(items) => json!([&items[..], &[json!(1)]].concat()),
                _ => json!({}),
            };
            let is_listed = honest.1["not_checked"].to_string().contains(&format!("`{key}`"));
            assert!(is_listed || check(&changed, "--shortest").0 != 0, "{command}: {key}");
        }
    }
}

#[test]
fn the_rule_of_regions_gives_its_reason() {
    let trapped = r#"chipchip solve "2 1""#;
    let proof = &json(trapped)["proof"];
    assert_eq!((&proof["kind"], &proof["positions"]), (&json!("search"), &json!(0)));
    assert_eq!(proof["reason"]["kind"], "trapped");
    assert_spoiled(trapped, &[("/question/goal", json!("2 1"))], "");
    let heights = r#"chipchip solve "1 - - - - 2" --goal "- - 1 2 - -""#;
    assert_eq!(json(heights)["proof"]["reason"]["kind"], "heights");
    assert_spoiled(heights, &[("/proof/reason/start/0", json!(2))], "really explode to");
}

#[test]
fn a_pagoda_can_put_a_square_out_of_reach() {
    let mut answer = json("solitaire solve 11000 --rules peg --reach e1");
    answer["proof"] =
        json!({"kind": "pagoda", "weights": {"a1": 1, "b1": 1, "c1": 2, "d1": 3, "e1": 5}});
    assert_eq!(check(&answer, "").0, 0);
    answer["question"]["goal"]["square"] = json!("c1");
    assert_eq!(check(&answer, "").0, 1);
}
