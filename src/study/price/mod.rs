//! Point costs, fitted to what makes an even fight.

mod even;
mod fit;
mod items;
mod listed;
mod mixed;
mod proposal;
mod replay;
mod squads;
mod units;

use super::regression::steady;
use super::so_far::{Show, SoFar};
use super::{Context, GearId, Roster};
use engine::{Result, Stream};
pub use even::Even;
pub use items::{ItemPrice, Unpriced};
pub use listed::{Deal, Listed, Use};
pub use mixed::Fight;
use model::{Diagnostic, Diagnostics, Place, Spec, did_you_mean, limits};
pub use proposal::{rounded, step};
pub use replay::Replay;
use request::Anchor;
use squads::Squads;
use stats::Estimate;
pub use units::{Check, Matchup, Prices};

/// More would only sharpen what the matchups' disagreement blurs far more, and battles are up to 66 strong.
pub(crate) const TRIALS: u64 = 4_000;

pub struct PriceList {
    pub roster: Roster,
    pub prices: Prices,
    /// With `--items`.
    pub items: Option<Vec<ItemPrice>>,
    /// The anchor's listed cost over the one that it was given, or 1.
    pub scale: f64,
    /// With a smart side: of the items, or else of the units.
    pub replays: Option<Vec<Replay>>,
}

pub fn run(request: &request::Price, context: &mut Context, show: Show) -> Result<PriceList> {
    let request::Price { file, anchor: Anchor { id, cost }, units, items, options } = request;
    let (draft, control) = (context.draft(file, options)?, context.control);
    let spec = Spec::read(&draft.tree).0;
    let gear = if *items { GearId::all(&spec) } else { Vec::new() };
    let anchor_item = gear.iter().find(|gear| gear.id == *id && !spec.units.0.contains_key(id));
    let joins = !units.is_empty() && anchor_item.is_none();
    let wanted: Vec<_> = units.iter().chain(joins.then_some(id)).cloned().collect();
    let mut roster =
        Roster::within(context, draft, &wanted, 2 - usize::from(*items)..=limits::PRICED_UNITS, options)?;
    roster.limit_trials(TRIALS, options);
    roster.battlefield.is_hurried = true;
    let Some(anchor) = roster.ids.iter().position(|other| other == id).or(anchor_item.map(|_| 0)) else {
        let help =
            did_you_mean(id, roster.ids.iter().chain(gear.iter().map(|gear| &gear.id)).map(String::as_str));
        let message = format!("there is no unit{} `{id}`", if *items { " or item" } else { "" });
        return Err(Diagnostic::error(&Place::named("--anchor"), message, help).into());
    };
    if *items && !(1..=limits::PRICED_ITEMS).contains(&gear.len()) {
        let message = format!(
            "there are {} items to price, and it takes from 1 to {}",
            gear.len(),
            limits::PRICED_ITEMS
        );
        return Err(Diagnostic::error(&spec.place, message, "include an armory of that size").into());
    }
    let Roster { battlefield, ids, .. } = &roster;
    let mut prices = Prices::find(
        battlefield,
        ids,
        (anchor, *cost),
        &|alone| show_alone(&roster, alone, *items, show),
        control,
    )?;
    let (items, replays) = if *items {
        let squads =
            Squads::new(battlefield, ids, prices.costs.iter().map(|cost| cost.map(|it| it.value)).collect());
        let method = battlefield.method.stream(Stream::Items);
        let mut priced = items::price(battlefield, ids, &squads, method, control)?;
        anchor_item.map(|gear| rescale(&mut priced, gear, *cost)).transpose()?;
        let replays = replay::items(&roster, &priced, &squads, options, control)?;
        (Some(priced), replays)
    } else {
        prices.check(battlefield, ids, control)?;
        (None, replay::units(&roster, &prices, options, control)?)
    };
    if replays.is_some() {
        context.warn_of_screening("the costs were fitted");
    }
    let listed = anchor_item.map_or_else(|| unit_cost(&spec, id), |gear| item_cost(&spec, gear));
    let scale = listed.filter(|listed| *listed > 0.0).map_or(1.0, |listed| listed / cost);
    Ok(PriceList { roster, prices, items, scale, replays })
}

/// The costs that units have among their own kind are a first answer, unless items were asked for.
fn show_alone(roster: &Roster, costs: &[Option<Estimate>], of_items: bool, show: Show) {
    let costs =
        costs.iter().enumerate().filter_map(|(unit, cost)| cost.map(|it| (unit, rounded(it.value, it))));
    if !of_items {
        show(SoFar::Costs(roster, costs.collect()));
    }
}

impl PriceList {
    pub fn listed_unit(&self, unit: usize, worth: Estimate) -> Option<Listed> {
        Some(Listed::new(
            unit_cost(&self.roster.battlefield.spec, &self.roster.ids[unit])?,
            worth,
            self.scale,
        ))
    }

    pub fn listed_item(&self, gear: &GearId, worth: Estimate) -> Option<Listed> {
        Some(Listed::new(item_cost(&self.roster.battlefield.spec, gear)?, worth, self.scale))
    }
}

/// Its full cost, if the file gives it one.
fn unit_cost(spec: &Spec, id: &str) -> Option<f64> {
    let unit = spec.units.0.get(id).filter(|unit| unit.cost.is_some())?;
    Some(spec.full_cost(unit).ok()?.value())
}

fn item_cost(spec: &Spec, gear: &GearId) -> Option<f64> {
    Some(gear.find(spec).filter(|item| item.cost.is_some())?.points(&gear.id).ok()?.value())
}

/// Gives one item this cost, and the others theirs in proportion. The doubt about it becomes theirs.
fn rescale(items: &mut [ItemPrice], anchor: &GearId, cost: f64) -> model::Result<()> {
    let worth = items.iter().find(|item| item.gear == *anchor).and_then(|item| item.cost.ok());
    let Some(worth) = worth.filter(|worth| worth.low > 0.0) else {
        let message =
            format!("`{}` is of no sure use in these fights, so it cannot set the scale", anchor.id);
        return Err(Diagnostics::plain(message, "choose a unit, or a more useful item, as the anchor"));
    };
    let (factor, doubt) = (cost / worth.value, worth.margin() / worth.value);
    for item in items {
        item.carriers.iter_mut().for_each(|(_, worth)| *worth *= factor);
        item.cost = item.cost.map(|own| {
            let margin = (own.margin().powi(2) + (own.value * doubt).powi(2)).sqrt();
            let [low, value, high] = [-margin, 0.0, margin].map(|by| steady((own.value + by) * factor));
            if item.gear == *anchor { Estimate::exact(cost) } else { Estimate { value, low, high } }
        });
    }
    Ok(())
}
