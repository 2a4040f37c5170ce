//! The studies that compare units and builds: `league`, `builds` and `price`.

mod league;
mod price;
mod search;
