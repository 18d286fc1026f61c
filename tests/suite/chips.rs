//! Chips land on the vertices that were meant.

use chipfire::sandpile::{Config, Graph, GraphOptions};
use serde_json::json;

use crate::support::{run_with, shell};

fn graph(text: &str, sink: &str) -> Graph {
    let mut options = GraphOptions::default();
    options.sink = Some(sink.to_owned());
    Graph::parse(text, &options).unwrap()
}

/// Each text puts the `expected` chips on their vertices.
#[track_caller]
fn assert_lands(graph: &Graph, expected: serde_json::Value, texts: &[&str]) {
    let expected = Config::parse(&expected.to_string(), graph).unwrap();
    for text in texts {
        assert_eq!(Config::parse(text, graph).as_ref(), Ok(&expected), "{text:?}");
    }
    assert_eq!(Config::parse(&expected.to_string(), graph), Ok(expected));
}

#[test]
fn a_bare_row_is_in_natural_order_and_may_include_the_sink() {
    let named = graph("v10 v2\nv2 v9\nv9 v1\nv1 v10\n", "v9");
    let rows =
        ["5,6,7", "567", "5 6 0 7", "[5, 6, 7]", "[5, 6, 9, 7]", "5\n6\n7\n", "x\n5\n6\n7\n"];
    assert_lands(&named, json!({"v1": 5, "v2": 6, "v10": 7}), &rows);
    // Arrays keep the order of the names as text.
    assert_eq!(Config::parse("5,6,7", &named), Config::new(&named, [5, 7, 6]));
    let numbered = graph("10 2\n2 sink\nsink 1\n", "sink");
    assert_lands(&numbered, json!({"1": 5, "2": 6, "10": 7}), &["5,6,7", "5,6,7,0"]);
}

#[test]
fn a_bare_row_follows_the_rows_of_a_matrix() {
    let matrix = graph(",d,b,c,a\nd,0,1,1,1\nb,1,0,1,0\nc,1,1,0,1\na,1,0,1,0\n", "b");
    assert_lands(&matrix, json!({"d": 5, "c": 6, "a": 7}), &["5,6,7", "5,0,6,7"]);
}

#[test]
fn labels_are_matched_by_name_even_if_they_are_numbers() {
    let graph = graph("0 1\n1 2\n2 3\n3 0\n", "0");
    let texts = [
        "3,1,2\n7,5,6\n",
        "3,0,1,2\n7,9,5,6\n",
        ",3,1,2\n0,7,5,6\n",
        "3,7\n1,5\n2,6\n",
        ",0\n3,7\n1,5\n2,6\n",
        "\"\",\"x\"\n\"3\",7\n\"1\",5\n\"2\",6\n",
        "node;sand\n3;7\n1;5\n2;6\n",
    ];
    assert_lands(&graph, json!({"1": 5, "2": 6, "3": 7}), &texts);
}

#[test]
fn a_mistyped_first_name_is_not_taken_for_a_header() {
    let graph = graph("a bob\nbob cy\ncy a\n", "a");
    for text in ["bbo,5\ncy,1\n", ",0\nbbo,5\ncy,1\n", "name,sand\nbbo,5\ncy,1\n"] {
        let error = Config::parse(text, &graph).unwrap_err();
        assert!(error.message().contains("no vertex is called `bbo`"), "{text:?}: {error}");
    }
    assert!(Config::parse(",x\n1,\n2,\n", &graph).is_err());
}

#[test]
fn two_spellings_are_one_name() {
    let graph = graph("Zoe\u{308} a\nZoë b\nb a\n", "a");
    assert_eq!(graph.vertex_count(), 2);
    let texts = ["vertex,chips\nZoë,3\n", "vertex,chips\nZoe\u{308},3\n"];
    assert_lands(&graph, json!({"Zoë": 3}), &texts);
}

#[test]
fn a_note_gives_an_order_that_may_surprise() {
    let note = |file: &str| run_with("sandpile stabilize - 1,0", file).stderr;
    assert!(note("v1 v2\nv2 v10\n").contains("in the order `v2`, `v10`"));
    assert_eq!(note("v1 v2\nv2 v3\n"), "");
}

#[test]
fn the_default_sink_and_saved_arrays_keep_the_order_of_text() {
    let saved = shell(
        "printf 'v10 v2 3\\nv2 v11 2\\nv11 v10\\n' > g; chipfire sandpile equivalent g 4,2 --out a.npy >&2; tail -c 2 a.npy",
    );
    // The sink is v10. A row has v2 and then v11, and an array the other way round.
    assert_eq!(saved.stdout, [2, 4]);
}
