//! What every room must do, on every puzzle of the catalog and on random play.

mod codes;
mod following;
mod own;

use serde_json::{Value, json};

use super::catalog::{Entry, catalog};
use super::hint::{Hint, HintQuestion, Outlook, hint};
use super::view::{Scene, View, view};
use super::*;
use crate::random::Block;

fn entries() -> Vec<Entry> {
    catalog((), &Budget::new()).unwrap().entries
}

fn game(setup: Value, moves: &[&str]) -> Game {
    serde_json::from_value(json!({ "setup": setup, "moves": moves })).unwrap()
}

fn named(name: &str, moves: &[&str]) -> Game {
    let entry = entries().into_iter().find(|entry| entry.name == name).unwrap();
    game(json!(entry.setup), moves)
}

fn try_view(game: &Game) -> Result<View, Failure> {
    view(Place { game: game.clone(), class: None, at: 0 }, &Budget::new())
}

fn seen(game: &Game) -> View {
    try_view(game).unwrap_or_else(|failure| panic!("{failure}: {game:?}"))
}

fn hinted(game: &Game) -> Hint {
    hint(HintQuestion { game: game.clone(), is_whole: true, known: None }, &Budget::new()).unwrap()
}

fn swine_setup(rules: &str, base: u32, position: &str, opponent: &str) -> Value {
    json!({ "room": "swine", "rules": rules, "base": base, "position": position, "opponent": opponent, "is_second": false })
}

fn dots_setup(machine: &str, text: &str, places: usize) -> Value {
    json!({ "room": "dots", "machine": machine, "is_free": false, "text": text, "places": places })
}

fn offered(view: &View) -> Vec<String> {
    match &view.scene {
        _ if view.ending.is_some() => Vec::new(),
        Scene::Swine(scene) => (1..=scene.pigs.len()).map(|pen| pen.to_string()).collect(),
        Scene::Chipchip(scene) => {
            scene.moves.iter().map(|m| format!("{} {}", m.left(), m.right())).collect()
        }
        Scene::Solitaire(scene) => scene.moves.iter().map(|effect| effect.r#move.clone()).collect(),
        Scene::Sandpile(scene) => {
            (0..scene.chips.len().min(81)).map(|cell| format!("d {cell} 1")).collect()
        }
        Scene::Dots(scene) => {
            let actions =
                scene.boxes.iter().flat_map(|own| &own.actions).map(|action| action.r#move.clone());
            actions.chain(scene.next.map(Into::into)).collect()
        }
    }
}

/// Plays one of the moves on offer, if there is one.
fn stray(game: &mut Game, random: &mut Block) {
    let moves = offered(&seen(game));
    game.moves.extend(moves.get(random.below(moves.len().max(1) as u64) as usize).cloned());
}

#[test]
fn the_whole_solution_wins_every_puzzle_on_the_shelves() {
    // These are there to be seen to be impossible, or to be played second.
    let lost = ["Diamond", "French"];
    for Entry { name, setup, coach, grade, .. } in
        entries().into_iter().filter(|e| e.name != "Three by three")
    {
        let mut game = Game { setup, moves: Vec::new() };
        let hint = hinted(&game);
        assert_eq!(hint.outlook == Outlook::Lost, lost.contains(&name.as_str()), "{name}");
        if hint.outlook == Outlook::Winnable {
            game.moves.extend(hint.solution.iter().map(|advice| advice.r#move.clone()));
            assert!(hint.is_whole && seen(&game).ending.unwrap().is_won, "{name}");
            assert!(coach.is_none() || (game.moves.len() <= 3 && grade == Some(1)), "{name}");
        }
    }
}

#[test]
fn hints_name_the_move_at_which_it_went_wrong() {
    let (mut random, mut slips) = (Block::new(5, 0), 0);
    for name in ["Triangle", "Warm-up", "Square 9", "Puzzle 5-9", "Puzzle 7-4", "Basin", "Six pens"]
        .repeat(4)
    {
        let mut game = named(name, &[]);
        (0..4).for_each(|_| stray(&mut game, &mut random));
        let at = |kept: usize| hinted(&Game { moves: game.moves[..kept].to_vec(), ..game.clone() });
        let (players, has_par) = (1 + usize::from(name == "Six pens"), name.starts_with("Puzzle"));
        let is_fine = |&kept: &usize| {
            at(kept).outlook == Outlook::Winnable
                && (!has_par || kept + at(kept).solution.len() == at(0).solution.len())
        };
        let plain = (0..=game.moves.len()).rev().step_by(players).find(is_fine);
        let back = hinted(&game).back;
        assert_eq!(back, plain.filter(|&kept| kept < game.moves.len()), "{game:?}");
        slips += usize::from(back.is_some());
    }
    assert!(slips > 15);
    // Whoever crowds pen 1 is the one who looks back.
    assert_eq!(hinted(&game(swine_setup("carry", 2, "110", "perfect"), &["1"])).back, Some(0));
}

#[test]
fn what_cannot_be_played_is_told_why() {
    let free = json!({ "room": "sandpile", "side": 3, "chips": "0", "goal": null });
    for (game, reason) in [
        (named("Warm-up", &["e1-e3"]), "the port takes 2 counters from e1, which has 1"),
        (named("Reversal 5", &["5 4"]), "neither in one column nor two columns apart"),
        (named("Gather 5", &["1 3", "1 3"]), "does not let you explode"),
        (named("Five pens", &["6"]), "there is no pen 6"),
        (named("Five pens", &["0"]), "is not a move"),
        (named("Chain", &["d 0 2"]), "one at a time"),
        (named("Chain", &["d 0 1", "d 0 1"]), "this game is over"),
        (game(free.clone(), &["d 9 1"]), "is not a move"),
        (game(free, &["add kept"]), "keep a pile first"),
        (named("276 ÷ 12", &["c2"]), "no group like 1|2"),
        (named("276 ÷ 12", &["d0"]), "would change the sum"),
        (named("276 ÷ 12", &["e0"]), "takes 10"),
        (named("276 ÷ 12", &["e0*1/0"]), "is not a move"),
        (game(dots_setup("1:2", "10^9", 0), &[]), "more boxes than the playground has"),
        (game(dots_setup("1:10", "1 / 0", 0), &[]), "zero"),
        (game(swine_setup("classic", 2, &"0".repeat(101), "friend"), &[]), "up to 100 pens"),
        (game(swine_setup("grid", 2, "0000", "friend"), &[]), "needs 9 counts"),
    ] {
        let failure = try_view(&game).err().map(|failure| failure.to_string()).unwrap_or_default();
        assert!(failure.contains(reason), "{failure:?} lacks {reason:?}");
    }
}
