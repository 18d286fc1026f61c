//! Sandpiles: known values, and the theorems on random graphs.

use std::collections::{HashMap, HashSet};

use chipfire::sandpile::{Config, Graph, GraphOptions};
use chipfire::{Budget, Integer};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{cases, json, run, run_with, seeded};

fn family(name: &str) -> Graph {
    Graph::family(name, &GraphOptions::default()).unwrap()
}

fn small(numbers: impl Iterator<Item = Integer>) -> Vec<i64> {
    numbers.map(|number| number.to_i64().unwrap()).collect()
}

#[test]
fn every_graph_case_agrees_with_sage() {
    for case in cases("sandpile-graphs.json") {
        let edges = case["edges"]
            .as_array()
            .unwrap()
            .iter()
            .map(|edge| format!("{} {} {}\n", edge[0], edge[1], edge[2]));
        let (edges, directed) =
            (String::from_iter(edges), if case["directed"] == true { "--directed" } else { "" });
        let folder = tempfile::tempdir().unwrap();
        let config = folder.path().join("config.json");
        std::fs::write(&config, case["config"].to_string()).unwrap();
        let ask = |command: &str| {
            run_with(
                &format!("sandpile {command} --sink {} {directed} --json", case["sink"]),
                &edges,
            )
            .json()
        };
        let (group, stable) =
            (ask("group -"), ask(&format!("stabilize - \"{}\"", config.display())));
        let found = [
            &group["order"],
            &group["invariant_factors"],
            &ask("identity - --check")["chips"],
            &stable["chips"],
            &stable["odometer"],
            &stable["recurrent"],
        ];
        let expected =
            ["group_order", "invariant_factors", "identity", "stable", "odometer", "is_recurrent"]
                .map(|key| &case[key]);
        assert_eq!(found, expected, "{}", case["name"]);
    }
}

#[test]
fn every_grid_case_has_its_hash() {
    for case in cases("sandpile-grids.json") {
        let answer = match case["name"].as_str().unwrap().strip_prefix("pile_") {
            Some(grains) => json(&format!("sandpile pile {grains}")),
            None => json(&format!("sandpile identity grid:{0}x{0} --check", case["side"])),
        };
        let cells =
            answer["chips"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let hash = Sha256::digest(Vec::from_iter(cells.map(|chips| chips.as_u64().unwrap() as u8)));
        assert_eq!(format!("{hash:x}"), case["sha256_u8_row_major"], "{}", case["name"]);
        assert_eq!(
            answer["topplings"].as_str(),
            case["topplings"].as_u64().map(|count| count.to_string()).as_deref()
        );
    }
}

#[test]
fn families_have_their_known_groups() {
    for (name, factors) in [
        ("line:9", vec![10]),
        ("grid:1x9", vec![151_316]),
        ("grid:3x3", vec![4, 112, 224]),
        ("cycle:2", vec![2]),
        ("cycle:12", vec![12]),
        ("complete:1", vec![]),
        ("complete:6", vec![6; 4]),
        ("complete:40", vec![40; 38]),
        ("wheel:6", vec![11, 11]),
        ("hypercube:3", vec![2, 8, 24]),
        ("petersen", vec![2, 10, 10, 10]),
        ("torus:3x3", vec![6, 6, 18, 18]),
        ("triangular:1x2", vec![35]),
        ("hexagonal:1x2", vec![8]),
    ] {
        let group = family(name).group(&Budget::new()).unwrap();
        assert_eq!(small(group.invariant_factors().iter().cloned()), factors, "{name}");
    }
    for (name, degree) in
        [("triangular:4x5", 6), ("hexagonal:4x5", 3), ("torus:4x5", 4), ("line:1", 2)]
    {
        assert!(
            (0..family(name).vertex_count())
                .all(|vertex| family(name).out_degree(vertex) == Some(degree)),
            "{name}"
        );
    }
    assert_eq!(family("line:9").identity(&Budget::new()).unwrap().to_string(), "111101111");
    assert_eq!(family("grid:20x20").group(&Budget::new()).unwrap().invariant_factors().len(), 20);
}

#[test]
fn huge_counts_neither_overflow_nor_crawl() {
    // On a line, the chips that are left keep the sum of their places modulo the length plus one.
    for (pens, chips, remainder) in
        [(9, "1000000000000000003", 3), (1000, "1e18", 1), (100, "2^200", 1), (9, "4294967297", 7)]
    {
        let answer =
            json(&format!(r#"sandpile stabilize line:{pens} {chips}{}"#, ",0".repeat(pens - 1)));
        let sum: u64 = (1..=pens)
            .map(|pen| pen as u64 * answer["chips"][pen.to_string()].as_u64().unwrap())
            .sum();
        assert_eq!(
            (sum % (pens as u64 + 1), &answer["recurrent"]),
            (remainder, &json!(true)),
            "{chips}"
        );
    }
    let answer = json("sandpile stabilize complete:2 1e18");
    assert_eq!(
        (&answer["chips"]["1"], &answer["odometer"]["1"]),
        (&json!(0), &json!("1000000000000000000"))
    );

    // A grid, and the same graph as a list of edges, which takes the general way.
    let (graph, budget) = (family("grid:17x18"), Budget::new());
    let edges = (0..17 * 18).flat_map(|v| {
        let (y, x) = (v / 18, v % 18);
        let outside = [y == 0, x == 0, y == 16, x == 17].iter().filter(|&&is| is).count();
        [(v + 2, usize::from(x < 17)), (v + 19, usize::from(y < 16)), (0, outside)]
            .map(|(w, times)| (v + 1, w, times))
    });
    let listed = String::from_iter(
        edges.filter(|edge| edge.2 > 0).map(|(v, w, times)| format!("{v} {w} {times}\n")),
    );
    let listed = Graph::parse(&listed, &GraphOptions::default()).unwrap();
    let chips = || {
        (0..17 * 18).map(|v| {
            if v % 50 == 7 { format!("{v}{}", "7".repeat(30)) } else { (v % 5).to_string() }
                .parse::<Integer>()
                .unwrap()
        })
    };
    let [grid, general] = [graph, listed]
        .map(|graph| Config::new(&graph, chips()).unwrap().stabilization(&budget).unwrap());
    assert!(
        grid.config().chips().eq(general.config().chips())
            && grid.odometer().eq(general.odometer())
    );
}

/// A graph with its sink at 0, and its Laplacian without the sink.
#[derive(Clone, Debug)]
struct Sample {
    graph: Graph,
    laplacian: Vec<Vec<i64>>,
}

fn sample(most_vertices: usize) -> impl Strategy<Value = Sample> {
    let edge = (0..most_vertices, 0..most_vertices, prop_oneof![3 => Just(1_i64), 1 => 2..4_i64]);
    (vec(edge, 1..2 * most_vertices), any::<bool>()).prop_filter_map(
        "cut off from the sink",
        |(edges, is_directed)| {
            let edges = Vec::from_iter(edges.into_iter().map(|(v, w, times)| {
                if is_directed { (v, w, times) } else { (v.min(w), v.max(w), times) }
            }));
            let mut options = GraphOptions::default();
            (options.directed, options.format) =
                (is_directed, Some(chipfire::sandpile::GraphFormat::Edges));
            let graph = Graph::parse(
                &String::from_iter(edges.iter().map(|(v, w, times)| format!("{v} {w} {times}\n"))),
                &options,
            )
            .ok()?;
            let index = |name: usize| {
                (0..graph.vertex_count())
                    .find(|&vertex| graph.name(vertex) == Some(name.to_string()))
            };
            let mut laplacian = vec![vec![0; graph.vertex_count()]; graph.vertex_count()];
            for (v, w, times) in edges
                .iter()
                .flat_map(|&(v, w, times)| [(v, w, times), (w, v, times * i64::from(!is_directed))])
            {
                if let Some(from) = index(v) {
                    laplacian[from][from] += times;
                    index(w).into_iter().for_each(|to| laplacian[from][to] -= times);
                }
            }
            (graph.vertex_count() > 0).then_some(Sample { graph, laplacian })
        },
    )
}

impl Sample {
    /// One firing at a time.
    fn stabilize(&self, mut chips: Vec<i64>) -> (Vec<i64>, Vec<i64>) {
        let mut odometer = vec![0; chips.len()];
        while let Some(vertex) =
            (0..chips.len()).find(|&v| chips[v] >= self.graph.out_degree(v).unwrap() as i64)
        {
            odometer[vertex] += 1;
            chips
                .iter_mut()
                .zip(&self.laplacian[vertex])
                .for_each(|(chips, taken)| *chips -= taken);
        }
        (chips, odometer)
    }

    /// By the definition: all that adding chips leads to from the fullest stable configuration.
    fn recurrents(&self) -> HashSet<Vec<i64>> {
        let mut open = vec![small(self.graph.max_stable(&Budget::new()).unwrap().chips())];
        let mut all = HashSet::from_iter(open.clone());
        while let Some(chips) = open.pop() {
            let add = |vertex: usize| {
                self.stabilize(
                    (0..).zip(&chips).map(|(v, chips)| chips + i64::from(v == vertex)).collect(),
                )
                .0
            };
            open.extend((0..chips.len()).map(add).filter(|next| all.insert(next.clone())));
        }
        all
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn recurrents_and_stabilization_follow_their_definitions(sample in sample(6), chips in vec(-3..40_i64, 5)) {
        let (graph, budget) = (&sample.graph, Budget::new().with_threads(1));
        let chips = chips[..graph.vertex_count()].to_vec();
        let stable = Config::new(graph, chips.clone()).unwrap().stabilization(&budget).unwrap();
        prop_assert_eq!((small(stable.config().chips()), small(stable.odometer())), sample.stabilize(chips));

        let expected = sample.recurrents();
        let listed: Vec<_> = graph.recurrents(&budget).map(|config| small(config.unwrap().chips())).collect();
        prop_assert!(listed.len() == expected.len() && listed.iter().all(|chips| expected.contains(chips)));
        prop_assert_eq!(graph.group(&budget).unwrap().order().to_i64(), Some(expected.len() as i64));
        prop_assert_eq!(graph.superstables(&budget).count(), expected.len());
        let is_recurrent = expected.contains(&small(stable.config().chips()));
        prop_assert_eq!((stable.config().is_recurrent(&budget).unwrap(), stable.config().burn(&budget).unwrap().is_recurrent()), (is_recurrent, is_recurrent));
    }

    #[test]
    fn the_group_laws_hold_in_coordinates(sample in sample(12), chips in vec(-50..50_i64, 11)) {
        let (graph, budget) = (&sample.graph, Budget::new().with_threads(1));
        let group = graph.group(&budget).unwrap();
        let (basis, factors) = (group.basis(&budget).unwrap(), small(group.invariant_factors().iter().cloned()));
        let coordinates = |config: &Config| small(basis.coordinates(config).into_iter());
        prop_assert!(factors.windows(2).all(|pair| pair[1] % pair[0] == 0));
        for principal in &sample.laplacian {
            prop_assert_eq!(coordinates(&Config::new(graph, principal.clone()).unwrap()), vec![0; factors.len()]);
        }
        // So the coordinates map onto a group of the right order, and the factors are right too.
        for (index, generator) in basis.generators(&budget).unwrap().iter().enumerate() {
            prop_assert_eq!(coordinates(generator), Vec::from_iter((0..factors.len()).map(|at| i64::from(at == index))));
            prop_assert!(generator.is_recurrent(&budget).unwrap() && generator.order(&budget).unwrap() == factors[index].into());
        }
        let config = Config::new(graph, chips[..graph.vertex_count()].to_vec()).unwrap();
        let recurrent = config.equivalent_recurrent(&budget).unwrap();
        prop_assert!(recurrent.is_recurrent(&budget).unwrap() && coordinates(&recurrent) == coordinates(&config));
        prop_assert_eq!(recurrent.add(&config.inverse(&budget).unwrap(), &budget).unwrap(), graph.identity(&budget).unwrap());
        prop_assert_eq!(Config::parse(&config.to_string(), graph).unwrap(), config);
    }
}

#[test]
fn random_recurrents_are_uniform() {
    for (edges, is_directed) in [
        ("0 1 2\n1 2 2\n2 3\n0 3\n1 3\n2 2", false),
        ("1 0\n1 2 2\n2 3\n3 1\n3 0 2\n2 1\n3 3", true),
    ] {
        let mut options = GraphOptions::default();
        options.directed = is_directed;
        let (graph, budget) =
            (Graph::parse(edges, &options).unwrap(), Budget::new().with_threads(1));
        let mut counts: HashMap<String, u32> =
            graph.recurrents(&budget).map(|config| (config.unwrap().to_string(), 0)).collect();
        for seed in 0..400 * counts.len() as u64 {
            *counts
                .get_mut(&graph.random_recurrent(seed, &budget).unwrap().to_string())
                .unwrap() += 1;
        }
        assert!(
            counts.len() > 5 && counts.values().all(|count| (320..480).contains(count)),
            "{counts:?}"
        );
    }
}

#[test]
fn the_mean_avalanche_follows_dhars_formula() {
    for name in ["line:10", "grid:8x8", "petersen", "hexagonal:4x6"] {
        // The mean row sum of the inverse Laplacian is the mean odometer per chip of a very tall pile.
        let (graph, budget) = (family(name), Budget::new());
        let tall = Config::new(&graph, vec![1_000_000_000_i64; graph.vertex_count()])
            .unwrap()
            .stabilization(&budget)
            .unwrap();
        let expected =
            small(tall.odometer()).iter().sum::<i64>() as f64 / 1e9 / graph.vertex_count() as f64;
        let found = graph.avalanches(200_000, 1, &budget);
        assert!(
            (found.mean_size() / expected - 1.0).abs() < 0.01,
            "{name}: {} against {expected}",
            found.mean_size()
        );
        assert_eq!(found, graph.avalanches(200_000, 1, &Budget::new().with_threads(1)));
        assert!([found.areas(), found.durations()].iter().all(
            |counts| counts.values().sum::<u64>() == 200_000 && counts[&0] == found.sizes()[&0]
        ));
    }
    let line = json("sandpile avalanches line:10 --drops 1e5")["mean_size"].as_f64().unwrap();
    assert!((line - 11.0).abs() < 0.1, "(n + 1)(n + 2) / 12 is 11, not {line}");
}

#[test]
fn a_burn_gives_its_order_or_the_forbidden_set() {
    assert_eq!(json("sandpile burn line:3 101")["burning_order"], json!(["1", "3", "2"]));
    let stuck = json("sandpile burn line:4 1001");
    assert_eq!((&stuck["recurrent"], &stuck["unburnt"]), (&Value::Bool(false), &json!(["2", "3"])));
    assert_eq!(run("sandpile superstables cycle:3 --json-lines").lines().len(), 3);
    assert_eq!(json("sandpile recurrents grid:2x2")["count"], 192);
}
