//! Recurrent configurations: telling them, finding them and listing them.

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::edges::Edges;
use super::stabilize::topple;
use super::{Config, Counts, Graph, grid};
use crate::{Budget, Limit};

/// The result of the burning test.
#[derive(Clone, Debug)]
pub struct Burn {
    is_recurrent: bool,
    order: Vec<(usize, u64)>,
}

impl Burn {
    /// Whether the configuration came back unchanged.
    pub fn is_recurrent(&self) -> bool {
        self.is_recurrent
    }

    /// The vertices as they fire once the [burning configuration](Graph::burning_config) is added,
    /// each with how often in a row. On an undirected graph all fire once if it is recurrent, and
    /// otherwise those left out are a forbidden set. It is empty if some vertex was unstable or had
    /// a negative count.
    pub fn order(&self) -> &[(usize, u64)] {
        &self.order
    }
}

/// Dhar's burning test, in Speer's form for directed graphs.
struct Burner<'a> {
    edges: &'a Edges,
    chips: Vec<i64>,
}

impl<'a> Burner<'a> {
    /// Unfires every vertex once, then any that is in debt, until none is. On an undirected graph
    /// that leaves each vertex its number of edges to the sink.
    fn new(edges: &'a Edges, budget: &Budget) -> Result<Self, Limit> {
        let mut chips: Vec<i64> = (0..edges.vertices()).map(|vertex| edges.loss(vertex)).collect();
        (0..chips.len()).for_each(|vertex| {
            edges.for_each_target(vertex, |target, times| chips[target] -= times)
        });
        let mut in_debt: Vec<usize> =
            (0..chips.len()).filter(|&vertex| chips[vertex] < 0).collect();
        while let Some(vertex) = in_debt.pop() {
            budget.check()?;
            let times = -chips[vertex].div_euclid(edges.loss(vertex));
            chips[vertex] += times * edges.loss(vertex);
            edges.for_each_target(vertex, |target, multiplicity| {
                in_debt
                    .extend((0..times * multiplicity).contains(&chips[target]).then_some(target));
                chips[target] -= times * multiplicity;
            });
        }
        Ok(Self { edges, chips })
    }

    /// Whether stable `chips` come back after the burning configuration is added.
    fn accepts(
        &self,
        chips: &[i64],
        budget: &Budget,
        record: impl FnMut(usize, i64),
    ) -> Result<bool, Limit> {
        let mut lit: Vec<i64> =
            chips.iter().zip(&self.chips).map(|(own, added)| own + added).collect();
        topple(self.edges, &mut lit, u64::MAX, budget, record).map(|_| lit == chips)
    }
}

impl Config {
    fn may_be_recurrent(&self) -> bool {
        self.is_stable() && self.counts().words().all(|chips| chips >= 0)
    }

    /// Whether adding chips and stabilizing can always lead back here.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn is_recurrent(&self, budget: &Budget) -> Result<bool, Limit> {
        let edges = self.graph().edges();
        match self.counts() {
            _ if !self.may_be_recurrent() => Ok(false),
            Counts::Bytes(chips) if self.graph().is_grid() => burns_in_bytes(edges, chips, budget),
            counts => {
                let _memory = budget.reserve(counts.len().saturating_mul(32))?;
                Burner::new(edges, budget)?.accepts(
                    &Vec::from_iter(counts.words()),
                    budget,
                    |_, _| (),
                )
            }
        }
    }

    /// Runs the burning test, and keeps its witness.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn burn(&self, budget: &Budget) -> Result<Burn, Limit> {
        if !self.may_be_recurrent() {
            return Ok(Burn { is_recurrent: false, order: Vec::new() });
        }
        let mut memory = budget.reserve(self.counts().len().saturating_mul(32))?;
        let (mut order, mut room) = (Vec::new(), Ok(()));
        let record = |vertex, times: i64| {
            room = room.and_then(|()| memory.grow(32)).map(|()| order.push((vertex, times as u64)));
        };
        let burns = Burner::new(self.graph().edges(), budget)?.accepts(
            &Vec::from_iter(self.counts().words()),
            budget,
            record,
        )?;
        room.map(|()| Burn { is_recurrent: burns, order })
    }

    /// The one recurrent configuration that differs from this by firing and unfiring.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn equivalent_recurrent(&self, budget: &Budget) -> Result<Self, Limit> {
        let (graph, edges) = (self.graph(), self.graph().edges());
        // What stabilizing takes away is equivalent to zero, and here it is at least the degree.
        let tall = Self::tabulate(graph, |vertex| (2 * edges.degree(vertex) - 1).into(), budget)?;
        let left = tall.stabilize(budget)?.config().clone();
        let zero = |vertex| tall.counts().get(vertex) - left.counts().get(vertex);
        let lacking = |vertex| {
            -(self.counts().get(vertex) - (edges.degree(vertex) - 1)).div_euclid(zero(vertex))
        };
        let copies = (0..graph.vertices()).map(lacking).fold(IBig::ZERO, IBig::max);
        let full = Self::tabulate(
            graph,
            |vertex| self.counts().get(vertex) + &copies * zero(vertex),
            budget,
        )?;
        Ok(full.stabilize(budget)?.config().clone())
    }

    /// The recurrent configuration that adds to this one to give the identity.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn inverse(&self, budget: &Budget) -> Result<Self, Limit> {
        Self::tabulate(self.graph(), |vertex| -self.counts().get(vertex), budget)?
            .equivalent_recurrent(budget)
    }
}

/// The burning test of a grid, at a byte a cell.
fn burns_in_bytes(edges: &Edges, chips: &[u8], budget: &Budget) -> Result<bool, Limit> {
    let mut memory = budget.reserve(chips.len())?;
    let (mut heat, mut burnt) = (chips.to_vec(), 0);
    let mut front = std::collections::VecDeque::new();
    for (vertex, heat) in heat.iter_mut().enumerate() {
        *heat += edges.to_sink(vertex) as u8;
        front.extend((*heat >= 4).then_some(vertex as u32));
        if vertex % (1 << 16) == 0 {
            budget.check()?;
        }
    }
    while let Some(vertex) = front.pop_front() {
        burnt += 1;
        if burnt % (1 << 16) == 0 {
            budget.poll("Burning", 0)?;
            memory.resize(chips.len() + 8 * front.capacity())?;
        }
        edges.for_each_target(vertex as usize, |target, _| {
            heat[target] += 1;
            front.extend((heat[target] == 4).then_some(target as u32));
        });
    }
    Ok(burnt == chips.len())
}

impl Graph {
    /// The recurrent configuration that is equivalent to no chips at all.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn identity(&self, budget: &Budget) -> Result<Config, Limit> {
        self.checked_identity(false, budget).map(|(identity, _)| identity)
    }

    /// The identity and, with `check`, whether another route confirms it.
    pub(crate) fn checked_identity(
        &self,
        check: bool,
        budget: &Budget,
    ) -> Result<(Config, bool), Limit> {
        let (identity, is_zero) = match *self.edges() {
            Edges::Grid { rows, columns } if rows.min(columns) >= grid::THINNEST => {
                let (chips, is_zero) = grid::identity(rows, columns, check, budget)?;
                (Config::with(self, Counts::Bytes(chips)), is_zero)
            }
            _ => {
                let identity =
                    Config::tabulate(self, |_| IBig::ZERO, budget)?.equivalent_recurrent(budget)?;
                let is_zero = check && identity.add(&identity, budget)? == identity;
                (identity, is_zero)
            }
        };
        let _held = budget.reserve(self.vertices())?;
        let is_confirmed = is_zero && identity.is_recurrent(budget)?;
        Ok((identity, is_confirmed))
    }

    /// The least configuration whose addition leaves just the recurrent ones unchanged.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn burning_config(&self, budget: &Budget) -> Result<Config, Limit> {
        let _memory = budget.reserve(self.vertices().saturating_mul(16))?;
        Ok(Config::with(self, Counts::Words(Burner::new(self.edges(), budget)?.chips)))
    }

    /// Every recurrent configuration, one at a time, in descending order of their chips.
    /// A limit ends the list with an error.
    pub fn recurrents<'a>(
        &'a self,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Config, Limit>> + 'a {
        self.list(false, None, budget)
    }

    /// Every superstable configuration, one at a time, in ascending order of their chips. They are
    /// the fullest stable configuration less the recurrent ones. A limit ends the list with an error.
    pub fn superstables<'a>(
        &'a self,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Config, Limit>> + 'a {
        self.list(true, None, budget)
    }

    /// More chips on a recurrent configuration leave it recurrent. So a choice for the first
    /// vertices can be completed exactly when filling the others completes it.
    pub(crate) fn list<'a>(
        &'a self,
        superstable: bool,
        mut after: Option<&'a Config>,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Config, Limit>> + 'a {
        let most = |vertex| self.edges().degree(vertex) - 1;
        // It turns a recurrent configuration into one of the list, and back.
        let show = move |vertex, chips| if superstable { most(vertex) - chips } else { chips };
        let mut state = None;
        let mut advance = move || -> Result<Option<Config>, Limit> {
            budget.check()?;
            let is_first = state.is_none() && after.is_none();
            let (burner, chips, _) = match &mut state {
                Some(state) => state,
                None => {
                    let memory = budget.reserve(self.vertices().saturating_mul(48))?;
                    let chips: Vec<i64> = match after.take() {
                        Some(last) => {
                            (0..).zip(last.counts().words()).map(|(v, n)| show(v, n)).collect()
                        }
                        None => (0..self.vertices()).map(most).collect(),
                    };
                    state.insert((Burner::new(self.edges(), budget)?, chips, memory))
                }
            };
            if !is_first {
                let mut vertices = (0..self.vertices()).rev();
                loop {
                    let Some(vertex) = vertices.next() else { return Ok(None) };
                    chips[vertex] -= 1;
                    if chips[vertex] >= 0 && burner.accepts(chips, budget, |_, _| ())? {
                        break;
                    }
                    chips[vertex] = most(vertex);
                }
            }
            let shown = chips.iter().enumerate().map(|(vertex, &chips)| show(vertex, chips));
            Ok(Some(Config::with(self, Counts::Words(shown.collect()))))
        };
        let mut is_over = false;
        std::iter::from_fn(move || {
            let next = if is_over { None } else { advance().transpose() };
            is_over = !matches!(next, Some(Ok(_)));
            next
        })
    }
}
