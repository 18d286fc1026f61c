//! Imports run one way.

use crate::support::sources;

/// A module may import only from the rows below its own.
const LAYERS: [&[&str]; 9] = [
    &["cli"],
    &["server"],
    &["api"],
    &["rooms", "play"],
    &["verify", "render"],
    &["swine"],
    &["chipchip", "solitaire", "sandpile", "dots"],
    &["search", "algebra", "graph"],
    &[
        "budget", "random", "text", "json", "npy", "error", "fraction", "integer", "options",
        "testing",
    ],
];

#[test]
fn imports_run_one_way() {
    let layer = |module: &str| LAYERS.iter().position(|row| row.contains(&module));
    for (module, path) in sources().into_iter().filter(|own| own.0 != "lib" && own.0 != "main") {
        let own = layer(&module).unwrap_or_else(|| panic!("{module} has no layer"));
        let source = std::fs::read_to_string(&path).unwrap();
        // Tests compare a game with its plain version in `verify`.
        let source = source
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .filter(|_| !path.ends_with("tests.rs"));
        let code = source.unwrap_or_default().lines().filter(|line| !line.trim().starts_with("//"));
        for after in String::from_iter(code).split("crate::").skip(1) {
            let is_list = after.starts_with('{');
            let names = after.split(if is_list { "};" } else { "::" }).next().unwrap();
            let words = names
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            for other in
                words.take(if is_list { usize::MAX } else { 1 }).filter(|&other| other != module)
            {
                let is_below =
                    layer(other).is_none_or(|layer| layer > own || layer == LAYERS.len() - 1);
                let is_other_game =
                    module == "swine" && other != "sandpile" && layer(other) == Some(own + 1);
                assert!(is_below && !is_other_game, "{} imports {other}", path.display());
            }
        }
    }
}
