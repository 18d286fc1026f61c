//! From the command line's limits to a budget, with Ctrl-C and the progress line.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use sysinfo::{MemoryRefreshKind, System};

use crate::{Budget, Progress, text};

/// The heading in `--help`.
pub(super) const SHARED: &str = "Options for every command";

/// What the program takes before it has any table: its code, stacks and buffers.
const BASELINE: u64 = 8 << 20;

/// How long a game in the terminal may think, unless it is told.
const TURN: Duration = Duration::from_secs(20);

/// The shell's code for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
#[command(next_help_heading = SHARED)]
pub(super) struct Limits {
    /// Work on this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Stop after this long, with what is known
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Stop rather than use more memory than this, such as 500M or 4G [default: half the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

/// A number that is not negative, times the value of the unit after it.
fn quantity(typed: &str, unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let typed = text::plain(typed).trim().to_lowercase();
    let number = typed.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let amount: f64 = number.trim().parse().ok().filter(|amount| *amount >= 0.0)?;
    Some(amount * unit(&typed[number.len()..])?)
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let unit = |name: &str| match name {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = quantity(typed, unit).ok_or("write a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Reads a number of bytes, such as `500M`.
pub fn size(typed: &str) -> Result<u64, &'static str> {
    let unit = |name: &str| {
        let prefix = name.strip_suffix("ib").or(name.strip_suffix('b')).unwrap_or(name);
        ["", "k", "m", "g", "t"]
            .iter()
            .position(|known| *known == prefix)
            .map(|power| 1024_f64.powi(power as i32))
    };
    // A bare 500 is far more likely a forgotten unit than a wish for 500 bytes.
    let bytes = quantity(typed, unit).filter(|bytes| *bytes >= 1024.0);
    bytes.map(|bytes| bytes as u64).ok_or("write a size with its unit, such as 500M or 4G")
}

/// Half of the machine's memory, or of the container's.
pub fn default_memory() -> u64 {
    let total = System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let machine = system.total_memory();
        system.cgroup_limits().map_or(machine, |limits| limits.total_memory.min(machine))
    });
    total.filter(|&total| total > 0).map_or(2 << 30, |total| total / 2)
}

/// What is left of `memory` after the program itself and the allocator's waste.
pub fn for_tables(memory: u64) -> u64 {
    memory - (BASELINE + memory / 4).min(memory / 2)
}

/// The first Ctrl-C raises this flag. A second ends the program at once.
fn cancel_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    // Without a handler Ctrl-C still works, only less gently.
    _ = ctrlc::set_handler(move || {
        if raised.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    flag
}

impl Limits {
    /// The bytes for tables. Must be called before any other thread is started.
    #[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(unused_variables))]
    fn set_up_memory(&self, churns: bool) -> u64 {
        let memory = self.memory_limit.unwrap_or_else(default_memory);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        super::allocator::tune(memory, churns);
        for_tables(memory)
    }

    fn budget(&self, memory: u64, default_time: Duration) -> Budget {
        Budget::new()
            .with_memory_limit(memory)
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
            memory: self.set_up_memory(false),
            threads: self.threads.map_or(0, usize::from),
        }
    }
}

/// The budget of one run of the program.
pub(super) struct Run {
    pub(super) budget: Budget,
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
        Self { budget, progress }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_as_people_write_them() {
        for typed in ["1536M", "1.5G", "1.5 GB", "1.5gib", "1610612736"] {
            assert_eq!(size(typed), Ok(3 << 29), "{typed}");
        }
        for typed in ["90", "90s", "1.5m", "9e1", "90000ms"] {
            assert_eq!(seconds(typed), Ok(Duration::from_secs(90)), "{typed}");
        }
        for typed in ["", "G", "-1G", "500", "4X", "nan", "1,5G"] {
            assert!(size(typed).is_err(), "{typed}");
        }
        for typed in ["", "-1", "nan", "inf", "soon", "3G"] {
            assert!(seconds(typed).is_err(), "{typed}");
        }
    }
}
