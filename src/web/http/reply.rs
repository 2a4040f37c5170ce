//! Responses, each with the security headers that keep other sites from using it.

use crate::api::Notice;
use crate::notice;
use crate::wording::Wording;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes};
use hyper::header::{CONTENT_DISPOSITION, HeaderValue};
use hyper::{Response, StatusCode};
use model::Diagnostics;
use std::convert::Infallible;

pub type Reply = Response<UnsyncBoxBody<Bytes, Infallible>>;

/// The content security policy. If a user's text ever got into the page as markup, no script in it would run.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub struct Refusal(pub StatusCode, pub Vec<Notice>);

impl Refusal {
    pub fn new(status: StatusCode, problem: impl Into<String>) -> Self {
        Self(status, notice::all(&Diagnostics::plain(problem, ""), &Wording::default()))
    }

    /// As JSON for the page's script, and otherwise as plain text.
    pub fn reply(self, to_script: bool) -> Reply {
        let Self(status, notices) = self;
        let mut reply = match to_script {
            true => whole("application/json", serde_json::json!(notices).to_string()),
            false => whole(
                "text/plain; charset=utf-8",
                String::from_iter(notices.into_iter().map(|it| it.message + "\n")),
            ),
        };
        *reply.status_mut() = status;
        reply
    }
}

pub fn streamed(
    kind: &'static str,
    body: impl Body<Data = Bytes, Error = Infallible> + Send + 'static,
) -> Reply {
    let mut reply = Response::new(body.boxed_unsync());
    for (name, value) in [
        ("content-type", kind),
        ("cache-control", "no-store"),
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}

pub fn whole(kind: &'static str, bytes: impl Into<Bytes>) -> Reply {
    streamed(kind, Full::new(bytes.into()))
}

pub fn attachment(name: &str, bytes: Vec<u8>) -> Reply {
    let mut reply = whole("application/octet-stream", bytes);
    let disposition = format!("attachment; filename*=UTF-8''{}", report::html::url_segment(name));
    reply.headers_mut().extend(HeaderValue::try_from(disposition).map(|value| (CONTENT_DISPOSITION, value)));
    reply
}
