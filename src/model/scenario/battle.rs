use super::Pool;
use crate::model::spec::{
    Aura, CombatRules, CoverMode, DiceRules, Effect, MoraleRules, Tactic, Targeting, Weapon,
};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Battle {
    pub dice: DiceRules,
    pub combat: CombatRules,
    pub morale: MoraleRules,
    pub cover_mode: CoverMode,
    pub distance: i32,
    pub sides: [Side; 2],
    pub stealth: Option<Stealth>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub target: Targeting,
    pub squad: Squad,
    /// The id and the count of each unit: what the results are given for.
    pub groups: Vec<(Arc<str>, i32)>,
    /// A leader is listed apart from the other copies of its unit.
    pub units: Vec<Unit>,
}

/// What the units of a squad share. A side without a leader is a squad in this sense too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Squad {
    pub leader: Option<Leader>,
    /// The bonus of its cover.
    pub cover: i32,
    pub medkits: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leader {
    pub defense_dice: i32,
    pub morale_dice: i32,
    pub screened: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub tactic: Tactic,
    /// The tactic's dice or damage.
    pub amount: i32,
    pub command: Pool,
    pub need: i32,
    pub cost: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub group: usize,
    pub count: i32,
    pub leads: bool,
    pub tier: i32,
    pub health: i32,
    /// Ablative armor.
    pub armor: i32,
    pub soak: i32,
    pub ap: i32,
    /// 0 for a unit that never moves.
    pub speed: i32,
    pub heal: i32,
    pub initiative: Pool,
    pub attack: Pool,
    /// The DR of those who defend against this unit, before modifiers and bounds.
    pub defense_dr: i32,
    pub melee_defense: i32,
    pub ranged_defense: i32,
    pub nerve: Nerve,
    pub melee: Weapon,
    /// Ranges are held to the field's sight.
    pub ranged: Option<Weapon>,
    pub special: Option<Weapon>,
    pub auras: Vec<Aura>,
}

/// A unit's morale dice, and the DR for each cause of a check. A cause that cannot arise has DR 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nerve {
    pub dice: i32,
    /// The health that one attack must take to force a check.
    pub wound: i32,
    pub wound_dr: i32,
    pub loss_dr: i32,
    pub odds_dr: i32,
    pub rally_dr: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stealth {
    pub side: usize,
    pub sneak: Pool,
    pub spot: Pool,
    /// What the side's cover does until one of its units moves.
    pub concealment: Concealment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concealment {
    Dice(i32),
    Full,
}

impl Battle {
    /// The same fight, with sides `a` and `b` called by each other's letter.
    pub fn mirrored(mut self) -> Self {
        self.sides.swap(0, 1);
        self.stealth.iter_mut().for_each(|stealth| stealth.side = 1 - stealth.side);
        self
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.sides.iter().flat_map(|side| &side.units)
    }

    /// Nobody moves, and nobody has an enemy within reach.
    pub fn is_standoff(&self) -> bool {
        self.units().all(|unit| unit.speed == 0 && unit.reach(true) < self.distance)
    }

    /// A unit stops once an enemy is within reach, so only one without reach closes the gap.
    pub fn can_melee(&self) -> bool {
        self.distance == 0 || self.units().any(|unit| unit.speed > 0 && unit.reach(false) == 0)
    }
}

impl Side {
    pub fn size(&self) -> i32 {
        self.sum(|_| 1)
    }

    /// A sum over every copy of every unit.
    pub fn sum(&self, of: impl Fn(&Unit) -> i32) -> i32 {
        self.units.iter().map(|unit| unit.count * of(unit)).sum()
    }

    /// Every copy of every unit, with the unit's index.
    pub fn each_copy(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().flat_map(|unit| std::iter::repeat_n(unit, unit.1.count as usize))
    }

    pub fn order(&self) -> Option<Order> {
        self.squad.leader.as_ref()?.order
    }

    pub fn moves(&self) -> bool {
        self.units.iter().any(|unit| unit.speed > 0)
    }

    pub fn inflicts(&self, effect: Effect) -> bool {
        self.units.iter().flat_map(Unit::weapons).any(|weapon| weapon.effect == effect)
    }
}

impl Unit {
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        std::iter::once(&self.melee).chain(&self.ranged).chain(&self.special)
    }

    pub fn uses(&self) -> i32 {
        self.special.and_then(|special| special.uses).unwrap_or(0)
    }

    pub fn reach(&self, has_uses: bool) -> i32 {
        let range = |weapon: Option<Weapon>| weapon.map_or(0, |weapon| weapon.range);
        range(self.ranged).max(range(self.special.filter(|_| has_uses)))
    }
}
