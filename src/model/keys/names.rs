//! The names that a scenario's formulas may use.

use super::Scope;
use crate::formula::{Changing, PlayName, Property, Situation, Term};
use crate::spec::{CORE_CONDITIONS, Derived, slot};
use crate::{Advice, did_you_mean};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A file's own names win over it.
const PACES: &str = "paces";

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub vars: BTreeMap<String, i32>,
    /// The attributes, then the talents.
    pub stats: Vec<String>,
    pub conditions: BTreeSet<String>,
    pub counters: BTreeSet<String>,
    pub tags: BTreeSet<String>,
    pub units: BTreeSet<String>,
}

impl Names {
    /// The meaning of a name, or the message and the help for one that has none in this scope.
    pub fn meaning(&self, name: &str, span: Range<usize>, scope: Scope) -> Result<Term, (String, String)> {
        let known = |scope| self.before_battle(scope).find(|(known, _)| *known == name).map(|(_, term)| term);
        match (known(scope), self.in_play(name)) {
            (Some(term), _) => Ok(term),
            (_, Some(name)) if scope >= Scope::Play => Ok(Term::InPlay(name, span)),
            (_, in_play) if in_play.is_some() || known(Scope::Profile).is_some() => {
                Err((format!("this formula may not use `{name}`"), scope_help(scope)))
            }
            _ if let Some(in_plan) = in_plan(name).filter(|_| scope >= Scope::Play) => match scope {
                Scope::Plan => Ok(Term::InPlay(in_plan, span)),
                _ => Err((
                    format!("only a plan may use `{name}`"),
                    "put the test in the `use` of the unit's plan".into(),
                )),
            },
            _ if self.before_battle(scope).next().is_none() => {
                Err((format!("`{name}` is neither a number nor a var"), scope_help(scope)))
            }
            _ => {
                let help = match name.strip_prefix(['d', 'D']).map(str::parse::<u16>) {
                    Some(Ok(sides)) if scope >= Scope::Play => format!("did you mean `1d{sides}`?"),
                    _ if let Some(help) = usual_name(name).filter(|_| scope >= Scope::Play) => help,
                    _ => did_you_mean(name, self.all(scope, name.starts_with("other.")).iter().map(|n| &**n)),
                };
                Err((format!("`{name}` is not a name that a formula knows"), help))
            }
        }
    }

    /// Every name of a scope, or those that start with `other.`.
    pub fn all(&self, scope: Scope, of_other: bool) -> Vec<String> {
        let before = self.before_battle(scope).map(|(name, _)| name);
        if scope < Scope::Play {
            return before.map(String::from).collect();
        }
        let own = self
            .conditions
            .iter()
            .chain(&self.counters)
            .chain(&self.tags)
            .chain(&self.units)
            .map(String::as_str);
        let of_unit =
            Changing::NAMES.map(|(name, _)| name).into_iter().chain(["leads", PACES]).chain(CORE_CONDITIONS);
        let in_plans = Changing::IN_PLANS.map(|(name, _)| name).into_iter().filter(|_| scope == Scope::Plan);
        let names = of_unit.chain(in_plans).chain(before).chain(own);
        if of_other {
            names.filter(|name| !self.vars.contains_key(*name)).map(|name| format!("other.{name}")).collect()
        } else {
            let in_plans = Situation::IN_PLANS.iter().filter(|_| scope == Scope::Plan);
            let situations = Situation::NAMES.iter().chain(in_plans).map(|(name, _)| *name);
            situations.chain(names).map(String::from).collect()
        }
    }

    /// Whether a formula in play knows this name, other than as a unit's id.
    pub fn is_taken(&self, name: &str) -> bool {
        let is_word = ["not", "and", "or", "min", "max", "other"].contains(&name);
        let is_in_play = !matches!(
            self.in_play(name),
            None | Some(PlayName::Holder(Property::Id(_) | Property::Changing(Changing::Paces)))
        );
        is_word || is_in_play || self.vars.contains_key(name)
    }

    fn before_battle(&self, scope: Scope) -> impl Iterator<Item = (&str, Term)> {
        let vars = self.vars.iter().map(|(name, value)| (name.as_str(), Term::Number(*value)));
        vars.chain(self.slots(scope).map(|(name, slot)| (name, Term::Slot(slot))))
    }

    fn slots(&self, scope: Scope) -> impl Iterator<Item = (&str, usize)> {
        let stats = self.stats.iter().zip(slot::STATS..).map(|(name, slot)| (Scope::Stats, &**name, slot));
        let derived = Derived::names().zip(0..).map(|(name, slot)| (Scope::Profile, name, slot));
        let all = [(Scope::Tier, "tier", slot::TIER)].into_iter().chain(stats).chain(derived);
        all.filter(move |(needs, ..)| *needs <= scope).map(|(_, name, slot)| (name, slot))
    }

    fn in_play(&self, name: &str) -> Option<PlayName> {
        match (name.strip_prefix("other."), Situation::NAMES.iter().find(|(known, _)| *known == name)) {
            (Some(name), _) => self.property(name).map(PlayName::Other),
            (_, Some((_, situation))) => Some(PlayName::Situation(*situation)),
            _ => self.property(name).map(PlayName::Holder),
        }
    }

    fn property(&self, name: &str) -> Option<Property> {
        let slot = self.slots(Scope::Profile).find(|(known, _)| *known == name);
        Some(match (slot, Changing::NAMES.iter().find(|(known, _)| *known == name)) {
            (Some((_, slot)), _) => Property::Slot(slot),
            (_, Some((_, changing))) => Property::Changing(*changing),
            _ if name == "leads" => Property::Leads,
            _ if CORE_CONDITIONS.contains(&name) || self.conditions.contains(name) => {
                Property::Condition(name.into())
            }
            _ if self.counters.contains(name) => Property::Counter(name.into()),
            _ if self.tags.contains(name) => Property::Tag(name.into()),
            _ if self.units.contains(name) && name != "not" => Property::Id(name.into()),
            _ if name == PACES => Property::Changing(Changing::Paces),
            _ => return None,
        })
    }
}

/// A file's own names win over these.
fn in_plan(name: &str) -> Option<PlayName> {
    let of_unit = |name: &str| {
        Changing::IN_PLANS.iter().find(|(known, _)| *known == name).map(|(_, it)| Property::Changing(*it))
    };
    match (name.strip_prefix("other."), Situation::IN_PLANS.iter().find(|(known, _)| *known == name)) {
        (Some(name), _) => of_unit(name).map(PlayName::Other),
        (_, Some((_, situation))) => Some(PlayName::Situation(*situation)),
        _ => of_unit(name).map(PlayName::Holder),
    }
}

/// For the names of other games.
fn usual_name(name: &str) -> Option<String> {
    let (whose, name) = name.strip_prefix("other.").map_or(("", name), |name| ("other.", name));
    match &*name.to_lowercase() {
        "hp" | "life" | "hit_points" | "hitpoints" | "current_hp" | "max_hp" => {
            Some(format!("`{whose}health_left` is what it has now, and `{whose}health` what it has in full"))
        }
        "distance" | "range" => Some("`gap` is to the other unit, and `nearest` to the nearest enemy".into()),
        _ => None,
    }
}

fn scope_help(scope: Scope) -> String {
    let lead = match scope {
        Scope::Vars => "use a whole number, or a formula of ",
        Scope::Tier => "use only `tier` and ",
        _ => "use `tier`, the attributes, the talents and ",
    };
    format!("{lead}{}", Advice::UseVars.or("the names under [vars]"))
}
