//! The position of a game that is being played, within 80 columns.

use super::Page;
use super::grid::counters;
use super::page::WIDTH;
use crate::solitaire::Goal;
use crate::text::counted;
use crate::{chipchip, solitaire};

/// A longer row of pens is only written out.
const MAX_PENS: usize = 200;

pub(crate) fn swine(page: &mut Page, pigs: &[u8], firings: u64) {
    if firings > 0 {
        page.paragraph(&super::swine::jumps(firings));
    }
    if pigs.len() > MAX_PENS {
        return page.block(pigs.chunks(WIDTH - 10).map(crate::swine::Turn::notation));
    }
    let cell = |&pigs: &u8| if pigs == 0 { "·".to_owned() } else { pigs.to_string() };
    let columns = (1..).zip(pigs).map(|(pen, pigs): (usize, _)| vec![pen.to_string(), cell(pigs)]);
    folded(page, &["pen", "pigs"], &Vec::from_iter(columns));
}

/// The bubbles stand in stacks, above the goal's.
pub(crate) fn chipchip(page: &mut Page, goal: &chipchip::Position, states: &[chipchip::Position]) {
    let (now, goal) = (states[states.len() - 1].columns(), goal.columns());
    let height = |columns: &[Vec<usize>]| columns.iter().map(Vec::len).max().unwrap_or(1);
    let (tall, tall_goal) = (height(&now), height(&goal));
    let stack = |bubbles: &[usize], height: usize| {
        let cell = |y: usize| {
            bubbles.get(y).map_or(if y == 0 { "·" } else { "" }.to_owned(), usize::to_string)
        };
        Vec::from_iter((0..height).rev().map(cell))
    };
    let column = |(x, (own, wanted)): (usize, (&Vec<_>, &Vec<_>))| {
        [vec![x.to_string()], stack(own, tall), vec![String::new()], stack(wanted, tall_goal)]
            .concat()
    };
    let labels = [
        vec!["column"],
        vec![""; tall - 1],
        vec!["bubbles", ""],
        vec![""; tall_goal - 1],
        vec!["goal"],
    ];
    folded(page, &labels.concat(), &Vec::from_iter((1..).zip(now.iter().zip(&goal)).map(column)));
}

pub(crate) fn solitaire(page: &mut Page, goal: &Goal, states: &[solitaire::Position]) {
    let (now, before) = (&states[states.len() - 1], states.iter().rev().nth(1));
    let mut panels = vec![counters(page, &counted(now.counters(), "counter"), now, before)];
    if let Goal::Position(goal) = goal {
        panels.push(counters(page, "goal", goal, None));
    }
    page.panels(&panels);
}

/// Columns beside their labels, in as many tables as it takes. The first row is a heading.
fn folded(page: &mut Page, labels: &[&str], columns: &[Vec<String>]) {
    let widest = columns.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let margin = labels.iter().map(|label| label.len()).max().unwrap_or(0);
    for some in columns.chunks((WIDTH - margin) / (widest + 2)) {
        let line = |(y, label): (usize, &&str)| {
            let cells =
                String::from_iter(some.iter().map(|column| format!("  {:>widest$}", column[y])));
            if y == 0 {
                page.dim(&format!("{label:margin$}{cells}"))
            } else {
                format!("{label:margin$}{cells}")
            }
        };
        let lines = Vec::from_iter(labels.iter().enumerate().map(line));
        page.block(lines);
    }
}
