//! Boards as other programs draw them, and as chipfire does.

use chipfire::solitaire::{Position, Rules};
use proptest::prelude::*;

use crate::support::{json, run, run_with, seeded};

const ENGLISH: &str = "..111../..111../1111111/1110111/1111111/..111../..111..";

/// The English board in the symbols for a peg, a hole and no square.
fn english([peg, hole, none]: [&str; 3], between: &str) -> String {
    let symbol = |cell| [none, hole, peg][".01".find(cell).unwrap()];
    let row = |row: &str| Vec::from_iter(row.chars().map(symbol)).join(between) + "\n";
    ENGLISH.split('/').map(row).collect()
}

/// The board that the program reads, or else its complaint.
fn read(text: &str, options: &str) -> Result<String, String> {
    let read = run_with(&format!("solitaire replay - --json {options}"), text);
    match read.code {
        0 => Ok(read.json()["path"][0].as_str().unwrap().to_owned()),
        _ => Err(read.stderr),
    }
}

#[test]
fn the_usual_symbols_need_no_key() {
    let pegs = Rules::built_in("peg").unwrap();
    for symbols in [
        ["X", "O", " "],
        ["X", "O", "-"],
        ["x", "o", "."],
        ["*", ".", " "],
        ["o", ".", " "],
        ["O", "_", "#"],
        ["X", ".", "#"],
        ["●", "○", " "],
        ["●", "·", " "],
        ["1", "0", " "],
    ] {
        for between in ["", " ", "  ", ","] {
            let drawn = english(symbols, between);
            let read = Position::parse(&drawn, &pegs).map(|board| board.to_string());
            assert_eq!(read.as_deref(), Ok(ENGLISH), "{drawn}");
        }
    }
    let rows = english(["1", "0", "-1"], ", ");
    for text in
        [rows.replace(',', ""), format!("[[{}]]", rows.trim().replace('\n', "],\n [")), rows]
    {
        assert_eq!(read(&text, "--rules peg").as_deref(), Ok(ENGLISH), "{text}");
    }
    let triangle = "    .\n   x x\n  x x x\n x x x x\nx x x x x\n";
    let expected = json("solitaire replay triangle")["path"][0].clone();
    assert_eq!(read(triangle, "--rules triangular-peg").unwrap(), expected);
    assert!(read(triangle, "--rules peg").unwrap_err().contains("--rules triangular-peg"));
}

#[test]
fn an_unclear_board_asks_for_a_key_and_then_reads() {
    for (symbols, key) in [
        (["P", "H", "N"], "P=peg,H=hole,N=none"),
        (["1", "2", "0"], "2=hole,0=none"),
        (["2", "1", "0"], "2=peg,1=hole,0=none"),
        (["1", ".", " "], ".=hole"),
        (["peg", "hole", "wall"], "peg=peg,hole=hole,wall=none"),
    ] {
        let drawn = english(symbols, " ");
        assert!(read(&drawn, "--rules peg").is_err_and(|fault| fault.contains("--key")), "{drawn}");
        assert_eq!(read(&drawn, &format!("--rules peg --key {key}")).as_deref(), Ok(ENGLISH));
    }
    assert!(read(&english([".", "o", " "], ""), "--rules peg").unwrap_err().contains("swapped"));
    let two = [english(["1", "0", "."], ""), english(["0", "1", "."], "")].join("\n");
    assert!(read(&two, "--rules peg").unwrap_err().contains("line 9, column 1: another board"));
    let dots_for_both = english(["x", ".", "."], "");
    assert!(read(&dots_for_both, "--rules peg").unwrap_err().contains("--key"));
    assert!(read("xo", "--key x=pig").unwrap_err().contains("`x=pig` is not a symbol"));
}

#[test]
fn an_answer_names_its_rules_and_a_guessed_key() {
    assert!(run("solitaire solve 1101").stdout.contains("Rules: Port-and-Sweep"));
    for command in ["solve", "finishes", "census", "invariants", "replay"] {
        assert_eq!(json(&format!("solitaire {command} 1101"))["rules"], "port-and-sweep");
        assert_eq!(json(&format!("solitaire {command} 1101 --rules peg"))["rules"], "peg");
    }
    let notes = run_with("solitaire solve -", "XXO\nXXX\n").stderr;
    assert!(notes.contains("`X` as a peg and `O` as a hole") && notes.contains("--rules peg"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_is_printed_as_a_position_is_read(
        (rules, capacity) in prop::sample::select(&[("peg", 1), ("triangular-peg", 1), ("port-and-sweep", 2)]),
        width in 1..13_usize,
        cells in prop::collection::vec(0..4_u32, 1..60),
    ) {
        let cell = |count: &u32| count.checked_sub(1).map_or(".".into(), |n| n.min(capacity).to_string());
        let rows = cells.chunks_exact(width).take(12).map(|row| String::from_iter(row.iter().map(cell)));
        let typed = Vec::from_iter(rows).join("/");
        prop_assume!(typed.contains(['0', '1', '2']));
        let options = format!("--rules {rules}");
        let printed = run_with(&format!("solitaire replay - {options}"), &typed).stdout;
        let position = read(&typed, &options);
        prop_assert!(position.is_ok(), "{typed}: {position:?}");
        prop_assert_eq!(&read(position.as_ref().unwrap(), &options), &position);
        prop_assert_eq!(read(&printed, &options), position, "{}", printed);
    }
}
