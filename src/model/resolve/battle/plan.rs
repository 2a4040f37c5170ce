//! Gives units their plans: what the file says, and then what a search has chosen for the rest.

use super::compile::{Compiler, Holder};
use super::{erase, memory, zones};
use crate::choices::{Setting, SidePlan};
use crate::formula::Changing;
use crate::resolve::Profile;
use crate::scenario::{
    Battle, Crowd, Decision, Expr, Fact, Freedom, Input, OwnAction, PlanKey, Side, Unit, Weapon,
};
use crate::spec::{At, FullSquad, Play, Stance, Tactic, To};
use crate::{Diagnostics, Formula, Result, SideId, Spec, limits};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a `stance` that is written settles.
const MOVING: [Decision; 4] = [Decision::CloseTo, Decision::AdvanceIf, Decision::AttackIf, Decision::Bait];

/// One unit, while it is given its plan.
struct Planner<'a, 'p> {
    battle: &'a mut Battle,
    profiles: Option<[&'p [Profile<'p>]; 2]>,
    holder: Holder,
    diagnostics: Diagnostics,
}

/// `profiles` go by side and group.
pub fn add<'p>(spec: &Spec, battle: &mut Battle, profiles: [&'p [Profile<'p>]; 2]) -> Result<()> {
    let mut planner = Planner {
        battle,
        profiles: Some(profiles),
        holder: Holder::default(),
        diagnostics: Diagnostics::default(),
    };
    // A formula may read another unit's reach, which a charge changes.
    for step in [Planner::take_stance, Planner::take_formulas] {
        for side in SideId::BOTH {
            let squads = Vec::from_iter(spec.sides()[side].fielded_squads());
            for index in 0..planner.battle.sides[side].units.len() {
                planner.holder = (side, index);
                let (squad, group) = (planner.unit().squad, planner.unit().group);
                step(&mut planner, spec, squads[squad], profiles[side][group].unit_id());
            }
        }
    }
    planner.diagnostics.or(())
}

impl Battle {
    /// The battle that is left to play once the sides have these plans. What the file has settled stays.
    pub fn with_plans(mut self, plans: [&SidePlan; 2]) -> Self {
        let Some(search) = self.search.take() else { return self };
        let mut planner = Planner {
            battle: &mut self,
            profiles: None,
            holder: Holder::default(),
            diagnostics: Diagnostics::default(),
        };
        for is_stance in [true, false] {
            for (side, plan) in SideId::each(plans) {
                for ((kind, key), choice) in
                    plan.iter().filter(|((_, key), _)| (*key == PlanKey::Stance) == is_stance)
                {
                    for index in kind.units(&planner.battle.sides[side]) {
                        planner.holder = (side, index);
                        planner.take_choice(key, &choice.setting);
                    }
                }
            }
        }
        for side in &mut self.sides {
            side.units.iter_mut().for_each(|unit| unit.freedom = None);
            side.squads.iter_mut().for_each(|squad| squad.orders.clear());
            side.harm.take_if(|_| side.units.iter().all(|unit| unit.plan.weights.is_none()));
        }
        self.memory = memory(&self);
        if search.erases {
            erase::erase(&mut self);
        }
        self
    }
}

impl Planner<'_, '_> {
    fn unit(&mut self) -> &mut Unit {
        &mut self.battle.sides[self.holder.0].units[self.holder.1]
    }

    fn take_stance(&mut self, spec: &Spec, squad: FullSquad, id: &str) {
        let stance = **squad.stance_of(id);
        if stance == Stance::Hold || spec.play_of(self.holder.0, squad) != Play::Smart {
            self.set_stance(stance);
        }
    }

    fn take_formulas(&mut self, spec: &Spec, squad: FullSquad, id: &str) {
        let (play, is_on_map) = (spec.play_of(self.holder.0, squad), spec.map.grid.is_some());
        self.unit().plan.goes_round = is_on_map && play != Play::Simple;
        let specials = || {
            let items = spec.items(&spec.units.0[id]);
            let specials = items.filter(|(_, item)| item.weapon.as_ref().is_some_and(|it| it.uses.is_some()));
            Vec::from_iter(specials.map(|(id, _)| Arc::from(id.as_str())))
        };
        let mut settled = Vec::new();
        if play != Play::Smart {
            settled = self.obey(spec, squad, id, &specials);
        }
        if play != Play::Simple || **squad.tactic == Tactic::Any {
            self.unit().freedom = Some(Arc::new(Freedom { play, settled, specials: specials() }));
        }
    }

    /// Gives the keys that the file has settled.
    fn obey(
        &mut self,
        spec: &Spec,
        squad: FullSquad,
        id: &str,
        specials: &dyn Fn() -> Vec<Arc<str>>,
    ) -> Vec<PlanKey> {
        let target = squad.planned(id, |plan| plan.target.as_ref()).unwrap_or(squad.target);
        let (goes_to, plan) = (squad.goes_to_of(id), &mut self.unit().plan);
        plan.target = **target;
        plan.goes_to = goes_to.and_then(|name| zones::named(spec, name)).map(|zone| zone.name);
        plan.goes_round =
            squad.planned(id, |plan| plan.goes_round).unwrap_or(plan.goes_round) && spec.map.grid.is_some();
        let mut settled = Vec::from_iter(goes_to.map(|_| PlanKey::GoesTo));
        for decision in Decision::ALL {
            let of_squad = squad.prefer.filter(|_| decision == Decision::Prefer);
            if let Some(formula) = squad.planned(id, |plan| plan.formula(decision)).or(of_squad) {
                self.set_formula(decision, formula);
                settled.push(PlanKey::Formula(decision));
            }
        }
        if squad.stance_of(id).place.is_known() {
            settled.extend(MOVING.map(PlanKey::Formula).into_iter().chain([PlanKey::Stance]));
        }
        if target.place.is_known() || settled.contains(&PlanKey::Formula(Decision::Prefer)) {
            settled.extend([PlanKey::Target, PlanKey::Formula(Decision::Prefer)]);
        }
        let plans = squad.plans.into_iter().rev().filter_map(|plans| plans.get(id));
        for (item, formula) in plans.flat_map(|plan| &plan.r#use).collect::<BTreeMap<_, _>>() {
            self.set_use(item, formula, &specials());
            settled.push(PlanKey::Use(item.as_str().into()));
        }
        for item in squad.skips {
            self.skip(item);
            settled.push(PlanKey::Use(item.as_str().into()));
        }
        settled
    }

    fn take_choice(&mut self, key: &PlanKey, setting: &Setting) {
        let Some(freedom) = self.unit().freedom.clone().filter(|freedom| freedom.allows(key)) else { return };
        match (key, setting) {
            (PlanKey::Formula(decision), Setting::Formula(it)) => self.set_formula(*decision, &it.parse()),
            (PlanKey::Use(item), Setting::Formula(it)) => self.set_use(item, &it.parse(), &freedom.specials),
            (_, Setting::Formula(_)) => {}
            (_, Setting::Stance(stance)) => self.set_stance(*stance),
            (_, Setting::Zone(zone)) => self.unit().plan.goes_to = Some(*zone),
            (_, Setting::Target(target)) => self.unit().plan.target = *target,
            (_, Setting::Weights(weights)) => self.unit().plan.weights = Some(*weights),
            (_, Setting::Order(tactic)) => {
                let squad = self.unit().squad;
                let squad = &mut self.battle.sides[self.holder.0].squads[squad];
                if let Some((leader, order)) =
                    squad.leader.as_mut().zip(squad.orders.iter().find(|it| it.tactic == *tactic))
                {
                    leader.order = Some(*order);
                }
            }
        }
    }

    fn set_stance(&mut self, stance: Stance) {
        let (is_on_map, unit) = (self.battle.field.map().is_some(), self.unit());
        unit.speed *= i32::from(stance != Stance::Hold);
        if stance == Stance::Charge && unit.has_melee_weapon() {
            unit.ranged = None;
            // No gap is within this range.
            unit.specials.iter_mut().filter(|it| it.uses == 0 && it.range > 0).for_each(|it| it.range = -1);
        }
        unit.plan.stance = match stance {
            Stance::Charge => Stance::Advance,
            Stance::Cautious if !is_on_map => Stance::Advance,
            stance => stance,
        };
    }

    fn set_formula(&mut self, decision: Decision, formula: &Formula) {
        let blast = self.unit().weapons().find(|weapon| weapon.further_targets > 0).copied();
        let formula = self.compile(formula, At::Enemy, blast.map(crowd_of_blast));
        let (is_on_map, unit) = (self.battle.field.map().is_some(), self.unit());
        let formula = match (decision, formula) {
            (Decision::CloseTo, Expr::Number(gap))
                if gap == unit.reach(false) && unit.specials.is_empty() =>
            {
                None
            }
            (Decision::CloseTo, Expr::Read(Input::Holder(Fact::Changing(Changing::Reach)))) => None,
            (Decision::CloseTo, Expr::Number(gap)) => Some(Expr::Number(gap.max(0))),
            (Decision::AdvanceIf | Decision::AttackIf, Expr::Number(holds)) if holds != 0 => None,
            (Decision::Bait, paces) if is_on_map || matches!(paces, Expr::Number(..=0)) => None,
            (Decision::Prefer, Expr::Number(_)) => None,
            (_, formula) => Some(formula),
        };
        unit.plan.set(decision, formula);
    }

    fn skip(&mut self, item: &str) {
        let Side { units, labels, .. } = &mut self.battle.sides[self.holder.0];
        let actions = units[self.holder.1].abilities.iter_mut().flat_map(|it| &mut Arc::make_mut(it).actions);
        actions
            .filter(|it| *labels[it.entry.source.label].id == *item)
            .for_each(|it| it.entry.test = Expr::Number(0));
    }

    /// `specials` are the items of its special attacks.
    fn set_use(&mut self, item: &str, formula: &Formula, specials: &[Arc<str>]) {
        for slot in (0..specials.len()).filter(|slot| *specials[*slot] == *item) {
            let crowd =
                Some(self.unit().specials[slot]).filter(|it| it.further_targets > 0).map(crowd_of_blast);
            let when = self.compile(formula, At::Enemy, crowd);
            let saved = &mut self.unit().plan.saved;
            saved.extend((!matches!(when, Expr::Number(holds) if holds != 0)).then_some((slot, when)));
            saved.sort_by_key(|(slot, _)| *slot);
        }
        let Some(mut abilities) = self.unit().abilities.clone() else { return };
        let (side, own) = (self.holder.0, Arc::make_mut(&mut abilities));
        let labels = Vec::from_iter(
            self.battle.sides[side].labels.iter().map(|it| it.group.is_some() && *it.id == *item),
        );
        for action in own.actions.iter_mut().filter(|it| labels[it.entry.source.label]) {
            let when = self.compile(formula, action.at, crowd_of_action(self.battle, side, action));
            action.entry.test = std::mem::take(&mut action.entry.test).and(when);
        }
        for modifier in
            own.modifiers.iter_mut().flatten().filter(|it| labels[it.source.label] && !it.spend.is_empty())
        {
            modifier.test = std::mem::take(&mut modifier.test).and(self.compile(formula, At::Enemy, None));
        }
        self.unit().abilities = Some(abilities);
    }

    /// `at` says who the other unit is.
    fn compile(&mut self, formula: &Formula, at: At, crowd: Option<Crowd>) -> Expr {
        let mut compiler = Compiler::new(self.battle, self.profiles, self.holder);
        compiler.other = self.holder.0.other_if(at == At::Enemy);
        compiler.crowd = crowd.map_or(Expr::Number(1), |crowd| Expr::Read(Input::Crowd(crowd)));
        let formula = compiler.compile(formula, i32::MAX);
        self.diagnostics.append(compiler.diagnostics);
        formula
    }
}

fn crowd_of_blast(weapon: Weapon) -> Crowd {
    Crowd {
        of_enemies: true,
        is_blast: true,
        needs_sight: true,
        radius: weapon.radius,
        most: 1 + weapon.further_targets,
    }
}

fn crowd_of_action(battle: &Battle, side: SideId, OwnAction { entry, .. }: &OwnAction) -> Option<Crowd> {
    let of_enemies = entry.to == To::Enemies;
    entry.to.is_area().then(|| Crowd {
        of_enemies,
        is_blast: false,
        needs_sight: entry.harms,
        radius: entry.radius.unwrap_or(limits::PACES),
        most: battle.sides[side.other_if(of_enemies)].size(),
    })
}
