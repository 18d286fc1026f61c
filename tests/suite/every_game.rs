//! The one test that every game takes: random play keeps each computed invariant, and notation
//! round-trips.

use std::fmt::{Debug, Display};

use chipfire::{Budget, Invariant, chipchip, solitaire, swine};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::seeded;

/// A move as the vectors of counts that it passes through, and the position that it leaves.
struct Step<G> {
    counts: Vec<Vec<i64>>,
    next: Option<G>,
}

trait Game: Debug + Display + PartialEq + Sized {
    fn basis(&self) -> Vec<Invariant>;
    fn read(&self, notation: &str) -> Self;
    /// Plays one of the legal moves, if there is any.
    fn step(&self, choice: Index) -> Option<Step<Self>>;
}

fn wide<T: Copy + Into<i64>>(counts: &[T]) -> Vec<i64> {
    counts.iter().map(|&count| count.into()).collect()
}

fn pick<T: Clone>(choice: Index, moves: &[T]) -> Option<T> {
    (!moves.is_empty()).then(|| choice.get(moves).clone())
}

impl Game for swine::Position {
    fn basis(&self) -> Vec<Invariant> {
        self.invariants(&Budget::new()).unwrap()
    }

    fn read(&self, notation: &str) -> Self {
        Self::parse(notation, self.rules()).unwrap()
    }

    /// The new pig changes the counts. The jumps that follow must not.
    fn step(&self, choice: Index) -> Option<Step<Self>> {
        let turn = self.turn(1 + choice.index(self.pigs().len())).ok()?;
        let rounds = turn.rounds().chain(turn.position().map(|after| after.pigs().to_vec()));
        Some(Step { counts: rounds.map(|pigs| wide(&pigs)).collect(), next: turn.position() })
    }
}

impl Game for chipchip::Position {
    fn basis(&self) -> Vec<Invariant> {
        self.invariants(&Budget::new()).unwrap()
    }

    fn read(&self, notation: &str) -> Self {
        notation.parse().unwrap()
    }

    fn step(&self, choice: Index) -> Option<Step<Self>> {
        let chosen = pick(choice, &self.legal_moves())?;
        let next = self.play(chosen).unwrap();
        assert_eq!(self.move_to(&next), Ok(chosen));
        Some(Step { counts: vec![wide(&self.heights()), wide(&next.heights())], next: Some(next) })
    }
}

impl Game for solitaire::Position {
    fn basis(&self) -> Vec<Invariant> {
        self.invariants(&Budget::new()).unwrap()
    }

    fn read(&self, notation: &str) -> Self {
        Self::parse(notation, self.rules()).unwrap()
    }

    fn step(&self, choice: Index) -> Option<Step<Self>> {
        let chosen = pick(choice, &self.legal_moves())?;
        assert_eq!(chosen.to_string().parse().as_ref(), Ok(&chosen));
        let next = self.play(&chosen).unwrap();
        Some(Step { counts: vec![wide(self.counts()), wide(next.counts())], next: Some(next) })
    }
}

fn play_at_random(mut position: impl Game, choices: Vec<Index>) {
    let basis = position.basis();
    let values =
        |counts: &Vec<i64>| Vec::from_iter(basis.iter().map(|b| b.weigh(counts.iter().copied())));
    for choice in choices {
        assert_eq!(position.read(&position.to_string()), position);
        let Some(Step { counts, next }) = position.step(choice) else { return };
        assert!(counts.iter().all(|later| values(later) == values(&counts[0])), "{position}");
        let Some(next) = next else { return };
        position = next;
    }
}

fn choices() -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), 40)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn swine_in_a_line(pens in 1..40_usize, variant in 0..=10_u32, choices in choices()) {
        let rules = swine::Rules::carry(variant).unwrap_or([swine::Rules::CLASSIC, swine::Rules::SUDDEN_DEATH][variant as usize % 2]);
        play_at_random(swine::Position::empty(pens, rules).unwrap(), choices);
    }

    #[test]
    fn chipchip_bubbles(places in vec(0..12_usize, 1..25), choices in choices()) {
        play_at_random(crate::chipchip::position(&places, 12), choices);
    }

    #[test]
    fn solitaire_by_any_rules(start in crate::solitaire_rules::position(), choices in choices()) {
        play_at_random(start, choices);
    }

    #[test]
    fn solitaire_with_holes(rows in vec("[1111.0]{7}", 7), is_peg: bool, choices in choices()) {
        let rules = solitaire::Rules::built_in(if is_peg { "peg" } else { "port-and-sweep" }).unwrap();
        play_at_random(solitaire::Position::parse(&rows.join("/"), &rules).unwrap(), choices);
    }
}
