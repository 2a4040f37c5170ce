//! Results to bytes: a [`Report`] says what was found, and each format writes it its own way.

pub mod chart;
mod document;

pub use document::{Block, Cell, Report, Sheet, Table};
