//! Whether prices that were fitted under sensible play hold with the file's smart sides.

use super::items::{self, ItemPrice};
use super::squads::Squads;
use super::units::{Check, Prices};
use crate::Roster;
use crate::finals::{self, Finalist};
use engine::{Control, Result, parallel};
use request::Options;
use stats::{Estimate, Measure};

/// Past so many fights at equal points, only the anchor's are played again.
const MOST_CHECKS: usize = 66;
const MOST_ITEMS: usize = 8;
const SQUADS: usize = 8;

/// A unit's mean score in its fights at equal points, or what an item adds to the score of an even fight.
pub struct Replay {
    /// Among the units, or among the items.
    pub index: usize,
    pub sensible: Estimate,
    pub smart: Estimate,
    /// From the first to the second, on the same fights.
    pub shift: Estimate,
    /// The share of the smart fights that ran out of rounds.
    pub out_of_rounds: f64,
}

impl Replay {
    /// A score that moves by less than 5 percentage points has held.
    pub fn has_moved(&self) -> bool {
        self.shift.value.abs() > 0.05 && self.shift.excludes(0.0)
    }
}

/// `None` without a smart side.
pub fn units(
    roster: &Roster,
    prices: &Prices,
    options: &Options,
    control: &Control,
) -> Result<Option<Vec<Replay>>> {
    let place_of = |check: &Check, unit| check.forces.iter().position(|(own, _)| *own == unit);
    let is_finalist =
        |check: &&Check| prices.checks.len() <= MOST_CHECKS || place_of(check, prices.anchor).is_some();
    let checks: Vec<_> = prices.checks.iter().filter(is_finalist).collect();
    let Some(smart) = roster.finals(checks.len(), options) else { return Ok(None) };
    let play = |check: &&Check, stream| {
        let method = smart.method.part(stream);
        smart.clone().score(check.forces.map(|(unit, count)| (&*roster.ids[unit], count)), method, control)
    };
    let played = finals::rank(checks, play, control)?;
    let replays = (0..roster.ids.len()).filter_map(|index| {
        let own = played.iter().filter_map(|Finalist { entry, replayed: smart, .. }| {
            let place = place_of(entry, index)?;
            let [sensible, score] =
                [entry.score, smart.score].map(|it| if place == 0 { it } else { it.complement() });
            Some([sensible, score, smart.out_of_rounds])
        });
        let own: Vec<_> = own.collect();
        let mean =
            |at: usize| Measure::blend(own.iter().map(|it| (1.0 / own.len() as f64, it[at]))).estimate();
        (!own.is_empty()).then(|| Replay {
            index,
            sensible: mean(0),
            smart: mean(1),
            shift: mean(1).minus(mean(0)),
            out_of_rounds: mean(2).value,
        })
    });
    Ok(Some(replays.collect()))
}

/// The finalists are the items that did least for some carrier, since poor play is likeliest to have wronged those.
pub fn items(
    roster: &Roster,
    priced: &[ItemPrice],
    squads: &Squads,
    options: &Options,
    control: &Control,
) -> Result<Option<Vec<Replay>>> {
    // Sensible play may never have drawn a weapon, or taken an action.
    let matters = |(_, item): &(usize, &ItemPrice)| {
        let listed = item.gear.item(&roster.battlefield.spec);
        item.cost.is_ok_and(|cost| {
            cost != Estimate::exact(0.0) || listed.weapon.is_some() || !listed.actions.is_empty()
        })
    };
    let mut finalists: Vec<_> = priced.iter().enumerate().filter(matters).collect();
    stats::rank(&mut finalists, |(_, it)| -it.carriers[0].1);
    finalists.truncate(MOST_ITEMS);
    let Some(smart) = roster.finals(2 * SQUADS * finalists.len(), options) else { return Ok(None) };
    control.steps.plan((SQUADS * finalists.len()) as u64);
    let mut replays = Vec::new();
    for (index, item) in finalists {
        let carriers = items::carriers(&roster.battlefield, &roster.ids, squads, &item.gear);
        let gains = parallel::try_map(0..SQUADS, |squad| {
            let method = smart.method.part(squad as u64);
            let carrier = &carriers[squad * carriers.len() / SQUADS];
            let gains = items::Trial::new(&roster.ids, squads, carrier, method)
                .gains([&roster.battlefield, &smart], control);
            gains.inspect(|_| control.steps.advance(1))
        });
        let gains: Vec<_> = gains?.into_iter().flatten().collect();
        let shift = items::mean(&Vec::from_iter(gains.iter().map(|[sensible, smart, _]| smart - sensible)));
        let mean = |at: usize| items::mean(&Vec::from_iter(gains.iter().map(|it| it[at])));
        replays.extend((gains.len() >= SQUADS / 2).then(|| Replay {
            index,
            sensible: mean(0),
            smart: mean(1),
            shift,
            out_of_rounds: mean(2).value,
        }));
    }
    Ok(Some(replays))
}
