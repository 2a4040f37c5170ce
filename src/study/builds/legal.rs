//! Which builds of a unit are legal: the budgets, `requires`, `--fix` and the points for gear.

use super::gear::{Gear, may_have};
use super::spending::{Build, Spending};
use crate::random::Random;
use crate::respend::narrowed;
use input::Axis;
use model::spec::slot;
use model::{Budget, Diagnostic, Diagnostics, Result, Spec, Value, did_you_mean, limits};

/// The builds that are legal in all of some scenarios.
#[derive(Clone)]
pub struct Legal<'a> {
    pub specs: Vec<&'a Spec>,
    pub id: &'a str,
    pub gear: Gear,
    pub budgets: [Budget; 2],
    /// What each stat may be, before what the gear requires.
    values: Vec<Vec<i32>>,
}

/// The legal builds that take the same items.
#[derive(Clone, Debug)]
pub struct Loadout {
    pub flags: Vec<i32>,
    pub budgets: [Spending; 2],
}

impl<'a> Legal<'a> {
    pub fn new(specs: Vec<&'a Spec>, id: &'a str, gear: Gear, fixed: &[Axis]) -> Result<Self> {
        let first = specs[0];
        let budgets = first.budgets(first.units.0[id].tier)?;
        let bounds = budgets.iter().flat_map(|budget| budget.bounds.clone());
        let mut values: Vec<Vec<_>> = bounds.map(Iterator::collect).collect();
        for spec in &specs {
            for (budget, firsts) in spec.budgets(spec.units.0[id].tier)?.into_iter().zip(&budgets) {
                if spec.stats != first.stats || budget.points != firsts.points {
                    let message =
                        format!("{} and {} give {id} different budgets or talents", first.name, spec.name);
                    return Err(Diagnostic::error(&spec.place, message, "give them the same --rules").into());
                }
                narrow(&mut values, budget);
            }
        }
        for axis in fixed {
            fix(axis, &first.stats, &mut values)?;
        }
        Ok(Self { specs, id, gear, budgets, values })
    }

    /// It may have no builds. It is an error where no stats could make these items legal.
    pub fn loadout(&self, flags: &[i32]) -> Result<Loadout> {
        let (mut values, mut diagnostics) = (self.values.clone(), Diagnostics::default());
        for spec in &self.specs {
            let unit = self.gear.equipped(spec, &spec.units.0[self.id], flags);
            for (name, item) in spec.listed_items(&unit) {
                for (_, least) in
                    item.requires.0.iter().filter(|(at, least)| *at == slot::TIER && unit.tier < *least)
                {
                    let message =
                        format!("{} has 0 legal builds: `{}` requires tier {least}", self.id, **name);
                    diagnostics.error(
                        &name.place,
                        message,
                        format!("raise its tier, or take `{}` away", **name),
                    );
                }
            }
            diagnostics.keep(spec.check_gear_points(&unit));
            for budget in spec.budgets(unit.tier)? {
                narrow(&mut values, narrowed(budget, spec, &unit, &[]));
            }
        }
        let budgets = self.budgets.each_ref().map(|budget| Spending::new(budget, &values));
        diagnostics.or(Loadout { flags: flags.to_vec(), budgets })
    }

    /// Every loadout that has builds, in the order of their flags, unless over `limit` would have to be tried.
    pub fn loadouts(&self, limit: usize) -> Option<Vec<Loadout>> {
        let mut sets = vec![Vec::new()];
        for _ in &self.gear.open {
            let longer =
                sets.iter().flat_map(|flags: &Vec<i32>| [0, 1].map(|flag| [&flags[..], &[flag]].concat()));
            sets = longer.filter(|flags| flags.last() == Some(&0) || self.may_take(flags)).collect();
            if sets.len() > limit {
                return None;
            }
        }
        Some(sets.iter().filter_map(|flags| self.loadout(flags).ok()).filter(|it| it.count() > 0).collect())
    }

    pub fn allows(&self, build: &[i32]) -> bool {
        self.usable(&build[self.values.len()..]).is_some_and(|loadout| loadout.number(build).is_some())
    }

    pub fn random(&self, random: &mut Random) -> Option<Build> {
        let mut flags = vec![0; self.gear.open.len()];
        let mut loadout = self.usable(&flags);
        for _ in 0..random.below(2 * flags.len() + 1) {
            let item = random.below(flags.len());
            let old = std::mem::replace(&mut flags[item], 1);
            match self.usable(&flags) {
                Some(larger) => loadout = Some(larger),
                None => flags[item] = old,
            }
        }
        loadout.map(|loadout| loadout.build(random.below(loadout.count() as usize) as u64))
    }

    /// Moves points from one stat to another, or takes or drops an item, and mends what that breaks.
    pub fn mutated(&self, build: &[i32], random: &mut Random) -> Option<Build> {
        let (mut stats, mut flags) =
            (build[..self.values.len()].to_vec(), build[self.values.len()..].to_vec());
        if flags.is_empty() || random.one_in(2) {
            let budget = &self.budgets[usize::from(!random.one_in(3))].stats;
            let spare: Vec<_> =
                budget.clone().filter(|it| self.values[*it].first() < Some(&stats[*it])).collect();
            let (from, to) = (random.pick(&spare)?, budget.start + random.below(budget.len()));
            let points = if random.one_in(2) { 1 } else { 1 + random.below(stats[from] as usize) as i32 };
            stats[from] -= points;
            stats[to] += points;
        } else {
            let item = random.below(flags.len());
            flags[item] = 1 - flags[item];
            for other in (0..flags.len()).filter(|other| *other != item) {
                let clashes = self.gear.open[item].clashes_with(&self.gear.open[other], self.specs[0]);
                flags[other] *= i32::from(flags[item] == 0 || !clashes);
            }
            while !self.may_take(&flags) {
                let others: Vec<_> = (0..flags.len()).filter(|it| *it != item && flags[*it] == 1).collect();
                flags[random.pick(&others)?] = 0;
            }
        }
        let loadout = self.usable(&flags)?;
        for budget in &loadout.budgets {
            budget.mend(&mut stats, random)?;
        }
        Some([stats, flags].concat())
    }

    fn usable(&self, flags: &[i32]) -> Option<Loadout> {
        self.may_take(flags).then(|| self.loadout(flags).ok()).flatten().filter(|loadout| loadout.count() > 0)
    }

    /// Whether these open items go together. If they do not, nor does any larger set.
    fn may_take(&self, flags: &[i32]) -> bool {
        let taken: Vec<_> = self.gear.taken(flags).collect();
        self.specs.iter().all(|spec| {
            let weapons = taken.iter().filter_map(|gear| gear.item(spec).weapon.as_ref());
            weapons.filter(|weapon| weapon.uses.is_some()).count() <= limits::SPECIAL_ATTACKS
                && may_have(spec, &spec.units.0[self.id], &taken).unwrap_or(false)
        })
    }
}

impl Loadout {
    /// It stops at `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.budgets[0].count().saturating_mul(self.budgets[1].count())
    }

    pub fn build(&self, number: u64) -> Build {
        let [attributes, talents] = &self.budgets;
        let mut build = Vec::with_capacity(talents.stats.end + self.flags.len());
        attributes.spend(number / talents.count(), &mut build);
        talents.spend(number % talents.count(), &mut build);
        build.extend(&self.flags);
        build
    }

    /// The number of a build's stats, if they are legal here.
    pub fn number(&self, build: &[i32]) -> Option<u64> {
        let [attributes, talents] = &self.budgets;
        Some(attributes.number(build)?.saturating_mul(talents.count()).saturating_add(talents.number(build)?))
    }
}

fn narrow(values: &mut [Vec<i32>], budget: Budget) {
    for (stat, bounds) in budget.stats.zip(budget.bounds) {
        values[stat].retain(|value| bounds.contains(value));
    }
}

fn fix(axis: &Axis, stats: &[String], values: &mut [Vec<i32>]) -> Result<()> {
    let place = axis.values.first().map(|node| node.place.clone()).unwrap_or_default();
    let Some(stat) = stats.iter().position(|stat| stat.eq_ignore_ascii_case(&axis.path)) else {
        let help = did_you_mean(&axis.path, stats.iter().map(String::as_str));
        return Err(Diagnostic::error(
            &place,
            format!("`{}` is not an attribute or a talent", axis.path),
            help,
        )
        .into());
    };
    if let Some(node) = axis.values.iter().find(|node| !matches!(node.value, Value::Whole(_))) {
        let message = format!("{} is not a whole number", node.value.describe());
        return Err(Diagnostic::error(&place, message, "write it like body=4 or body=2..4").into());
    }
    values[stat].retain(|value| axis.values.iter().any(|node| node.value == Value::from(*value)));
    Ok(())
}
