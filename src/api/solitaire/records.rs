//! The JSON of solitaire's replies.

use serde::Serialize;

use crate::api::{Ending, Status};
use crate::solitaire::{
    Census, CensusLayer, Counts, Finishes, Move, Posed, Position, Puzzle, Replay, Square, Weights,
};
use crate::{Integer, Invariant, Limit, json};

#[derive(Serialize)]
struct Asked<A> {
    #[serde(flatten)]
    question: Posed,
    #[serde(flatten)]
    answer: A,
}

fn report(
    command: &str,
    start: &Position,
    limit: Option<Limit>,
    findings: impl Serialize,
) -> String {
    json::document(
        command,
        &Asked { question: Posed::of(start, None), answer: Ending::new(limit, findings) },
    )
}

pub(super) fn census((puzzle, census): &(Puzzle, Census)) -> String {
    #[derive(Serialize)]
    struct Counts {
        positions: String,
        classes: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        winning: Option<String>,
    }
    #[derive(Serialize)]
    struct Findings {
        #[serde(flatten)]
        totals: Option<Totals>,
        layers: Vec<Counts>,
    }
    #[derive(Serialize)]
    struct Totals {
        #[serde(flatten)]
        counts: Counts,
        solutions: Option<String>,
    }
    let counts = |layer: &CensusLayer| Counts {
        positions: layer.positions.to_string(),
        classes: layer.classes.to_string(),
        winning: layer.winning.map(|count| count.to_string()),
    };
    let solutions = census.solutions().map(Integer::to_string);
    let totals = census.total().map(|total| Totals { counts: counts(&total), solutions });
    let findings = Findings { totals, layers: census.layers().iter().map(counts).collect() };
    let question = Posed::of(puzzle.start(), Some(puzzle.goal()));
    json::document(
        "solitaire census",
        &Asked { question, answer: Ending::new(census.limit(), findings) },
    )
}

pub(super) fn finishes((start, finishes): &(Position, Finishes)) -> String {
    #[derive(Serialize)]
    struct Findings<'a> {
        finishes: &'a [Square],
        #[serde(skip_serializing_if = "Option::is_none")]
        allowed_by_invariants: Option<&'a [Square]>,
        undecided: &'a [Square],
    }
    let findings = Findings {
        finishes: finishes.squares(),
        allowed_by_invariants: finishes.allowed_by_invariants(),
        undecided: finishes.undecided(),
    };
    report("solitaire finishes", start, finishes.limit(), findings)
}

pub(super) fn invariants((start, basis): &(Position, Result<Counts, Limit>)) -> String {
    #[derive(Serialize)]
    struct Findings<'a> {
        invariants: Vec<Count<'a>>,
        allows_complement: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        field_of_nine: &'a Option<[String; 2]>,
    }
    #[derive(Serialize)]
    struct Count<'a> {
        name: String,
        modulus: &'a Integer,
        weights: Weights,
        value: Integer,
    }
    let findings = basis.as_ref().ok().map(
        |&Counts { ref basis, allows_complement, ref field_of_nine, .. }| {
            let counts = basis.iter().enumerate().map(|(index, invariant)| Count {
                name: Invariant::name(index),
                modulus: invariant.modulus(),
                weights: start.by_square(invariant.weights()),
                value: invariant.weigh(start.counts().iter().copied()),
            });
            Findings { invariants: counts.collect(), allows_complement, field_of_nine }
        },
    );
    report("solitaire invariants", start, basis.as_ref().err().copied(), findings)
}

pub(super) fn replay(game: &Replay) -> String {
    #[derive(Serialize)]
    struct Record<'a> {
        #[serde(flatten)]
        question: Posed,
        status: &'static str,
        path: &'a [Position],
        moves: &'a [Move],
        solved: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        illegal: Option<Illegal<'a>>,
    }
    #[derive(Serialize)]
    struct Illegal<'a> {
        number: usize,
        r#move: &'a Move,
        reason: &'a str,
    }
    let played = game.positions.len() - 1;
    let illegal = game.fault.as_ref().map(|why| Illegal {
        number: played + 1,
        r#move: &game.moves[played],
        reason: why.message(),
    });
    let record = Record {
        question: Posed::of(game.puzzle.start(), Some(game.puzzle.goal())),
        status: Status::rejected_if(illegal.is_some()).word(),
        path: &game.positions,
        moves: &game.moves[..played],
        solved: illegal.is_none() && game.puzzle.goal().is_met_by(game.last()),
        illegal,
    };
    json::document("solitaire replay", &record)
}
