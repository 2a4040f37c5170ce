//! One stage with its vars set: its game, and the party's numbers in it.

use crate::scenario::{Battle, Carried, Goal, Kept, Play, Rest, Scenario, Scene};
use crate::spec::{self, Derived, Kind, Stage};
use crate::{Diagnostics, Result, Spec};
use indexmap::IndexSet;
use std::sync::Arc;

/// Something that has `uses`, or a counter, by names that hold in every stage.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Limited {
    member: usize,
    /// The item's table and id, and the entry's list and name. A special attack is in no list.
    item: (&'static str, Arc<str>),
    entry: Option<(&'static str, Arc<str>)>,
    /// A unit may have several of one item.
    copy: usize,
}

pub struct Builder<'a> {
    pub campaign: &'a Spec,
    pub party: &'a [(Arc<str>, i32)],
    /// All that the party keeps count of.
    pub limited: IndexSet<Limited>,
}

impl Builder<'_> {
    /// `has_boxes` where an infiltration has set some of its vars.
    pub fn scene(&mut self, stage: &Stage, has_boxes: bool) -> Result<Scene> {
        let spec = &stage.spec;
        let play = match spec.kind {
            Some(Kind::Battle) if has_boxes && spec.b.fielded().next().is_none() => {
                let protected = spec.a.goal.protect.as_ref();
                let protect = protected.and_then(|id| self.party.iter().position(|(own, _)| **own == ***id));
                let losses = spec.a.goal.losses.as_deref().copied();
                Play::Unopposed(Goal { protect, losses, ..Goal::default() })
            }
            // Erasing counts on whole units.
            Some(Kind::Battle) => {
                let battle = spec.battle_of_party()?;
                let counters = self.counters(spec, &battle);
                Play::Battle(Box::new(battle), counters)
            }
            Some(Kind::Check | Kind::Infiltration) => match spec.resolve_main()? {
                Scenario::Check(check) => {
                    let roller = spec.check.as_ref().and_then(|check| check.unit.as_ref());
                    Play::Check(
                        check,
                        roller.and_then(|id| self.party.iter().position(|(own, _)| **own == ***id)),
                    )
                }
                Scenario::Infiltration(infiltration) => Play::Infiltration(infiltration),
                _ => unreachable!("a spec resolves to its own kind"),
            },
            // Reading has said so.
            Some(Kind::Campaign) | None => return Err(Diagnostics::default()),
        };
        let spec::Rest { revive, armor, uses, medkits, ref heal } = stage.rest;
        let (mut health, mut rest) = (Vec::new(), Rest { revive, armor, uses, medkits, heal: Vec::new() });
        for (id, count) in self.party {
            // A check need not know the party, unless a formula of its rest does.
            let is_known = spec.units.0.contains_key(&**id) || heal.text.trim().parse::<i32>().is_err();
            let spec = if is_known { spec } else { self.campaign };
            let profile = spec.profile(spec.unit(id, &self.campaign.party.units[&**id].place)?)?;
            let copies = |value| std::iter::repeat_n(value, *count as usize);
            health.extend(copies(profile.get(Derived::Health)));
            rest.heal.extend(copies(profile.value(heal)?.max(0)));
        }
        Ok(Scene { play, health, rest })
    }

    /// A condition's uses end with the battle, as the condition does.
    fn counters(&mut self, spec: &Spec, battle: &Battle) -> Vec<Carried> {
        let (side, mut counters) = (&battle.sides[0], Vec::new());
        for (member, (_, unit)) in side.each_copy().enumerate().filter(|(_, (_, it))| !it.is_summoned) {
            let listed = &spec.units.0[&*side.groups[unit.group].0];
            let specials = spec.items(listed).enumerate().filter_map(|(index, (id, item))| {
                let table = if index < listed.equipment.len() { "equipment" } else { "abilities" };
                item.weapon.as_ref()?.uses.map(|_| (table, Arc::from(id.as_str())))
            });
            let mut slots: Vec<_> = specials.enumerate().map(|(slot, item)| (slot, item, None)).collect();
            slots.extend(unit.abilities.iter().flat_map(|abilities| abilities.entries()).filter_map(
                |entry| {
                    let label =
                        Some(&side.labels[entry.source.label]).filter(|label| label.group.is_some())?;
                    Some((
                        entry.uses?.slot,
                        (label.table, label.id.clone()),
                        Some((label.list, label.name.clone())),
                    ))
                },
            ));
            for (index, (slot, item, entry)) in slots.iter().enumerate() {
                let copy =
                    slots[..index].iter().filter(|other| (&other.1, &other.2) == (item, entry)).count();
                let limited = Limited { member, item: item.clone(), entry: entry.clone(), copy };
                counters.push(Carried {
                    member,
                    kept: Kept::Uses(*slot),
                    carried: self.limited.insert_full(limited).0,
                });
            }
            for (index, counter) in battle.counters.iter().enumerate() {
                if counter.carries && (member == 0 || !counter.is_shared) {
                    let limited =
                        Limited { member, item: ("counters", counter.id.clone()), entry: None, copy: 0 };
                    let carried = self.limited.insert_full(limited).0;
                    counters.push(Carried { member, kept: Kept::Counter(index), carried });
                }
            }
        }
        counters
    }
}
