//! A plan in words: what a file has written, and what a search has chosen.

use super::entry::counted;
use super::formula::Speaker;
use crate::{Block, Table};
use engine::search::Told;
use indexmap::IndexSet;
use model::choices::{Kind, Setting, kinds};
use model::formula::{Property, Term};
use model::scenario::{Battle, Decision, PlanKey};
use model::spec::{Plan, Stance, Targeting};
use model::{SideId, Spec, list};

/// A table of the plans that a file has written, here and in its stages.
pub fn of_plans(spec: &Spec) -> Option<Block> {
    let mut rows = Vec::new();
    for own in std::iter::once(spec).chain(spec.stages().iter().map(|stage| &stage.spec)) {
        let stage = if spec.campaign.is_some() { format!("{}: ", own.name) } else { String::new() };
        for (side, listed) in SideId::each(own.sides()) {
            for squad in listed.listed_squads() {
                let whose = squad.name.map_or(own.side_names()[side].clone(), String::from);
                for (id, written) in squad.plans[0] {
                    rows.push(vec![
                        format!("{stage}{whose}").into(),
                        unit_name(own, id).into(),
                        plan(own, written).into(),
                    ]);
                }
            }
        }
    }
    (!rows.is_empty()).then(|| Table::new("Plans", ["Side or squad", "Unit", "How it fights"], rows).into())
}

/// A sentence for each thing that a file tells a side's units, beyond the usual.
pub fn of_side(spec: &Spec, side: SideId) -> Vec<String> {
    let mut said = Vec::new();
    for squad in spec.sides()[side].fielded_squads() {
        let of = squad.name.map(|name| format!(" of {name}")).unwrap_or_default();
        let shared = Plan {
            stance: Some(squad.stance.clone()).filter(|it| **it != Stance::Advance),
            target: Some(squad.target.clone()).filter(|it| **it != Targeting::Weakest),
            prefer: squad.prefer.cloned(),
            goes_to: squad.goes_to.cloned(),
            ..Plan::default()
        };
        let skips = squad.skips.iter().map(|id| format!("never uses {}", used_part(spec, id)));
        let mut all =
            vec![(format!("Everyone{of}"), deeds(spec, &shared).into_iter().chain(skips).collect())];
        for (id, _) in squad.fielded() {
            let own = squad.plans.iter().filter_map(|plans| plans.get(id)).flat_map(|it| deeds(spec, it));
            all.push((format!("Each {}{of}", unit_name(spec, id)), IndexSet::<_>::from_iter(own)));
        }
        said.extend(
            all.into_iter()
                .filter(|it| !it.1.is_empty())
                .map(|(who, does)| format!("{who} {}.", list(does, "and"))),
        );
    }
    said
}

fn plan(spec: &Spec, plan: &Plan) -> String {
    match Vec::from_iter(deeds(spec, plan).into_iter().map(|does| format!("It {does}."))).join(" ") {
        said if said.is_empty() => "It says nothing.".into(),
        said => said,
    }
}

fn deeds(spec: &Spec, plan: &Plan) -> Vec<String> {
    let speaker = Speaker { spec, other: "the target" };
    let only = |does: &str, never: &str, test: &Term| match test {
        Term::Number(0) => never.to_string(),
        Term::Number(_) => format!("{does} whenever it can"),
        test => format!("{does} only while {}", speaker.clause(test)),
    };
    let formulas = Decision::ALL.into_iter().filter_map(|decision| {
        Some(match (decision, &plan.formula(decision)?.term) {
            (Decision::CloseTo, Term::Number(0)) => "closes to melee".into(),
            (Decision::CloseTo, gap) => {
                format!("closes to a gap of {} before it attacks", speaker.quantity(gap))
            }
            (Decision::AdvanceIf, test) => only("advances", "never advances", test),
            (Decision::AttackIf, test) => only("attacks", "never attacks", test),
            (Decision::MedkitIf, test) => only("uses a medkit", "never uses a medkit", test),
            (Decision::Bait, Term::Number(paces)) => {
                format!("steps {} ahead of a level front", counted(*paces, "pace"))
            }
            (Decision::Bait, paces) => {
                format!("steps {} paces ahead of a level front", speaker.quantity(paces))
            }
            (Decision::Prefer, rank) => {
                format!("attacks the target for which this is highest: {}", speaker.amount(rank))
            }
        })
    });
    let uses = plan.r#use.iter().map(|(item, when)| {
        let name = used_part(spec, item);
        only(&format!("uses {name}"), &format!("never uses {name}"), &when.term)
    });
    let words = [
        plan.stance.as_deref().map(|stance| match stance {
            Stance::Advance => "advances until an enemy is in reach",
            Stance::Hold => "never moves",
            Stance::Charge => "charges",
            Stance::Cautious => "takes cover before it fires",
            Stance::Rush => "hurries to its zone",
        }),
        plan.target.as_deref().map(|target| match target {
            Targeting::Weakest => "attacks the weakest",
            Targeting::Leader => "attacks a leader when it can",
            Targeting::Random => "attacks an enemy at random",
        }),
        plan.goes_round
            .map(|it| if it { "goes round when the short way is blocked" } else { "keeps to the short way" }),
    ];
    let zone = plan.goes_to.as_deref().map(|zone| {
        if zone.is_empty() { "makes for no zone".into() } else { format!("makes for zone {zone}") }
    });
    words.into_iter().flatten().map(String::from).chain(zone).chain(formulas).chain(uses).collect()
}

fn unit_name(spec: &Spec, id: &str) -> String {
    spec.units.0.get(id).map_or(id.into(), |unit| unit.name.clone())
}

/// What `use` decides for an item. Of a plain weapon, that is only its actions.
fn used_part(spec: &Spec, id: &str) -> String {
    let Some(item) = spec.equipment.get(id).or(spec.abilities.get(id)) else { return id.into() };
    let name = item.name_or(id);
    match (&item.weapon, &item.actions[..]) {
        (Some(weapon), [action, ..]) if weapon.uses.is_none() => {
            format!("its {name}'s {}", action.name.as_deref().map_or("action", String::as_str))
        }
        _ => name,
    }
}

/// Says one side's choices.
pub struct Narrator<'a> {
    pub spec: &'a Spec,
    pub battle: &'a Battle,
    pub side: SideId,
}

impl Narrator<'_> {
    /// Without its full stop.
    pub fn choice(&self, Told { kinds, key, choice, .. }: &Told) -> String {
        let words = match &choice.setting {
            Setting::Formula(template) => template.fill(&choice.words, |name| self.name(name)),
            _ => choice.words.clone(),
        };
        let does = match key {
            PlanKey::Use(item) if words == "never" => format!("never uses {}", used_part(self.spec, item)),
            PlanKey::Use(item) => format!("uses {} {words}", used_part(self.spec, item)),
            _ => words,
        };
        format!("{} {does}", self.subject(kinds, *key == PlanKey::Tactic))
    }

    /// It always takes a verb in the singular.
    fn subject(&self, meant: &[Kind], are_leaders: bool) -> String {
        let (own, all) = (&self.battle.sides[self.side], kinds(self.battle, self.side));
        let name = |kind: &Kind| {
            let is_partial = all.iter().any(|(other, _)| other.id == kind.id && !meant.contains(other));
            let squad =
                self.spec.sides()[self.side].fielded_squads().nth(kind.squad).and_then(|squad| squad.name);
            let squad = squad.filter(|_| is_partial).map_or(String::new(), |squad| format!(" of {squad}"));
            unit_name(self.spec, &kind.id) + &squad
        };
        let units = meant.iter().flat_map(|kind| kind.units(own)).map(|index| &own.units[index]);
        match units.filter(|unit| unit.leads || !are_leaders).map(|unit| unit.count).sum() {
            1 => format!("The {}", name(&meant[0])),
            count if count == own.size() => "Everyone".into(),
            _ => format!("Each {}", list(meant.iter().map(name).collect::<IndexSet<_>>(), "and")),
        }
    }

    fn name(&self, name: &Property) -> String {
        match name {
            Property::Id(id) => {
                let groups = self.battle.sides.iter().flat_map(|side| &side.groups);
                let is_one = groups.filter(|(own, _)| own == id).all(|(_, count)| *count == 1);
                format!("{} {}", if is_one { "the" } else { "any" }, unit_name(self.spec, id))
            }
            Property::Condition(id) => self.spec.condition_name(id),
            Property::Counter(id) => self.spec.counter_name(id),
            _ => String::new(),
        }
    }
}
