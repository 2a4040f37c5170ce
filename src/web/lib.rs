//! The workbench: a page that asks the command line's questions of one folder.
//!
//! The page's address holds all of a session, so that every request stands alone.

mod answer;
mod api;
mod difference;
mod direct;
mod downloads;
mod edit;
mod folder;
mod form;
#[cfg(not(target_family = "wasm"))]
mod http;
mod job;
mod notice;
mod paths;
mod query;
mod references;
mod replay;
mod routes;
mod save;
mod scoreboard;
mod sight;
mod suggestions;
mod wording;
mod workbench;
mod writes;

pub use direct::Direct;
#[cfg(not(target_family = "wasm"))]
pub use http::Args;
pub use save::save_in_place;
