//! From the command line's limits to a budget, with Ctrl-C and the progress line.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::errors::{INTERRUPTED, note};
use super::memory::{for_tables, memory_limit};
use super::quantities::{seconds, size};
use crate::{Budget, Progress, text};

/// The heading in `--help`.
pub(super) const SHARED: &str = "Options for every command";

/// How long a game in the terminal may think, unless it is told.
const TURN: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(next_help_heading = SHARED)]
pub(super) struct Limits {
    /// Work on this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Stop after this long, with what is known
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Stop rather than use more memory than this, such as 500M or 4G [default: half of what this process may have]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

/// The first Ctrl-C raises this flag. A second ends the program at once.
fn cancel_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    // Without a handler Ctrl-C still works, only less gently.
    _ = ctrlc::set_handler(move || {
        if raised.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    });
    flag
}

impl Limits {
    /// The bytes for the whole program. Must be called before any other thread is started.
    #[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(unused_variables))]
    fn set_up_memory(&self, churns: bool) -> u64 {
        let memory = memory_limit(self.memory_limit);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        super::allocator::tune(memory, churns);
        memory
    }

    fn budget(&self, memory: u64, default_time: Duration) -> Budget {
        Budget::new()
            .with_notes(note)
            .with_memory_limit(for_tables(memory))
            .with_threads(self.threads.map_or(0, usize::from))
            .with_time_limit(self.time_limit.unwrap_or(default_time))
    }

    /// Makes the budget of each hint or move of the computer. Ctrl-C is left to end the program.
    pub(super) fn for_turns(&self) -> impl Fn() -> Budget {
        let memory = self.set_up_memory(false);
        move || self.budget(memory, TURN)
    }

    #[cfg(feature = "server")]
    pub(super) fn for_server(&self) -> crate::server::Caps {
        crate::server::Caps {
            time: self.time_limit.unwrap_or(Duration::from_secs(60)),
            memory: for_tables(self.set_up_memory(false)),
            threads: self.threads.map_or(0, usize::from),
        }
    }
}

/// The budget of one run of the program.
pub(super) struct Run {
    pub(super) budget: Budget,
    /// The limit of the whole program.
    pub(super) memory: u64,
    /// Made at the first report, so that quick answers never show one.
    progress: Arc<OnceLock<ProgressBar>>,
}

impl Run {
    pub(super) fn start(limits: &Limits, churns: bool) -> Self {
        let memory = limits.set_up_memory(churns);
        let mut budget = limits.budget(memory, Duration::MAX).with_cancel_flag(cancel_flag());
        let progress = Arc::new(OnceLock::new());
        if io::stderr().is_terminal() {
            let progress = progress.clone();
            budget =
                budget.with_progress(move |report| show(progress.get_or_init(spinner), report));
        }
        Self { budget, memory, progress }
    }

    pub(super) fn clear_progress(&self) {
        self.progress.get().inspect(|line| line.finish_and_clear());
    }
}

fn spinner() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("a valid template");
    ProgressBar::new_spinner().with_style(style)
}

fn show(line: &ProgressBar, report: &Progress) {
    if line.is_finished() {
        line.reset();
    }
    line.set_message(match report.positions {
        0 => report.stage.clone(),
        positions => format!("{}: {}", report.stage, text::counted(positions, "position")),
    });
    line.tick();
}
