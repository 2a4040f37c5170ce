//! Equipment and abilities, which have the same fields.

use super::ability::in_play;
use super::{Action, Amounts, Cost, Derived, Entries, Modifier, Trigger, slot};
use crate::keys::{Field, Key, Reader, Scope, Shape, choice, key, pool, table, whole};
use crate::{Formula, Node, Placed, did_you_mean, limits};

choice! {
    pub enum Effect { None = "none", Stun = "stun", Bleed = "bleed" }
}

table! {
    pub struct Item as "a key of equipment or an ability" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// Your own words for it, which are printed in place of the made ones.
        description: Option<String> = key(),
        /// The least tier, attributes and talents that it takes, before any bonus.
        requires: Requires = whole(0, limits::STAT),
        /// Whether every unit that meets `requires` has it. Only an ability can be automatic.
        automatic: Placed<bool> = key().or(false),
        /// Points that it costs.
        cost: Option<Placed<Cost>> = key(),
        /// Added to attributes, talents, or the results of formulas. For those it may be a formula.
        bonus: Bonus = Key { scope: Scope::Stats, ..whole(-limits::HEALTH, limits::HEALTH) },
        /// Armor, which adds up over all that a unit carries.
        armor: i32 = whole(0, limits::HEALTH).or(0),
        /// Dice for the other units of the holder's side.
        aura: Option<Aura> = key(),
        /// Melee at range 0, ranged beyond it, and a special attack if it has `uses`.
        weapon: Option<Weapon> = key(),
        /// Numbers that it changes in a battle, each while its `if` holds.
        modifiers: Vec<Placed<Modifier>> = key(),
        /// Events that it answers.
        triggers: Vec<Placed<Trigger>> = key(),
        /// What its holder can spend actions on.
        actions: Vec<Placed<Action>> = key(),
    }

    pub struct Aura as "a key of an aura" {
        /// Attack dice. Like the next two, it may be a formula of the holder.
        attack: Formula = pool().or(0),
        /// Defense dice.
        defense: Formula = pool().or(0),
        /// Morale dice.
        morale: Formula = pool().or(0),
        /// Paces within which it works; any distance if left out.
        radius: Option<i32> = whole(0, limits::PACES),
    }

    pub struct Weapon as "a key of a weapon" {
        /// Paces that it reaches.
        range: i32 = whole(0, limits::PACES).or(0),
        /// Attack dice added.
        dice: i32 = whole(-limits::DICE, limits::DICE).or(0),
        /// Damage added to that of the hits.
        damage: i32 = whole(0, limits::DAMAGE).or(0),
        /// Added to the defender's DR.
        defense_dr: i32 = whole(-100, 100).or(0),
        /// What enough hits do besides damage.
        effect: Effect = key().or("none"),
        /// Hits that the effect takes.
        effect_hits: i32 = whole(1, limits::DICE).or(1),
        /// Attacks that it has in one battle, which makes it a special attack.
        uses: Option<i32> = whole(1, limits::USES),
        /// Enemies that one attack strikes.
        targets: i32 = whole(1, limits::WEAPON_TARGETS).or(1),
        /// Paces from the first target within which the others must be.
        radius: i32 = whole(0, limits::PACES).or(0),
        /// A formula that it rolls in place of `attack`.
        pool: Option<Formula> = pool(),
        /// It can be used, and counts for reach, only while this holds.
        r#if: Option<Formula> = in_play(-limits::AMOUNT, limits::AMOUNT),
        /// By counter, what each attack with it takes.
        spend: Amounts = in_play(0, limits::COUNTER),
    }
}

impl Item {
    /// Whether a plan has a say in its use.
    pub fn is_optional(&self) -> bool {
        let is_special = self.weapon.as_ref().is_some_and(|weapon| weapon.uses.is_some());
        is_special || !self.actions.is_empty() || self.modifiers.iter().any(|it| !it.spend.is_empty())
    }

    pub fn name_or(&self, id: &str) -> String {
        self.name.clone().unwrap_or_else(|| id.replace('_', " "))
    }

    pub fn entries(&self) -> Entries<'_> {
        Entries { modifiers: &self.modifiers, triggers: &self.triggers, actions: &self.actions }
    }

    /// Whether anything of it must be worked out in play.
    pub fn has_entries(&self) -> bool {
        !self.entries().is_empty() || self.weapon.as_ref().is_some_and(Weapon::has_terms)
    }
}

impl Weapon {
    pub fn has_terms(&self) -> bool {
        self.r#if.is_some() || !self.spend.is_empty()
    }

    /// A unit tries its special attacks first, and then its melee and its ranged weapons that have terms.
    /// `None` for a weapon that it can always use.
    pub fn precedence(&self) -> Option<usize> {
        match self.uses {
            Some(_) => Some(0),
            None => self.has_terms().then_some(1 + usize::from(self.range > 0)),
        }
    }
}

/// The least values, by slot.
#[derive(Clone, Debug, Default)]
pub struct Requires(pub Vec<(usize, i32)>);

#[derive(Clone, Debug, Default)]
pub struct Bonus {
    /// On attributes and talents, by slot.
    pub stats: Vec<(usize, i32)>,
    /// On the results of the rules' formulas, by slot.
    pub results: Vec<(usize, Formula)>,
}

impl Field for Requires {
    fn shape() -> Shape {
        Shape::map_of(Shape::Whole)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let entries = by_slot(node, key, reader, [("tier", slot::TIER)].into_iter());
        Self(entries.into_iter().map(|(slot, least)| (slot, i32::read(least, key, reader))).collect())
    }
}

impl Field for Bonus {
    fn shape() -> Shape {
        Shape::map_of(Shape::Whole)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let mut bonus = Self::default();
        for (slot, amount) in by_slot(node, key, reader, Derived::names().zip(0..)) {
            if slot < slot::TIER {
                bonus.results.push((slot, Formula::read(amount, key, reader)));
            } else {
                bonus.stats.push((slot, i32::read(amount, key, reader)));
            }
        }
        bonus
    }
}

/// The entries of a table whose keys are attributes, talents or these others.
fn by_slot<'a>(
    node: &'a Node,
    key: &Key,
    reader: &mut Reader,
    others: impl Iterator<Item = (&'static str, usize)>,
) -> Vec<(usize, &'a Node)> {
    reader.expect_table(node, key);
    let mut slots: Vec<_> = reader.names.stats.iter().map(String::as_str).zip(slot::STATS..).collect();
    others.for_each(|other| slots.push(other));
    let entries = node.entries().filter_map(|(name, amount)| {
        let found = slots.iter().find(|(known, _)| *known == name);
        if found.is_none() {
            let help = did_you_mean(name, slots.iter().map(|(known, _)| *known));
            reader.diagnostics.error(&amount.key, format!("`{}` cannot name `{name}`", key.name), help);
        }
        Some((found?.1, amount))
    });
    entries.collect()
}
