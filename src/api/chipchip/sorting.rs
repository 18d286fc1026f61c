//! Requests about sorting by explosions: its odds and its outcomes.

use std::rc::Rc;

use serde::Serialize;

use crate::api::arguments::{check_extension, count, extension};
use crate::api::{Asked, Attachment, Ending, Reply, Status};
use crate::chipchip::{Estimate, Odds, Protocol, Sorting, Strategy};
use crate::render::{self, plots, tables};
use crate::{Budget, Error, Limit, json};

/// Trials are numbered below this, so that JSON holds every count as a number.
const TRIAL_NUMBERS: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Play {
    pub(crate) protocol: Protocol,
    pub(crate) strategy: Strategy,
}

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Exact,
    Bounds,
    Trials { count: String, first: String },
}

#[derive(Clone, Debug)]
pub(crate) struct OddsQuestion {
    pub(crate) position: String,
    pub(crate) play: Play,
    pub(crate) method: Method,
}

/// The odds of the stacks `from`, `from + step` and so on, each by the best method that suits it.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) step: usize,
    pub(crate) exact_to: usize,
    pub(crate) bounds_to: usize,
    pub(crate) trials: String,
    pub(crate) play: Play,
    pub(crate) files: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct OutcomesQuestion {
    pub(crate) position: String,
    /// An outcome to find a game for, in place of the counts.
    pub(crate) goal: Option<String>,
    pub(crate) list: bool,
    /// Whether to find only an outcome with the most inversions.
    pub(crate) worst: bool,
}

fn read(typed: &str, name: &str) -> Result<Sorting, Error> {
    typed.parse().map_err(|error: Error| error.within(name))
}

impl Play {
    fn odds(self, start: &Sorting) -> Result<Odds, Error> {
        Ok(Odds::new(start)?.with_protocol(self.protocol).with_strategy(self.strategy))
    }
}

/// The numbers of the trials to play.
fn numbers(trials: &str, first: &str) -> Result<std::ops::Range<u64>, Error> {
    let (trials, first) = (count(trials, "number of trials")?, count(first, "first trial")?);
    match first.checked_add(trials) {
        _ if trials == 0 => Err(Error::new("there must be at least one trial")),
        Some(end) if end < TRIAL_NUMBERS => Ok(first..end),
        _ => Err(Error::new("trials are numbered below 2^53")),
    }
}

impl OddsQuestion {
    pub(super) fn run(&self, seed: u64, budget: &Budget) -> Result<Reply<'static>, Error> {
        #[derive(Serialize)]
        struct Question {
            position: Sorting,
            #[serde(flatten)]
            play: Play,
            #[serde(skip_serializing_if = "Option::is_none")]
            seed: Option<crate::Integer>,
            #[serde(skip_serializing_if = "Option::is_none")]
            first_trial: Option<u64>,
        }
        const COMMAND: &str = "chipchip odds";
        let (position, play) = (read(&self.position, "the position")?, self.play);
        let odds = play.odds(&position)?;
        let (mut question, mut limit) =
            (Question { position, play, seed: None, first_trial: None }, None);
        let estimate = match &self.method {
            Method::Exact => odds.exact(budget).map(Estimate::Exact),
            Method::Bounds => odds.bounds(budget).map(Estimate::Bounds),
            Method::Trials { count, first } => {
                let numbers = numbers(count, first)?;
                (question.seed, question.first_trial) =
                    (Some(crate::Integer(seed.into())), Some(numbers.start));
                let trials = odds.trials(numbers, seed, budget);
                limit = trials.limit();
                Ok(Estimate::Trials(trials))
            }
        };
        Ok(match estimate {
            Err(limit) => Reply::new(
                limit,
                Status::Unknown,
                |&limit| {
                    json::document(
                        COMMAND,
                        &Asked { question, answer: Ending::new(Some(limit), ()) },
                    )
                },
                |page, &limit| render::sorting::no_odds(page, limit),
            ),
            Ok(estimate) => Reply::new(
                estimate,
                Status::unknown_if(limit.is_some()),
                move |estimate| {
                    json::document(
                        COMMAND,
                        &Asked { question, answer: Ending::new(limit, estimate) },
                    )
                },
                move |page, estimate| {
                    render::sorting::odds(page, estimate, (play.protocol, play.strategy), limit)
                },
            ),
        })
    }
}

impl Sweep {
    pub(super) fn run(&self, seed: u64, budget: &Budget) -> Result<Reply<'static>, Error> {
        let (&Self { from, to, step, play, .. }, numbers) = (self, numbers(&self.trials, "0")?);
        self.files.iter().try_for_each(|name| check_extension(name, &["csv", "svg"]))?;
        [from, to].into_iter().try_for_each(|bubbles| Sorting::stack(bubbles).map(drop))?;
        if from > to || step == 0 {
            return Err(Error::new(format!(
                "a sweep cannot go from {from} to {to} in steps of {step}"
            )));
        }
        let (mut rows, mut limit) = (Vec::new(), None);
        for bubbles in (from..=to).step_by(step) {
            let odds = play.odds(&Sorting::stack(bubbles)?)?;
            let estimate = if bubbles <= self.exact_to {
                odds.exact(budget).map(Estimate::Exact)
            } else if bubbles <= self.bounds_to {
                odds.bounds(budget).map(Estimate::Bounds)
            } else {
                let trials = odds.trials(numbers.clone(), seed, budget);
                trials.limit().map_or(Ok(Estimate::Trials(trials)), Err)
            };
            match estimate {
                Ok(estimate) => rows.push((bubbles, estimate)),
                Err(met) => {
                    limit = Some(met);
                    break;
                }
            }
        }
        let rows = Rc::new(rows);
        let mut reply = Reply::new(
            rows.clone(),
            Status::unknown_if(limit.is_some()),
            move |rows| sweep_json(rows, play, limit),
            move |page, rows| {
                render::sorting::sweep(page, rows, (play.protocol, play.strategy), limit)
            },
        );
        // A sweep that was stopped writes no file, which could be taken for the whole.
        for name in self.files.iter().filter(|_| limit.is_none()) {
            let (rows, is_table) = (rows.clone(), extension(name) == "csv");
            let title = render::sorting::play_in_brief(play.protocol, play.strategy);
            let contents = Box::new(move |out: &mut dyn std::io::Write| {
                if is_table { tables::sweep(&rows, out) } else { plots::sweep(&rows, &title, out) }
            });
            reply.attachments.push(Attachment { name: name.clone(), contents });
        }
        Ok(reply)
    }
}

fn sweep_json(rows: &[(usize, Estimate)], question: Play, limit: Option<Limit>) -> String {
    #[derive(Serialize)]
    struct Row<'a> {
        bubbles: usize,
        #[serde(flatten)]
        estimate: &'a Estimate,
    }
    #[derive(Serialize)]
    struct Rows<'a> {
        rows: Vec<Row<'a>>,
    }
    let rows = rows.iter().map(|(bubbles, estimate)| Row { bubbles: *bubbles, estimate }).collect();
    json::document("chipchip sweep", &Asked { question, answer: Ending::new(limit, Rows { rows }) })
}

const OUTCOMES: &str = "chipchip outcomes";

#[derive(Serialize)]
struct Ends {
    position: Sorting,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Sorting>,
}

impl OutcomesQuestion {
    pub(super) fn run(&self, budget: &Budget) -> Result<Reply<'static>, Error> {
        let start = read(&self.position, "the position")?;
        let reply = match self.goal.as_ref().map(|goal| read(goal, "the goal")).transpose()? {
            Some(goal) => {
                start.check_outcome(&goal)?;
                start.game_to(&goal, budget).map(|path| game(start, goal, path))
            }
            None if self.worst => start.worst_outcome(budget).map(|end| worst(start, end)),
            None => start.outcomes(budget).map(|ends| counts(start, ends, self.list)),
        };
        Ok(reply.unwrap_or_else(|limit| Reply::stopped(OUTCOMES, limit)))
    }
}

fn game(position: Sorting, goal: Sorting, path: Option<Vec<Sorting>>) -> Reply<'static> {
    #[derive(Serialize)]
    struct Record {
        status: &'static str,
        length: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        path: Option<Vec<Sorting>>,
    }
    let status = if path.is_some() { "solved" } else { "impossible" };
    let answer = Record { status, length: position.length(), path };
    Reply::new(
        Asked { question: Ends { position, goal: Some(goal.clone()) }, answer },
        Status::Answered,
        |record| json::document(OUTCOMES, record),
        move |page, record| render::sorting::game(page, &goal, record.answer.path.as_deref()),
    )
}

fn worst(position: Sorting, worst: Sorting) -> Reply<'static> {
    #[derive(Serialize)]
    struct Record {
        length: usize,
        max_inversions: usize,
        worst: Sorting,
    }
    let record = Record { length: position.length(), max_inversions: worst.inversions(), worst };
    let question = Ends { position, goal: None };
    Reply::new(
        record,
        Status::Answered,
        |record| json::document(OUTCOMES, &Asked { question, answer: Ending::new(None, record) }),
        |page, record| render::sorting::worst(page, record.length, &record.worst),
    )
}

fn counts(position: Sorting, ends: Vec<Sorting>, list: bool) -> Reply<'static> {
    #[derive(Serialize)]
    struct Record<'a> {
        length: usize,
        permutation_count: usize,
        max_inversions: usize,
        by_inversions: &'a [usize],
        #[serde(skip_serializing_if = "Option::is_none")]
        permutations: Option<&'a [Sorting]>,
    }
    let (length, max_inversions) = (position.length(), ends.last().map_or(0, Sorting::inversions));
    let mut counts = vec![0; max_inversions + 1];
    ends.iter().for_each(|end| counts[end.inversions()] += 1);
    Reply::new(
        (counts, ends),
        Status::Answered,
        move |(by_inversions, ends)| {
            let (permutation_count, permutations) = (ends.len(), list.then_some(&ends[..]));
            let record =
                Record { length, permutation_count, max_inversions, by_inversions, permutations };
            let question = Ends { position, goal: None };
            json::document(OUTCOMES, &Asked { question, answer: Ending::new(None, record) })
        },
        move |page, (counts, ends)| render::sorting::outcomes(page, length, counts, ends, list),
    )
}
