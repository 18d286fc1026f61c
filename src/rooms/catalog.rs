//! The puzzles on each room's shelves.

use serde::{Deserialize, Serialize};

use super::solitaire::{SolitaireSetup, Toolbox};
use super::{Setup, code};
use crate::solitaire::{BOARDS, Puzzle, Rules, pack};
use crate::{Budget, Error, Failure, chipchip, text};

/// Each room's first puzzle, and those that are in no graded pack.
const OWN: &str = include_str!("../../puzzles/packs/playground.jsonl");

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Catalog {
    pub(super) entries: Vec<Entry>,
    toolbox: Toolbox,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Entry {
    pub(super) shelf: String,
    pub(super) name: String,
    /// From 1, the easiest, to 5.
    pub(super) grade: Option<u32>,
    /// For a first puzzle: what to do at first, and after one move.
    pub(super) coach: Option<(String, String)>,
    #[serde(default)]
    pub(super) code: String,
    pub(super) setup: Setup,
}

impl Entry {
    fn new(shelf: String, name: &str, grade: Option<u32>, setup: Setup) -> Self {
        Self {
            shelf,
            name: text::capitalized(name),
            grade,
            coach: None,
            code: String::new(),
            setup,
        }
    }
}

fn of_chipchip(one: chipchip::Graded) -> Result<Entry, Error> {
    let setup = chipchip::Question { position: one.position, goal: one.goal, only: one.only };
    let shelf = format!("{} bubbles", setup.read()?.start.bubbles());
    let name = if one.name.starts_with(char::is_numeric) {
        format!("Puzzle {}", one.name)
    } else {
        one.name.replace('-', " ")
    };
    Ok(Entry::new(shelf, &name, Some(one.grade), Setup::Chipchip(setup)))
}

/// A title would change the code by which progress is saved.
fn untitled(puzzle: &Puzzle) -> Setup {
    Setup::Solitaire(SolitaireSetup { title: None, ..SolitaireSetup::of(puzzle) })
}

fn of_solitaire(one: pack::Graded) -> Result<Entry, Error> {
    let setup = untitled(&Puzzle::parse(&one.file(), None)?);
    let shelf = format!("On the {}", one.name.split('-').next().unwrap_or_default());
    Ok(Entry::new(shelf, &one.name.replace('-', " "), Some(one.grade.into()), setup))
}

fn of_board(name: &str, file: &str, rules: &Rules) -> Result<Entry, Error> {
    let puzzle = Puzzle::parse(file, None)?;
    let is_his = puzzle.title().is_some_and(|title| title.starts_with("Jacob Siehler's"));
    let (shelf, name) = match puzzle.start().rules() == rules {
        true if is_his => ("Jacob Siehler’s puzzles", name.to_owned()),
        true => ("More Port-and-Sweep", name.to_owned()),
        false => ("Pegs", name.replace('-', ", from ")),
    };
    Ok(Entry::new(shelf.to_owned(), &name, None, untitled(&puzzle)))
}

pub(crate) fn catalog((): (), _: &Budget) -> Result<Catalog, Failure> {
    let rules = Rules::built_in("port-and-sweep")?;
    let own = OWN.lines().map(|line| Ok(serde_json::from_str(line).expect("a test reads it")));
    let all = own
        .chain(chipchip::pack::built_in().into_iter().map(of_chipchip))
        .chain(pack::built_in().into_iter().map(of_solitaire))
        .chain(BOARDS.files.iter().map(|(name, file)| of_board(name, file, &rules)));
    let mut entries: Vec<Entry> = all.collect::<Result<_, Error>>()?;
    for entry in &mut entries {
        entry.code = code::of_start(entry.setup.clone(), None)?;
    }
    Ok(Catalog { entries, toolbox: Toolbox::new() })
}
