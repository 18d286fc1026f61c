//! Requests about Swine in a Line.

use std::io::{self, Write};

use serde::Serialize;

use super::listing::Listing;
use super::sandpile::{ConfigSource, GraphSource};
use super::{Format, Reply, Status};
use crate::render;
use crate::sandpile::GraphOptions;
use crate::swine::{
    Answer, Crowd, Ending, GraphAnswer, GraphPosition, Player, Position, Question, Rules, Turn,
    TurnResult, Variant,
};
use crate::{Budget, Error, Failure, json};

/// On a longer row, the JSON of a move leaves out the rounds, whose size is quadratic.
const MAX_PENS_WITH_ROUNDS: usize = 1000;

/// With more pens than this in all their rows, the JSON of outcomes has the moves alone.
const MAX_PENS_IN_PATHS: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Solve(Question),
    SolveOnGraph(OnGraph),
    Outcomes { position: String, unfire: bool },
    Move { question: Question, pen: usize },
    Table { pens: usize, rules: Variant, base: Option<u32>, lost_only: bool },
}

#[derive(Clone, Debug)]
pub(crate) struct OnGraph {
    pub(crate) graph: GraphSource,
    pub(crate) options: GraphOptions,
    pub(crate) chips: ConfigSource,
}

impl OnGraph {
    pub(super) fn read(&self, budget: &Budget) -> Result<GraphPosition, Failure> {
        let graph = self.graph.read(&self.options, budget)?;
        GraphPosition::check(&graph)?;
        Ok(GraphPosition::new(&self.chips.read(&graph, budget)?)?)
    }
}

impl Request {
    pub(super) fn run<'a>(&self, budget: &'a Budget) -> Result<Reply<'a>, Error> {
        Ok(match *self {
            Self::Solve(ref question) => Reply::new(
                question.read()?.solve(),
                Status::Answered,
                Answer::to_json,
                render::swine::answer,
            ),
            Self::SolveOnGraph(ref question) => {
                match question.read(budget).and_then(|position| Ok(position.solve(budget)?)) {
                    Ok(answer) => Reply::new(
                        answer,
                        Status::Answered,
                        GraphAnswer::to_json,
                        render::swine::graph_answer,
                    ),
                    Err(failure) => Reply::failed("swine solve", failure)?,
                }
            }
            Self::Outcomes { ref position, unfire } => {
                let start: Crowd = position.parse().map_err(|e: Error| e.within("the position"))?;
                match start.outcomes(unfire, budget) {
                    Ok(endings) => Reply::new(
                        (start, unfire, endings),
                        Status::Answered,
                        outcomes_json,
                        |page, (start, unfire, endings)| {
                            render::swine::outcomes(page, start, *unfire, endings);
                        },
                    ),
                    Err(limit) => Reply::stopped("swine outcomes", limit),
                }
            }
            Self::Move { ref question, pen } => Reply::new(
                question.read()?.turn(pen)?,
                Status::Answered,
                turn_json,
                render::swine::turn,
            ),
            Self::Table { pens, rules, base, lost_only } => {
                let empty = Position::empty(pens, Rules::new(rules, base)?)?;
                Reply::streamed(move |format, out| table(empty, lost_only, budget, format, out))
            }
        })
    }
}

fn outcomes_json((start, unfire, endings): &(Crowd, bool, Vec<Ending>)) -> String {
    #[derive(Serialize)]
    struct Record<'a> {
        question: serde_json::Value,
        status: &'static str,
        endings: Vec<&'a Crowd>,
        moves: Vec<Vec<u16>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        paths: Option<Vec<Vec<Crowd>>>,
    }
    let pens =
        endings.iter().map(|ending| ending.moves().len()).sum::<usize>() * start.pigs().len();
    let paths = || endings.iter().map(|ending| start.path(ending, *unfire).collect()).collect();
    let record = Record {
        question: serde_json::json!({"position": start, "unfire": unfire}),
        status: Status::Answered.word(),
        endings: endings.iter().map(Ending::crowd).collect(),
        moves: endings
            .iter()
            .map(|ending| ending.moves().map(|pen| pen as u16).collect())
            .collect(),
        paths: (pens <= MAX_PENS_IN_PATHS).then(paths),
    };
    json::document("swine outcomes", &record)
}

fn turn_json(turn: &Turn) -> String {
    #[derive(Serialize)]
    struct Record {
        question: Question,
        pen: usize,
        status: &'static str,
        position: String,
        result: TurnResult,
        firings: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds: Option<Vec<String>>,
    }
    let rounds = || turn.rounds().map(|pigs| Turn::notation(&pigs)).collect();
    let record = Record {
        question: Question::of(turn.before()),
        pen: turn.pen(),
        status: Status::Answered.word(),
        position: Turn::notation(turn.pigs()),
        result: turn.result(),
        firings: turn.firings(),
        rounds: (turn.pigs().len() <= MAX_PENS_WITH_ROUNDS).then(rounds),
    };
    json::document("swine move", &record)
}

/// Writes every board from `empty` on as it is solved, so that a table of any size needs no memory.
fn table(
    empty: Position,
    lost_only: bool,
    budget: &Budget,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<Status> {
    #[derive(Serialize)]
    struct Row<'a> {
        position: &'a Position,
        winner: Player,
        winning_moves: &'a [usize],
    }
    if let Format::Text { .. } = format {
        writeln!(out, "{}", render::swine::table_heading(empty.pigs().len()))?;
    }
    let mut listing = Listing::begin("swine table", "rows", format, out)?;
    let (mut boards, mut lost, mut limit) = (0, 0, None);
    for position in std::iter::successors(Some(empty), Position::following) {
        limit = budget.check().err();
        if limit.is_some() {
            break;
        }
        let answer = position.solve();
        let row = Row {
            position: &position,
            winner: answer.winner(),
            winning_moves: answer.winning_moves(),
        };
        boards += 1;
        lost += u64::from(row.winner == Player::Previous);
        if !lost_only || row.winner == Player::Previous {
            listing.item(&row, || render::swine::table_row(&answer))?;
        }
    }
    listing.end(
        limit,
        serde_json::json!({"boards": boards, "lost": lost}),
        &render::swine::table_footing(boards, lost),
    )
}
