//! Answers the page's requests, each within caps on size, time and memory.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use crate::Budget;
use crate::api::playground;

const MOST_BYTES: usize = 2 << 20;

/// For a request to arrive, and again for its turn to come.
const PATIENCE: Duration = Duration::from_secs(15);

/// The requests of a lane that are worked on at once.
const AT_ONCE: usize = 4;

/// What one request may spend.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) threads: usize,
}

pub(super) struct Lane {
    caps: Caps,
    turns: Arc<Semaphore>,
}

impl Lane {
    /// Moves have a lane of their own, so that they never wait for a search. `caps.memory` is shared out.
    pub(super) fn both(caps: Caps) -> [Self; 2] {
        let share = caps.memory / AT_ONCE as u64;
        let quick = Caps { time: caps.time, memory: (share / 4).min(256 << 20), threads: 1 };
        let slow = Caps { memory: (share - quick.memory).min(1 << 30), ..caps };
        [quick, slow].map(|caps| Self { caps, turns: Arc::new(Semaphore::new(AT_ONCE)) })
    }
}

/// Ends the work when the page hangs up, which drops the response.
struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub(super) async fn answer(State(lane): State<Arc<Lane>>, body: Body) -> Response {
    let request = match timeout(PATIENCE, to_bytes(body, MOST_BYTES)).await {
        Ok(Ok(bytes)) => String::from_utf8_lossy(&bytes).into_owned(),
        Ok(Err(_)) => {
            return (StatusCode::PAYLOAD_TOO_LARGE, "A request is at most 2 MB.\n").into_response();
        }
        Err(_) => {
            return (StatusCode::REQUEST_TIMEOUT, "The request did not arrive.\n").into_response();
        }
    };
    let Ok(Ok(turn)) = timeout(PATIENCE, lane.turns.clone().acquire_owned()).await else {
        return (StatusCode::SERVICE_UNAVAILABLE, "The playground is busy. Try again.\n")
            .into_response();
    };
    let ((lines, received), cancel) = (mpsc::channel(4), Cancel(Arc::default()));
    let reports = lines.clone();
    let budget = Budget::new()
        .with_time_limit(lane.caps.time)
        .with_memory_limit(lane.caps.memory)
        .with_threads(lane.caps.threads)
        .with_cancel_flag(cancel.0.clone())
        .with_progress(move |progress| _ = reports.try_send(playground::progress(progress)));
    tokio::task::spawn_blocking(move || {
        let reply = playground::answer(&request, budget);
        drop(turn);
        _ = lines.blocking_send(reply);
    });
    let stream = ReceiverStream::new(received).map(move |line| {
        let _held = &cancel;
        Ok::<_, Infallible>(line + "\n")
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream)).into_response()
}
