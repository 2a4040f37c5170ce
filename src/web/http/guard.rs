//! Checks on each request, since any page in the user's browser can send one here.

use super::READ_TIMEOUT;
use super::reply::Refusal;
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderName, ORIGIN};
use hyper::{Request, StatusCode};

/// Refuses a foreign `Host` (DNS rebinding) and a foreign `Origin` (a request from another site's page).
pub fn is_ours(request: &Request<Incoming>, port: u16) -> Result<(), Refusal> {
    let all = |name: HeaderName| request.headers().get_all(name).iter().map(|value| value.as_bytes());
    let port = if port == 80 { String::new() } else { format!(":{port}") };
    let is_named = |host: &String| all(HOST).map(<[u8]>::to_ascii_lowercase).eq([host.as_bytes()]);
    let Some(host) =
        ["127.0.0.1", "localhost"].map(|name| format!("{name}{port}")).into_iter().find(is_named)
    else {
        let problem = format!("this Host is foreign: the workbench answers only at http://127.0.0.1{port}/");
        return Err(Refusal::new(StatusCode::FORBIDDEN, problem));
    };
    if all(ORIGIN).any(|origin| origin != format!("http://{host}").as_bytes()) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this Origin is foreign: only the workbench may ask",
        ));
    }
    Ok(())
}

/// Any program on this machine can connect, but only the user's can read the secret.
pub fn knows(request: &Request<Incoming>, secret: &str) -> Result<(), Refusal> {
    let token = request.uri().query().and_then(|query| query.strip_prefix("token=")).unwrap_or_default();
    // All bytes are compared, so that the time taken tells nothing.
    let differences = token.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | a ^ b);
    match token.len() == secret.len() && differences == 0 {
        true => Ok(()),
        false => Err(Refusal::new(
            StatusCode::UNAUTHORIZED,
            "this lacks the token: open the whole address that `ifsim serve` printed",
        )),
    }
}

/// Only JSON is read, which another site's form cannot send.
pub async fn body(request: Request<Incoming>, largest: usize) -> Result<Bytes, Refusal> {
    let kind = request.headers().get(CONTENT_TYPE);
    if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request is application/json"));
    }
    let too_large = || {
        let problem = format!("this request is larger than the limit of {} KB", largest >> 10);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, problem)
    };
    if request.body().size_hint().lower() > largest as u64 {
        return Err(too_large());
    }
    let body = tokio::time::timeout(READ_TIMEOUT, Limited::new(request.into_body(), largest).collect())
        .await
        .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "this request took too long to arrive"))?
        .map_err(|_| too_large())?;
    Ok(body.to_bytes())
}
