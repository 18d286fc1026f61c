//! Pagoda functions: place values whose count no move raises.
//!
//! A linear program guesses them in floating point. They are then scaled to integers, and used only
//! if they pass an exact check.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOutcome};

use super::Position;
use crate::algebra::MoveVector;
use crate::{Budget, Limit};

/// How long the linear program runs between two checks of the budget.
const SLICE: Duration = Duration::from_millis(30);

/// Small multiples of a guess are tried one by one, up to this.
const SMALL_SCALES: u32 = 720;

/// The program's memory for each entry of its matrix, generously.
const ENTRY_BYTES: usize = 512;

/// A goal whose count must be above the start's.
#[derive(Clone, Copy)]
pub(super) enum End<'a> {
    Position(&'a Position),
    /// Any position with a counter on the square that has this index.
    Square(usize),
}

pub(super) struct Pagodas<'a> {
    start: &'a Position,
    vectors: Vec<MoveVector>,
}

impl<'a> Pagodas<'a> {
    pub(super) fn new(start: &'a Position) -> Self {
        Self { start, vectors: start.move_vectors() }
    }

    /// Whether `weights` give `end` a greater count than the start.
    pub(super) fn rules_out(&self, weights: &[i64], end: End) -> bool {
        let count = |counts: &[u8]| -> i128 {
            weights.iter().zip(counts).map(|(&weight, &n)| i128::from(weight) * i128::from(n)).sum()
        };
        let least = match end {
            End::Position(end) => count(&end.counts),
            End::Square(square) => {
                let full = self.start.rules().capacity();
                let fewest =
                    |(at, &weight)| if weight < 0_i64 { full } else { u8::from(at == square) };
                count(&Vec::from_iter(weights.iter().enumerate().map(fewest)))
            }
        };
        least > count(&self.start.counts)
    }

    /// Small weights that rule out all of `ends` at once, if some are found.
    pub(super) fn find(&self, ends: &[End], budget: &Budget) -> Result<Option<Vec<i64>>, Limit> {
        let Some(guess) = self.guess(ends, budget)? else { return Ok(None) };
        let is_proof = |weights: &Vec<i64>| {
            let change = |vector: &MoveVector| -> i128 {
                vector.iter().map(|&(at, by)| i128::from(weights[at]) * i128::from(by)).sum()
            };
            self.vectors.iter().all(|vector| change(vector) <= 0)
                && ends.iter().all(|&end| self.rules_out(weights, end))
        };
        let scaled = |scale: f64, shift: i64| {
            Vec::from_iter(guess.iter().map(|w| ((w * scale).round() as i64).saturating_add(shift)))
        };
        // Where every move loses counters, or every move gains some, adding the same to each
        // square makes up for the rounding.
        let (least_gain, most_gain) = self.start.rules().gains();
        let size = |vector: &MoveVector| vector.iter().map(|(_, by)| by.abs()).sum::<i64>();
        let sign = i64::from(most_gain < 0) - i64::from(least_gain > 0);
        let margin = sign * self.vectors.iter().map(size).max().unwrap_or(0);
        let small = (1..=SMALL_SCALES).map(|scale| scaled(scale.into(), 0));
        let large = (10..40).flat_map(|power| [0, margin].map(|by| scaled(2_f64.powi(power), by)));
        Ok(small.chain(large).find(is_proof))
    }

    /// The weights of least total size that put each end at least 1 above the start.
    fn guess(&self, ends: &[End], budget: &Budget) -> Result<Option<Vec<f64>>, Limit> {
        let (start, capacity) = (&self.start.counts, f64::from(self.start.rules().capacity()));
        let entries =
            self.vectors.iter().map(Vec::len).sum::<usize>() + (1 + ends.len()) * start.len();
        let _program = budget.reserve(entries * ENTRY_BYTES)?;
        let mut program = Problem::new(OptimizationDirection::Minimize);
        // Each weight is what it has above 0, less what it has below.
        let mut part = || program.add_var(1.0, (0.0, f64::INFINITY));
        let parts = Vec::from_iter(start.iter().map(|_| [part(), part()]));
        let terms = |factors: &mut dyn Iterator<Item = (usize, [f64; 2])>| {
            let both = |(at, [above, below]): (usize, [f64; 2])| {
                [(parts[at][0], above), (parts[at][1], -below)]
            };
            Vec::from_iter(factors.flat_map(both).filter(|&(_, factor)| factor != 0.0))
        };
        for vector in &self.vectors {
            let change = terms(&mut vector.iter().map(|&(at, by)| (at, [by as f64; 2])));
            program.add_constraint(change, ComparisonOp::Le, 0.0);
        }
        for end in ends {
            let counts = |at: usize| match *end {
                End::Position(end) => [f64::from(end.counts[at]); 2],
                End::Square(square) => [f64::from(at == square), capacity],
            };
            let gain = |at: usize| (at, counts(at).map(|count| count - f64::from(start[at])));
            program.add_constraint(terms(&mut (0..start.len()).map(gain)), ComparisonOp::Ge, 1.0);
        }
        program.set_time_limit(SLICE);
        budget.check()?;
        let mut outcome = program.solve();
        loop {
            match outcome {
                Ok(SolveOutcome::Solution(solution))
                    if solution.status() == microlp::SolutionStatus::Optimal =>
                {
                    let weight = |&[above, below]: &[_; 2]| {
                        solution.var_value(above) - solution.var_value(below)
                    };
                    return Ok(Some(parts.iter().map(weight).collect()));
                }
                Ok(unfinished) => {
                    budget.poll("Looking for a pagoda", 0)?;
                    outcome = unfinished.resume();
                }
                // With no guess there is no claim: the search decides.
                Err(_) => return Ok(None),
            }
        }
    }
}
