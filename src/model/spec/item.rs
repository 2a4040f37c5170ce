//! Equipment and abilities, which have the same fields.

use super::{Derived, slot};
use crate::model::keys::{Field, Key, Reader, Shape, choice, dice, key, table, whole};
use crate::model::{Node, did_you_mean, limits};

choice! {
    pub enum Effect { None = "none", Stun = "stun", Bleed = "bleed" }
}

table! {
    pub struct Item as "a key of equipment or an ability" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// The least tier, attributes and talents that it takes, before any bonus.
        requires: Requires = whole(0, limits::STAT),
        /// Added to attributes, talents, or the results of formulas.
        bonus: Bonus = whole(-limits::HEALTH, limits::HEALTH),
        /// Armor, which adds up over all that a unit carries.
        armor: i32 = whole(0, limits::HEALTH).or(0),
        /// Dice for the other units of the holder's side.
        aura: Option<Aura> = key(),
        /// Melee at range 0, ranged beyond it, and a special attack if it has `uses`.
        weapon: Option<Weapon> = key(),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct Aura as "a key of an aura" {
        /// Attack dice.
        attack: i32 = dice().or(0),
        /// Defense dice.
        defense: i32 = dice().or(0),
        /// Morale dice.
        morale: i32 = dice().or(0),
        /// Paces within which it works; any distance if left out.
        radius: Option<i32> = whole(0, limits::PACES),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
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
        uses: Option<i32> = whole(1, 10_000),
    }
}

/// Amounts by slot. Only a bonus may name a formula's result, and only a requirement the tier.
#[derive(Clone, Debug, Default)]
pub struct Amounts<const BONUS: bool>(pub Vec<(usize, i32)>);

pub type Requires = Amounts<false>;
pub type Bonus = Amounts<true>;

impl<const BONUS: bool> Field for Amounts<BONUS> {
    fn shape() -> Shape {
        Shape::map_of(Shape::Whole)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, key);
        let stats = reader.stats.clone();
        let mut slots: Vec<_> = stats.iter().map(String::as_str).zip(slot::STATS..).collect();
        if BONUS {
            slots.extend(Derived::names().zip(0..));
        } else {
            slots.push(("tier", slot::TIER));
        }
        let amounts = node.entries().filter_map(|(name, amount)| {
            let found = slots.iter().find(|(known, _)| *known == name);
            if found.is_none() {
                let help = did_you_mean(name, slots.iter().map(|(known, _)| *known));
                reader.diagnostics.error(&amount.key, format!("`{}` cannot name `{name}`", key.name), help);
            }
            Some((found?.1, i32::read(amount, key, reader)))
        });
        Self(amounts.collect())
    }
}
