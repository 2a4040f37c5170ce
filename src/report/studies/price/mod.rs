//! Price lists, in words, tables and charts.

mod costs;
mod items;
mod matchups;
mod replay;
mod units;

use super::roster;
use crate::Report;
use study::price::PriceList;

pub fn report(list: &PriceList, command: &str) -> Report {
    let mut report =
        list.items.as_ref().map_or_else(|| units::report(list), |priced| items::report(list, priced));
    list.replays.iter().for_each(|replays| replay::add(&mut report, list, replays));
    Report { background: roster::background(&list.roster, command), ..report }
}
