//! Files as other programs write them: each gives its answer, or a refusal that names the cause.

use crate::support::{cases, program};

#[test]
fn each_file_gives_its_answer_or_says_what_is_unclear() {
    for case in cases("files/index.json") {
        let words = |key: &str| {
            let words = case[key].as_array().into_iter().flatten();
            Vec::from_iter(words.map(|word| word.as_str().unwrap()))
        };
        let run = |options: &[&str]| {
            let mut command = program("");
            command.args(words("args")).args(options).current_dir("tests/cases/files");
            let output = command.output().unwrap();
            (output.status.code(), output.stdout, String::from_utf8(output.stderr).unwrap())
        };
        let name = &case["name"];
        if let Some(cause) = case["refused"].as_str() {
            let (code, _, message) = run(&[]);
            assert_eq!(code, Some(2), "{name}");
            assert!(message.contains(cause), "{name}: {message}");
            if case["settled_by"].is_null() {
                continue;
            }
        }
        let (code, answer, message) = run(&words("settled_by"));
        assert_eq!(code, Some(0), "{name}: {message}");
        let answer: serde_json::Value = serde_json::from_slice(&answer).unwrap();
        for (key, value) in case["expect"].as_object().unwrap() {
            assert_eq!(&answer[key], value, "{name}: {key}");
        }
    }
}
