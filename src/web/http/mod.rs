//! The server: connections, and the limits on them.

mod args;
mod assets;
mod guard;
mod reply;
mod respond;
mod secret;
mod stream;

use super::workbench::Workbench;
pub use args::Args;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;
use stream::Running;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

const MOST_CONNECTIONS: usize = 256;
const MOST_THREADS: usize = 16;
/// Large, because the page keeps all of its changes in its URL.
const LARGEST_HEAD: usize = 64 << 10;
/// How long a request may take to arrive.
const READ_TIMEOUT: Duration = Duration::from_secs(20);

struct Server {
    workbench: Workbench,
    time_limit: Duration,
    port: u16,
    secret: String,
    running: Running,
}

fn serve(
    listener: std::net::TcpListener,
    workbench: Workbench,
    secret: String,
    time_limit: Duration,
) -> io::Result<()> {
    let server = Server {
        workbench,
        time_limit,
        port: listener.local_addr()?.port(),
        secret,
        running: Running::new(),
    };
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MOST_THREADS)
        .enable_all()
        .build()?;
    runtime.block_on(async { accept(TcpListener::from_std(listener)?, Arc::new(server)).await })
}

async fn accept(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
    let permits = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let permit = Arc::clone(&permits).acquire_owned().await.map_err(io::Error::other)?;
        let Ok((socket, _)) = listener.accept().await else {
            // The caller gave up, or the system is short of handles for a moment.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Estimates are small, and must be sent at once.
        _ = socket.set_nodelay(true);
        let server = Arc::clone(&server);
        let service = service_fn(move |request| {
            let server = Arc::clone(&server);
            async move { Ok::<_, Infallible>(respond::respond(server, request).await) }
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(READ_TIMEOUT)
            .max_header_size(LARGEST_HEAD)
            .serve_connection(TokioIo::new(socket), service);
        tokio::spawn(async move {
            // A connection ends in an error whenever the page cancels a request.
            _ = connection.await;
            drop(permit);
        });
    }
}
