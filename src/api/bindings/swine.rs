//! Swine in a Line, for the bindings.

use super::choice;
use crate::Error;
use crate::render::columns;
use crate::swine::{Crowd, Position, Rules};

/// The rules that the command line calls `name`.
pub fn rules(name: &str, base: Option<u32>) -> Result<Rules, Error> {
    Rules::new(choice("set of rules", name, &["classic", "carry", "sudden-death"])?, base)
}

/// The reverse of [`rules`].
pub fn name_and_base(rules: Rules) -> (String, u8) {
    (super::json(&rules.variant).replace('"', ""), rules.base)
}

/// Each pen that can be played without crowding pen 1, and what that leaves.
pub fn pens(position: &Position) -> impl Iterator<Item = (usize, Position)> {
    let count = if position.is_over() { 0 } else { position.pigs().len() };
    (1..=count).filter_map(|pen| Some((pen, position.turn(pen).ok()?.position()?)))
}

/// The next row of a table of them all.
pub fn following(position: &Position) -> Option<Position> {
    position.following()
}

/// A row of pens as SVG, unless it is too long.
pub fn picture(pigs: impl Iterator<Item = usize>) -> Option<String> {
    columns::pens(pigs)
}

/// A crowd, and which way its pigs jump.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Jumping {
    /// The row.
    pub crowd: Crowd,
    /// Whether pigs come together.
    pub unfire: bool,
}

impl Jumping {
    /// The pens that can fire or unfire, from 1.
    pub fn legal_moves(&self) -> impl Iterator<Item = usize> {
        (1..=self.crowd.pigs().len()).filter(|&pen| self.crowd.can_jump(pen - 1, self.unfire))
    }

    /// The row after one pen fires or unfires.
    pub fn play(&self, pen: usize) -> Result<Self, Error> {
        let crowd = self.crowd.jump(pen.wrapping_sub(1), self.unfire).ok_or_else(|| {
            let verb = if self.unfire { "unfire" } else { "fire" };
            Error::new(format!("pen {pen} cannot {verb} in {}", self.crowd))
        })?;
        Ok(Self { crowd, unfire: self.unfire })
    }
}
