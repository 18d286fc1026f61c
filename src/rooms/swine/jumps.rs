//! The chain reaction, pig by pig.

use serde::{Deserialize, Serialize};

use super::{Pens, SwineSetup};
use crate::swine::State;
use crate::{Budget, Error, Failure};

/// Pigs on the move, and the pens once they have landed. Pens count from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Jump {
    /// From a pen to another, or out into the field.
    hops: Vec<(usize, Option<usize>)>,
    pub(in crate::rooms) pigs: Vec<u32>,
    /// The pens that pigs must still jump out of.
    pub(in crate::rooms) crowded: Vec<usize>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct JumpQuestion {
    pub(in crate::rooms) setup: SwineSetup,
    pub(in crate::rooms) pigs: Vec<u32>,
    pub(in crate::rooms) pen: usize,
}

/// One crowded pen, chosen by hand.
pub(crate) fn jump(question: JumpQuestion, _: &Budget) -> Result<Jump, Failure> {
    let JumpQuestion { setup, pigs, pen } = question;
    let pens = Pens::open(&setup)?;
    let fits = pigs.len() == pens.start.choices() && pigs.iter().all(|&pigs| pigs < 100);
    if !fits || !pens.fire(pigs.clone(), &[]).crowded.contains(&pen) {
        return Err(Error::new("pigs jump only out of a crowded pen").into());
    }
    Ok(pens.fire(pigs, &[pen]))
}

impl Pens {
    /// Where pigs from `pen` land, unless it may not fire.
    fn landings(&self, pen: usize) -> Option<Vec<usize>> {
        if let State::Graph(position) = &self.start {
            return Some(
                position.graph.edges_from(pen).into_iter().filter_map(|edge| edge.0).collect(),
            );
        }
        let firing = self.start.row()?.rules().firing(pen, self.start.choices())?;
        Some(firing.into_iter().filter(|change| change.1 > 0).map(|change| change.0).collect())
    }

    fn fire(&self, mut pigs: Vec<u32>, pens: &[usize]) -> Jump {
        let (mut hops, crowd) = (Vec::new(), self.crowd());
        for &pen in pens {
            let landings = self.landings(pen).unwrap_or_default();
            pigs[pen] -= crowd;
            landings.iter().for_each(|&other| pigs[other] += 1);
            hops.extend((0..crowd as usize).map(|pig| (pen, landings.get(pig).copied())));
        }
        let is_crowded = |&pen: &usize| pigs[pen] >= crowd && self.landings(pen).is_some();
        Jump { hops, crowded: (0..pigs.len()).filter(is_crowded).collect(), pigs }
    }

    /// A pig's arrival in `pen`, and each round in which all crowded pens fire.
    pub(super) fn rounds(&self, mut pigs: Vec<u32>, pen: usize) -> Vec<Jump> {
        pigs[pen] += 1;
        let next = |last: &Jump| {
            (!last.crowded.is_empty()).then(|| self.fire(last.pigs.clone(), &last.crowded))
        };
        std::iter::successors(Some(self.fire(pigs, &[])), next).collect()
    }
}
