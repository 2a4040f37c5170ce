//! The plans that a search chose, as the keys of a file.

use super::{Kind, Setting, SidePlan};
use crate::formula::Property;
use crate::scenario::{Decision, PlanKey};
use crate::spec::{FullSquad, Play, Stance, Tactic};
use crate::{Node, SideId, Spec, Value};
use std::collections::BTreeSet;

/// Laid over the battle's own keys, they give these plans with no search.
pub fn keys(spec: &Spec, plans: [&SidePlan; 2]) -> Node {
    let (mut tree, sources) = (Node::default(), spec.sources(false));
    tree.insert("play", word(Play::Simple).into());
    for (side, plan) in SideId::each(plans) {
        for (index, squad) in spec.sides()[side].fielded_squads().enumerate() {
            let mut write = |steps: &[&str], value: Value| {
                let table = squad.id.map_or(vec![side.key()], |id| vec![side.key(), "squads", id]);
                tree.table_at(&[&table[..], steps].concat(), &Node::default()).value = value;
            };
            let play = spec.play_of(side, squad);
            if squad.play.is_some() {
                write(&["play"], word(Play::Simple));
            }
            if **squad.tactic == Tactic::Any {
                write(&["tactic"], word(Tactic::None));
            }
            if play == Play::Smart && !squad.skips.is_empty() {
                write(&["skips"], Value::List(Vec::new()));
            }
            for id in BTreeSet::from_iter(
                squad.fielded().map(|(id, _)| id).chain(sources[side].summoned.iter().copied()),
            ) {
                let of = |squad: usize| {
                    plan.iter().filter(move |((kind, _), _)| *kind == Kind { squad, id: id.into() })
                };
                // A squad takes the plan of its side's own units, and smart play has ignored the file.
                let inherits = index > 0 && spec.sides()[side].units.values().any(|count| **count > 0);
                let undone = of(0).filter(|_| inherits).map(|((_, key), _)| key.clone());
                let undone = undone.chain(ignored(squad, id).filter(|_| play == Play::Smart));
                let undone = undone.filter_map(|key| Some((usual(squad, id, &key, play)?, key)));
                let has_zone = of(index).any(|((_, key), _)| *key == PlanKey::GoesTo)
                    || play != Play::Smart && squad.goes_to_of(id).is_some_and(|zone| !zone.is_empty());
                // With nowhere to rush to, a unit advances.
                let chosen = of(index)
                    .filter(|(_, choice)| has_zone || choice.setting != Setting::Stance(Stance::Rush));
                let chosen =
                    chosen.filter_map(|((_, key), choice)| Some((value(&choice.setting)?, key.clone())));
                for (value, key) in undone.chain(chosen) {
                    match &key {
                        PlanKey::Tactic => write(&["tactic"], value),
                        PlanKey::Use(item) => write(&["plan", id, "use", item], value),
                        PlanKey::Formula(decision) => write(&["plan", id, decision.key()], value),
                        PlanKey::Stance => write(&["plan", id, "stance"], value),
                        PlanKey::GoesTo => write(&["plan", id, "goes_to"], value),
                        PlanKey::Target => write(&["plan", id, "target"], value),
                        PlanKey::Weights => {}
                    }
                }
                let is_open = play == Play::Smart || squad.planned(id, |plan| plan.goes_round).is_none();
                if spec.map.grid.is_some() && is_open && (play != Play::Simple || inherits) {
                    write(&["plan", id, "goes_round"], (play != Play::Simple).into());
                }
            }
        }
    }
    tree
}

fn word(word: impl ToString) -> Value {
    Value::Text(word.to_string())
}

/// `None` for what no key can say.
fn value(setting: &Setting) -> Option<Value> {
    Some(match setting {
        Setting::Formula(template) => {
            let text = template.fill(&template.text, |name| match name {
                Property::Id(id) | Property::Condition(id) | Property::Counter(id) => id.to_string(),
                _ => String::new(),
            });
            text.parse().map_or(Value::Text(text), Value::Whole)
        }
        Setting::Stance(stance) => word(stance),
        Setting::Zone(zone) => word(zone),
        Setting::Target(target) => word(target),
        Setting::Order(tactic) => word(tactic),
        Setting::Weights(_) => return None,
    })
}

/// What the file says of a unit, and smart play does not heed.
fn ignored(squad: FullSquad, id: &str) -> impl Iterator<Item = PlanKey> {
    let is_written = |decision: &Decision| {
        squad.planned(id, |plan| plan.formula(*decision)).is_some()
            || *decision == Decision::Prefer && squad.prefer.is_some()
    };
    let formulas = Vec::from_iter(Decision::ALL.into_iter().filter(is_written).map(PlanKey::Formula));
    let items = squad.plans.into_iter().filter_map(|plans| plans.get(id)).flat_map(|plan| plan.r#use.keys());
    let items = Vec::from_iter(items.map(|item| PlanKey::Use(item.as_str().into())));
    let has_target =
        squad.target.place.is_known() || squad.planned(id, |plan| plan.target.as_ref()).is_some();
    let others = [
        (PlanKey::Stance, squad.stance_of(id).place.is_known()),
        (PlanKey::Target, has_target),
        (PlanKey::GoesTo, squad.goes_to_of(id).is_some()),
    ];
    others.into_iter().filter(|(_, is_written)| *is_written).map(|(key, _)| key).chain(formulas).chain(items)
}

/// The value of a key for a unit that has chosen nothing there. `None` where no value says so.
fn usual(squad: FullSquad, id: &str, key: &PlanKey, play: Play) -> Option<Value> {
    let obeys = play != Play::Smart;
    let written = match key {
        PlanKey::Formula(Decision::Prefer) => squad.planned(id, |plan| plan.prefer.as_ref()).or(squad.prefer),
        PlanKey::Formula(decision) => squad.planned(id, |plan| plan.formula(*decision)),
        PlanKey::Use(item) => squad.planned(id, |plan| plan.r#use.get(&**item)),
        _ => None,
    };
    Some(match key {
        _ if let Some(formula) = written.filter(|_| obeys) => word(&formula.text),
        PlanKey::Stance if obeys || **squad.stance_of(id) == Stance::Hold => word(**squad.stance_of(id)),
        PlanKey::Stance => word(Stance::Advance),
        PlanKey::Target if obeys => {
            word(**squad.planned(id, |plan| plan.target.as_ref()).unwrap_or(squad.target))
        }
        PlanKey::Target => word("weakest"),
        PlanKey::GoesTo => word(squad.goes_to_of(id).filter(|_| obeys).map_or("", |zone| zone.as_str())),
        PlanKey::Formula(Decision::CloseTo) => word("reach"),
        PlanKey::Formula(Decision::Bait | Decision::Prefer) => 0.into(),
        PlanKey::Formula(Decision::MedkitIf) => word("bleeding or wounds * 2 >= health"),
        PlanKey::Formula(Decision::AdvanceIf | Decision::AttackIf) | PlanKey::Use(_) => 1.into(),
        PlanKey::Tactic | PlanKey::Weights => return None,
    })
}
