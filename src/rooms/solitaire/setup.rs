//! A puzzle as the page holds it, and the files that the editor opens and saves.

use serde::{Deserialize, Serialize};

use crate::solitaire::{GoalRecord, Lattice, Puzzle, Question, Rules, RulesFile};
use crate::{Budget, Error, Failure, text};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct SolitaireSetup {
    pub(in crate::rooms) board: String,
    pub(in crate::rooms) rules: RulesFile,
    pub(in crate::rooms) goal: GoalRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::rooms) title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::rooms) description: Option<String>,
}

impl SolitaireSetup {
    pub(in crate::rooms) fn of(puzzle: &Puzzle) -> Self {
        let Question { board, rules, goal } = Question::of(puzzle.start(), Some(puzzle.goal()));
        let (title, description) = (puzzle.title.clone(), puzzle.description.clone());
        Self { board, rules, goal: goal.unwrap_or(GoalRecord::Anywhere), title, description }
    }

    pub(in crate::rooms) fn read(&self) -> Result<Puzzle, Error> {
        let Self { board, rules, goal, title, description } = self.clone();
        let mut puzzle = Question { board, rules, goal: Some(goal) }.read()?;
        [puzzle.title, puzzle.description] =
            [title, description].map(|text| text.filter(|text| !text.is_empty()));
        Ok(puzzle)
    }

    pub(in crate::rooms) fn has_caption(&self) -> bool {
        self.title.iter().chain(&self.description).any(|text| !text.is_empty())
    }
}

/// What the editor offers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::rooms) struct Toolbox {
    rules: Vec<(&'static str, RulesFile)>,
    square: Vec<&'static str>,
    triangular: Vec<&'static str>,
}

impl Toolbox {
    pub(in crate::rooms) fn new() -> Self {
        Self {
            rules: Rules::all_built_in().iter().map(|(name, own)| (*name, own.record())).collect(),
            square: Lattice::Square.direction_names().collect(),
            triangular: Lattice::Triangular.direction_names().collect(),
        }
    }
}

/// Reads the bytes of a puzzle file, or of bare rows. Each is sent as one character.
pub(crate) fn read_bytes(bytes: String, budget: &Budget) -> Result<SolitaireSetup, Failure> {
    let bytes = bytes.chars().map(u8::try_from).collect::<Result<Vec<_>, _>>();
    let bytes = bytes.map_err(|_| Error::new("a byte is a character from U+0000 to U+00FF"))?;
    read_file(text::decode(&bytes)?.into_owned(), budget)
}

/// Reads a puzzle file, or bare rows.
pub(crate) fn read_file(text: String, _: &Budget) -> Result<SolitaireSetup, Failure> {
    text::check_text(&text)?;
    Ok(SolitaireSetup::of(&Puzzle::parse(&text, None)?))
}

pub(crate) fn write_file(setup: SolitaireSetup, _: &Budget) -> Result<String, Failure> {
    Ok(setup.read()?.to_toml())
}
