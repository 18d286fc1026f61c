//! Requests about ChipChip.

mod puzzles;
mod sorting;

use serde::Serialize;

pub(crate) use puzzles::Generate;
pub(crate) use sorting::{Method, OddsQuestion, OutcomesQuestion, Play, Sweep};

use super::{Reply, Source, Status};
use crate::chipchip::{Answer, Move, Outcome, Position, Question, Replay};
use crate::{Budget, Error, SolveOptions, json, render};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Solve(Question),
    Replay(Source),
    Odds(OddsQuestion),
    Sweep(Sweep),
    Outcomes(OutcomesQuestion),
    Generate(Generate),
    /// The graded pack: the copy that is built in, or one made afresh.
    Pack {
        afresh: bool,
    },
}

impl Request {
    pub(super) fn run(
        &self,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Reply<'static>, Error> {
        Ok(match self {
            Self::Solve(question) => {
                let answer = question.read()?.solve_with(options, budget);
                let status =
                    Status::unknown_if(matches!(answer.outcome(), Outcome::Unknown { .. }));
                Reply::new(answer, status, Answer::to_json, render::chipchip::answer)
            }
            Self::Replay(source) => {
                let replay = match source.read_within(|text| Replay::read(text, budget)) {
                    Ok(replay) => replay,
                    Err(failure) => return Reply::failed("chipchip replay", failure),
                };
                let status = Status::rejected_if(replay.fault.is_some());
                Reply::new(replay, status, replay_json, render::chipchip::replay)
            }
            Self::Odds(question) => question.run(options.seed, budget)?,
            Self::Sweep(sweep) => sweep.run(options.seed, budget)?,
            Self::Outcomes(question) => question.run(budget)?,
            Self::Generate(generate) => generate.run(options.seed, budget)?,
            Self::Pack { afresh } => puzzles::pack(*afresh, options.seed, budget),
        })
    }
}

fn replay_json(replay: &Replay) -> String {
    #[derive(Serialize)]
    struct Record<'a> {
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
        line: usize,
        reason: &'a str,
    }
    let number = replay.path.len();
    let illegal = replay.fault.as_ref().map(|(_, line, why)| Illegal {
        number,
        line: *line,
        reason: why.message(),
    });
    let record = Record {
        status: Status::rejected_if(illegal.is_some()).word(),
        path: &replay.path,
        moves: &replay.moves,
        solved: illegal.is_none() && replay.ends_sorted(),
        illegal,
    };
    json::document("chipchip replay", &record)
}
