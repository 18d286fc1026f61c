//! Requests for puzzles: new ones, or the graded pack.

use serde::{Deserialize, Serialize};

use crate::api::listing::Listing;
use crate::api::{Format, Reply, Status};
use crate::chipchip::{Generator, pack};
use crate::render::{self, Page};
use crate::{Budget, Error, Limit};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Generate {
    pub(crate) bubbles: usize,
    pub(crate) count: usize,
    pub(crate) par: Option<usize>,
    #[serde(default)]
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
        let limit = generator.gather(&mut found, budget).err();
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

/// A table for people, and a list called `puzzles` for programs.
fn puzzles<T: Serialize + 'static>(
    command: &'static str,
    puzzles: Vec<T>,
    limit: Option<Limit>,
    totals: impl Serialize + 'static,
    text: impl FnOnce(&mut Page, &[T]) + 'static,
) -> Reply<'static> {
    Reply::streamed(move |format, out| {
        if let Format::Text { color } = format {
            let mut page = Page::new(color);
            text(&mut page, &puzzles);
            out.write_all(page.into_text().as_bytes())?;
            return Ok(Status::unknown_if(limit.is_some()));
        }
        let mut listing = Listing::begin(command, "puzzles", format, out)?;
        puzzles.iter().try_for_each(|puzzle| listing.item(puzzle, String::new))?;
        listing.end(limit, totals, "")
    })
}
