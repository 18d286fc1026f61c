//! The Exploding Dots room: a sum to work through by hand, or boxes to play with.

mod advice;
mod moves;
mod words;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::hint::{Plan, PlanRequest};
use super::view::{Ending, Scene, Shown};
use super::{Replay, Room, Setup, at_most};
use crate::dots::{Boxes, Frame, Gesture, Handling, Machine, Precision, Step, question};
use crate::{Budget, Error, Failure, Fraction, text};

const LONGEST_TEXT: usize = 100;
const MAX_PLACES: usize = 6;

/// The places that a box may have.
const PLACES: RangeInclusive<i64> = -12..=15;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DotsSetup {
    pub(super) machine: String,
    /// Whether dots may be added and taken away, with no goal.
    pub(super) is_free: bool,
    /// The expression; or in free play, the boxes.
    pub(super) text: String,
    /// The boxes past the point.
    pub(super) places: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DotsScene {
    machine: String,
    /// The dots that an explosion makes, and those that it takes.
    explosion: Option<(i64, i64)>,
    /// From the left.
    pub(super) boxes: Vec<DotBox>,
    /// The divisor's counts, from the left.
    divisor: Vec<String>,
    /// How many of those lie past the point.
    divisor_places: i64,
    /// One of each thing that can be done in this exercise, in the ones. The page has a button for each.
    tools: Vec<Action>,
    /// The number of operations.
    parts: usize,
    /// The move that lays out the next operation, once this one is done.
    pub(super) next: Option<&'static str>,
    last: Option<Action>,
}

/// Its counts may be large, or fractions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DotBox {
    place: i64,
    worth: String,
    dots: String,
    antidots: String,
    groups: String,
    pub(super) actions: Vec<Action>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Action {
    pub(super) r#move: String,
    gesture: Gesture,
    place: i64,
    /// Whether what it takes, or else what it adds, is antidots.
    is_anti: bool,
    label: String,
}

/// One operation of the expression.
struct Stage {
    name: String,
    first: Frame,
    quotient: Boxes,
    /// The boxes that its work needs.
    places: RangeInclusive<i64>,
}

pub(super) struct Exercise {
    setup: DotsSetup,
    machine: Machine,
    stages: Vec<Stage>,
    /// The answer in words, unless play is free.
    answer: Option<String>,
    has_remainder: bool,
}

#[derive(Clone)]
pub(super) struct Desk {
    stage: usize,
    frame: Frame,
}

fn span(places: RangeInclusive<i64>, frame: &Frame) -> RangeInclusive<i64> {
    let rows = [frame.boxes(), frame.pairs(), frame.groups()].map(|row| row.places());
    rows.iter().fold(places, |all, own| *all.start().min(own.start())..=*all.end().max(own.end()))
}

fn check_width(places: &RangeInclusive<i64>) -> Result<(), Error> {
    match PLACES.contains(places.start()) && PLACES.contains(places.end()) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "that needs more boxes than the playground has: {} up to the point, and {} past it",
            PLACES.end() + 1,
            -PLACES.start()
        ))),
    }
}

impl DotsSetup {
    pub(super) fn check(&self) -> Result<(), Error> {
        at_most(self.text.chars().count(), LONGEST_TEXT, "character")?;
        at_most(self.places, MAX_PLACES, "place")
    }
}

impl Exercise {
    pub(super) fn open(setup: &DotsSetup, budget: &Budget) -> Result<Self, Failure> {
        setup.check()?;
        let (machine, past): (Machine, _) = (setup.machine.parse()?, -(setup.places as i64));
        let mut own = Self {
            setup: setup.clone(),
            machine,
            stages: Vec::new(),
            answer: None,
            has_remainder: false,
        };
        if setup.is_free {
            let first = Frame::holding(Boxes::parse(&setup.text, machine)?);
            own.stages.push(Stage {
                name: String::new(),
                quotient: first.groups(),
                places: span(past..=3, &first),
                first,
            });
            return Ok(check_width(&own.stages[0].places).map(|()| own)?);
        }
        let precision = if past < 0 { Precision::Places(setup.places) } else { Precision::Whole };
        let done = machine.calc(&setup.text, precision, budget)?;
        for (step, frame) in done.steps().iter().zip(done.frames()) {
            budget.check()?;
            if let Step::Start { .. } = step {
                check_width(&span(0..=0, &frame))?;
                check_width(&frame.divisor().places())?;
                let name = step.operation().unwrap_or_default();
                own.stages.push(Stage {
                    name,
                    first: frame.clone(),
                    quotient: frame.groups(),
                    places: 0..=2,
                });
            }
            if let Some(stage) = own.stages.last_mut() {
                (stage.quotient, stage.places) =
                    (frame.groups(), span(stage.places.clone(), &frame));
                check_width(&stage.places)?;
            }
        }
        own.has_remainder = done.remainder().is_some_and(|left| left.spoken() != "0");
        own.answer = Some(words::answer(question(setup.text.trim()), &done));
        Ok(own)
    }

    /// The steps that are left of the operation in hand.
    fn rest(&self, desk: &Desk, budget: &Budget) -> Result<Vec<Handling>, Failure> {
        desk.frame.finish(&self.stages[desk.stage].quotient, budget)
    }

    fn can_go_on(&self, desk: &Desk, rest: &[Handling]) -> bool {
        desk.stage + 1 < self.stages.len() && rest.is_empty()
    }
}

impl Room for Exercise {
    type State = Desk;

    fn start(&self) -> Desk {
        Desk { stage: 0, frame: self.stages[0].first.clone() }
    }

    fn play(&self, desk: &mut Desk, typed: &str, budget: &Budget) -> Result<String, Failure> {
        if typed == moves::NEXT {
            if !self.can_go_on(desk, &self.rest(desk, budget)?) {
                return Err(Error::new("this operation is not finished").into());
            }
            let next = &self.stages[desk.stage + 1];
            *desk = Desk { stage: desk.stage + 1, frame: next.first.clone() };
            return Ok(words::typeset(&format!("Lay out {}", next.name)));
        }
        let handling = moves::read(typed)?;
        desk.frame = self.after(&desk.frame, &handling)?;
        Ok(format!("{} in the {} box", self.label(&handling), self.worth(handling.place)))
    }

    fn ending(
        &self,
        desk: &Desk,
        played: usize,
        budget: &Budget,
    ) -> Result<Option<Ending>, Failure> {
        Ok(match &self.answer {
            Some(answer)
                if desk.stage + 1 == self.stages.len() && self.rest(desk, budget)?.is_empty() =>
            {
                let is_cut = self.setup.places == 0 && self.has_remainder;
                let text = match played {
                    0 if is_cut => format!("{answer} To go further, add boxes past the point."),
                    0 => format!("The boxes show it at once. {answer}"),
                    _ => format!("Solved! {}{answer}", words::carrying(&desk.frame, budget)?),
                };
                Some(Ending { is_won: played > 0, text })
            }
            _ => None,
        })
    }

    fn show(&self, replay: &Replay<Desk>, budget: &Budget) -> Result<Shown, Failure> {
        let (desk, frame) = (&replay.state, &replay.state.frame);
        let places = span(self.stages[desk.stage].places.clone(), frame);
        let needed = if self.setup.is_free { Vec::new() } else { self.rest(desk, budget)? };
        let dot_box = |place| {
            let [dots, antidots] = frame.contents(place).map(|count| count.to_string());
            let groups = frame.groups().count(place).to_string();
            DotBox {
                place,
                worth: self.worth(place),
                dots,
                antidots,
                groups,
                actions: self.actions(frame, place, needed.first()),
            }
        };
        let boxes = Vec::from_iter(places.rev().map(dot_box));
        let in_words = |own: &DotBox| {
            let antidots = if own.antidots == "0" {
                String::new()
            } else {
                format!(" and {}", text::counted(&own.antidots, "antidot"))
            };
            format!("{}{antidots} in the {} box", text::counted(&own.dots, "dot"), own.worth)
        };
        let divisor = frame.divisor();
        let counts = divisor.places().rev().map(|place| divisor.count(place));
        let from_here = DotsSetup { text: frame.boxes().to_string(), ..self.setup.clone() };
        let can_restart =
            self.setup.is_free && frame.pairs().is_empty() && from_here.check().is_ok();
        let last = replay.last.as_ref().and_then(|(_, typed, _)| moves::read(typed).ok());
        Ok(Shown {
            saved: None,
            task: self.task(desk),
            position: text::join(boxes.iter().map(in_words), ", ") + ".",
            sequel: None,
            why: self.why(desk, budget)?,
            scene: Scene::Dots(DotsScene {
                machine: self.machine.to_string(),
                explosion: self.machine.explosion(),
                boxes,
                divisor: counts
                    .filter(|_| !divisor.is_empty())
                    .map(|count: Fraction| count.to_string())
                    .collect(),
                divisor_places: -divisor.places().start(),
                tools: self.tools(),
                parts: self.stages.len(),
                next: self.can_go_on(desk, &needed).then_some(moves::NEXT),
                last: last.map(|handling| self.action(&handling)),
            }),
            from_here: can_restart.then_some(Setup::Dots(from_here)),
        })
    }

    fn plan(&self, desk: &Desk, _: PlanRequest, budget: &Budget) -> Result<Plan, Failure> {
        self.advise(desk, budget)
    }
}
