//! Requests for puzzles: new ones, or the graded pack.

use serde::Serialize;

use crate::api::Reply;
use crate::api::listing::puzzles;
use crate::chipchip::{Generator, pack};
use crate::render;
use crate::{Budget, Error};

#[derive(Clone, Debug)]
pub(crate) struct Generate {
    pub(crate) bubbles: usize,
    pub(crate) count: usize,
    pub(crate) par: Option<usize>,
    pub(crate) unexplosions: bool,
}

impl Generate {
    pub(super) fn run(&self, seed: u64, budget: &Budget) -> Result<Reply<'static>, Error> {
        #[derive(Serialize)]
        struct Totals {
            exhaustive: bool,
        }
        let mut generator = Generator::new(self.bubbles, self.count)?.with_seed(seed);
        generator = self.par.into_iter().fold(generator, Generator::with_par);
        if self.unexplosions {
            generator = generator.with_unexplosions();
        }
        let mut found = Vec::new();
        let limit = generator.gather(&mut found, None, budget).err();
        let exhaustive = generator.is_exhaustive() && limit.is_none();
        Ok(puzzles("chipchip generate", found, limit, Totals { exhaustive }, move |page, found| {
            render::chipchip::generated(page, found, exhaustive, limit);
        }))
    }
}

pub(super) fn pack(afresh: bool, seed: u64, budget: &Budget) -> Reply<'static> {
    let (command, pack) = match afresh {
        true => ("chipchip generate", pack::make(seed, budget)),
        false => ("chipchip puzzles", Ok(pack::built_in())),
    };
    match pack {
        Ok(pack) => puzzles(command, pack, None, (), render::chipchip::pack),
        Err(limit) => Reply::stopped(command, limit),
    }
}
