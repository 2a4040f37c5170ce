//! The workbench as WebAssembly, for `ifsim.html`. A worker hands it a project's files and the page's requests.

#![cfg(target_family = "wasm")]

mod archive;
mod host;

use engine::Control;
use input::volume;
use model::{Diagnostics, Result};
use std::path::Path;
use std::sync::OnceLock;
use web::Direct;

const COOKBOOK: [&str; 3] = [
    include_str!("../../scenarios/library/armory.toml"),
    include_str!("../../scenarios/library/roster.toml"),
    include_str!("../../scenarios/library/powers.toml"),
];

type Parts = Vec<Vec<u8>>;

static WORKBENCH: OnceLock<Direct> = OnceLock::new();

/// The first part of a request says what it is. That of a reply is the notices of a refusal, or else empty.
fn answer(request: Parts) -> Parts {
    let mut parts = request.into_iter();
    let kind = text(parts.next());
    let answered = match (kind.as_str(), WORKBENCH.get()) {
        ("call", Some(workbench)) => {
            return match workbench.call(&text(parts.next()), &parts.next().unwrap_or_default()) {
                Ok(reply) => [Vec::new(), reply.into()].into_iter().chain(written()).collect(),
                Err(notices) => vec![notices.into()],
            };
        }
        ("ask", Some(workbench)) => {
            let watcher = |control: &Control| {
                if host::is_due() {
                    host::send(Direct::progress(control));
                }
            };
            workbench.ask(&parts.next().unwrap_or_default(), &Control::watched(watcher), &host::send);
            Ok(Vec::new())
        }
        ("download", Some(workbench)) => workbench
            .download(&text(parts.next()))
            .map(|(name, bytes)| vec![name.into(), bytes])
            .ok_or_else(|| Diagnostics::plain("this result is no longer kept", "run it again")),
        ("mount", _) => mount(&text(parts.next()), files(parts)),
        ("pack", _) => archive::pack(files(parts)).map(|zip| vec![zip]),
        ("unpack", _) => archive::unpack(parts.next().unwrap_or_default())
            .map(|files| files.into_iter().flat_map(|(path, bytes)| [path.into(), bytes]).collect()),
        _ => Err(Diagnostics::plain("no project is open", "reload the page")),
    };
    answered.map_or_else(
        |errors| vec![Direct::refusal(&errors).into()],
        |parts| [vec![Vec::new()], parts].concat(),
    )
}

/// A worker serves one project, whose files may change.
fn mount(name: &str, files: Vec<(String, Vec<u8>)>) -> Result<Parts> {
    let root = Path::new("/projects").join(format!("{} ", name.replace('/', " ")));
    volume::mount(&root, files.into_iter().map(|(path, bytes)| (path.into(), bytes)));
    if WORKBENCH.get().is_none() {
        _ = WORKBENCH.set(Direct::open(&root, &COOKBOOK)?);
    }
    Ok(Vec::new())
}

/// Three parts for each file: its path, whether it is there, and its bytes.
fn written() -> impl Iterator<Item = Vec<u8>> {
    volume::take_written().into_iter().flat_map(|(path, bytes)| {
        [path.to_string_lossy().as_bytes().into(), vec![bytes.is_some().into()], bytes.unwrap_or_default()]
    })
}

/// Two parts for each: its path, and its bytes.
fn files(mut parts: impl Iterator<Item = Vec<u8>>) -> Vec<(String, Vec<u8>)> {
    std::iter::from_fn(|| Some((text(Some(parts.next()?)), parts.next()?))).collect()
}

fn text(part: Option<Vec<u8>>) -> String {
    String::from_utf8_lossy(&part.unwrap_or_default()).into()
}
