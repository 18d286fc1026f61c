//! Requests about Swine in a Line.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Format, Reply, Status};
use crate::render::{self, Page};
use crate::swine::{Answer, Player, Position, Question, Rules, Turn, TurnResult, Variant};
use crate::{Budget, Error, Limit, json};

/// On a longer row, the JSON of a move leaves out the rounds, whose size is quadratic.
const MOST_PENS_WITH_ROUNDS: usize = 1000;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    Solve(Question),
    Move { question: Question, pen: usize },
    Table { pens: usize, rules: Variant, base: Option<u32>, lost_only: bool },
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
            Self::Move { ref question, pen } => Reply::new(
                question.read()?.play(pen)?,
                Status::Answered,
                turn_json,
                render::swine::turn,
            ),
            Self::Table { pens, rules, base, lost_only } => {
                let empty = Position::empty(pens, Rules::new(rules, base)?)?;
                Reply(Box::new(move |format, out| table(empty, lost_only, budget, format, out)))
            }
        })
    }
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
    let rounds = || turn.chain_reaction().map(|pigs| Turn::notation(&pigs)).collect();
    let record = Record {
        question: Question::of(turn.before()),
        pen: turn.pen(),
        status: Status::Answered.word(),
        position: Turn::notation(turn.pigs()),
        result: turn.result(),
        firings: turn.firings(),
        rounds: (turn.pigs().len() <= MOST_PENS_WITH_ROUNDS).then(rounds),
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
    const COMMAND: &str = "swine table";
    #[derive(Serialize)]
    struct Row<'a> {
        position: &'a Position,
        winner: Player,
        winning_moves: &'a [usize],
    }
    #[derive(Serialize)]
    struct Totals {
        status: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Limit>,
        boards: u64,
        lost: u64,
    }

    match format {
        Format::Text { .. } => {
            writeln!(out, "{}", render::swine::table_heading(empty.pigs().len()))?
        }
        // The object is left open, for the rows and then the totals.
        Format::Json => {
            write!(out, "{},\"rows\":[", json::document(COMMAND, &()).trim_end_matches('}'))?
        }
        Format::JsonLines => {}
    }
    let (mut boards, mut lost, mut limit, mut separator) = (0, 0, None, "");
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
        match format {
            _ if lost_only && row.winner == Player::Next => continue,
            Format::Text { .. } => writeln!(out, "{}", render::swine::table_row(&answer))?,
            Format::Json => write!(out, "{separator}{}", serde_json::to_string(&row)?)?,
            Format::JsonLines => writeln!(out, "{}", json::document(COMMAND, &row))?,
        }
        separator = ",";
    }
    let status = Status::unknown_if(limit.is_some());
    let totals = Totals { status: status.word(), limit, boards, lost };
    match format {
        Format::Text { color } => {
            let mut page = Page::new(color);
            limit.inspect(|&limit| render::unknown(&mut page, limit));
            writeln!(out, "\n{}{}", page.into_text(), render::swine::table_footing(boards, lost))?;
        }
        Format::Json => writeln!(out, "],{}", &serde_json::to_string(&totals)?[1..])?,
        Format::JsonLines if limit.is_some() => {
            writeln!(out, "{}", json::document(COMMAND, &totals))?
        }
        Format::JsonLines => {}
    }
    Ok(status)
}
