//! Requests about Exploding Dots.

use serde::{Serialize, Serializer};

use super::{Asked, Ending, Reply, Status};
use crate::dots::{Boxes, Calculation, Frame, Machine, Operator, Precision, Step};
use crate::{Budget, Error, Failure, Fraction, json, render};

/// With more boxes than this in all, the steps do not say what the boxes hold after each.
const MAX_FRAME_BOXES: usize = 200_000;

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Write(Question),
    Calc(Question),
    Read { machine: String, boxes: String },
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Question {
    pub(crate) machine: String,
    pub(crate) expression: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) places: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) terms: Option<usize>,
}

impl Request {
    pub(super) fn run(&self, budget: &Budget) -> Result<Reply<'static>, Error> {
        let (question, is_sum) = match self {
            Self::Read { machine, boxes } => return read(machine.parse()?, boxes, budget),
            Self::Write(question) => (question, false),
            Self::Calc(question) => (question, true),
        };
        let (machine, typed): (Machine, _) = (question.machine.parse()?, &question.expression);
        let precision =
            question.terms.map(Precision::Terms).or(question.places.map(Precision::Places));
        let (command, work, name): (_, fn(_, _, _, _) -> _, _) = match is_sum {
            true => ("dots calc", Machine::calc, "the expression"),
            false => ("dots write", Machine::write, "the number"),
        };
        let done = match work(machine, typed.as_str(), precision.unwrap_or_default(), budget) {
            Ok(done) => done,
            Err(Failure::Input(error)) if error.column().is_some() => {
                return Err(error.within(name));
            }
            Err(failure) => return Reply::failed(command, failure),
        };
        let question = Question {
            machine: machine.to_string(),
            expression: typed.trim().to_owned(),
            ..question.clone()
        };
        let json = move |(question, done): &(Question, Calculation)| {
            json::document(
                command,
                &Asked { question, answer: Ending::new(None, Findings::of(done)) },
            )
        };
        Ok(Reply::new((question, done), Status::Answered, json, move |page, (question, done)| {
            render::dots::calculation(page, &question.expression, done, is_sum);
        }))
    }
}

fn read(machine: Machine, typed: &str, budget: &Budget) -> Result<Reply<'static>, Error> {
    #[derive(Serialize)]
    struct Question {
        machine: Machine,
        boxes: String,
    }
    #[derive(Serialize)]
    struct Findings {
        value: String,
    }
    // Each count is a fraction, and the value is as long as all the place values.
    let place_bytes = machine.explosion().map_or(8, |(_, dots)| 2 * (dots.ilog2() as usize + 1));
    let _memory = match budget.reserve(typed.len().saturating_mul(100 + place_bytes)) {
        Ok(claim) => claim,
        Err(limit) => return Ok(Reply::stopped("dots read", limit)),
    };
    let (boxes, repeating) =
        Boxes::parse_repeating(typed, machine).map_err(|e| e.within("the boxes"))?;
    if let Err(limit) = budget.check() {
        return Ok(Reply::stopped("dots read", limit));
    }
    let question = Question { machine, boxes: boxes.numeral(*boxes.places().start(), repeating) };
    let value = boxes.value_repeating(repeating);
    let asked = Asked { question, answer: Ending::new(None, Findings { value }) };
    Ok(Reply::new(
        asked,
        Status::Answered,
        |asked| json::document("dots read", asked),
        move |page, asked| {
            render::dots::reading(
                page,
                &boxes,
                (&asked.question.boxes, repeating),
                &asked.answer.findings.value,
            );
        },
    ))
}

/// An integer as the other games write one, and otherwise `"1/2"`.
struct Count(Fraction);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.0.is_int() {
            self.0.numerator().serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// Counts from the left, of which the last `point` lie past the point.
#[derive(Serialize)]
struct Row {
    boxes: Vec<Count>,
    point: u64,
}

impl Row {
    fn of(boxes: &Boxes) -> Self {
        Self::down_to(boxes, *boxes.places().start())
    }

    fn down_to(boxes: &Boxes, last: i64) -> Self {
        let counts = (last..=*boxes.places().end()).rev().map(|place| Count(boxes.count(place)));
        Self { boxes: counts.collect(), point: last.unsigned_abs() }
    }

    fn unless_empty(boxes: &Boxes) -> Option<Self> {
        (!boxes.is_empty()).then(|| Self::of(boxes))
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    result: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    remainder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    divisor: Option<String>,
    numeral: String,
    #[serde(flatten)]
    row: Row,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeating: Option<Period>,
    steps: Steps<'a>,
}

/// Written one at a time, since there may be millions.
struct Steps<'a>(&'a Calculation);

#[derive(Serialize)]
struct Period {
    after: usize,
    length: usize,
}

#[derive(Serialize)]
struct StepRecord {
    kind: &'static str,
    #[serde(flatten)]
    start: Option<Start>,
    #[serde(flatten)]
    action: Option<Action>,
    #[serde(flatten)]
    after: Option<After>,
}

#[derive(Serialize)]
struct Start {
    operator: Operator,
    left: Row,
    #[serde(skip_serializing_if = "Option::is_none")]
    right: Option<Row>,
}

#[derive(Serialize)]
struct Action {
    place: i64,
    times: Count,
}

#[derive(Serialize)]
struct After {
    #[serde(flatten)]
    row: Row,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Row>,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let done = self.0;
        let mut frames = (done.frame_boxes() <= MAX_FRAME_BOXES).then(|| done.frames());
        let record = |step: &Step| {
            let after = frames.as_mut().and_then(Iterator::next).map(|frame: Frame| After {
                row: Row::of(&frame.boxes()),
                pairs: Row::unless_empty(&frame.pairs()),
                groups: Row::unless_empty(&frame.groups()),
            });
            let start = match *step {
                Step::Start { operator, ref left, ref right } => {
                    let right = (operator != Operator::Write).then(|| Row::of(right));
                    Some(Start { operator, left: Row::of(left), right })
                }
                _ => None,
            };
            let action =
                step.parts().map(|(_, place, times)| Action { place, times: Count(times.clone()) });
            StepRecord { kind: step.parts().map_or("start", |parts| parts.0), start, action, after }
        };
        serializer.collect_seq(done.steps().iter().map(record))
    }
}

impl<'a> Findings<'a> {
    fn of(done: &'a Calculation) -> Self {
        Self {
            result: done.result(),
            remainder: done.remainder().map(Boxes::spoken),
            divisor: done.divisor().map(Boxes::spoken),
            numeral: done.numeral(),
            row: Row::down_to(done.boxes(), done.last_place()),
            repeating: done.repeating().map(|(after, length)| Period { after, length }),
            steps: Steps(done),
        }
    }
}
