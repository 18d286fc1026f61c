//! Running the program, and other things that the tests share.

use std::io::Write;
use std::process::{Command, Stdio};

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
