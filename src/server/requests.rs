//! Takes the page's requests, and streams the lines of each answer back.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::lanes::{Job, Lane};

const MAX_BYTES: usize = 2 << 20;

/// For a request to arrive.
const PATIENCE: Duration = Duration::from_secs(15);

/// Ends the work when the page hangs up, which drops the response.
struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub(super) async fn answer(State(lane): State<Arc<Lane>>, body: Body) -> Response {
    let request = match timeout(PATIENCE, to_bytes(body, MAX_BYTES)).await {
        Ok(Ok(bytes)) => String::from_utf8_lossy(&bytes).into(),
        Ok(Err(_)) => {
            return (StatusCode::PAYLOAD_TOO_LARGE, "A request is at most 2 MB.\n").into_response();
        }
        Err(_) => {
            return (StatusCode::REQUEST_TIMEOUT, "The request did not arrive.\n").into_response();
        }
    };
    let ((lines, received), cancel) = (mpsc::channel(4), Cancel(Arc::default()));
    let job = Job { request, lines, cancel: cancel.0.clone() };
    tokio::spawn(async move {
        if let Some(reply) = lane.answer(&job).await {
            _ = job.lines.send(reply).await;
        }
    });
    let stream = ReceiverStream::new(received).map(move |line| {
        let _held = &cancel;
        Ok::<_, Infallible>(line + "\n")
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream)).into_response()
}
