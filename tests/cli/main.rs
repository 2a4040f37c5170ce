//! The binary, used as a designer would use it. These are one test program, so that an edit links only one.

mod abilities;
mod book;
mod builds;
mod cases;
mod changes;
mod common;
mod compatibility;
mod costs;
mod errors;
mod intervals;
mod limits;
mod manual;
mod maps;
mod merging;
mod process;
mod reference;
mod results;
mod rosters;
mod smart;
mod stalemates;
mod start;
mod summaries;
mod tables;
mod trace;
mod tuning;
mod workbench;
