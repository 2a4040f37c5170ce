//! Why battles run out of rounds, and which endings cannot happen, where that is plain.

use crate::scenario::{Battle, Roll, Scenario, Side, Unit, Weapon};
use crate::spec::{Effect, Occasion, Sixes, Tactic};
use crate::{SideId, Spec};

impl Scenario {
    /// A clause that says what keeps a battle from ending.
    pub fn stalemate_cause(&self, spec: &Spec) -> Option<String> {
        let Self::Battle(battle) = self else { return None };
        if battle.is_standoff() {
            return Some("neither side moves, and no enemy is within reach".into());
        }
        let names = spec.side_names();
        let harmless = SideId::BOTH.into_iter().filter(|side| battle.is_harmless(*side)).map(|side| {
            match battle.sides[side.other()].units.iter().map(|unit| unit.soak).min() {
                Some(soak @ 1..) => format!("no attack of {} can get through {soak} soak", names[side]),
                _ => format!("no attack of {} can do damage", names[side]),
            }
        });
        let causes: Vec<_> = harmless.collect();
        (!causes.is_empty()).then(|| causes.join(", and "))
    }

    /// False only for a figure of an ending that certainly cannot happen.
    pub fn can_end(&self, ending: &str) -> bool {
        match (self, ending) {
            (Self::Battle(battle), "win.a") => battle.can_win(SideId::A),
            (Self::Battle(battle), "win.b") => battle.can_win(SideId::B),
            (Self::Battle(battle), "ending.wiped_out") => {
                battle.can_win(SideId::A) || battle.can_win(SideId::B)
            }
            (Self::Battle(battle), "ending.out_of_rounds") => {
                battle.sides.iter().all(|side| side.goal.survive.is_none())
            }
            (Self::Check(check), _) => {
                let most = |roll: Roll| roll.counted(most_successes(roll.pool.dice, check.dice.sixes));
                match ending {
                    "success" | "basic_success" => most(check.roll) >= check.need,
                    "enhanced_success" => most(check.roll) > check.need,
                    _ => true,
                }
            }
            (Self::Infiltration(run), "retreat") => run.retreat_at > 0,
            (Self::Infiltration(run), "loud") => run.targets.iter().any(|target| !target.watches.is_empty()),
            _ => true,
        }
    }
}

fn most_successes(dice: i32, sixes: Sixes) -> i32 {
    match sixes {
        _ if dice <= 0 => 0,
        Sixes::Normal => dice,
        Sixes::Double => 2 * dice,
        Sixes::Explode => i32::MAX,
    }
}

impl Battle {
    fn can_win(&self, side: SideId) -> bool {
        let enemy = &self.sides[side.other()];
        let may_break = enemy.units.iter().any(|unit| unit.morale.odds_dr > 0);
        let has_effects = enemy.abilities().any(|abilities| abilities.entries().next().is_some());
        !self.is_plain_without_goals()
            || may_break
            || has_effects
            || !(self.is_standoff() || self.is_harmless(side))
    }

    /// Whether nothing that a side does can take health or armor.
    fn is_harmless(&self, index: SideId) -> bool {
        let (side, enemy) = (&self.sides[index], &self.sides[index.other()]);
        let modifies = |side: &Side, occasion: Occasion| {
            side.abilities().any(|it| !it.modifiers[occasion as usize].is_empty())
        };
        let soak = enemy.units.iter().map(|unit| unit.soak).min().unwrap_or(0);
        let is_stopped =
            |unit: &Unit| unit.weapons().all(|weapon| self.most_damage(side, unit, weapon) <= soak.into());
        let has_other_means = side.inflicts(Effect::Bleed)
            || modifies(side, Occasion::Attack)
            || modifies(enemy, Occasion::Defense)
            || side
                .abilities()
                .flat_map(|abilities| abilities.entries())
                .any(|it| it.effects.potential().wears_down);
        !has_other_means && side.units.iter().all(is_stopped)
    }

    fn most_damage(&self, side: &Side, unit: &Unit, weapon: &Weapon) -> i64 {
        let order = |tactic: Tactic| {
            let squad = &side.squads[unit.squad];
            squad
                .order()
                .into_iter()
                .chain(&squad.orders)
                .find(|it| it.tactic == tactic)
                .map_or(0, |it| it.amount)
        };
        let aura = side.units.iter().flat_map(|unit| &unit.auras).map(|aura| aura.attack).max().unwrap_or(0);
        let surprise = self.stealth.map_or(0, |_| self.combat.surprise_dice);
        match most_successes(
            unit.attack_dice(weapon) + aura + surprise + order(Tactic::Flank),
            self.dice.sixes,
        ) {
            0 => 0,
            hits => {
                i64::from(hits) * i64::from(self.combat.damage_per_hit)
                    + i64::from(weapon.damage + order(Tactic::Assault))
            }
        }
    }
}
