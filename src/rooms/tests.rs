//! What every room must do, on every puzzle of the catalog and on random play.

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
    hint(HintQuestion { game: game.clone(), is_whole: true }, &Budget::new()).unwrap()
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
fn links_and_codes_hold_every_position_of_random_play() {
    for (number, entry) in (0..).zip(entries()) {
        let (mut game, mut random) =
            (Game { setup: entry.setup, moves: Vec::new() }, Block::new(7, number));
        for _ in 0..6 {
            let view = seen(&game);
            let reopened = seen(&code::read(&view.link).unwrap().game);
            assert_eq!(json!(reopened), json!(view));
            assert_eq!(seen(&code::read(&view.code).unwrap().game).position, view.position);
            assert!(view.code.len() <= view.link.len() && view.puzzle == entry.code);
            stray(&mut game, &mut random);
        }
    }
}

#[test]
fn stored_links_open_as_they_did() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("../../tests/links.json")).unwrap();
    for sample in &samples {
        let place = code::read(sample["code"].as_str().unwrap()).unwrap();
        assert_eq!(json!(place), sample["place"]);
        // Saved progress is kept by code, so the same place must also get the same one.
        assert_eq!(code::write(&place).unwrap(), sample["code"]);
        assert_eq!(view(place, &Budget::new()).unwrap().position, sample["position"]);
    }
    assert!(samples.len() >= 10);
}

#[test]
fn each_lessons_code_opens_the_puzzles_of_its_answers() {
    for (lesson, verdicts) in [
        (include_str!("../../docs/lessons/swine.md"), "+-+++"),
        (include_str!("../../docs/lessons/chipchip.md"), "+++-++"),
        (include_str!("../../docs/lessons/port-and-sweep.md"), "+++--"),
    ] {
        let code = lesson.lines().find(|line| line.starts_with("`1G")).unwrap().trim_matches('`');
        let (class, mut found) = (code::read(code).unwrap().class.unwrap(), String::new());
        let rows = lesson.split("## Answers").nth(1).unwrap().lines();
        let rows = rows.filter(|line| line.starts_with("| ")).skip(1);
        for (setup, row) in class.puzzles.into_iter().zip(rows) {
            let answer = row.rsplit('|').nth(1).unwrap().trim().split('.').next().unwrap();
            let mut game = Game { setup, moves: Vec::new() };
            let hint = hinted(&game);
            found.push(if hint.outlook == Outlook::Winnable { '+' } else { '-' });
            match (&game.setup, hint.solution.first()) {
                (_, None) => {
                    assert!(answer.starts_with("Impossible") || answer.starts_with("None"))
                }
                (Setup::Swine(_), Some(first)) => assert!(answer.starts_with(&first.r#move)),
                _ => {
                    game.moves = answer.split(", ").map(Into::into).collect();
                    assert!(
                        seen(&game).ending.unwrap().is_won
                            && game.moves.len() == hint.solution.len()
                    );
                }
            }
        }
        assert!(found == verdicts && !class.hints);
    }
}

#[test]
fn a_code_is_read_as_people_copy_it_and_any_slip_is_noticed() {
    let code = seen(&named("Square 10", &[])).code;
    let read = |typed: &str| code::read(typed).map(|place| json!(place));
    for typed in [
        code.to_lowercase().replace('0', "o").replace('1', "l"),
        format!(" {}\n", code.replace('-', "\u{a0}")),
        code.replace('-', "–"),
        format!("<file:///C:/Users/Ms%20B/chipfire.html#{code}>."),
    ] {
        assert_eq!(read(&typed), read(&code), "{typed}");
    }
    let symbols = code.replace('-', "").into_bytes();
    let refused = |symbols: &[u8]| {
        read(str::from_utf8(symbols).unwrap()).unwrap_err().message().contains("damaged")
    };
    for at in 0..symbols.len() {
        let mut swapped = symbols.clone();
        swapped.swap(at, at.saturating_sub(1));
        assert!(refused(&symbols[..at]) && (swapped == symbols || refused(&swapped)));
        for &wrong in
            b"0123456789ABCDEFGHJKMNPQRSTVWXYZ".iter().filter(|&&wrong| wrong != symbols[at])
        {
            assert!(refused(&[&symbols[..at], &[wrong], &symbols[at + 1..]].concat()));
        }
    }
    assert!(read("2012").unwrap_err().message().contains("newer"));
}

#[test]
fn a_code_of_noise_with_a_good_check_never_panics() {
    let (mut random, mut opened) = (Block::new(3, 0), 0);
    let codes = Vec::from_iter(entries().into_iter().map(|entry| entry.code.replace('-', "")));
    let digits = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    for _ in 0..3000 {
        let code = &codes[random.below(codes.len() as u64) as usize];
        let mut symbols =
            Vec::from_iter(code.bytes().map(|c| digits.iter().position(|&d| d == c).unwrap()));
        symbols.truncate(symbols.len() - 3);
        let at = 1 + random.below(symbols.len() as u64 - 1) as usize;
        symbols[at] = random.below(32) as usize;
        let check = symbols.iter().fold(1, |sum, symbol| (sum * 32 + symbol) % 32_749);
        symbols.extend([check >> 10, check >> 5 & 31, check & 31]);
        let typed = String::from_iter(symbols.iter().map(|&at| char::from(digits[at])));
        opened +=
            usize::from(code::read(&typed).is_ok_and(|place| view(place, &Budget::new()).is_ok()));
    }
    assert!((300..2900).contains(&opened), "{opened}");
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
fn pigs_land_alike_in_rounds_and_in_any_order_by_hand() {
    let mut random = Block::new(9, 0);
    for (rules, base, position) in [
        ("classic", 2, "0111111"),
        ("sudden-death", 2, "1110111"),
        ("carry", 3, "21222"),
        ("carry", 10, "9899"),
        ("grid", 2, "333331300"),
    ] {
        for pen in 1..=position.len() {
            let game = game(swine_setup(rules, base, position, "friend"), &[&pen.to_string()]);
            let (Scene::Swine(scene), Setup::Swine(setup)) = (seen(&game).scene, game.setup) else {
                panic!()
            };
            assert_eq!(scene.rounds.last().unwrap().pigs, scene.pigs);
            let mut now = scene.rounds.into_iter().next().unwrap();
            while !now.crowded.is_empty() {
                let pen = now.crowded[random.below(now.crowded.len() as u64) as usize];
                let question = swine::JumpQuestion { setup: setup.clone(), pigs: now.pigs, pen };
                now = swine::jump(question, &Budget::new()).unwrap();
            }
            assert_eq!(now.pigs, scene.pigs);
        }
    }
}

#[test]
fn the_perfect_computer_takes_every_win_and_the_others_do_not() {
    let wins = |opponent| {
        let plays = |seed| {
            let mut game = game(swine_setup("classic", 2, "000000", opponent), &[]);
            while seen(&game).ending.is_none() {
                let question = swine::ReplyQuestion { game: game.clone(), seed };
                let next = match seen(&game).is_computers_turn {
                    true => swine::reply(question, &Budget::new()).unwrap(),
                    false => hinted(&game)
                        .solution
                        .first()
                        .map_or("1".into(), |advice| advice.r#move.clone()),
                };
                assert!(seen(&game).undo.is_none_or(|kept| kept % 2 == 0));
                game.moves.push(next);
            }
            !seen(&game).ending.unwrap().is_won
        };
        (0..30).filter(|&seed| plays(seed)).count()
    };
    // The empty row of six is lost for the first player.
    assert_eq!(wins("perfect"), 30);
    assert!(wins("sleepy") < wins("sharp") && wins("sharp") < 30);
}

#[test]
fn dots_can_be_finished_after_any_handling_and_keep_their_answer() {
    for (number, (machine, text, places, answer)) in (0..).zip([
        ("1:10", "276 / 12", 0, "= 23"),
        ("1:10", "1000 / 7", 2, "= 142.85, remainder 0.05"),
        ("1:10", "12 - 345", 0, "= -333"),
        ("1:10", "-50 / 7", 0, "= -7, remainder -1"),
        ("1:10", "19 + 3 * 47", 0, "= 160"),
        ("1:10", "2.5 - 0.75", 0, "= 1.75"),
        ("1:2", "13", 0, "13 is 1101."),
        ("2:3", "17 / 4", 0, "= 4, remainder 1"),
        ("2:4", "29 / 3", 0, "= 9, remainder 2"),
        ("2:3", "5 - 9", 0, "= -4"),
        ("-1:2", "7 * 3", 0, "= 21"),
        ("-1:2", "22 / 5", 0, "= 4, remainder 2"),
        ("1:x", "(x^3 - 1) / (x - 1)", 0, "= x^2 + x + 1"),
        ("1:x", "(x^2 + 1) / (2x + 1)", 0, "= (1/2)x - 1/4, remainder 5/4"),
    ]) {
        for strays in 0..12 {
            let (mut game, mut random) =
                (game(dots_setup(machine, text, places), &[]), Block::new(number, strays));
            (0..strays).for_each(|_| stray(&mut game, &mut random));
            game.moves.extend(hinted(&game).solution.into_iter().map(|advice| advice.r#move));
            let ending = seen(&game).ending.unwrap_or_else(|| panic!("{game:?}"));
            assert!(ending.text.contains(answer), "{}: {game:?}", ending.text);
        }
    }
}

#[test]
fn frames_end_where_the_view_does_and_sand_adds_as_in_the_group() {
    let table = |moves: &[&str]| {
        let view = seen(&game(
            json!({ "room": "sandpile", "side": 12, "chips": "0", "goal": null }),
            moves,
        ));
        let Scene::Sandpile(scene) = view.scene else { panic!() };
        scene
    };
    for moves in [
        &["d 30 500"][..],
        &["p 3 2 0 143 11", "d 13 1"],
        &["set random 4", "add identity"],
        &["p 4 1 50"],
    ] {
        let scene = table(moves);
        let (mut sand, mut last) = (scene.avalanche, None);
        while let Some(now) = sand {
            let question = sandpile::FramesQuestion { side: 12, sand: now, strides: vec![1, 2, 3] };
            let mut batch = sandpile::frames(question, &Budget::new()).unwrap();
            (sand, last) = (batch.sand, batch.frames.pop().or(last));
        }
        assert_eq!(last, Some(scene.chips));
    }
    assert_eq!(table(&["set random 4", "add identity"]).chips, table(&["set random 4"]).chips);
    assert_eq!(
        table(&["set random 4", "keep", "set inverse", "add kept"]).chips,
        table(&["set identity"]).chips
    );
    assert_eq!(table(&["p 2 0 0 11"]).chips, "2".repeat(12) + &"0".repeat(132));
    assert_eq!(table(&["d 7 9", "p 0 32 0"]).chips, "0".repeat(144));
}

#[test]
fn checkpoints_and_skipping_sand_that_was_replaced_change_nothing() {
    let all = [
        "d 4 7",
        "p 2 0 0 8",
        "keep",
        "keep",
        "add kept",
        "set kept",
        "set level 3",
        "set identity",
        "set inverse",
        "add random 1",
    ];
    let (free, budget) = (json!({ "side": 3, "chips": "1", "goal": null }), Budget::new());
    let (table, mut skipped) =
        (sandpile::Table::open(&serde_json::from_value(free).unwrap()).unwrap(), 0);
    for number in 0..300 {
        let mut random = Block::new(2, number);
        let later = (0..8).map(|_| all[random.below(all.len() as u64) as usize].to_owned());
        let moves = Vec::from_iter(["keep".to_owned()].into_iter().chain(later));
        let (mut plain, mut quick) =
            (table.start(), replay(&table, &moves, &budget).unwrap().state);
        moves.iter().for_each(|typed| drop(table.play(&mut plain, typed, &budget).unwrap()));
        [&mut plain, &mut quick].into_iter().for_each(|sand| table.settle(sand, &budget).unwrap());
        assert_eq!((plain.grains, plain.kept), (quick.grains, quick.kept), "{moves:?}");
        let setup = json!({ "room": "sandpile", "side": 3, "chips": "1", "goal": null });
        let whole = Game { moves: moves.clone(), ..game(setup, &[]) };
        let earlier = Game { moves: moves[..number as usize % 10].to_vec(), ..whole.clone() };
        let place = Place { game: whole.clone(), class: None, at: 0 };
        let resumed = view::view_from((Some(seen(&earlier).checkpoint.unwrap()), place), &budget);
        assert_eq!(json!(resumed.unwrap()), json!(seen(&whole)));
        skipped += table.needless(&moves).len();
    }
    assert!(skipped > 600);
}

#[test]
fn random_games_close_in_on_the_exact_odds() {
    let (position, budget) = ("- - 12345 - -".to_owned(), Budget::new());
    let gamble =
        |first, count| chipchip::Gamble { position: position.clone(), seed: 1, first, count };
    assert_eq!(chipchip::odds(position.clone(), &budget).unwrap().value, 0.2);
    let watched = (0..2000)
        .filter(|&first| chipchip::random_game(gamble(first, 1), &budget).unwrap().is_sorted);
    assert!((340..460).contains(&watched.count()));
    assert!((19_500..20_500).contains(&chipchip::trials(gamble(0, 100_000), &budget).unwrap()));
}

#[test]
fn a_saved_puzzle_opens_whole() {
    let own = "board = '30./012'\ngoal = '00./111'\n[rules]\ncapacity = 3\nlattice = 'triangular'\n\
        [[rules.moves]]\nname = 'h\"ö\\p'\nchange = [-3, 0, 2]\ndirections = ['right', 'up']";
    let own = solitaire::read_file(own.to_owned(), &Budget::new()).unwrap();
    let shelved = entries().into_iter().filter_map(|entry| match entry.setup {
        Setup::Solitaire(setup) => Some(setup),
        _ => None,
    });
    for setup in shelved.chain([own]) {
        let file = solitaire::write_file(setup.clone(), &Budget::new()).unwrap();
        assert_eq!(crate::solitaire::Puzzle::parse(&file, None), setup.read(), "{file}");
    }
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
