//! An answer as a stream of events, a line of JSON each. The work stops when the connection closes,
//! which is how the page cancels it.

use super::Server;
use super::reply::{self, Reply};
use crate::answer::{progress, work};
use crate::api::{Event, Question};
use crate::notice;
use crate::wording::Wording;
use engine::{Control, Stop};
use hyper::body::{Body, Bytes, Frame};
use model::Diagnostics;
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use study::Cache;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

const MOST_JOBS: usize = 4;
const TICK: Duration = Duration::from_millis(150);

/// The jobs in progress. One too many cancels the oldest, so a new one never queues.
pub struct Running {
    jobs: Cache<u64, Arc<Control>>,
    started: AtomicU64,
}

struct Events {
    lines: UnboundedReceiver<Bytes>,
    server: Arc<Server>,
    id: u64,
}

impl Running {
    pub fn new() -> Self {
        Self { jobs: Cache::new(MOST_JOBS), started: AtomicU64::new(0) }
    }
}

pub fn start(server: Arc<Server>, question: Question) -> Reply {
    let (control, id) = (Arc::new(Control::default()), server.running.started.fetch_add(1, Relaxed));
    if let Some(oldest) = server.running.jobs.put(id, Arc::clone(&control)) {
        oldest.cancel();
    }
    let (sender, lines) = mpsc::unbounded_channel();
    tokio::spawn(supervise(Arc::clone(&server), question, control, sender));
    reply::streamed("application/x-ndjson", Events { lines, server, id })
}

/// Sends the progress, enforces the time limit, and ends the stream with `done`.
async fn supervise(
    server: Arc<Server>,
    question: Question,
    control: Arc<Control>,
    sender: UnboundedSender<Bytes>,
) {
    let send = move |event: Event| _ = sender.send(event.line().into());
    let (start, limit) = (Instant::now(), server.time_limit);
    let mut task = tokio::task::spawn_blocking({
        let (control, send) = (Arc::clone(&control), send.clone());
        move || {
            // On a shared pool a first estimate would wait until another window's study left a thread idle.
            let threads = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
            threads.install(|| work(&server.workbench, &question, &control, &send))
        }
    });
    let outcome = loop {
        match tokio::time::timeout(TICK, &mut task).await {
            Ok(outcome) => break outcome,
            Err(_) if start.elapsed() > limit => control.cancel(),
            Err(_) => send(progress(&control)),
        }
    };
    let diagnostics = match outcome {
        Ok(Ok(()) | Err(Stop::Refused(_))) => None,
        Ok(Err(Stop::Cancelled)) if start.elapsed() > limit => Some(Diagnostics::plain(
            format!("this was stopped at the workbench's time limit of {} s", limit.as_secs()),
            "choose fewer “Trials”, or start `ifsim serve` with a higher --time-limit",
        )),
        Ok(Err(Stop::Cancelled)) => Some(Diagnostics::plain(
            format!("this gave way to newer work: the workbench does {MOST_JOBS} things at a time"),
            "run it again",
        )),
        Err(_) => Some(Diagnostics::plain("ifsim failed: its terminal says why", "")),
    };
    diagnostics
        .iter()
        .for_each(|diagnostics| send(Event::Notices(notice::all(diagnostics, &Wording::default()))));
    send(Event::Done(matches!(outcome, Ok(Ok(())))));
}

impl Body for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        if let Some(control) = self.server.running.jobs.take(&self.id) {
            control.cancel();
        }
    }
}
