//! Exploding Dots.

use chipfire::api::bindings::dots as door;
use chipfire::dots::{self as game, Frame, Operator, Precision, Step};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::limits::Limits;
use crate::numbers::Ratio;

handle!(Machine(game::Machine));
handle!(Boxes(game::Boxes));

/// A kind with its place and its times, or else an operator with what it lays out.
type StepParts = (&'static str, Option<(i64, Ratio)>, Option<(Boxes, Boxes)>);

#[pymethods]
impl Machine {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn explosion(&self) -> Option<(i64, i64)> {
        self.0.explosion()
    }

    fn read(&self, py: Python, text: &str) -> Result<String> {
        Ok(py.detach(|| door::read(text, self.0))?)
    }

    fn work(
        &self,
        py: Python,
        typed: &str,
        is_sum: bool,
        places: Option<usize>,
        terms: Option<usize>,
        limits: &Limits,
    ) -> Result<Calculation> {
        let precision = terms.map(Precision::Terms).or(places.map(Precision::Places));
        let work = if is_sum { game::Machine::calc } else { game::Machine::write };
        let done =
            limits.run(py, |budget| work(self.0, typed, precision.unwrap_or_default(), budget));
        Ok(Calculation(done??))
    }
}

#[pymethods]
impl Boxes {
    #[new]
    fn new(text: &str, machine: &Machine) -> Result<Self> {
        Ok(Self(game::Boxes::parse(text, machine.0)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn machine(&self) -> Machine {
        Machine(self.0.machine())
    }

    /// From the left, each with its place.
    fn counts(&self) -> Vec<(i64, Ratio)> {
        self.0.places().rev().map(|place| (place, Ratio(self.0.count(place)))).collect()
    }

    fn value(&self, py: Python) -> String {
        py.detach(|| self.0.value())
    }

    fn legal_moves(&self) -> Vec<i64> {
        door::explosions(&self.0)
    }

    fn play(&self, place: i64) -> Result<Self> {
        Ok(Self(door::explode(&self.0, place)?))
    }

    fn svg(&self) -> Option<String> {
        door::picture(&self.0)
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Calculation(game::Calculation);

#[pymethods]
impl Calculation {
    fn result(&self) -> &str {
        self.0.result()
    }

    fn boxes(&self) -> Boxes {
        Boxes(self.0.boxes().clone())
    }

    fn remainder(&self) -> Option<Boxes> {
        self.0.remainder().cloned().map(Boxes)
    }

    fn divisor(&self) -> Option<Boxes> {
        self.0.divisor().cloned().map(Boxes)
    }

    fn repeating(&self) -> Option<(usize, usize)> {
        self.0.repeating()
    }

    fn numeral(&self) -> String {
        self.0.numeral()
    }

    fn text(&self, typed: &str, is_sum: bool) -> String {
        door::text(typed, &self.0, is_sum)
    }

    fn steps(&self) -> Vec<StepParts> {
        let parts = |step: &Step| {
            let Step::Start { operator, left, right, .. } = step else {
                let (kind, place, times) = door::parts(step)?;
                return Some((kind, Some((place, Ratio(times.clone()))), None));
            };
            let kind = match operator {
                Operator::Add => "add",
                Operator::Subtract => "subtract",
                Operator::Multiply => "multiply",
                Operator::Divide => "divide",
                _ => "write",
            };
            Some((kind, None, Some((Boxes(left.clone()), Boxes(right.clone())))))
        };
        self.0.steps().iter().filter_map(parts).collect()
    }
}

/// Follows the steps of a calculation, one at a time.
#[pyclass(module = "chipfire._core")]
pub struct Frames {
    done: Py<Calculation>,
    taken: usize,
    frame: Option<Frame>,
}

#[pymethods]
impl Frames {
    #[new]
    fn new(done: Py<Calculation>) -> Self {
        Self { done, taken: 0, frame: None }
    }

    /// The boxes, the pairs and the groups after the next step.
    fn advance(&mut self) -> Result<Option<[Boxes; 3]>> {
        let done = &self.done.get().0;
        let Some(step) = done.steps().get(self.taken) else { return Ok(None) };
        let frame = door::frame_after(self.frame.take(), step, done.boxes().machine())?;
        self.taken += 1;
        let frame = self.frame.insert(frame);
        Ok(Some([frame.boxes(), frame.pairs(), frame.groups()].map(Boxes)))
    }
}
