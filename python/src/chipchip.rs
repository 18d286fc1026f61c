//! ChipChip.

use chipfire::SolveOptions;
use chipfire::api::bindings::{self, chipchip as door};
use chipfire::chipchip::{self as game, Move, MoveKind, Odds, Position, Puzzle};
use pyo3::prelude::*;

use crate::errors::{Result, limit_name};
use crate::limits::Limits;
use crate::numbers::{Counts, Ratio, counts};
use crate::report::Report;
use crate::tasks::{self, Found, Remote};

handle!(Bubbles(Position));
handle!(Sorting(game::Sorting));

/// The kind, the column, and the left and the right bubble.
type Step = (&'static str, usize, usize, usize);

/// The names of a protocol and of a strategy.
type Chance = (String, String);

fn step(own: Move) -> Step {
    let kind = if own.kind() == MoveKind::Explosion { "explosion" } else { "unexplosion" };
    (kind, own.column(), own.left(), own.right())
}

#[pymethods]
impl Bubbles {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    #[staticmethod]
    fn reversal(bubbles: usize) -> Result<Self> {
        Ok(Self(Position::reversal(bubbles)?))
    }

    #[staticmethod]
    fn stack(bubbles: usize) -> Result<Self> {
        Ok(Self(Position::stack(bubbles)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn columns(&self) -> Vec<Vec<usize>> {
        self.0.columns()
    }

    fn heights(&self) -> Vec<u32> {
        self.0.heights()
    }

    fn sum_and_spread(&self) -> (u64, u64) {
        (self.0.sum(), self.0.spread())
    }

    fn legal_moves(&self) -> Vec<Step> {
        self.0.legal_moves().into_iter().map(step).collect()
    }

    fn move_of(&self, left: usize, right: usize) -> Result<Step> {
        Ok(step(door::move_of(&self.0, [left, right])?))
    }

    fn move_to(&self, other: &Self) -> Result<Step> {
        Ok(step(self.0.move_to(&other.0)?))
    }

    fn play(&self, left: usize, right: usize) -> Result<Self> {
        Ok(Self(self.0.play(door::move_of(&self.0, [left, right])?)?))
    }

    fn invariants(&self, py: Python, limits: &Limits) -> Result<Counts> {
        Ok(counts(&limits.run(py, |budget| self.0.invariants(budget))??))
    }

    fn svg(&self, letters: Option<&str>) -> Option<String> {
        door::picture(&self.0, letters)
    }

    /// The goal that is meant, if it fits this start.
    fn goal(&self, goal: Option<&Self>) -> Result<Self> {
        let puzzle = match goal {
            Some(goal) => Puzzle::new(self.0.clone(), goal.0.clone()),
            None => Puzzle::with_sorted_goal(self.0.clone()),
        };
        Ok(Self(puzzle?.goal().clone()))
    }

    fn solve(
        &self,
        py: Python,
        goal: &Self,
        explodes: Option<bool>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Report> {
        let kind = |explodes| if explodes { MoveKind::Explosion } else { MoveKind::Unexplosion };
        let puzzle = Puzzle::new(self.0.clone(), goal.0.clone())?;
        let puzzle = explodes.map(kind).into_iter().fold(puzzle, Puzzle::with_only);
        let mut options = SolveOptions::default();
        options.seed = seed;
        let answer = limits.run(py, |budget| puzzle.solve_with(&options, budget))?;
        Ok(Report(bindings::Report::chipchip(answer)))
    }
}

impl Sorting {
    fn odds_by(&self, (protocol, strategy): Chance) -> Result<Odds> {
        let (protocol, strategy) = door::chance(&protocol, &strategy)?;
        Ok(Odds::new(&self.0)?.with_protocol(protocol).with_strategy(strategy))
    }
}

#[pymethods]
impl Sorting {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn position(&self) -> Bubbles {
        Bubbles(self.0.position().clone())
    }

    fn letters(&self) -> Option<String> {
        door::letters(&self.0)
    }

    fn length(&self) -> usize {
        self.0.length()
    }

    fn inversions(&self) -> usize {
        self.0.inversions()
    }

    fn legal_moves(&self) -> Vec<Step> {
        self.0.legal_moves().into_iter().map(step).collect()
    }

    fn play(&self, left: usize, right: usize) -> Result<Self> {
        Ok(Self(self.0.play(door::move_of(self.0.position(), [left, right])?)?))
    }

    fn odds(&self, py: Python, chance: Chance, limits: &Limits) -> Result<Ratio> {
        let odds = self.odds_by(chance)?;
        Ok(Ratio(limits.run(py, |budget| odds.exact(budget))??))
    }

    fn bounds(&self, py: Python, chance: Chance, limits: &Limits) -> Result<[Ratio; 2]> {
        let odds = self.odds_by(chance)?;
        Ok(limits.run(py, |budget| odds.bounds(budget))??.map(Ratio))
    }

    fn trials(
        &self,
        py: Python,
        chance: Chance,
        numbers: (u64, u64),
        seed: u64,
        limits: &Limits,
    ) -> Result<(u64, u64, Option<&'static str>)> {
        let odds = self.odds_by(chance)?;
        let played = limits.run(py, |budget| odds.trials(numbers.0..numbers.1, seed, budget))?;
        Ok((played.trials(), played.successes(), played.limit().map(limit_name)))
    }

    fn outcomes(&self, py: Python, limits: &Limits) -> Result<Vec<Self>> {
        Ok(limits.run(py, |budget| self.0.outcomes(budget))??.into_iter().map(Self).collect())
    }

    fn distribution(
        &self,
        py: Python,
        chance: Chance,
        limits: &Limits,
    ) -> Result<Vec<(Self, Ratio)>> {
        let (protocol, strategy) = door::chance(&chance.0, &chance.1)?;
        let ends = limits.run(py, |budget| self.0.distribution(protocol, strategy, budget))??;
        Ok(ends.into_iter().map(|(end, chance)| (Self(end), Ratio(chance))).collect())
    }

    fn worst_outcome(&self, py: Python, limits: &Limits) -> Result<Self> {
        Ok(Self(limits.run(py, |budget| self.0.worst_outcome(budget))??))
    }

    fn game_to(&self, py: Python, end: &Self, limits: &Limits) -> Result<Option<Vec<Self>>> {
        door::check_outcome(&self.0, &end.0)?;
        let path = limits.run(py, |budget| self.0.game_to(&end.0, budget))??;
        Ok(path.map(|path| path.into_iter().map(Self).collect()))
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct ChipchipGenerator(game::Generator);

#[pymethods]
impl ChipchipGenerator {
    #[new]
    fn new(
        bubbles: usize,
        count: usize,
        par: Option<usize>,
        unexplosions: bool,
        seed: u64,
    ) -> Result<Self> {
        let generator = game::Generator::new(bubbles, count)?.with_seed(seed);
        let generator = par.into_iter().fold(generator, game::Generator::with_par);
        Ok(Self(if unexplosions { generator.with_unexplosions() } else { generator }))
    }

    fn run(&self, py: Python, remote: Remote, limits: &Limits) -> Result<Found> {
        tasks::generate(py, remote, limits, |on, budget| door::generate(&self.0, on, budget))
    }

    fn serve(&self, py: Python, tasks: Vec<String>, limits: &Limits) -> Result<Vec<String>> {
        Ok(limits.run(py, |budget| door::serve(&self.0, tasks, budget))??)
    }
}

#[pyfunction]
pub fn chipchip_pack(py: Python, seed: Option<u64>, limits: &Limits) -> Result<String> {
    Ok(limits.run(py, |budget| door::pack(seed, budget))??)
}

#[pyfunction]
pub fn confidence_interval(trials: u64, successes: u64) -> (f64, f64) {
    door::interval(trials, successes.min(trials)).into()
}
