//! Plain battles: on the line, and with all squads there from the start.
//!
//! Erasing reasons about whole battles, and knows only these. Each part is held against a copy
//! that has just the fields named here, so a battle that sets any other field is not plain. That is how
//! a new rule is safe from it without a line of its own.

use super::ability::{Effects, Entry};
use super::battle::{Battle, Field, Goal, Memory, Side, Squad};
use super::expr::{Fact, Input};
use super::unit::{Unit, Weapon};
use crate::formula::Changing;
use crate::spec::{CombatRules, DiceRules, MoraleRules, Occasion, On, To};

/// Whether a value has the default in all but the named fields.
macro_rules! only {
    ($value:expr, $type:ident { $($field:ident),* }) => {{
        let value = $value;
        #[allow(clippy::needless_update, clippy::clone_on_copy, reason = "it must take any field, later ones too")]
        let known = $type { $($field: value.$field.clone(),)* ..Default::default() };
        known == *value
    }};
}

impl Battle {
    pub fn is_plain(&self) -> bool {
        // Without `..`, since a copy of the whole battle would slow `builds`.
        let Self {
            dice,
            combat,
            morale,
            cover_mode: _,
            field,
            sides,
            stealth: _,
            conditions,
            counters,
            memory,
            search: _,
            mix,
        } = self;
        only!(dice, DiceRules { sixes, botch })
            && only!(combat, CombatRules { damage_per_hit, armor, surprise_dice, bleed, max_rounds })
            && only!(morale, MoraleRules { enabled, need, wound_percent, odds, shaken_dice })
            && matches!(field, Field::Line { .. })
            && only!(memory, Memory { uses, per_round, round, moved, stalled })
            && conditions.given.is_empty()
            && counters.is_empty()
            && mix.is_empty()
            && sides.iter().all(Side::is_plain)
    }

    /// Most units stop once an enemy is within reach.
    pub fn can_melee(&self) -> bool {
        self.field.widest_gap() == 0
            || self.field.map().is_some()
            || self.memory.pushes
            || self.units().any(|unit| unit.may_move() && unit.least_gap() == 0)
    }

    /// A plain battle that is fought to the last unit.
    pub fn is_plain_without_goals(&self) -> bool {
        self.is_plain() && self.sides.iter().all(|side| side.goal == Goal::default())
    }

    /// Nobody moves, nobody has an enemy within reach, and so nobody wins.
    pub fn is_standoff(&self) -> bool {
        let waits = |unit: &Unit| unit.speed == 0 && unit.reach(true) < self.field.widest_gap();
        self.is_plain_without_goals() && self.units().all(|unit| unit.abilities.is_none() && waits(unit))
    }
}

impl Side {
    fn is_plain(&self) -> bool {
        let Self { squads, goal, groups: _, units, labels: _, used_items: _, harm: _, costs: _ } = self;
        squads.iter().all(|squad| only!(squad, Squad { leader, cover, medkits, orders }))
            && only!(goal, Goal { survive, protect, losses })
            && units.iter().all(Unit::is_plain)
    }
}

impl Unit {
    pub fn has_speed_modifiers(&self) -> bool {
        self.abilities.as_ref().is_some_and(|it| !it.modifiers[Occasion::Speed as usize].is_empty())
    }

    pub fn may_move(&self) -> bool {
        self.speed > 0 || self.has_speed_modifiers()
    }

    fn is_plain(&self) -> bool {
        let is_plain_weapon = |weapon: &Weapon| {
            only!(
                weapon,
                Weapon {
                    range,
                    pool,
                    dice,
                    damage,
                    defense_dr,
                    effect,
                    effect_hits,
                    uses,
                    further_targets,
                    radius
                }
            )
        };
        // Erasing cuts ranges down to the field.
        const REACH: Fact = Fact::Changing(Changing::Reach);
        let is_reach = |input| matches!(input, Input::Holder(REACH) | Input::Other(REACH));
        let is_plain_entry = |entry: &Entry| {
            entry.to != To::Side
                && only!(
                    entry,
                    Entry { source, test, uses, per_round, roll, to, radius, harms, effects, attack }
                )
                && only!(
                    &entry.effects,
                    Effects { damage, wound, heal, armor, remove, apply, morale, actions }
                )
        };
        only!(
            self,
            Unit {
                group,
                squad,
                first,
                count,
                leads,
                tier,
                health,
                armor,
                soak,
                ap,
                speed,
                heal,
                initiative,
                stealth,
                attack,
                defense_dr,
                melee_defense,
                ranged_defense,
                morale,
                melee,
                ranged,
                specials,
                auras,
                abilities,
                plan,
                freedom
            }
        ) && !self.formulas().any(|formula| formula.reads(&is_reach))
            && self.weapons().all(is_plain_weapon)
            && self.abilities.iter().all(|abilities| abilities.arms.is_empty())
            && !self.answers(On::Attack)
            && self.abilities.iter().flat_map(|abilities| abilities.entries()).all(is_plain_entry)
    }
}
