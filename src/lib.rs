//! A balance simulator for Infinite Frontiers.

mod input;
mod model;
mod report;
mod stats;
