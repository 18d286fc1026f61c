//! The last guard of the limits. Work polls its budget, but a read of standard input or one product
//! of huge numbers cannot. Then this thread gives the answer "unknown", and ends the program.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Budget, Limit};

const GLANCE: Duration = Duration::from_millis(5);

/// How long work has to stop by itself, with what it has learned.
const GRACE: Duration = Duration::from_millis(700);

/// Less data than this never ends the program, whose own code can fill a small limit.
const LEAST_DATA: u64 = 20 << 20;

/// What the program is doing.
#[derive(Default)]
pub(super) struct Stage {
    /// The line of a batch.
    pub(super) line: Option<usize>,
    /// The unfinished copy of a file.
    pub(super) draft: Option<PathBuf>,
    /// An answer that has begun is finished, however slowly it is taken.
    pub(super) is_answering: bool,
}

#[derive(Default)]
pub(super) struct Watch(Mutex<Stage>);

impl Watch {
    pub(super) fn stage(&self) -> MutexGuard<'_, Stage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work`. If that overruns a limit, `give_up` is told which, and gives the exit code.
    pub(super) fn over<T>(
        &self,
        (budget, memory): (&Budget, u64),
        give_up: impl Fn(Limit, &Stage) -> u8 + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let (busy, done) = mpsc::channel::<()>();
        let guard = move || {
            let (mut met_at, mut gauge) = (None, Gauge { limit: memory, trimmed_to: 0 });
            while done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                let overrun = match budget.check() {
                    _ if gauge.is_over() => Limit::Memory,
                    Err(limit) if met_at.get_or_insert_with(Instant::now).elapsed() > GRACE => {
                        limit
                    }
                    _ => continue,
                };
                let stage = self.stage();
                if !stage.is_answering || budget.check() == Err(Limit::Cancelled) {
                    stage.draft.iter().for_each(|draft| _ = std::fs::remove_file(draft));
                    std::process::exit(give_up(overrun, &stage).into());
                }
            }
        };
        std::thread::scope(|scope| {
            // Where the system refuses a thread, the work's own polls are all that there is.
            _ = std::thread::Builder::new().spawn_scoped(scope, guard);
            (work(), drop(busy)).0
        })
    }

    /// `out`, which tells the watch when an answer begins.
    pub(super) fn answer<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        Answer { untold: Some(self), out }
    }
}

struct Answer<'a> {
    untold: Option<&'a Watch>,
    out: &'a mut dyn Write,
}

impl Write for Answer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.untold.take().inspect(|watch| watch.stage().is_answering = true);
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

struct Gauge {
    limit: u64,
    trimmed_to: u64,
}

impl Gauge {
    /// Near the limit, this first has the allocator give back the holes in its heap.
    fn is_over(&mut self) -> bool {
        if resident("RssAnon:").unwrap_or(0) < LEAST_DATA {
            return false;
        }
        let held = resident("VmRSS:").unwrap_or(0);
        self.trimmed_to = self.trimmed_to.min(held);
        let has_grown = held > (self.limit / 4 * 3).max(self.trimmed_to + self.limit / 32);
        if has_grown || held > self.limit {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            super::allocator::trim();
            self.trimmed_to = resident("VmRSS:").unwrap_or(0);
        }
        self.trimmed_to > self.limit
    }
}

/// The bytes of one `kind` that this process holds, where Linux tells.
fn resident(kind: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once(kind)?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}
