//! Exploding Dots, for the bindings.

use super::report::words;
use crate::dots::{Boxes, Calculation, Frame, Gesture, Handling, Machine, Step};
use crate::render::{self, columns};
use crate::{Error, Fraction};

/// What boxes are worth, where the last few may be in brackets and repeat for ever.
pub fn read(typed: &str, machine: Machine) -> Result<String, Error> {
    Boxes::parse_repeating(typed, machine).map(|(boxes, last)| boxes.value_repeating(last))
}

/// The places whose box holds enough dots or antidots to explode, from the left.
pub fn explosions(boxes: &Boxes) -> Vec<i64> {
    let frame = Frame::holding(boxes.clone());
    let can = |place, is_anti| !frame.explosions(place, is_anti).0.is_zero();
    boxes.places().rev().filter(|&place| can(place, false) || can(place, true)).collect()
}

/// The boxes after one explosion. Dots and antidots that meet vanish.
pub fn explode(boxes: &Boxes, place: i64) -> Result<Boxes, Error> {
    if !boxes.places().contains(&place) {
        return Err(Error::new(format!("there are no dots at place {place}")));
    }
    let times = Fraction::new(if boxes.count(place).0 < 0.into() { -1 } else { 1 }, 1_u8);
    let mut frame = Frame::holding(boxes.clone());
    frame.handle(&Handling { gesture: Gesture::Explode, place, times }).map(|()| frame.boxes())
}

/// The boxes as SVG, unless there are too many.
pub fn picture(boxes: &Boxes) -> Option<String> {
    columns::boxes(boxes)
}

/// The work on `typed`, in words. `is_sum` tells `calc` from `write`.
pub fn text(typed: &str, done: &Calculation, is_sum: bool) -> String {
    words(|page| render::dots::calculation(page, typed, done, is_sum))
}

/// The name, the place and the times of any step but a start.
pub fn parts(step: &Step) -> Option<(&'static str, i64, &Fraction)> {
    step.parts()
}

/// The frame after a step of a calculation. The first has no frame `before` it.
pub fn frame_after(before: Option<Frame>, step: &Step, machine: Machine) -> Result<Frame, Error> {
    let mut frame = before.unwrap_or_else(|| Frame::empty(machine));
    frame.apply(step).map(|()| frame)
}
