//! Generated puzzles and the pack, against the solver and the odds.

use std::cmp::Reverse;

use chipfire::chipchip::{Generator, MoveKind, Odds, Outcome, Position, Puzzle, Sorting};
use chipfire::{Budget, Fraction};
use serde_json::Value;

use crate::chipchip::{position, positions_like};
use crate::support::{json, run};

/// The par, the unexplosions of a shortest game, and the chance; or nothing if there is no game.
fn figures(start: &Position, budget: &Budget) -> Option<(usize, usize, Fraction)> {
    let answer = Puzzle::with_sorted_goal(start.clone()).unwrap().solve(budget);
    let Outcome::Solved { par, path, .. } = answer.outcome() else { return None };
    let kinds = path.windows(2).map(|pair| pair[0].move_to(&pair[1]).unwrap().kind());
    let chance = Odds::new(&Sorting::new(start.clone()).unwrap()).unwrap().exact(budget).unwrap();
    Some((*par, kinds.filter(|&kind| kind == MoveKind::Unexplosion).count(), chance))
}

fn checked(generator: Generator, budget: &Budget) -> Vec<(usize, usize, Fraction)> {
    let check = |one: &chipfire::chipchip::Generated| {
        let told = (one.par(), one.unexplosions(), one.probability().clone());
        assert_eq!(figures(one.position(), budget).as_ref(), Some(&told), "{}", one.position());
        told
    };
    generator.run(budget).unwrap().iter().map(check).collect()
}

#[test]
fn a_survey_finds_every_start_in_order() {
    let budget = Budget::new().with_threads(1);
    for bubbles in 3..=6 {
        let is_first_image = |start: &&Position| {
            let places = Vec::from_iter((1..=bubbles).map(|b| start.column_of(b).unwrap()));
            places.iter().copied().le(places.iter().rev().map(|x| bubbles + 1 - x))
        };
        let starts = positions_like(&position(&Vec::from_iter(0..bubbles), bubbles));
        let all = starts.iter().filter(is_first_image).filter_map(|start| figures(start, &budget));
        let mut all = Vec::from_iter(all.filter(|(par, ..)| *par > 0));
        all.sort_by_key(|(par, needed, chance)| (Reverse(*needed), chance.clone(), Reverse(*par)));
        let (knotted, unlikely) = all.split_at(all.partition_point(|(_, needed, _)| *needed > 0));
        for count in [3, 10_000] {
            let generator = Generator::new(bubbles, count).unwrap();
            assert_eq!(checked(generator.clone(), &budget), unlikely[..count.min(unlikely.len())]);
            assert_eq!(
                checked(generator.with_unexplosions(), &budget),
                knotted[..count.min(knotted.len())]
            );
        }
    }
}

#[test]
fn larger_puzzles_have_true_figures_and_the_par_asked_for() {
    for (bubbles, par) in [(9, 8), (11, 9), (17, 6)] {
        let generator = Generator::new(bubbles, 4).unwrap().with_par(par).with_seed(3);
        for (generator, needs_both) in
            [(generator.clone(), false), (generator.with_unexplosions(), true)]
        {
            let found = checked(generator.clone(), &Budget::new());
            assert!(
                found.len() == 4 && found.iter().all(|one| (one.0, one.1 > 0) == (par, needs_both))
            );
            assert_eq!(
                generator.run(&Budget::new().with_threads(1)),
                generator.run(&Budget::new().with_threads(3))
            );
        }
    }
}

#[test]
fn the_pack_is_what_its_command_makes() {
    let shipped = include_str!("../../puzzles/packs/chipchip.jsonl");
    assert_eq!(run("chipchip generate --pack --json-lines").stdout, shipped);
}

#[test]
fn the_pack_is_graded_and_true() {
    let pack = json("chipchip puzzles")["puzzles"].as_array().unwrap().clone();
    assert!(pack.len() >= 40 && (1..=5).all(|grade| pack.iter().any(|one| one["grade"] == grade)));
    for one in &pack {
        assert_eq!(json(&format!("chipchip solve --puzzle {}", one["name"]))["par"], one["par"]);
        if one["goal"].is_null() {
            let start = one["position"].as_str().unwrap().parse().unwrap();
            let (_, needed, chance) = figures(&start, &Budget::new()).unwrap();
            assert_eq!(
                (&one["unexplosions"], &one["probability"]),
                (&needed.into(), &chance.to_string().into())
            );
        }
    }
    let opening: &Value = pack.iter().find(|one| one["name"] == "opening").unwrap();
    let start: Position = opening["position"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        (start.heights(), &start.columns()[7]),
        (vec![0, 1, 2, 1, 1, 2, 0, 2, 0], &vec![7, 8])
    );
    assert_eq!((&opening["par"], &opening["unexplosions"]), (&11.into(), &0.into()));
}
