//! What each room has of its own.

use super::*;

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
        ("1:10", "12 - 345", 0, "= −333"),
        ("1:10", "-50 / 7", 0, "= −7, remainder −1"),
        ("1:10", "19 + 3 * 47", 0, "= 160"),
        ("1:10", "2.5 - 0.75", 0, "= 1.75"),
        ("1:10", "1/3", 2, "1/3 = 0.33, remainder 0.01."),
        ("1:2", "7 / 3", 1, "= 2, remainder 1. The machine writes 2 as 10."),
        ("1:10", "1/3 + 1/6 + 1/3", 0, "= 5/6. Its boxes go on past the point, and begin 0.83."),
        ("1:2", "13", 0, "13 is 1101."),
        ("2:3", "17 / 4", 0, "= 4, remainder 1"),
        ("2:4", "29 / 3", 0, "= 9, remainder 2"),
        ("2:3", "5 - 9", 0, "= −4"),
        ("-1:2", "7 * 3", 0, "= 21"),
        ("-1:2", "22 / 5", 0, "= 4, remainder 2"),
        ("1:x", "(x^3 - 1) / (x - 1)", 0, "= x² + x + 1"),
        ("1:x", "(x^2 + 1) / (2x + 1)", 0, "= (1/2)x − 1/4, remainder 5/4"),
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
fn a_division_shows_what_it_conserves_and_offers_the_steps_that_it_needs() {
    let why = json!(seen(&named("276 ÷ 12", &["c1*2"])))["why"].to_string();
    assert!(why.contains("36 + 20 × 12 = 276"), "{why}");
    for (machine, text) in [("1:10", "276 / 12"), ("1:x", "(x^2 + 1) / (2x + 1)")] {
        let mut game = game(dots_setup(machine, text, 0), &[]);
        while let Some(advice) = hinted(&game).solution.into_iter().next() {
            assert!(offered(&seen(&game)).contains(&advice.r#move), "{game:?}");
            game.moves.push(advice.r#move);
        }
    }
}

#[test]
fn a_swine_hint_names_every_winning_pen() {
    for (name, others) in [
        ("Carry in twos", "The winning pens are 1, 3 and 5."),
        ("Propp’s puzzle", "No other pen wins."),
        ("Three by three, late", "No other pen wins."),
    ] {
        assert_eq!(hinted(&named(name, &[])).others.unwrap(), others);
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
    assert_eq!(table(&["p 2 0 0 / 11"]).chips[..12], *"200000000002");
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
        "restore 1b2c4 l2",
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
fn a_painting_of_any_length_has_a_link_and_a_code_with_the_kept_pile() {
    let table = json!({ "room": "sandpile", "side": 512, "chips": "0", "goal": null });
    let stroke = |level| format!("p {level} 0 {}", text::join(100_000..140_000, " "));
    let mut long = game(table.clone(), &[&stroke(1), "keep", &stroke(2), "d 0 3"]);
    let many = game(table, &["keep"; MAX_MOVES]);
    let piles = |game: &Game| ["chips", "kept"].map(|key| json!(seen(game).scene)[key].clone());
    let view = seen(&long);
    for game in [code::read(&view.link).unwrap().game, code::read(&view.code).unwrap().game] {
        assert!(piles(&game) == piles(&long));
    }
    long.moves = vec![view.shortcut.unwrap(), "set level 0".to_owned(), "keep".to_owned()];
    assert!(seen(&long).code.len() < 50);
    assert_eq!(seen(&many).shortcut.unwrap(), "restore l0 l0");
}

#[test]
fn why_works_out_a_count_that_rules_the_goal_out() {
    let mut setup = json!(named("Warm-up", &[]).setup);
    let allowed = json!(seen(&named("Warm-up", &[])).scene)["squares"].clone();
    for square in allowed.as_array().unwrap() {
        setup["goal"] = json!({ "kind": "finish", "square": square["name"] });
        let why = json!(seen(&game(setup.clone(), &[])))["why"].to_string();
        assert_eq!(why.contains("instead"), square["is_allowed"] == false, "{why}");
    }
}

#[test]
fn groups_that_must_carry_are_said_to() {
    let ending = |moves| seen(&named("276 ÷ 12", moves)).ending.unwrap().text;
    assert!(ending(&["c1", "u2", "u1*2", "c0*13"]).contains("read 1|13. They carry"));
    assert_eq!(ending(&["c1*2", "c0*3"]), "Solved! 276 ÷ 12 = 23.");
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
    let own = "title = 'Mine'\ndescription = \"Two\\nlines\"\nboard = '30./012'\ngoal = '00./111'\n[rules]\ncapacity = 3\nlattice = 'triangular'\n\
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
