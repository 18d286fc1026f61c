//! Swine on a graph, against play by the sandpile module and against the classic game.

use std::collections::HashMap;

use chipfire::Budget;
use chipfire::sandpile::{Config, Graph, GraphOptions};
use chipfire::swine::{GraphPosition, Player, Position, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{assert_verifies, json, run, run_with, seeded};

fn children(config: &Config) -> impl Iterator<Item = Config> {
    let (graph, budget) = (config.graph(), Budget::new().with_threads(1));
    (0..graph.vertex_count()).map(move |vertex| {
        let chip =
            Config::new(graph, (0..graph.vertex_count()).map(|other| i64::from(other == vertex)));
        config.add(&chip.unwrap(), &budget).unwrap()
    })
}

/// Whether the player to move wins, and in how many moves.
fn minimax(config: &Config, known: &mut HashMap<String, (bool, usize)>) -> (bool, usize) {
    if let Some(&value) = known.get(&config.to_string()) {
        return value;
    } else if config.is_recurrent(&Budget::new()).unwrap() {
        return (true, 0);
    }
    let after = Vec::from_iter(children(config).map(|child| minimax(&child, known)));
    let value = match after.iter().filter(|(wins, _)| !wins).min() {
        Some((_, length)) => (true, length + 1),
        None => (false, after.iter().max().unwrap().1 + 1),
    };
    known.insert(config.to_string(), value);
    value
}

proptest! {
    #![proptest_config(seeded(120))]

    /// A path from the sink, with more edges and loops anywhere.
    #[test]
    fn small_graphs_agree_with_minimax(size in 1..5_usize, more in vec((0..5_usize, 0..5_usize), 0..6), chips in vec(0..3_u64, 4)) {
        let edges = (0..size).map(|v| (v, v + 1)).chain(more.iter().map(|(u, v)| (u % (size + 1), v % (size + 1))));
        let mut times = HashMap::<_, usize>::new();
        edges.for_each(|(u, v)| *times.entry((u.min(v), u.max(v))).or_default() += 1);
        let list = String::from_iter(times.iter().map(|((u, v), times)| format!("{u} {v} {times}\n")));
        let mut options = GraphOptions::default();
        options.format = Some(chipfire::sandpile::GraphFormat::Edges);
        let graph = Graph::parse(&list, &options).unwrap();
        let start = Config::new(&graph, (0..size).map(|v| (chips[v] % graph.out_degree(v).unwrap()) as i64)).unwrap();
        let (position, mut known) = (GraphPosition::new(&start).unwrap(), HashMap::new());
        let answer = position.solve(&Budget::new()).unwrap();
        prop_assert_eq!((answer.winner() == Player::Next, answer.length()), minimax(&start, &mut known));
        if !position.is_over() {
            let winning = children(&start).enumerate().filter(|(_, child)| !minimax(child, &mut known).0);
            prop_assert_eq!(answer.winning_moves(), Vec::from_iter(winning.map(|(vertex, _)| vertex)));
            prop_assert!(children(&start).eq((0..size).map(|vertex| position.play(vertex).unwrap().config())));
        }
        assert_verifies(&answer.to_json());
    }
}

#[test]
fn a_line_is_the_classic_game_while_two_pens_are_empty() {
    for pens in 2..=9 {
        let graph = Graph::family(&format!("line:{pens}"), &GraphOptions::default()).unwrap();
        for board in (0..1_u32 << pens).map(|bits| format!("{bits:0pens$b}")) {
            let on_graph = GraphPosition::new(&Config::parse(&board, &graph).unwrap()).unwrap();
            assert_eq!(on_graph.is_over(), board.matches('0').count() < 2);
            if !on_graph.is_over() {
                let classic = Position::parse(&board, Rules::CLASSIC).unwrap().solve();
                let vertices = on_graph.solve(&Budget::new()).unwrap().winning_moves();
                assert_eq!(
                    Vec::from_iter(vertices.iter().map(|vertex| vertex + 1)),
                    classic.winning_moves()
                );
            }
        }
    }
    assert_eq!(json("swine solve 110011111 --graph line:9")["winning_moves"], json!(["7"]));
}

#[test]
fn the_empty_grids_have_their_winners() {
    for (grid, winner, length) in [
        ("2x2", "previous", 7),
        ("2x3", "previous", 15),
        ("3x3", "next", 28),
        ("3x4", "previous", 45),
    ] {
        let answer =
            json(&format!("swine solve zero --graph grid:{grid} --threads 3 --memory-limit 40M"));
        assert_eq!((&answer["winner"], &answer["length"]), (&json!(winner), &json!(length)));
        if grid != "3x4" {
            assert_verifies(&answer.to_string());
        }
    }
    let over = json("swine solve max --graph grid:3x3");
    assert_eq!([&over["winner"], &over["winning_moves"]], [&json!("next"), &json!([])]);
}

/// One vertex with loops fills up a chip at a time.
#[test]
fn a_long_game_outgrows_a_byte_and_two() {
    for loops in [253, 254, 255, 256, 70_000] {
        let answer = run_with(
            "swine solve zero --graph - --json",
            format!("a a {loops}\na s 1\n").replace('s', "0"),
        )
        .json();
        assert_eq!(answer["length"], loops);
    }
}

#[test]
fn a_wrong_answer_is_rejected() {
    let right = json("swine solve 010/000 --graph grid:2x3");
    let winner = if right["winner"] == "next" { "previous" } else { "next" };
    for (key, value) in [
        ("winner", json!(winner)),
        ("length", json!(2)),
        ("winning_moves", json!(["9,9"])),
        ("best_moves", json!([])),
    ] {
        let mut wrong = right.clone();
        wrong[key] = value;
        assert_eq!(run_with("verify -", wrong.to_string()).code, 1, "{key}");
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_reason() {
    let triangles = "0 1\n1 2\n2 0\n0 3\n3 4\n4 0\n";
    for (refusal, reason) in [
        (run_with("swine solve zero --graph -", triangles), "falls apart without its sink"),
        (run("swine solve zero --graph grid:30000x30000"), "over 50,000,000 stable positions"),
        (run("swine solve 04/00 --graph grid:2x2"), "vertex `1,2` has 4 chips"),
        (run("swine solve zero --graph grid:2x2 --rules carry"), "cannot be used with"),
    ] {
        assert!(refusal.code == 2 && refusal.stderr.contains(reason), "{}", refusal.stderr);
    }
}
