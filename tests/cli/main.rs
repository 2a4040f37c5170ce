//! The binary, used as a designer would use it.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod limits;
mod manual;
mod merging;
mod process;
mod reference;
mod results;
mod start;
mod summaries;
mod trace;
