//! The studies that compare units and builds: `league`, `builds`, `price` and `army`.

mod army;
mod gear;
mod league;
mod price;
mod search;
