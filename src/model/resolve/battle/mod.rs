//! From a spec to a battle.

mod abilities;
mod compile;
mod erase;
mod map_warnings;
mod plan;
mod side;
mod sources;
mod stalemate;
mod summons;
mod unit;
mod warnings;
mod zones;

use crate::choices::{self, SidePlan};
use crate::formula::{Changing, Situation};
use crate::scenario::{Battle, Concealment, Costs, Expr, Fact, Input, Memory, Search, Stealth};
use crate::spec::{At, Cover, On, Stance};
use crate::{Result, SideId, Slots, Spec};
pub use sources::Sources;

pub fn resolve(spec: &Spec) -> Result<Battle> {
    Ok(spec.battle(true)?.0)
}

impl Spec {
    /// The battle with all that cannot matter still in it. The lanes do not play these.
    pub fn unerased_battle(&self) -> Result<Battle> {
        Ok(self.battle(false)?.0)
    }

    /// Also gives the slots of the units' profiles that it was made from. A unit's stats reach a battle only
    /// through those, and through the automatic abilities that they give it.
    pub fn battle(&self, erases: bool) -> Result<(Battle, Slots)> {
        self.battle_with(&self.sources(false), erases)
    }

    /// That of a campaign's stage.
    pub(super) fn battle_of_party(&self) -> Result<Battle> {
        Ok(self.battle_with(&self.sources(true), false)?.0)
    }

    fn battle_with(&self, sources: &[Sources; 2], erases: bool) -> Result<(Battle, Slots)> {
        let mut diagnostics = zones::check(self);
        let [a, b] = SideId::BOTH.map(|side| diagnostics.keep(side::resolve(self, side, &sources[side])));
        if *self.a.stealth && *self.b.stealth {
            diagnostics.error(
                &self.b.stealth.place,
                "both sides set `stealth`",
                "at most one side starts hidden",
            );
        }
        let (Some(a), Some(b), false) = (a, b, diagnostics.has_errors()) else { return Err(diagnostics) };
        let rules = &self.rules;
        let mut battle = Battle {
            dice: rules.dice,
            combat: rules.combat,
            morale: rules.morale,
            cover_mode: rules.cover.mode,
            field: zones::field(self),
            sides: [a.0, b.0],
            stealth: stealth(self),
            ..Battle::default()
        };
        abilities::add(self, sources, &mut battle, [&a.1, &b.1])?;
        plan::add(self, &mut battle, [&a.1, &b.1])?;
        battle.memory = memory(&battle);
        if self.tallies_points() {
            for side in &mut battle.sides {
                let groups = side.groups.iter().enumerate().map(|(group, (id, _))| {
                    Ok(match side.sum(|unit| (unit.group == group && !unit.is_summoned).into()) {
                        0 => Default::default(),
                        count => (self.full_cost(&self.units.0[&**id])?, count),
                    })
                });
                side.costs = Some(Costs::new(&groups.collect::<Result<Vec<_>>>()?));
            }
        }
        if battle.units().any(|unit| unit.freedom.is_some()) {
            let parts = self.direction.search_parts.unwrap_or(1);
            battle.search = Some(Search { trials: self.search, parts, erases });
        }
        let none = <[SidePlan; 2]>::default();
        match &self.direction.plans {
            Some(plans) if battle.needs_plans() => {
                battle = battle.with_plans(plans.first().unwrap_or(&none).each_ref())
            }
            _ if battle.needs_plans() && !choices::has_any(&battle) => {
                battle = battle.with_plans(none.each_ref())
            }
            _ if erases => erase::erase(&mut battle),
            _ => {}
        }
        Ok((battle, a.1.iter().chain(&b.1).fold(0, |slots, profile| slots | profile.slots_read())))
    }
}

/// A hidden side is concealed as well as the least covered of the squads that are there from the start.
fn stealth(spec: &Spec) -> Option<Stealth> {
    let side = SideId::BOTH.into_iter().find(|side| *spec.sides()[*side].stealth)?;
    let squads = spec.sides()[side].fielded_squads();
    let concealment =
        match squads.map(|squad| (squad.arrives.is_some_and(|round| **round > 1), **squad.cover)).min()? {
            (_, Cover::None) => Concealment::Dice(0),
            (_, Cover::Light) => Concealment::Dice(spec.rules.cover.light_concealment),
            (_, Cover::Heavy) => Concealment::Full,
        };
    Some(Stealth { side, concealment })
}

fn memory(battle: &Battle) -> Memory {
    let specials = battle.units().map(|unit| unit.specials.len()).max().unwrap_or(0);
    let mut memory = Memory { uses: specials, ..Memory::default() };
    for entry in battle.abilities().flat_map(|abilities| abilities.entries()) {
        memory.uses = memory.uses.max(entry.uses.map_or(0, |limit| limit.slot + 1));
        memory.per_round = memory.per_round.max(entry.per_round.map_or(0, |limit| limit.slot + 1));
        memory.pushes |= entry.effects.push != Expr::Number(0);
    }
    memory.revives = battle.units().flat_map(|unit| unit.own_actions()).any(|action| action.at == At::Fallen);
    memory.heeds_allies =
        battle.units().any(|unit| unit.answers(On::AllyAttacked) || unit.answers(On::AllyDown));
    memory.summons = battle.units().any(|unit| unit.is_summoned);
    let squads = || battle.sides.iter().flat_map(|side| &side.squads);
    for formula in battle.units().flat_map(|unit| unit.formulas()) {
        memory.stalled |= formula.reads(&|input| input == Input::Situation(Situation::Stalled));
        const MOVED: Fact = Fact::Changing(Changing::Moved);
        const PACES: Fact = Fact::Changing(Changing::Paces);
        memory.paces |= formula.reads(&|input| matches!(input, Input::Holder(PACES) | Input::Other(PACES)));
        memory.round |= formula.reads(&|input| input == Input::Situation(Situation::Round));
        memory.moved |= formula.reads(&|input| matches!(input, Input::Holder(MOVED) | Input::Other(MOVED)));
    }
    memory.moved |=
        battle.units().any(|unit| unit.plan.stance == Stance::Cautious || unit.plan.weights.is_some());
    memory.round |= squads().any(|squad| squad.arrives > 0);
    memory.round |= battle.sides.iter().any(|side| side.goal.survive.is_some());
    memory
}
