//! Answers a request: with one of the page's files, a download, or a route's reply.

use super::reply::{self, Refusal, Reply};
use super::{Server, assets, guard, stream};
use crate::api::Question;
use crate::routes::{self, Failure};
use crate::wording::Wording;
use crate::{downloads, notice};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode};
use std::sync::Arc;

/// A dropped file of 2 MB, at up to six characters of JSON for a byte, or a hundred of the largest maps.
const LARGEST_BODY: usize = 16 << 20;

type Routed = std::result::Result<Reply, Refusal>;

pub async fn respond(server: Arc<Server>, request: Request<Incoming>) -> Reply {
    let is_post = request.method() == Method::POST;
    route(server, request).await.unwrap_or_else(|refusal| refusal.reply(is_post))
}

async fn route(server: Arc<Server>, request: Request<Incoming>) -> Routed {
    guard::is_ours(&request, server.port)?;
    let path = request.uri().path().to_string();
    // The page's own files hold nothing of the user's, and a bookmark must reach them.
    if request.method() == Method::POST || path.starts_with(downloads::PREFIX) {
        guard::knows(&request, &server.secret)?;
    }
    match *request.method() {
        Method::GET | Method::HEAD => get(server, path).await,
        Method::POST => post(server, path, guard::body(request, LARGEST_BODY).await?).await,
        _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the workbench takes only GET and POST")),
    }
}

async fn get(server: Arc<Server>, path: String) -> Routed {
    let Some(address) = path.strip_prefix(downloads::PREFIX).map(String::from) else {
        return assets::find(&path).map(|(kind, text)| reply::whole(kind, text)).ok_or_else(not_found);
    };
    let fetched = blocking(move || downloads::fetch(&server.workbench, &address)).await?;
    let (name, bytes) = fetched.ok_or_else(|| {
        Refusal::new(
            StatusCode::GONE,
            "This result is no longer kept. Go back, and reload the page to work it out again.",
        )
    })?;
    Ok(reply::attachment(&name, bytes))
}

async fn post(server: Arc<Server>, path: String, body: Bytes) -> Routed {
    let unreadable =
        |error| Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read this request: {error}"));
    let refused = |notices| Refusal(StatusCode::UNPROCESSABLE_ENTITY, notices);
    if path == "/api/ask" {
        let question: Question = serde_json::from_slice(&body).map_err(unreadable)?;
        question.check().map_err(|errors| refused(notice::all(&errors, &Wording::default())))?;
        return Ok(stream::start(server, question));
    }
    match blocking(move || routes::answer(&server.workbench, path.trim_start_matches("/api/"), &body)).await?
    {
        Ok(json) => Ok(reply::whole("application/json", json)),
        Err(Failure::NoSuchRoute) => Err(not_found()),
        Err(Failure::Unreadable(error)) => Err(unreadable(error)),
        Err(Failure::Refused(notices)) => Err(refused(notices)),
    }
}

/// Does work off the one thread that serves all connections.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::result::Result<T, Refusal> {
    let failed = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "ifsim failed: its terminal says why");
    tokio::task::spawn_blocking(work).await.map_err(failed)
}

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "the workbench has no such page")
}
