//! Whether builds keep to their budgets, and squads to their tiers.

use crate::spec::{ATTRIBUTES, FullSquad, Kind, Unit, slot};
use crate::{Diagnostic, Diagnostics, Formula, Part, Result, Spec, limits};
use std::ops::{Range, RangeInclusive};

/// Points to spend on some of a unit's stats.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// "attributes" or "talents".
    pub name: &'static str,
    pub points: i32,
    /// Which stats these are.
    pub stats: Range<usize>,
    /// What each of them may be.
    pub bounds: Vec<RangeInclusive<i32>>,
}

impl Spec {
    /// The budgets for the attributes and for the talents at a tier.
    pub fn budgets(&self, tier: i32) -> Result<[Budget; 2]> {
        let (rules, split) = (&self.rules.build, ATTRIBUTES.len());
        let mut values = [0; slot::STATS];
        values[slot::TIER] = tier;
        let value = |formula: &Formula| formula.value(&values).map(|value| value.clamp(0, limits::STAT));
        let attribute = value(&rules.attribute_min)?..=value(&rules.attribute_max)?;
        let talent_max = value(&rules.talent_max)?;
        let talents = self.rules.talents.0.iter().take(self.stats.len() - split);
        Ok([
            Budget {
                name: "attributes",
                points: value(&rules.attribute_points)?,
                stats: 0..split,
                bounds: vec![attribute; split],
            },
            Budget {
                name: "talents",
                points: value(&rules.talent_points)?,
                stats: split..self.stats.len(),
                bounds: talents.map(|talent| talent.min..=talent_max).collect(),
            },
        ])
    }

    /// What is illegal about the units that take part. Points left unspent are only a warning.
    pub fn breaches(&self) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        if self.kind == Some(Kind::Campaign) {
            self.stages().iter().for_each(|stage| diagnostics.append_new(stage.spec.breaches(), None));
            return diagnostics;
        }
        self.fielded().into_iter().for_each(|id| diagnostics.append(self.breaches_of(&self.units.0[id])));
        if self.kind == Some(Kind::Battle) {
            self.sides()
                .into_iter()
                .flat_map(|side| side.fielded_squads())
                .for_each(|squad| self.check_squad(squad, &mut diagnostics));
        }
        diagnostics
    }

    pub fn breaches_of(&self, unit: &Unit) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        if unit.exempt || unit.misread {
            return diagnostics;
        }
        for budget in diagnostics.keep(self.budgets(unit.tier)).iter().flatten() {
            self.check_budget(unit, budget, &mut diagnostics);
        }
        diagnostics.append(self.check_gear_points(unit).err().unwrap_or_default());
        for (id, item) in self.listed_items(unit) {
            for &(slot, least) in &item.requires.0 {
                let (name, value) = match slot.checked_sub(slot::STATS) {
                    Some(stat) => (self.stats[stat].as_str(), unit.stats[stat].value),
                    None => ("tier", unit.tier),
                };
                if value < least {
                    let message = format!("`{}` requires {name} {least}, and {} has {value}", **id, unit.id);
                    diagnostics.error(
                        &id.place,
                        message,
                        format!("raise its {name}, or take `{}` away", **id),
                    );
                }
            }
        }
        diagnostics
    }

    pub fn check_gear_points(&self, unit: &Unit) -> Result<()> {
        let Some(budget) = self.gear_points(unit.tier)? else { return Ok(()) };
        let cost = self.gear_cost(unit)?;
        if cost <= budget {
            return Ok(());
        }
        let message = format!("{}'s items cost {cost}, and the budget is {budget}", Part::Id(&unit.id));
        let help = format!(
            "take some away, raise {}, or set {}",
            Part::Path("rules.build.gear_points"),
            Part::Setting("exempt = true")
        );
        Err(Diagnostic::error(&unit.place, message, help).into())
    }

    pub fn may_lead(&self, unit: &Unit) -> bool {
        unit.tier >= self.rules.squad.leader_min_tier && !self.lacks_leadership(unit)
    }

    /// Whether it may be a member of a squad that has a leader.
    pub fn may_follow(&self, unit: &Unit) -> bool {
        unit.tier <= self.rules.squad.member_max_tier
    }

    fn lacks_leadership(&self, unit: &Unit) -> bool {
        let leadership = self.stats.iter().position(|stat| stat == "leadership");
        self.profile(unit).is_ok_and(|profile| leadership.is_some_and(|stat| profile.stats()[stat] < 1))
    }

    fn check_budget(&self, unit: &Unit, budget: &Budget, diagnostics: &mut Diagnostics) {
        let exempt = || {
            format!(
                "or set {} for a stat block that is not built from points",
                Part::Setting("exempt = true")
            )
        };
        let id = Part::Id(&unit.id);
        let stats = &unit.stats[budget.stats.clone()];
        for ((stat, name), bounds) in stats.iter().zip(&self.stats[budget.stats.clone()]).zip(&budget.bounds)
        {
            if !bounds.contains(stat) {
                let (least, most) = (bounds.start(), bounds.end());
                let message = format!("{id}'s {name} is {}, and must be from {least} to {most}", **stat);
                diagnostics.error(stat.place.or(&unit.place), message, format!("change it, {}", exempt()));
            }
        }
        let spent: i32 = stats.iter().map(|stat| stat.value).sum();
        let message =
            || format!("{id}'s {} add up to {spent}, and the budget is {}", budget.name, budget.points);
        if spent > budget.points {
            diagnostics.error(
                &unit.place,
                message(),
                format!("take {} away, {}", spent - budget.points, exempt()),
            );
        } else if spent < budget.points {
            diagnostics.warning(
                &unit.place,
                message(),
                format!("spend {} more, {}", budget.points - spent, exempt()),
            );
        }
    }

    fn check_squad(&self, squad: FullSquad, diagnostics: &mut Diagnostics) {
        let (Some(leader), rules) = (squad.leader, &self.rules.squad) else { return };
        for (id, count) in squad.fielded() {
            let Some(unit) = self.units.0.get(id).filter(|unit| !unit.misread) else { continue };
            let (leads, tier) = (id == **leader, unit.tier);
            if leads && tier < rules.leader_min_tier {
                let message =
                    format!("{id} is tier {tier}, and a leader is at least tier {}", rules.leader_min_tier);
                diagnostics.error(
                    &leader.place,
                    message,
                    format!("choose another leader, or lower {}", Part::Path("rules.squad.leader_min_tier")),
                );
            }
            if leads && self.lacks_leadership(unit) {
                diagnostics.error(
                    &leader.place,
                    format!("{id} has no leadership"),
                    "give a leader at least 1 in it",
                );
            }
            if count > i32::from(leads) && !self.may_follow(unit) {
                let message = format!(
                    "{id} is tier {tier}, and a squad member is at most tier {}",
                    rules.member_max_tier
                );
                let help = format!(
                    "field a lower tier, take `leader` away, or raise {}",
                    Part::Path("rules.squad.member_max_tier")
                );
                diagnostics.error(&squad.units[id].place, message, help);
            }
        }
    }
}
