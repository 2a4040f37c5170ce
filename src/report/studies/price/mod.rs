//! Price lists, in words, tables and charts.

mod costs;
mod items;
mod matchups;
mod units;

use super::roster;
use crate::report::Report;
use crate::study::price::PriceList;

pub fn report(list: &PriceList, command: &str) -> Report {
    let report =
        list.items.as_ref().map_or_else(|| units::report(list), |priced| items::report(list, priced));
    Report { background: roster::background(&list.roster, command), ..report }
}
