//! Solitaire.

use chipfire::SolveOptions;
use chipfire::api::bindings::{self, solitaire as door};
use chipfire::solitaire::{self as game, Goal, Position, Square};
use pyo3::prelude::*;

use crate::errors::{Result, limit_name, noted, refusal};
use crate::limits::Limits;
use crate::numbers::{Counts, Int, counts};
use crate::report::Report;
use crate::tasks::{self, Found, Remote};

handle!(Board(Position));

/// Those reached, those that the invariants allow, those undecided; and the limit that was met.
type Finishes = (Vec<String>, Option<Vec<String>>, Vec<String>, Option<&'static str>);

/// The positions, classes and winning positions of each layer; the solutions; and the limit.
type Census = (Vec<(u64, u64, Option<u64>)>, Option<Int>, Option<&'static str>);

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Rules(game::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new(record: &str) -> Result<Self> {
        Ok(Self(door::rules(record)?))
    }

    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(game::Rules::parse(text)?))
    }

    #[staticmethod]
    fn built_in(name: &str) -> Result<Self> {
        Ok(Self(game::Rules::built_in(name)?))
    }

    fn record(&self) -> String {
        door::record(&self.0)
    }

    fn to_toml(&self) -> String {
        door::rules_to_toml(&self.0)
    }

    fn name(&self) -> Option<&'static str> {
        door::rules_name(&self.0)
    }
}

#[pymethods]
impl Board {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn rules(&self) -> Rules {
        Rules(self.0.rules().clone())
    }

    fn squares(&self) -> Vec<String> {
        names(self.0.squares())
    }

    fn counts(&self) -> &[u8] {
        self.0.counts()
    }

    fn count(&self, square: &str) -> Option<u8> {
        self.0.count(square.parse().ok()?)
    }

    fn counters(&self) -> usize {
        self.0.counters()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(ToString::to_string).collect()
    }

    fn play(&self, chosen: &str) -> Result<Self> {
        Ok(Self(self.0.play(&chosen.parse()?)?))
    }

    fn svg(&self) -> String {
        door::picture(&self.0)
    }

    fn conserved(
        &self,
        py: Python,
        modulus: Option<u64>,
        moves: Vec<String>,
        limits: &Limits,
    ) -> Result<Conserved> {
        let found =
            limits.run(py, |budget| door::conserved(&self.0, (modulus, &moves), budget))??;
        Ok(Conserved(self.0.clone(), found))
    }

    fn finishes(&self, py: Python, limits: &Limits) -> Result<Finishes> {
        let found = limits.run(py, |budget| self.0.finishes(budget))?;
        let (allowed, limit) = (found.allowed_by_invariants(), found.limit().map(limit_name));
        Ok((names(found.squares()), allowed.map(names), names(found.undecided()), limit))
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Conserved(Position, door::Conserved);

#[pymethods]
impl Conserved {
    fn parts(&self) -> (Counts, bool, Option<[String; 2]>) {
        let (basis, allows_complement, field_of_nine) = &self.1;
        (counts(basis), *allows_complement, field_of_nine.clone())
    }

    fn report(&self) -> Report {
        Report(bindings::Report::place_values(self.0.clone(), self.1.0.clone()))
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct Puzzle(game::Puzzle);

impl Puzzle {
    fn with(&self, goal: Goal) -> Result<Self> {
        Ok(Self(game::Puzzle::new(self.0.start().clone(), goal)?))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        py: Python,
        text: &str,
        by_name: bool,
        rules: Option<&Rules>,
        purpose: &str,
        key: Option<&str>,
    ) -> Result<Self> {
        let rules = rules.map(|rules| &rules.0);
        noted(py, door::puzzle((text, by_name), rules, (purpose, key))?).map(Self)
    }

    #[staticmethod]
    fn from_start(start: &Board) -> Result<Self> {
        Ok(Self(game::Puzzle::new(start.0.clone(), Goal::Anywhere)?))
    }

    fn with_finish(&self, square: &str) -> Result<Self> {
        self.with(door::finish(square)?)
    }

    fn with_reach(&self, square: &str) -> Result<Self> {
        self.with(Goal::Reach(square.parse()?))
    }

    fn with_goal(&self, goal: &Board) -> Result<Self> {
        self.with(Goal::Position(goal.0.clone()))
    }

    fn start(&self) -> Board {
        Board(self.0.start().clone())
    }

    /// The finish, the position and the square to reach, of which it has one.
    fn goal(&self) -> (Option<String>, Option<Board>, Option<String>) {
        match self.0.goal() {
            Goal::Finish(square) => (Some(square.to_string()), None, None),
            Goal::Position(end) => (None, Some(Board(end.clone())), None),
            Goal::Reach(square) => (None, None, Some(square.to_string())),
            _ => (Some("anywhere".to_owned()), None, None),
        }
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn to_toml(&self) -> String {
        door::to_toml(&self.0)
    }

    fn is_met_by(&self, position: &Board) -> Result<bool> {
        if position.0.squares() != self.0.start().squares() {
            return Err(refusal("the position is on another board"));
        }
        Ok(self.0.goal().is_met_by(&position.0))
    }

    fn solve(&self, py: Python, shortest: bool, seed: u64, limits: &Limits) -> Result<Report> {
        let mut options = SolveOptions::default();
        options.seed = seed;
        let answer = limits.run(py, |budget| match shortest {
            true => self.0.solve_shortest(budget),
            false => self.0.solve_with(&options, budget),
        })?;
        Ok(Report(bindings::Report::solitaire(answer)))
    }

    fn census(&self, py: Python, limits: &Limits) -> Result<Census> {
        let census = limits.run(py, |budget| self.0.census(budget))?;
        let layers = census.layers().iter().map(|own| (own.positions, own.classes, own.winning));
        Ok((layers.collect(), census.solutions().cloned().map(Int), census.limit().map(limit_name)))
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct SolitaireGenerator(game::Generator);

#[pymethods]
impl SolitaireGenerator {
    #[new]
    fn new(
        shape: &Board,
        counters: usize,
        count: usize,
        grade: Option<u8>,
        symmetric: bool,
        unique: bool,
        seed: u64,
    ) -> Result<Self> {
        let mut generator = game::Generator::new(&shape.0, counters, count)?.with_seed(seed);
        generator = grade.into_iter().fold(generator, game::Generator::with_grade);
        generator = if symmetric { generator.with_symmetry() } else { generator };
        Ok(Self(if unique { generator.with_unique_finish() } else { generator }))
    }

    fn run(&self, py: Python, remote: Remote, limits: &Limits) -> Result<Found> {
        tasks::generate(py, remote, limits, |on, budget| door::generate(&self.0, on, budget))
    }

    fn serve(&self, py: Python, tasks: Vec<String>, limits: &Limits) -> Result<Vec<String>> {
        Ok(limits.run(py, |budget| door::serve(&self.0, tasks, budget))??)
    }
}

#[pyfunction]
pub fn solitaire_pack(py: Python, seed: Option<u64>, limits: &Limits) -> Result<String> {
    Ok(limits.run(py, |budget| door::pack(seed, budget))??)
}

#[pyfunction]
pub fn board_names() -> Vec<&'static str> {
    door::board_names().collect()
}

#[pyfunction]
pub fn read_moves(typed: &str) -> Result<Vec<String>> {
    Ok(door::moves(typed)?.iter().map(ToString::to_string).collect())
}
