//! Sorting by explosions: every fast method against one plain game.

use std::collections::{BTreeMap, BTreeSet};

use chipfire::Budget;
use chipfire::chipchip::{Odds, Protocol, Sorting, Strategy as Method};
use dashu_ratio::RBig;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{cases, json, run, seeded};

const PROTOCOLS: [Protocol; 3] = [Protocol::Pair, Protocol::Column, Protocol::Sequence];
const METHODS: [Method; 5] =
    [Method::Random, Method::MethodA, Method::MethodB, Method::AThenRandom, Method::RandomThenA];

/// The bubbles of each column, ascending.
type Columns = Vec<Vec<usize>>;

fn written(columns: &Columns, as_letters: bool) -> String {
    let name = |&b: &usize| {
        if as_letters { char::from(b'A' + b as u8).into() } else { (b + 1).to_string() }
    };
    let word = |column: &Vec<usize>| match column.len() {
        0 => "-".to_owned(),
        _ => Vec::from_iter(column.iter().map(name)).join(","),
    };
    Vec::from_iter(columns.iter().map(word)).join(" ")
}

/// For each column that can explode, the position after each of its explosions.
fn explosions(columns: &Columns, extremes_only: bool) -> Vec<Vec<Columns>> {
    let explode = |x: usize, i: usize, j: usize| {
        let mut next = columns.clone();
        let (greater, smaller) = (next[x].remove(j), next[x].remove(i));
        next[x - 1].push(smaller);
        next[x + 1].push(greater);
        next.iter_mut().for_each(|column| column.sort());
        next
    };
    let column = |x: usize| {
        let height = columns[x].len();
        let pairs = (0..height).flat_map(|j| (0..j).map(move |i| (i, j)));
        let allowed = pairs.filter(|&pair| !extremes_only || pair == (0, height - 1));
        Vec::from_iter(allowed.map(|(i, j)| explode(x, i, j)))
    };
    (1..columns.len().saturating_sub(1)).map(column).filter(|all| !all.is_empty()).collect()
}

/// Each final position with its chance.
fn play_out(start: Columns, protocol: Protocol, method: Method) -> BTreeMap<Columns, RBig> {
    let mut layer = BTreeMap::from([(start, RBig::ONE)]);
    loop {
        let first = explosions(layer.keys().next().unwrap(), false);
        if first.is_empty() {
            let total = layer.values().fold(RBig::ZERO, |sum, weight| sum + weight);
            return layer.into_iter().map(|(end, weight)| (end, weight / &total)).collect();
        }
        let is_last = explosions(&first[0][0], false).is_empty();
        let extremes_only = match method {
            Method::AThenRandom => !is_last,
            Method::RandomThenA => is_last,
            _ => method == Method::MethodA,
        };
        for (columns, weight) in std::mem::take(&mut layer) {
            let all = explosions(&columns, extremes_only);
            for column in &all {
                let one_in = match protocol {
                    Protocol::Pair => all.iter().map(Vec::len).sum(),
                    Protocol::Column => all.len() * column.len(),
                    _ => 1,
                };
                for next in column {
                    *layer.entry(next.clone()).or_default() += &weight / RBig::from(one_in);
                }
            }
        }
    }
}

fn plain_odds(mut start: Columns, protocol: Protocol, method: Method) -> RBig {
    let mut bubbles = start.concat();
    bubbles.sort();
    let mut goal = Vec::from_iter(bubbles.iter().map(|&bubble| vec![bubble]));
    if goal.len() < start.len() {
        goal.insert(start.len() / 2, Vec::new());
    }
    for (column, home) in start.iter_mut().zip(&mut goal).filter(|_| method == Method::MethodB) {
        if let Some(at) = column.iter().position(|bubble| home.contains(bubble)) {
            column.remove(at);
            home.clear();
        }
    }
    play_out(start, protocol, method).remove(&goal).unwrap_or_default()
}

/// A start that is a few unexplosions from a row, which is sorted or nearly so. `letters` says how
/// many bubbles share a letter; 0 numbers them.
fn near_a_row(bubbles: std::ops::Range<usize>) -> impl Strategy<Value = (Columns, bool)> {
    let steps = prop::collection::vec(any::<[usize; 3]>(), 0..10);
    (bubbles, any::<bool>(), 0..4_usize, steps).prop_map(|(bubbles, has_gap, letters, steps)| {
        let letters = if bubbles > 26 { 0 } else { letters };
        let mut columns = Vec::from_iter((0..bubbles).map(|b| vec![b / letters.max(1)]));
        if has_gap && bubbles % 2 == 0 {
            columns.insert(bubbles / 2, Vec::new());
        }
        for [which, i, j] in steps {
            let can_meet = |&x: &usize| !columns[x - 1].is_empty() && !columns[x + 1].is_empty();
            let middle = |x: &usize| x.abs_diff(bubbles / 2) < 5;
            let places = Vec::from_iter((1..columns.len() - 1).filter(can_meet).filter(middle));
            if let Some(&x) = places.get(which % places.len().max(1)) {
                for (from, at) in [(x - 1, i), (x + 1, j)] {
                    let at = at % columns[from].len();
                    let bubble = columns[from].remove(at);
                    columns[x].push(bubble);
                }
            }
        }
        columns.iter_mut().for_each(|column| column.sort());
        (columns, letters > 0)
    })
}

fn assert_odds(start: &Columns, as_letters: bool, protocol: Protocol, method: Method) {
    let (typed, budget) = (written(start, as_letters), Budget::new().with_threads(1));
    let odds = Odds::new(&typed.parse().unwrap()).unwrap();
    let odds = odds.with_protocol(protocol).with_strategy(method);
    let (truth, case) = (plain_odds(start.clone(), protocol, method), (typed, protocol, method));
    assert_eq!(odds.exact(&budget).unwrap().to_string(), truth.to_string(), "{case:?}");
    let [low, high] =
        odds.bounds(&budget).unwrap().map(|end| end.to_string().parse::<RBig>().unwrap());
    assert!(low <= truth && truth <= high, "{case:?}");
    let (chance, wins) = (truth.to_f64().value(), odds.trials(0..1000, 1, &budget).successes());
    let leeway = if [0.0, 1.0].contains(&chance) { 0.0 } else { 2.0 };
    let deviation = (1000.0 * chance * (1.0 - chance)).sqrt();
    assert!((wins as f64 - 1000.0 * chance).abs() <= 4.5 * deviation + leeway, "{case:?}: {wins}");
}

fn assert_outcomes(start: &Columns, as_letters: bool) {
    let (read, budget) =
        (|columns: &Columns| written(columns, as_letters).parse().unwrap(), Budget::new());
    let (game, truth): (Sorting, _) =
        (read(start), play_out(start.clone(), Protocol::Sequence, Method::Random));
    let outcomes = game.outcomes(&budget).unwrap();
    let names = |ends: &[Sorting]| BTreeSet::from_iter(ends.iter().map(Sorting::to_string));
    assert_eq!(names(&outcomes), names(&Vec::from_iter(truth.keys().map(read))), "{game}");
    assert!(outcomes.len() == truth.len() && outcomes.is_sorted_by_key(Sorting::inversions));

    let inversions = |end: &Columns| {
        let list = end.concat();
        (0..list.len()).map(|j| list[..j].iter().filter(|&&a| a > list[j]).count()).sum::<usize>()
    };
    let worst = game.worst_outcome(&budget).unwrap();
    assert!(outcomes.contains(&worst), "{game}");
    assert_eq!(Some(worst.inversions()), truth.keys().map(inversions).max(), "{game}");

    let (mut here, path) = (start.clone(), game.game_to(&worst, &budget).unwrap().unwrap());
    assert_eq!((path.len(), &path[0], path.last()), (game.length() + 1, &game, Some(&worst)));
    for next in &path[1..] {
        here =
            explosions(&here, false).concat().into_iter().find(|one| read(one) == *next).unwrap();
    }
    // Two neighbours exchanged give an outcome or a near miss.
    for x in (1..here.len()).filter(|&x| here[x - 1].len() == here[x].len()).take(12) {
        let mut other = here.clone();
        other.swap(x - 1, x);
        let found = game.game_to(&read(&other), &budget).unwrap();
        assert_eq!(found.is_some(), truth.contains_key(&other), "{game} to {other:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn odds_agree_with_plain_play(
        (start, as_letters) in prop_oneof![4 => near_a_row(1..10), 1 => near_a_row(15..19), 1 => near_a_row(30..300)],
        protocol in prop::sample::select(&PROTOCOLS[..]),
        method in prop::sample::select(&METHODS[..]),
    ) {
        assert_odds(&start, as_letters, protocol, method);
    }

    #[test]
    fn outcomes_agree_with_plain_play(
        (start, as_letters) in prop_oneof![4 => near_a_row(1..10), 1 => near_a_row(15..40)],
    ) {
        assert_outcomes(&start, as_letters);
    }

    #[test]
    fn outcomes_agree_on_any_board(
        columns in 1..9_usize,
        bubbles in prop::collection::vec((0..840_usize, 0..5_usize), 1..8),
        as_letters: bool,
    ) {
        let mut start = vec![Vec::new(); columns];
        for (number, (x, letter)) in bubbles.into_iter().enumerate() {
            start[x % columns].push(if as_letters { letter } else { number });
        }
        start.iter_mut().for_each(|column| column.sort());
        assert_outcomes(&start, as_letters);
    }
}

/// A stack is its own mirror image, so half of its positions are folded away.
#[test]
fn small_stacks_agree_with_plain_play() {
    for (bubbles, as_letters) in [
        (&[0, 1, 2, 3, 4, 5, 6][..], false),
        (&[0, 1, 2, 3, 4, 5], false),
        (&[0, 0, 1, 2, 3, 4, 4], true),
        (&[0, 0, 0, 1, 1, 2, 2], true),
    ] {
        let mut start = vec![Vec::new(); 7];
        start[3] = bubbles.to_vec();
        assert_outcomes(&start, as_letters);
        for protocol in PROTOCOLS {
            METHODS.iter().for_each(|&method| assert_odds(&start, as_letters, protocol, method));
        }
    }
}

#[test]
fn stacks_match_the_cases() {
    for case in cases("chipchip-stack.json") {
        let (bubbles, protocol) = (&case["bubbles"], case["protocol"].as_str().unwrap());
        let odds = json(&format!("chipchip odds --stack {bubbles} --protocol {protocol}"));
        assert_eq!(odds["probability"], case["probability"]);
        if protocol == "pair" {
            let outcomes = json(&format!("chipchip outcomes --stack {bubbles}"));
            let worst = json(&format!("chipchip outcomes --stack {bubbles} --worst"));
            assert_eq!(outcomes["permutation_count"], case["permutation_count"]);
            assert_eq!(
                [&outcomes["max_inversions"], &worst["max_inversions"]],
                [&case["max_inversions"]; 2]
            );
        }
    }
}

#[test]
fn puzzles_match_the_cases() {
    for case in cases("chipchip-puzzles.json") {
        let odds = json(&format!("chipchip odds {}", case["position"]));
        assert_eq!(odds["probability"], case["probability"], "{case}");
    }
}

#[test]
fn every_outcome_of_nine_has_a_game() {
    let (stack, budget) = (Sorting::stack(9).unwrap(), Budget::new());
    for end in stack.outcomes(&budget).unwrap() {
        assert_eq!(stack.game_to(&end, &budget).unwrap().unwrap().last(), Some(&end));
    }
}

/// These need the guide of two colours.
#[test]
fn rare_outcomes_of_eleven_have_games_and_near_misses_have_none() {
    let (stack, budget) = (Sorting::stack(11).unwrap(), Budget::new());
    let outcomes = stack.outcomes(&budget).unwrap();
    for end in outcomes.iter().step_by(60) {
        let mut row = Vec::from_iter(end.to_string().split(' ').map(str::to_owned));
        row.swap(3, 4);
        for end in [end.clone(), row.join(" ").parse().unwrap()] {
            assert_eq!(
                stack.game_to(&end, &budget).unwrap().is_some(),
                outcomes.contains(&end),
                "{end}"
            );
        }
    }
}

#[test]
fn ranges_of_trials_add_up_on_any_number_of_threads() {
    for play in ["--stack 25", "--stack 71 --protocol column", "--stack 9 --protocol sequence"] {
        let wins = |options: &str| {
            json(&format!("chipchip odds {play} --seed 5 {options}"))["successes"].as_u64().unwrap()
        };
        let parts =
            wins("--trials 37 --threads 1") + wins("--trials 63 --first-trial 37 --threads 3");
        assert_eq!(parts, wins("--trials 1e2"));
    }
}

/// A seed must give the same games in every release, or ranges from two releases would not add up.
#[test]
fn the_trials_of_a_seed_are_fixed() {
    let answer = json("chipchip odds --stack 51 --trials 600");
    assert_eq!((&answer["trials"], &answer["successes"]), (&json!(600), &json!(215)));
}

#[test]
fn the_interval_is_wilsons() {
    // With no failure in n games, the lower end is n / (n + z²).
    let interval = &json("chipchip odds --stack 8 --trials 10")["interval"];
    assert!((interval[0].as_f64().unwrap() - 0.722_467_2).abs() < 1e-7 && interval[1] == 1.0);
    let answer = json("chipchip odds --stack 5 --trials 500");
    let share = answer["successes"].as_f64().unwrap() / 500.0;
    for end in answer["interval"].as_array().unwrap().iter().map(|end| end.as_f64().unwrap()) {
        let deviations = (share - end).abs() / (end * (1.0 - end) / 500.0).sqrt();
        assert!((deviations - 1.959_964).abs() < 1e-6);
    }
}

#[test]
fn the_bounds_of_thirteen_hold_the_exact_odds() {
    let read = |fraction: &serde_json::Value| fraction.as_str().unwrap().parse::<RBig>().unwrap();
    for case in cases("chipchip-odds-13.json") {
        let answer =
            json(&format!("chipchip odds --stack 13 --bounds --protocol {}", case["protocol"]));
        let [low, high] = [0, 1].map(|end| read(&answer["bounds"][end]));
        assert!((low..high).contains(&read(&case["probability"])), "{case}");
    }
    let distance = &json("chipchip odds --stack 13 --bounds")["below_a_third"];
    let end = |at: usize| distance[at].as_str().unwrap().parse::<RBig>().unwrap().to_f64().value();
    assert!((2.63e-5..2.65e-5).contains(&end(0)) && (1.45e-4..1.48e-4).contains(&end(1)));
}

#[test]
fn a_sweep_writes_its_table_and_its_plot() {
    let folder = tempfile::tempdir().unwrap();
    let [table, plot] = ["a.csv", "a.svg"].map(|name| folder.path().join(name));
    let options = "--to 11 --exact-to 5 --bounds-to 7 --trials 200";
    let rows = &json(&format!("chipchip sweep {options} --out {table:?} --out {plot:?}"))["rows"];
    assert_eq!(rows[4]["successes"], json("chipchip odds --stack 11 --trials 200")["successes"]);
    let table = std::fs::read_to_string(table).unwrap();
    let lines = Vec::from_iter(table.lines());
    let fifth = "0.200000000000000";
    assert_eq!(lines[2], format!("5,exact,{fifth},{fifth},{fifth},,,1/5"));
    assert!(lines.len() == 6 && lines.iter().all(|line| line.split(',').count() == 8));
    let plot = std::fs::read_to_string(plot).unwrap();
    assert!(plot.contains(">1/3<") && !plot.contains("NaN") && plot.ends_with("</svg>\n"));
}

#[test]
fn bad_questions_are_refused_with_the_reason() {
    for (question, words) in [
        (r#"odds "- 123 - -""#, "no sorted row"),
        ("odds --stack 1025 --trials 1", "up to 1,023 bubbles"),
        ("odds --stack 5 --trials 0", "at least one trial"),
        ("odds --stack 5 --trials many", "`many`"),
        ("odds --stack 5 --trials 5 --first-trial 1e30", "below 2^53"),
        ("odds --stack 5x", "number of bubbles or their letters"),
        (r#"outcomes "- AB3 -""#, "all letters or all numbers"),
        (r#"outcomes "- ÄB -""#, "A to Z"),
        ("outcomes --stack 5 --goal 12345", "as many columns"),
        (r#"outcomes --stack ABC --goal "A B B""#, "the same bubbles"),
        ("sweep --from 9 --to 5", "cannot go from 9 to 5"),
        ("sweep --to 5 --out odds.png", ".csv or .svg"),
        ("generate --bubbles 2", "3 to 32 bubbles"),
        ("generate --bubbles 5 --count 0", "1 to 10,000"),
        ("odds --puzzle gather-5", "only `solve` takes it"),
        ("solve --puzzle nonesuch", "no puzzle is called"),
    ] {
        let refusal = run(&format!("chipchip {question}"));
        assert!(
            refusal.code == 2 && refusal.stderr.contains(words),
            "{question}: {}",
            refusal.stderr
        );
    }
}
