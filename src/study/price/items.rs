//! What an item is worth: the points of enemies that a squad can match more, once one of its models has it.

use super::squads::{Column, Squads};
use crate::battlefield::{Battlefield, List};
use crate::gear::GearId;
use crate::random::Random;
use crate::regression::steady;
use engine::{Control, Method, Result, parallel};
use model::Placed;
use model::spec::{Item, Unit};
use statrs::distribution::{ContinuousCDF, StudentsT};
use stats::Estimate;

/// The squads that each item is tried in, and the fewest that must give an even fight.
const SQUADS: usize = 32;
const FEWEST_SQUADS: usize = 8;
const TRIALS: u64 = 4_000;

pub struct ItemPrice {
    pub gear: GearId,
    /// The mean over all squads, or why there is none.
    pub cost: std::result::Result<Estimate, Unpriced>,
    /// The mean for each unit that carried it, from the least.
    pub carriers: Vec<(usize, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unpriced {
    /// Nobody buys it.
    Automatic,
    /// No unit that has a cost meets its `requires`.
    NoCarrier,
    NoEvenFight,
}

pub fn price(
    battlefield: &Battlefield,
    ids: &[String],
    squads: &Squads,
    method: Method,
    control: &Control,
) -> Result<Vec<ItemPrice>> {
    let (spec, all) = (&battlefield.spec, GearId::all(&battlefield.spec));
    control.steps.plan((all.len() * SQUADS) as u64);
    let price = |gear: GearId| {
        let item = gear.item(spec);
        let carriers = carriers(battlefield, ids, squads, &gear);
        let worths = parallel::try_map(0..SQUADS, |index| {
            control.steps.advance(1);
            let Some(carrier) = carriers.iter().cycle().nth(index) else { return Ok(None) };
            let method = method.part(index as u64);
            let worth = Trial::new(ids, squads, carrier, method).worth(battlefield, squads, control)?;
            Ok(worth.map(|worth| (carrier.0, worth)))
        });
        let worths: Vec<_> = worths?.into_iter().flatten().collect();
        let of = |unit: Option<usize>| -> Vec<_> {
            worths.iter().filter(|it| unit.is_none_or(|unit| it.0 == unit)).map(|it| it.1).collect()
        };
        let cost = match () {
            () if *item.automatic => Err(Unpriced::Automatic),
            () if carriers.is_empty() => Err(Unpriced::NoCarrier),
            () if worths.len() < FEWEST_SQUADS => Err(Unpriced::NoEvenFight),
            () => Ok(mean(&of(None))),
        };
        let carried =
            carriers.iter().map(|(unit, _)| (*unit, of(Some(*unit)))).filter(|(_, it)| !it.is_empty());
        let mut carriers: Vec<_> = carried.map(|(unit, worths)| (unit, mean(&worths).value)).collect();
        stats::rank(&mut carriers, |it| -it.1);
        Ok(ItemPrice { gear, cost, carriers })
    };
    all.into_iter().map(price).collect()
}

/// A unit, and its versions without an item and with it.
pub type Carrier = (usize, [Unit; 2]);

pub fn carriers(battlefield: &Battlefield, ids: &[String], squads: &Squads, gear: &GearId) -> Vec<Carrier> {
    let item = gear.item(&battlefield.spec);
    let units = squads.units().into_iter().filter(|_| !*item.automatic);
    units.filter_map(|unit| Some((unit, versions(battlefield, &ids[unit], gear, item)?))).collect()
}

/// A unit without the item and with it, if it may have it. A weapon is held against none of its kind, so that
/// the prices of all that a unit carries add up.
fn versions(battlefield: &Battlefield, id: &str, gear: &GearId, item: &Item) -> Option<[Unit; 2]> {
    let spec = &battlefield.spec;
    let mut without =
        Unit { id: format!("{id}.").into(), copy_of: Some(id.into()), ..spec.units.0[id].clone() };
    gear.make_room(spec, &mut without);
    let mut with = without.clone();
    gear.list_of(&mut with).push(Placed { value: gear.id.clone(), ..Placed::default() });
    let qualifies = item.requires.0.iter().all(|&(slot, least)| spec.before_bonuses(&with, slot) >= least);
    let has_it = spec.units.0[id].exempt && gear.is_listed_by(&spec.units.0[id]);
    ((qualifies || has_it) && spec.profile(&with).is_ok()).then_some([without, with])
}

/// An item in one squad. Both versions meet the same enemies on the same dice, so an idle item is worth exactly 0.
pub struct Trial<'a> {
    /// The carrier's is the last.
    ids: Vec<String>,
    versions: &'a [Unit; 2],
    own: List,
    column: Column,
    method: Method,
}

impl<'a> Trial<'a> {
    pub fn new(ids: &[String], squads: &Squads, (unit, versions): &'a Carrier, method: Method) -> Self {
        let (mut own, column) = squads.draw(*unit, &mut Random::new(method.seed));
        own.counts[*unit] -= 1;
        own.counts.push(1);
        own.leader = own.leader.map(|leader| if leader == *unit { ids.len() } else { leader });
        let method = method.at_most(TRIALS);
        Self { ids: [ids, &[versions[0].id.to_string()]].concat(), versions, own, column, method }
    }

    /// The points of enemies that it makes up for.
    fn worth(&self, battlefield: &Battlefield, squads: &Squads, control: &Control) -> Result<Option<f64>> {
        let Some(without) = self.even_enemy(battlefield, 0, control)? else { return Ok(None) };
        let with = self.even_enemy(battlefield, 1, control)?;
        let points = |enemy: &[f64]| squads.points(&enemy[..self.ids.len() - 1]);
        Ok(with.map(|with| points(&with) - points(&without)))
    }

    /// What it adds to the score on each battlefield, in a fight that is about even without it on the first.
    /// Last comes the share of its fights on the second that run out of rounds.
    pub fn gains(&self, battlefields: [&Battlefield; 2], control: &Control) -> Result<Option<[f64; 3]>> {
        let Some(enemy) = self.even_enemy(battlefields[0], 0, control)? else { return Ok(None) };
        let enemy = self.column.first(enemy.iter().sum::<f64>().round().max(1.0) as usize, self.ids.len());
        let play = |battlefield: usize, version| {
            let mut battlefield = self.with(battlefields[battlefield], version);
            battlefield.score_lists(&self.ids, [&self.own, &enemy], self.method, control)
        };
        let with = [play(0, 1)?, play(1, 1)?];
        let gain = |at: usize| play(at, 0).map(|without| with[at].score.value - without.score.value);
        Ok(Some([gain(0)?, gain(1)?, with[1].out_of_rounds.value]))
    }

    fn even_enemy(
        &self,
        battlefield: &Battlefield,
        version: usize,
        control: &Control,
    ) -> Result<Option<Vec<f64>>> {
        self.column.even_with(
            &self.own,
            (&mut self.with(battlefield, version), &self.ids),
            self.method,
            TRIALS,
            control,
        )
    }

    fn with(&self, battlefield: &Battlefield, version: usize) -> Battlefield {
        let (mut battlefield, unit) = (battlefield.clone(), &self.versions[version]);
        battlefield.spec.units.0.insert(unit.id.to_string(), unit.clone());
        battlefield
    }
}

/// With Student's 95% interval, which covers how far the squads disagree as well as the dice.
pub fn mean(worths: &[f64]) -> Estimate {
    let (count, freedom) = (worths.len() as f64, (worths.len() as f64 - 1.0).max(1.0));
    let value = worths.iter().sum::<f64>() / count;
    let variance = worths.iter().map(|worth| (worth - value) * (worth - value)).sum::<f64>() / freedom;
    let t = StudentsT::new(0.0, 1.0, freedom).map_or(2.0, |t| t.inverse_cdf(0.975));
    let margin = (t * 1e3).ceil() / 1e3 * (variance / count).sqrt();
    let [low, value, high] = [value - margin, value, value + margin].map(steady);
    Estimate { value, low, high }
}
