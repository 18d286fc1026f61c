//! Running the program, and other things that the tests share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use chipfire::{Budget, Integer, Invariant, Verdict, VerifyOptions, verify};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The program with its streams piped. `line` is split at spaces, except within double quotes.
pub fn program(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chipfire"));
    for (index, part) in line.split('"').enumerate() {
        if index % 2 == 1 {
            command.arg(part)
        } else {
            command.args(part.split(' ').filter(|w| !w.is_empty()))
        };
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR")
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn run_with(line: &str, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = program(line).spawn().unwrap();
    // A command that reads nothing may be gone already.
    _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(line: &str) -> Run {
    run_with(line, "")
}

/// The JSON of a command that must be answered.
pub fn json(line: &str) -> Value {
    let run = run(&format!("{line} --json"));
    assert_eq!(run.code, 0, "{line}: {}", run.stderr);
    run.json()
}

/// Work has 0.7 s past a limit to say what it learned, and then the program ends without that. So
/// a run in which the machine stalled for as long shows nothing, and is made again.
pub fn without_a_stall<T>(attempt: impl Fn() -> T) -> T {
    let quick = (0..20).find_map(|_| {
        let began = Instant::now();
        Some(attempt()).filter(|_| began.elapsed() < Duration::from_millis(700))
    });
    quick.unwrap_or_else(attempt)
}

pub fn cases(file: &str) -> Vec<Value> {
    let path = format!("{}/tests/cases/{file}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_verifies(json: &str) {
    let result = verify(json, &VerifyOptions::default(), &Budget::new()).unwrap();
    assert_eq!(*result.verdict(), Verdict::Verified, "{json}");
}

/// Each count of a basis as its modulus and weights.
pub fn numbers(basis: &[Invariant]) -> Vec<(i64, Vec<i64>)> {
    let small = |number: &Integer| number.to_i64().unwrap();
    basis
        .iter()
        .map(|count| (small(count.modulus()), count.weights().iter().map(small).collect()))
        .collect()
}

/// Property tests with the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A square board of `fill`, as rows joined by `/`.
pub fn square_board(side: usize, fill: &str) -> String {
    vec![fill.repeat(side); side].join("/")
}

/// Every command, such as `swine solve`, and the groups of them.
pub fn commands() -> Vec<String> {
    let lines = include_str!("../surface/command-line.txt").lines();
    let bare = lines.filter(|line| !line.contains(['<', '-']));
    bare.map(|line| line.trim_start_matches("chipfire").trim().to_owned()).collect()
}

/// The examples in a command's help.
pub fn examples(help: &str) -> Vec<String> {
    let lines = help.split("Examples:\n").nth(1).unwrap_or_default().lines();
    lines.take_while(|line| !line.is_empty()).map(|line| line.trim().to_owned()).collect()
}

/// Runs a line of shell in an empty folder, with the program on its path.
pub fn shell(line: &str) -> std::process::Output {
    shell_in(tempfile::tempdir().unwrap().path(), line)
}

pub fn shell_in(folder: &Path, line: &str) -> std::process::Output {
    let programs = Path::new(env!("CARGO_BIN_EXE_chipfire")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(folder).output().unwrap()
}

/// The files under `folder`, in order.
pub fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut all =
        Vec::from_iter(paths.flat_map(|path| if path.is_dir() { files(path) } else { vec![path] }));
    all.sort();
    all
}

/// Each file of the library, with the module under the root that it belongs to.
pub fn sources() -> Vec<(String, PathBuf)> {
    let module = |path: &Path| path.iter().nth(1).unwrap().to_str().unwrap().replace(".rs", "");
    files("src").into_iter().map(|path| (module(&path), path)).collect()
}
