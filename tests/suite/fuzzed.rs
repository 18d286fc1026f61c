//! The fuzzer's checks, on its seeds and on all that it has found.

#[path = "../../fuzz/checks.rs"]
mod checks;

use crate::support::files;

#[test]
fn seeds_and_findings_pass() {
    for path in files("fuzz/seeds") {
        println!("{}", path.display());
        let bytes = std::fs::read(&path).unwrap();
        let check = match path.iter().nth(2).unwrap().to_str().unwrap() {
            "chips" => |_: &str| (),
            "dots" => checks::dots,
            "graph" => checks::graph,
            "playground" => checks::playground,
            "positions" => checks::positions,
            "solitaire" => checks::solitaire,
            "verify" => checks::verify,
            other => panic!("there is no target {other}"),
        };
        checks::chips(&bytes);
        check(&String::from_utf8_lossy(&bytes));
    }
}
