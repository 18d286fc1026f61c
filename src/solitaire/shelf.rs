//! The built-in rules and boards. They are the same files that users write.

use super::{Puzzle, Rules};
use crate::{Error, text};

/// Built-in files by name.
pub(crate) struct Shelf {
    noun: &'static str,
    pub(crate) files: &'static [(&'static str, &'static str)],
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../puzzles/", $folder, "/", $name, ".toml")))),+]
    };
}

pub(crate) const RULES: Shelf = Shelf {
    noun: "set of rules",
    files: files!("rules": "port-and-sweep", "peg", "triangular-peg"),
};

pub(crate) const BOARDS: Shelf = Shelf {
    noun: "board",
    files: files!("boards":
        "cross", "diamond", "warm-up", "corners",
        "english", "french", "french-c1", "wiegleb", "triangle", "soldiers"
    ),
};

impl Shelf {
    /// The text of the file called `name`.
    pub(crate) fn find(&self, name: &str) -> Result<&'static str, Error> {
        let wanted = text::keyword(name);
        self.files.iter().find(|(known, _)| *known == wanted).map(|(_, file)| *file).ok_or_else(
            || {
                let hint = text::suggest(&wanted, self.files.iter().map(|(known, _)| *known));
                Error::new(format!("no {} is called {}; {hint}", self.noun, text::quote(name)))
            },
        )
    }
}

impl Rules {
    /// The rules called `port-and-sweep`, `peg` or `triangular-peg`.
    ///
    /// # Errors
    /// For any other name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::parse(RULES.find(name)?)
    }

    pub(crate) fn built_in_name(&self) -> Option<&'static str> {
        let is_own = |file| Self::parse(file).is_ok_and(|rules| rules == *self);
        RULES.files.iter().find(|(_, file)| is_own(file)).map(|(name, _)| *name)
    }
}

impl Puzzle {
    /// One of the boards that `solitaire boards` lists, such as `cross` or `english`.
    ///
    /// # Errors
    /// If none has this name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::parse(BOARDS.find(name)?, None)
    }
}
