//! The commands in the manual run, and print what it shows. `TRYCMD=overwrite cargo test docs`
//! renews it.

use std::path::{Path, PathBuf};

use crate::support::{files, shell_in};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs").into_iter().chain(["README.md".into()]);
    let pages = paths.filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_manual_tells_the_truth() {
    trycmd::TestCases::new()
        .register_bin("chipfire", PathBuf::from(env!("CARGO_BIN_EXE_chipfire")))
        .case("README.md")
        .case("docs/**/*.md");
}

/// These blocks show no output. Those that build or install are for `scripts/test-installs`.
#[cfg(unix)]
#[test]
fn its_shell_blocks_run() {
    let mut count = 0;
    for (path, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("puzzles/packs")).unwrap();
        std::fs::create_dir(folder.path().join("docs")).unwrap();
        let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for line in blocks.flat_map(str::lines).filter(|line| line.contains("chipfire ")) {
            let done = shell_in(folder.path(), line);
            assert!(done.status.success() && done.stderr.is_empty(), "{path:?}: {line}: {done:?}");
            count += 1;
        }
    }
    assert!(count > 5);
}

#[test]
fn its_links_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (name, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                path.clone()
            } else {
                path.parent().unwrap_or(Path::new("")).join(name)
            };
            let has_place = |page: String| {
                page.lines().any(|line| line.starts_with('#') && anchor(line) == place)
            };
            let is_there = if place.is_empty() {
                target.exists()
            } else {
                std::fs::read_to_string(target).is_ok_and(has_place)
            };
            assert!(is_there, "{path:?}: {link}");
        }
    }
}
