//! Whoever takes only the first move of each hint must win.

use super::*;

/// Whether the game could be won. It is then played out as the page would ask for its hints.
fn follow(mut game: Game) -> bool {
    let (mut known, start) = (None, game.moves.len());
    while seen(&game).ending.is_none() {
        let next = if seen(&game).is_computers_turn {
            swine::reply(swine::ReplyQuestion { game: game.clone(), seed: 1 }, &Budget::new())
        } else {
            let question = HintQuestion { game: game.clone(), is_whole: false, known };
            let hint = hint(question, &Budget::new()).unwrap();
            if hint.outlook != Outlook::Winnable {
                assert_eq!(game.moves.len(), start, "the hints lost {game:?}");
                return false;
            }
            let mut moves = hint.solution.into_iter().map(|advice| advice.r#move);
            let first = moves.next().unwrap();
            known = Some(moves.collect());
            Ok(first)
        };
        game.moves.push(next.unwrap());
        assert!(game.moves.len() < 300, "the hints go round in a circle: {game:?}");
    }
    assert!(game.moves.len() == start || seen(&game).ending.unwrap().is_won, "{game:?}");
    game.moves.len() > start
}

/// Follows the hints in `count` games, each after a few stray moves. Many must be winnable.
fn follow_random(count: u64, setup: impl Fn(&mut dyn FnMut(u64) -> u64) -> Value) {
    let is_won = |&number: &u64| {
        let mut random = Block::new(number, 1);
        let mut game = game(setup(&mut |bound| random.below(bound)), &[]);
        if try_view(&game).is_err() {
            return false;
        }
        // An even number leaves a person to move.
        (0..2 * (number % 3)).for_each(|_| stray(&mut game, &mut random));
        follow(game)
    };
    assert!((0..count).filter(is_won).count() as u64 > count / 6);
}

fn digits(count: u64, base: u64, below: &mut dyn FnMut(u64) -> u64) -> String {
    (0..count).map(|_| below(base).to_string()).collect()
}

#[test]
fn on_the_shelves() {
    // The empty 3 × 3 board takes long.
    let shelved = entries().into_iter().filter(|entry| entry.name != "Three by three");
    let won =
        shelved.filter(|entry| follow(Game { setup: entry.setup.clone(), moves: Vec::new() }));
    assert!(won.count() > 120);
}

#[test]
fn in_swine() {
    follow_random(120, |below| {
        let (rules, base) = [("classic", 2), ("sudden-death", 2), ("carry", 3)][below(3) as usize];
        let pens = 2 + below(if rules == "carry" { 3 } else { 8 });
        swine_setup(rules, base, &digits(pens, base.into(), below), "perfect")
    });
}

#[test]
fn in_chipchip() {
    follow_random(60, |below| {
        let mut row = Vec::from_iter(1..=4 + below(3));
        (1..row.len()).for_each(|at| row.swap(at, below(at as u64 + 1) as usize));
        json!({ "room": "chipchip", "position": text::join(row, " ") })
    });
}

#[test]
fn in_solitaire_even_if_moves_can_be_taken_back() {
    follow_random(150, |below| {
        let changes = [json!([-1, 1]), json!([-1, 0, 1]), json!([1, 1, -1]), json!([-2, 0, 1])];
        let other = json!({ "name": "other", "change": changes[below(4) as usize] });
        let moves = [json!({ "name": "jump", "change": [-1, -1, 1] }), other];
        let board = text::join([(); 3].map(|()| digits(3, 2, below)), "/");
        let (rules, goal) =
            (json!({ "capacity": 2, "moves": moves }), json!({ "kind": "anywhere" }));
        json!({ "room": "solitaire", "board": board, "rules": rules, "goal": goal })
    });
}

#[test]
fn in_sand() {
    follow_random(60, |below| {
        let mut setup = json!({ "room": "sandpile", "side": 3, "chips": digits(9, 4, below) });
        let drops = [(); 3].map(|()| format!("d {} 1", below(9)));
        let end = seen(&Game { moves: drops.into(), ..game(setup.clone(), &[]) });
        setup["goal"] = json!({ "chips": json!(end.scene)["chips"], "drops": 3 });
        setup
    });
}

#[test]
fn in_dots() {
    for number in -12..=20 {
        follow(game(dots_setup("-1:2", &number.to_string(), 0), &[]));
    }
    follow_random(400, |below| {
        let machines = ["1:10", "1:2", "2:3", "2:5", "-1:2", "-1:3", "-2:3", "1:x"];
        let (machine, sign) =
            (machines[below(8) as usize], ["+", "-", "*", "/"][below(4) as usize]);
        let [a, b, c] = [60, 12, 5].map(|bound| below(bound) as i64 - bound as i64 / 4);
        let text = match machine {
            "1:x" => format!("(x^3 + ({a})x + ({b})) {sign} (2x + ({c}))"),
            _ => format!("({a}) {sign} ({b})"),
        };
        dots_setup(machine, &text, below(2) as usize)
    });
}
