//! The items that a search may give its unit or take away.

use crate::gear::GearId;
use model::spec::{Points, Unit, slot};
use model::{Advice, Diagnostics, Place, Placed, Result, Spec, did_you_mean, list};

/// A build has a 1 or a 0 for each open item, after its stats.
#[derive(Clone, Debug, Default)]
pub struct Gear {
    pub open: Vec<GearId>,
    /// Those that were asked for, but that the unit's tier or its points never allow.
    pub barred: Vec<GearId>,
    /// The first file's.
    pub budget: Option<Points>,
}

impl Gear {
    /// The items that are `wanted`, or else all that every one of these files has.
    pub fn new(specs: &[&Spec], id: &str, wanted: &[&str]) -> Result<Self> {
        let (first, place, mut diagnostics) = (specs[0], Place::named("--gear"), Diagnostics::default());
        let mut all = GearId::all(first);
        all.retain(|gear| specs.iter().all(|spec| gear.find(spec).is_some()));
        let wanted: Vec<_> = wanted.iter().map(|id| id.trim()).filter(|id| !id.is_empty()).collect();
        for &name in &wanted {
            let mut named = all.iter().filter(|gear| gear.id == name).peekable();
            if named.peek().is_none() {
                let scope = if specs.len() > 1 { " that all the files have" } else { "" };
                let help = did_you_mean(name, all.iter().map(|gear| &*gear.id));
                diagnostics.error(&place, format!("there is no item `{name}`{scope}"), help);
            } else if named.all(|gear| *gear.item(first).automatic) {
                let help = "leave it out: every build that meets its `requires` has it";
                diagnostics.error(&place, format!("`{name}` is automatic, so it cannot be chosen"), help);
            }
        }
        all.retain(|gear| !*gear.item(first).automatic && (wanted.is_empty() || wanted.contains(&&*gear.id)));
        if all.is_empty() && !diagnostics.has_errors() {
            diagnostics.error(
                &place,
                "there are no items to choose from",
                Advice::KeepGear.or("include an armory, or drop --gear"),
            );
        }
        let mut gear = Self { budget: first.gear_points(first.units.0[id].tier)?, ..Self::default() };
        for item in all {
            let is_allowed = specs.iter().map(|spec| may_have(spec, &spec.units.0[id], &[&item]));
            match diagnostics.keep(is_allowed.collect::<Result<Vec<_>>>()) {
                Some(is_allowed) if is_allowed.contains(&false) => gear.barred.push(item),
                _ => gear.open.push(item),
            }
        }
        diagnostics.or(gear)
    }

    /// A warning, where a budget is set and some items take nothing from it.
    pub fn doubts(&self, spec: &Spec) -> Diagnostics {
        let free = self.open.iter().filter(|gear| self.budget.is_some() && gear.item(spec).cost.is_none());
        let (free, mut diagnostics) = (list(free.map(|gear| &gear.id), "and"), Diagnostics::default());
        if !free.is_empty() {
            let help = format!(
                "give each a `cost`{}",
                Advice::TerminalOnly.or(", or name the items to choose from in --gear")
            );
            diagnostics.warning(
                &Place::named("--gear"),
                format!("without a cost, and so free: {free}"),
                help,
            );
        }
        diagnostics
    }

    pub fn taken<'a>(&'a self, flags: &'a [i32]) -> impl Iterator<Item = &'a GearId> {
        self.open.iter().zip(flags).filter(|(_, flag)| **flag > 0).map(|(gear, _)| gear)
    }

    /// The flags of what a unit lists.
    pub fn flags(&self, unit: &Unit) -> impl Iterator<Item = i32> {
        self.open.iter().map(|gear| gear.is_listed_by(unit).into())
    }

    /// The unit with these items. It keeps those that are not open, but for a weapon that a taken one replaces.
    pub fn equipped(&self, spec: &Spec, unit: &Unit, flags: &[i32]) -> Unit {
        let mut unit = unit.clone();
        for gear in self.open.iter().chain(&self.barred) {
            gear.list_of(&mut unit).retain(|id| id.value != gear.id);
        }
        for gear in self.taken(flags) {
            gear.make_room(spec, &mut unit);
            gear.list_of(&mut unit).push(Placed { value: gear.id.clone(), ..Placed::default() });
        }
        unit
    }
}

/// Whether a unit's tier and points allow these items together, whatever else it has.
pub fn may_have(spec: &Spec, unit: &Unit, items: &[&GearId]) -> Result<bool> {
    let mut requires = items.iter().flat_map(|gear| &gear.item(spec).requires.0);
    let clash =
        |(at, gear): (usize, &&GearId)| items[..at].iter().any(|other| gear.clashes_with(other, spec));
    if requires.any(|&(at, least)| at == slot::TIER && unit.tier < least)
        || items.iter().enumerate().any(clash)
    {
        return Ok(false);
    }
    let Some(budget) = spec.gear_points(unit.tier)? else { return Ok(true) };
    Ok(items.iter().map(|gear| gear.item(spec).points(&gear.id)).sum::<Result<Points>>()? <= budget)
}
