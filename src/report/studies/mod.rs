//! The wording: each study's results as a report, a file or a folder for each.

pub mod army;
mod background;
pub mod book;
pub mod builds;
mod cells;
pub mod compare;
pub mod import;
mod layout;
pub mod league;
mod map;
pub mod price;
mod roster;
pub mod rules;
pub mod run;
pub mod sensitivity;
pub mod sentences;
pub mod stalemate;
pub mod sweep;
pub mod table;
pub mod tactics;
pub mod test;
pub mod trace;
pub mod tune;
pub mod validate;
mod varying;
pub mod wording;
pub mod worth;
