//! The price list of equipment and abilities.

use super::costs::{self, Row};
use crate::studies::roster;
use crate::{Block, Cell, Chart, Report, Sheet};
use stats::Estimate;
use study::price::{ItemPrice, PriceList, Unpriced, Use};

const METHOD: &str = "One model of a mixed squad fights with the item and without it, and the cost is how many points \
    more of enemies make the fight even. A weapon is held against no weapon of its kind.";

pub fn report(list: &PriceList, items: &[ItemPrice]) -> Report {
    let spec = &list.roster.battlefield.spec;
    let mut priced: Vec<_> = items.iter().filter_map(|item| Some((item, item.cost.ok()?))).collect();
    stats::rank(&mut priced, |it| it.1.value);
    let rows = priced.iter().map(|&(item, cost)| Row {
        id: &item.gear.id,
        name: item.gear.name(spec),
        cost,
        best: cost,
        listed: list.listed_item(&item.gear, cost),
    });
    let rows: Vec<_> = rows.collect();
    let ends = priced.iter().zip(&rows).map(|((item, cost), row)| {
        let tell =
            |(unit, worth): &(usize, f64)| format!("{} on {}", row.like(*worth), list.roster.name(*unit));
        let is_idle = *cost == Estimate::exact(0.0);
        let ends =
            [item.carriers.first(), item.carriers.last()].map(|end| end.filter(|_| !is_idle).map(tell));
        ends.map(|end| end.map_or(Cell::Empty, Cell::Text)).to_vec()
    });
    let table = costs::table("Item", &rows, &["Least", "Most"], ends).note(
        "Cost is the mean over the units that may carry it, and low to high its 95% interval. \
        Least and most show how far any one cost misses; each rests on a few squads.",
    );
    let mut body = vec![table.into()];
    let unpriced = || items.iter().filter_map(|item| Some((&item.gear, item.cost.err()?)));
    let reasons: Vec<_> =
        unpriced().map(|(gear, why)| format!("{}: {}", gear.name(spec), reason(why))).collect();
    if !reasons.is_empty() {
        body.extend([Block::Text("Without a price:".into()), Block::List(reasons)]);
    }
    if !rows.is_empty() {
        body.extend(costs::toml(list).into_iter().chain([Block::Text(METHOD.into())]));
        body.push(
            Chart::new(
                "costs",
                "What each item should cost",
                roster::subtitle(&list.roster),
                costs::bars(&rows),
            )
            .into(),
        );
    }
    let carriers = items.iter().flat_map(|item| {
        let id = |unit: usize| list.roster.ids[unit].as_str();
        item.carriers
            .iter()
            .map(move |&(unit, worth)| vec![item.gear.id.as_str().into(), id(unit).into(), worth.into()])
    });
    let mut sheets = costs::sheets("item", &rows, unpriced().map(|(gear, _)| &*gear.id));
    sheets.push(Sheet::new("carriers", ["item", "unit", "cost"], carriers));
    Report {
        title: format!("Item costs for {}", spec.name),
        finding: finding(&rows) + &costs::deals(&rows, list.scale),
        body,
        sheets,
        ..Report::default()
    }
}

fn finding(rows: &[Row]) -> String {
    let named = |meant: Use, lead: &str| {
        let names =
            model::list(rows.iter().filter(|row| Use::of(row.cost) == meant).map(|row| row.name), "and");
        if names.is_empty() { names } else { format!(" {lead}: {names}.") }
    };
    let tell = |row: &Row| format!("{} for {}", row.rounded()[0], row.name);
    let lead = match &rows.iter().filter(|row| Use::of(row.cost) == Use::Helps).collect::<Vec<_>>()[..] {
        [] if rows.is_empty() => "No item can be priced.".into(),
        [] => "No item surely helps in these fights.".into(),
        [only] => format!("One item surely helps, and costs about {}, on an average carrier.", tell(only)),
        [first, .., last] => {
            format!("On an average carrier, costs run from about {} to {}.", tell(last), tell(first))
        }
    };
    lead + &named(Use::Unsure, "Of no sure use here") + &named(Use::Harms, "Harmful")
}

fn reason(why: Unpriced) -> &'static str {
    match why {
        Unpriced::Automatic => "it is automatic, so its worth is part of each unit's",
        Unpriced::NoCarrier => "no unit that has a cost meets its `requires`",
        Unpriced::NoEvenFight => "too few squads have an even fight both with it and without it",
    }
}
