//! The routes: which path does what.

use super::reply::{self, Refusal, Reply};
use super::{Server, assets, guard, stream};
use crate::query::Query;
use crate::wording::Wording;
use crate::workbench::Workbench;
use crate::{downloads, edit, form, save, sight};
use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode};
use model::Result;
use serde_json::{Value as Json, json};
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
        Method::POST => post(server, &path, guard::query(request, LARGEST_BODY).await?).await,
        _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the workbench takes only GET and POST")),
    }
}

async fn get(server: Arc<Server>, path: String) -> Routed {
    let Some(address) = path.strip_prefix(downloads::PREFIX).map(String::from) else {
        return assets::find(&path).map(|(kind, text)| reply::whole(kind, text)).ok_or_else(not_found);
    };
    let fetched = blocking(move || downloads::fetch(&server.workbench, &address)).await?;
    let (name, bytes) = fetched.map_err(|problem| Refusal::new(StatusCode::GONE, problem))?;
    Ok(reply::attachment(&name, bytes))
}

async fn post(server: Arc<Server>, path: &str, query: Query) -> Routed {
    let answer: fn(&Workbench, &Query) -> Result<Json> = match path {
        "/api/ask" => {
            query.check().map_err(|errors| Refusal::of(errors, Wording::default()))?;
            return Ok(stream::start(server, query));
        }
        "/api/folder" => |it, _| it.folder.listing(),
        "/api/form" => |it, query| Ok(form::of(&it.folder, query)),
        "/api/stamp" => |it, query| Ok(json!({ "stamp": it.stamp(&query.file)? })),
        "/api/id" => |it, _| Ok(json!({ "id": it.folder.id() })),
        "/api/edit" => |it, query| edit::edit(&it.folder, query),
        "/api/sight" => |_, query| sight::from_square(query),
        "/api/plan" => |it, query| save::plan(&it.folder, query),
        "/api/write" => save::write,
        "/api/save" => save::save_as,
        "/api/file" => save::manage,
        "/api/import" => save::import,
        "/api/undo" => |it, query| Ok(json!({ "undo": it.journal.undo(&it.folder, &query.stamp)? })),
        _ => return Err(not_found()),
    };
    let answered = blocking(move || {
        let workbench = &server.workbench;
        answer(workbench, &query)
            .map_err(|errors| Refusal::of(errors, form::wording(&workbench.folder, &query)))
    });
    Ok(reply::json(&answered.await??))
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
