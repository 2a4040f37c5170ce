//! The studies that compare units and builds: `league`, `builds` and `price`.

#[path = "../common/mod.rs"]
mod common;
mod league;
mod price;
mod search;
