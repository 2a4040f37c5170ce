//! Results to bytes: a [`Report`] says what was found, and each format writes it its own way.

pub mod chart;
mod document;
mod files;
mod format;
mod grid;
pub mod html;
mod latex;
mod markdown;
mod markup;
mod names;
mod number;
mod replay;
#[cfg(test)]
mod samples;
mod sheet;
mod stat_block;
mod store;
pub mod studies;
mod terminal;
mod text;
mod typst;
mod worded;
mod workbook;

pub use chart::{Axis, Bar, Categories, Chart, Mark, Panel, Plot, Series, ThemeColour};
pub use document::{Block, Cell, Report, Sheet, Table};
pub use format::Format;
pub use model::thousands;
pub use names::file_name;
pub use number::{Style, mean, percent, points};
pub use replay::{Replay, Step};
pub use stat_block::{Attack, StatBlock};
pub use store::{Folder, NewFile, create_files, turn_to_write, write_file};
pub use text::printable;
pub use workbook::workbook;
