//! A unit's numbers, once its gear and the rules' formulas are counted in.

use crate::formula::Term;
use crate::scenario::{Aura, Gauge};
use crate::spec::{self, Counter, Derived, Unit, Weapon, slot};
use crate::{Diagnostic, Diagnostics, Formula, Place, Placed, Result, Spec, limits};
use std::cell::Cell;
use std::collections::BTreeMap;

/// Some slots of a profile, a bit each. The last bit stands for all from there on.
pub type Slots = u64;

#[derive(Clone, Debug, Default)]
pub struct Profile<'a> {
    /// By slot. A roll that no unit makes has none.
    values: Vec<i32>,
    /// Those that have been asked for since they were worked out.
    read: Cell<Slots>,
    id: &'a str,
    /// The id that formulas know it by.
    known_as: &'a str,
    tags: &'a [String],
    pub armor: i32,
    pub auras: Vec<Aura>,
    /// Each weapon has the name of its item.
    pub melee: Option<(&'a str, &'a Weapon)>,
    pub ranged: Option<(&'a str, &'a Weapon)>,
    /// In the order of their precedence.
    pub specials: Vec<(&'a str, &'a Weapon)>,
    /// Whether any of its items has a modifier, a trigger or an action.
    pub has_entries: bool,
    counters: Option<&'a BTreeMap<String, Placed<Counter>>>,
}

impl Spec {
    pub fn profile<'a>(&'a self, unit: &'a Unit) -> Result<Profile<'a>> {
        let mut profile = Profile {
            id: &unit.id,
            known_as: unit.copy_of.as_ref().unwrap_or(&unit.id),
            tags: &unit.tags,
            armor: unit.armor,
            counters: Some(&self.counters),
            ..Profile::default()
        };
        let slots = slot::TIER..slot::STATS + unit.stats.len();
        profile.values.reserve(slots.end);
        profile
            .values
            .extend([0; slot::TIER].into_iter().chain(slots.map(|slot| self.before_bonuses(unit, slot))));
        let mut diagnostics = Diagnostics::default();
        if unit.exempt {
            profile.value(&self.rules.build.attribute_min)?;
        }
        for (id, item) in self.items(unit) {
            for &(slot, amount) in &item.bonus.stats {
                profile.values[slot] = profile.values[slot].saturating_add(amount);
            }
            profile.armor = profile.armor.saturating_add(item.armor);
            profile.has_entries |= item.has_entries();
            if let Some(weapon) = &item.weapon {
                diagnostics.keep(profile.arm(id, item.name.as_deref().unwrap_or(id), weapon));
            }
        }
        for (slot, bonus) in self.items(unit).flat_map(|(_, item)| &item.bonus.results) {
            let bonus = diagnostics.keep(profile.value(bonus)).unwrap_or(0);
            profile.values[*slot] = profile.values[*slot].saturating_add(bonus);
        }
        diagnostics.keep(profile.within("armor", profile.armor, limits::HEALTH, &unit.place));
        let formulas = Derived::names().zip(&self.rules.formulas.0).zip(Derived::ranges());
        for (slot, ((name, formula), (least, most))) in formulas.enumerate() {
            let formula = unit.formulas.iter().find(|(own, _)| *own == slot).map_or(formula, |(_, own)| own);
            // A turret may have no speed, and a crate no actions.
            let is_own_zero = slot != Derived::Health as usize
                && unit.formulas.iter().any(|(own, it)| *own == slot && it.term == Term::Number(0));
            let least = if is_own_zero { least.min(0) } else { least };
            let result = profile.work_out(formula).map(|result| result.saturating_add(profile.values[slot]));
            let result =
                result.and_then(|result| profile.within(name, result, most, formula.place.or(&unit.place)));
            profile.values[slot] = diagnostics.keep(result).unwrap_or(0).max(least);
        }
        profile.read.set(0);
        for aura in self.items(unit).filter_map(|(_, item)| item.aura.as_ref()) {
            let aura = diagnostics.keep(profile.aura(aura));
            profile.auras.extend(aura);
        }
        diagnostics.or(profile)
    }

    /// The profile of the unit that a roll names, or an empty one where it names none.
    pub(super) fn roller(&self, id: &Option<Placed<String>>) -> Result<Profile<'_>> {
        id.as_ref().map_or(Ok(Profile::default()), |id| self.profile(self.unit(id, &id.place)?))
    }
}

impl<'a> Profile<'a> {
    pub fn get(&self, derived: Derived) -> i32 {
        self.at(derived as usize)
    }

    pub fn unit_id(&self) -> &'a str {
        self.id
    }

    pub fn is(&self, id: &str) -> bool {
        self.known_as == id
    }

    pub fn tags(&self) -> &'a [String] {
        self.tags
    }

    pub fn at(&self, slot: usize) -> i32 {
        self.read.update(|read| read | bit(slot));
        self.values[slot]
    }

    pub(super) fn slots_read(&self) -> Slots {
        self.read.get()
    }

    pub fn values_in(&self, slots: Slots) -> impl Iterator<Item = i32> {
        self.values
            .iter()
            .enumerate()
            .filter(move |(slot, _)| slots & bit(*slot) != 0)
            .map(|(_, value)| *value)
    }

    pub fn tier(&self) -> i32 {
        self.at(slot::TIER)
    }

    /// The attributes and the talents, with bonuses.
    pub fn stats(&self) -> &[i32] {
        self.read.set(Slots::MAX);
        self.values.get(slot::STATS..).unwrap_or(&[])
    }

    pub fn value(&self, formula: &Formula) -> Result<i32> {
        formula.term.visit(&mut |term| match term {
            Term::Slot(slot) => self.read.update(|read| read | bit(*slot)),
            Term::ByTier(_) => self.read.update(|read| read | bit(slot::TIER)),
            _ => {}
        });
        self.work_out(formula)
    }

    #[inline]
    fn work_out(&self, formula: &Formula) -> Result<i32> {
        formula.value(&self.values).map_err(|diagnostic| self.named_in(diagnostic))
    }

    #[cold]
    fn named_in(&self, diagnostic: Diagnostic) -> Diagnostics {
        match self.id {
            "" => diagnostic.into(),
            id => Diagnostic { message: format!("for {id}, {}", diagnostic.message), ..diagnostic }.into(),
        }
    }

    /// A formula's result as a number of dice.
    pub fn dice(&self, formula: &Formula) -> Result<i32> {
        self.within("pool", self.value(formula)?.max(-limits::DICE), limits::DICE, &formula.place)
    }

    #[inline]
    pub(super) fn within(&self, what: &str, value: i32, most: i32, place: &Place) -> Result<i32> {
        if value <= most { Ok(value) } else { Err(self.past_limit(what, value, most, place)) }
    }

    #[cold]
    fn past_limit(&self, what: &str, value: i32, most: i32, place: &Place) -> Diagnostics {
        let whose = if self.id.is_empty() { "this".into() } else { format!("{}'s", self.id) };
        let message = format!("{whose} {what} comes to {value}, and the limit is {most}");
        Diagnostic::error(place, message, "lower the numbers that go into it").into()
    }

    pub fn gauge(&self, counter: &str) -> Result<Gauge> {
        let Counter { start, most, .. } = &self.counters.expect("it is a unit's")[counter].value;
        let value = |it: &Formula| self.within(counter, self.value(it)?.max(0), limits::COUNTER, &it.place);
        let first = value(start)?;
        let most = most.as_ref().map_or(Ok(if first > 0 { first } else { Counter::USUAL_MOST }), value)?;
        if first > most {
            let message = format!("{}'s {counter} starts at {first}, and its `most` is {most}", self.id);
            return Err(Diagnostic::error(&start.place, message, "lower `start`, or raise `most`").into());
        }
        Ok(Gauge { start: first, most })
    }

    fn aura(&self, aura: &spec::Aura) -> Result<Aura> {
        let dice = |formula| self.dice(formula).map(|dice| dice.max(0));
        let (attack, defense, morale) = (dice(&aura.attack)?, dice(&aura.defense)?, dice(&aura.morale)?);
        Ok(Aura { attack, defense, morale, radius: aura.radius })
    }

    fn arm(&mut self, id: &Placed<String>, name: &'a str, weapon: &'a Weapon) -> Result<()> {
        let (held, what) = match weapon {
            Weapon { uses: Some(_), .. } => (&mut None, ""),
            Weapon { range: 0, .. } => (&mut self.melee, "melee weapon"),
            _ => (&mut self.ranged, "ranged weapon"),
        };
        if let Some((other, _)) = held {
            let message = format!("{} carries `{other}` and `{name}`, and may have only one {what}", self.id);
            let help = format!("take one of them away, or give `{other}` an `if` or a `spend`");
            return Err(Diagnostic::error(&id.place, message, help).into());
        }
        if weapon.precedence().is_none() {
            *held = Some((name, weapon));
        } else if self.specials.len() < limits::SPECIAL_ATTACKS {
            let at = self.specials.partition_point(|(_, known)| known.precedence() <= weapon.precedence());
            self.specials.insert(at, (name, weapon));
        } else {
            let message = format!("{} may have {} special attacks at most", self.id, limits::SPECIAL_ATTACKS);
            return Err(Diagnostic::error(&id.place, message, "take some away").into());
        }
        Ok(())
    }
}

fn bit(slot: usize) -> Slots {
    1 << slot.min(Slots::BITS as usize - 1)
}
