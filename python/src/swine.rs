//! Swine in a Line.

use chipfire::api::bindings;
use chipfire::api::bindings::swine::{self as door, Jumping};
use chipfire::swine::{Answer, GraphPosition, Player, Position, TurnResult};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::limits::Limits;
use crate::numbers::{Counts, counts};
use crate::report::Report;
use crate::sandpile::Config;

handle!(Pens(Position));
handle!(GraphPens(GraphPosition));
handle!(Crowd(Jumping));

/// The winner, the length, the winning moves and the best moves.
type GraphAnswer = (&'static str, usize, Vec<usize>, Vec<usize>, Report);

fn name(player: Player) -> &'static str {
    if player == Player::Next { "next" } else { "previous" }
}

#[pymethods]
impl Pens {
    #[new]
    fn new(text: &str, rules: &str, base: Option<u32>) -> Result<Self> {
        Ok(Self(Position::parse(text, door::rules(rules, base)?)?))
    }

    #[staticmethod]
    fn empty(pens: usize, rules: &str, base: Option<u32>) -> Result<Self> {
        Ok(Self(Position::empty(pens, door::rules(rules, base)?)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn rules(&self) -> (String, u8) {
        door::name_and_base(self.0.rules())
    }

    fn pigs(&self) -> &[u8] {
        self.0.pigs()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn following(&self) -> Option<Self> {
        door::following(&self.0).map(Self)
    }

    fn legal_moves(&self, py: Python) -> PyResult<Vec<usize>> {
        // Each pen is played out, which takes a while on a long row.
        door::pens(&self.0).map(|(pen, _)| py.check_signals().map(|()| pen)).collect()
    }

    fn turn(&self, pen: usize) -> Result<(Option<Self>, &'static str, u64)> {
        let turn = self.0.turn(pen)?;
        let result = match turn.result() {
            TurnResult::Wins => "wins",
            TurnResult::Loses => "loses",
            _ => "continues",
        };
        Ok((turn.position().map(Self), result, turn.firings()))
    }

    fn rounds(&self, pen: usize) -> Result<Rounds> {
        Ok(Rounds(Box::new(self.0.turn(pen)?.rounds())))
    }

    fn solve(&self, py: Python) -> PensAnswer {
        PensAnswer(py.detach(|| self.0.solve()))
    }

    fn invariants(&self, py: Python, limits: &Limits) -> Result<Counts> {
        Ok(counts(&limits.run(py, |budget| self.0.invariants(budget))??))
    }

    fn svg(&self) -> Option<String> {
        door::picture(self.0.pigs().iter().map(|&pigs| pigs.into()))
    }
}

#[pyclass(module = "chipfire._core")]
pub struct Rounds(Box<dyn Iterator<Item = Vec<u8>> + Send + Sync>);

#[pymethods]
impl Rounds {
    fn advance(&mut self) -> Option<Vec<u8>> {
        self.0.next()
    }
}

#[pyclass(module = "chipfire._core", frozen)]
pub struct PensAnswer(Answer);

#[pymethods]
impl PensAnswer {
    fn winner(&self) -> &'static str {
        name(self.0.winner())
    }

    fn winning_moves(&self) -> &[usize] {
        self.0.winning_moves()
    }

    fn report(&self) -> Report {
        Report(bindings::Report::swine(self.0.clone()))
    }
}

#[pymethods]
impl GraphPens {
    #[new]
    fn new(config: &Config) -> Result<Self> {
        Ok(Self(GraphPosition::new(&config.0)?))
    }

    fn config(&self) -> Config {
        Config(self.0.config())
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn play(&self, vertex: usize) -> Result<Self> {
        Ok(Self(self.0.play(vertex)?))
    }

    fn solve(&self, py: Python, limits: &Limits) -> Result<GraphAnswer> {
        let answer = limits.run(py, |budget| self.0.solve(budget))??;
        let (winning, best) = (answer.winning_moves(), answer.best_moves());
        let (winner, length) = (name(answer.winner()), answer.length());
        Ok((winner, length, winning, best, Report(bindings::Report::swine_on_graph(answer))))
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(text: &str, unfire: bool) -> Result<Self> {
        Ok(Self(Jumping { crowd: text.parse()?, unfire }))
    }

    fn __str__(&self) -> String {
        self.0.crowd.to_string()
    }

    fn unfire(&self) -> bool {
        self.0.unfire
    }

    fn pigs(&self) -> Vec<usize> {
        self.0.crowd.pigs().collect()
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves().collect()
    }

    fn play(&self, pen: usize) -> Result<Self> {
        Ok(Self(self.0.play(pen)?))
    }

    fn outcomes(&self, py: Python, limits: &Limits) -> Result<Vec<(Self, Vec<usize>)>> {
        let Jumping { ref crowd, unfire } = self.0;
        let endings = limits.run(py, |budget| crowd.outcomes(unfire, budget))??;
        let handle =
            |crowd: &chipfire::swine::Crowd| Self(Jumping { crowd: crowd.clone(), unfire });
        Ok(endings.iter().map(|one| (handle(one.crowd()), one.moves().collect())).collect())
    }

    fn svg(&self) -> Option<String> {
        door::picture(self.0.crowd.pigs())
    }
}
