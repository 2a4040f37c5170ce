//! A balance simulator for Infinite Frontiers.

mod report;
mod stats;
