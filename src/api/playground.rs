//! The playground's requests. The server and the web worker both hand them here.
//!
//! A request is `{"name": input}`. It gets lines of JSON: any number with `progress`, and then one
//! with `reply`, `error` or `limit`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rooms::catalog::{Catalog, catalog};
use crate::rooms::chipchip::{self, Chance, Gamble, RandomGame};
use crate::rooms::hint::{Hint, HintQuestion, hint};
use crate::rooms::replay::Checkpoint;
use crate::rooms::sandpile::{Frames, FramesQuestion, frames};
use crate::rooms::swine::{self, Jump, JumpQuestion, ReplyQuestion};
use crate::rooms::view::{View, view, view_from};
use crate::rooms::{Place, Setup, code, solitaire};
use crate::{Budget, Error, Failure, Limit, Progress};

/// Nobody asks for a par or for the exact odds, so they get little time. A ChipChip hint that runs
/// out of it still has a solution, if not the shortest.
const BRIEFLY: Duration = Duration::from_secs(10);

macro_rules! requests {
    ($($name:ident($input:ty) -> $output:ty = $work:expr;)+) => {
        #[derive(Deserialize)]
        #[allow(non_camel_case_types)]
        enum Request {
            $($name($input)),+
        }

        impl Request {
            fn run(self, budget: &Budget) -> String {
                match self {
                    $(Self::$name(input) => line::<$output>($work(input, budget))),+
                }
            }
        }

        /// Each request's input and output.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(dead_code)]
        struct Requests {
            $($name: ($input, $output)),+
        }
    };
}

requests! {
    catalog(()) -> Catalog = catalog;
    view(Place) -> View = view;
    view_from((Option<Checkpoint>, Place)) -> View = view_from;
    hint(HintQuestion) -> Hint = hint;
    read_code(String) -> Place = |typed: String, _| Ok(code::read(&typed)?);
    write_code(Place) -> String = |place, _| Ok(code::write(&place)?);
    reply(ReplyQuestion) -> String = swine::reply;
    jump(JumpQuestion) -> Jump = swine::jump;
    par(crate::chipchip::Question) -> Option<usize> = chipchip::par;
    odds(String) -> Chance = chipchip::odds;
    trials(Gamble) -> u32 = chipchip::trials;
    random_game(Gamble) -> RandomGame = chipchip::random_game;
    read_file(String) -> solitaire::SolitaireSetup = solitaire::read_file;
    write_file(solitaire::SolitaireSetup) -> String = solitaire::write_file;
    read_bytes(String) -> solitaire::SolitaireSetup = solitaire::read_bytes;
    frames(FramesQuestion) -> Frames = frames;
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a, T> {
    Progress { stage: &'a str, positions: u64 },
    Reply(T),
    Error(String),
    Limit(Limit),
}

impl<T: Serialize> Line<'_, T> {
    fn written(&self) -> String {
        serde_json::to_string(self).expect("replies have string keys")
    }
}

fn line<T: Serialize>(result: Result<T, Failure>) -> String {
    match result {
        Ok(reply) => Line::Reply(reply),
        Err(Failure::Input(error)) => Line::Error(for_the_page(&error)),
        Err(Failure::Limit(limit)) => Line::Limit(limit),
    }
    .written()
}

/// The page shows no code, so it has no use for backticks.
fn for_the_page(error: &Error) -> String {
    error.to_string().replace('`', "")
}

/// The last line in answer to `request`.
pub fn answer(request: &str, budget: Budget) -> String {
    answer_and_budget(request, budget).0
}

/// Also gives the budget back, which knows whether a limit was met.
pub(crate) fn answer_and_budget(request: &str, budget: Budget) -> (String, Budget) {
    match serde_json::from_str(request) {
        Ok(request) => {
            let is_brief = match &request {
                Request::hint(question) => matches!(question.game.setup, Setup::Chipchip(_)),
                other => matches!(other, Request::par(_) | Request::odds(_)),
            };
            let budget = if is_brief { budget.within(BRIEFLY) } else { budget };
            (request.run(&budget), budget)
        }
        Err(fault) => {
            let fault = Error::new(format!("the request cannot be read: {fault}"));
            (line::<()>(Err(fault.into())), budget)
        }
    }
}

/// A line that tells how far a request has come.
pub fn progress(progress: &Progress) -> String {
    let line: Line<()> = Line::Progress { stage: &progress.stage, positions: progress.positions };
    line.written()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    struct Declarations(Config, BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
                let text =
                    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
                self.1.insert(T::ident(&self.0), text);
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_the_engines() {
        let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        all.visit::<super::Requests>();
        let head =
            "// Made from the Rust types by `TYPES=overwrite cargo test --lib pages_types`.\n";
        let made = head.to_owned() + &String::from_iter(all.1.into_values());
        let made = String::from_iter(made.lines().map(|line| format!("{}\n", line.trim_end())));
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/engine/types.d.ts");
        if std::env::var("TYPES").is_ok_and(|value| value == "overwrite") {
            std::fs::write(path, &made).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == made,
            "{path} is out of date; see its first line"
        );
    }
}
