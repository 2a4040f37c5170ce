//! Each event of a battle, in words.

use super::super::{checked, count, faces, rolled, sum};
use super::names::Names;
use engine::trace::{Moment, Trace};
use model::Spec;
use model::map::Square;
use model::scenario::Battle;
use model::spec::{Adjustment, CoverMode, Derived, Occasion, Reroll};
use rules::Verdict;
use rules::battle::{Event, Fighter};

pub struct Narrator<'a> {
    spec: &'a Spec,
    battle: &'a Battle,
    trace: &'a Trace<Battle>,
    pub names: Names<'a>,
    /// The lines of initiative with their ranks, kept until all have rolled.
    initiative: Vec<(u16, String)>,
    /// The modifiers that count for what comes next, by name.
    modifiers: Vec<(Occasion, String, Adjustment<i32>)>,
    /// The damage modifiers of the last attack.
    damage: Vec<(String, i32)>,
    /// Whether the unit whose turn it is has been given its actions.
    is_acting: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(spec: &'a Spec, battle: &'a Battle, trace: &'a Trace<Battle>) -> Self {
        let names = Names::new(spec, battle, &trace.last);
        let (initiative, modifiers, damage) = Default::default();
        Self { spec, battle, trace, names, initiative, modifiers, damage, is_acting: false }
    }

    pub fn lines(&mut self, moment: &Moment<Battle>) -> Vec<String> {
        match moment.event {
            Event::Initiative { who, score } => self.initiative(who, score, moment),
            Event::Turn { .. } => {
                self.is_acting = false;
                Vec::new()
            }
            Event::Modified { who, label, occasion, by } => {
                self.modifiers.push((occasion, self.names.entry(who, label) + &totals(moment), by));
                Vec::new()
            }
            // A modifier may spend, while those before it still wait for their roll.
            Event::Counted { is_spent: true, .. } => vec![self.line(moment)],
            _ => {
                let line = self.line(moment);
                let modifiers = std::mem::take(&mut self.modifiers);
                if let Event::Attack { .. } = moment.event {
                    let sign = |occasion| if occasion == Occasion::Attack { 1 } else { -1 };
                    self.damage =
                        modifiers.into_iter().map(|(it, name, by)| (name, sign(it) * by.damage)).collect();
                }
                self.is_acting |= matches!(moment.event, Event::Actions { .. });
                vec![line]
            }
        }
    }

    fn initiative(&mut self, who: usize, score: i32, moment: &Moment<Battle>) -> Vec<String> {
        let (fighter, roll) =
            (&self.trace.last.fighters[who], rolled(&moment.throws[0], self.battle.dice.sixes));
        let (ap, source) =
            (fighter.unit(self.battle).ap, self.source(who, "initiative", Derived::Initiative));
        let line = format!(
            "{}. {} scores {score}: {ap} AP + {source} {roll}",
            fighter.rank + 1,
            self.names.units[who]
        );
        self.initiative.push((fighter.rank, line));
        let next = self.trace.moments.get(self.initiative.len());
        if next.is_some_and(|next| matches!(next.event, Event::Initiative { .. })) {
            return Vec::new();
        }
        self.initiative.sort();
        self.initiative.drain(..).map(|(_, line)| line).collect()
    }

    fn line(&self, moment: &Moment<Battle>) -> String {
        let (names, throws, sixes) = (&self.names.units, &moment.throws, self.battle.dice.sixes);
        let (state, roll) = (&moment.state, |index: usize| rolled(&throws[index], sixes));
        let hidden =
            || self.battle.stealth.map(|it| self.spec.side_names()[it.side].clone()).unwrap_or_default();
        let on_map = self.battle.field.map().is_some();
        let indent = if self.is_acting { "    " } else { "" };
        match moment.event {
            Event::Initiative { .. } | Event::Turn { .. } | Event::Modified { .. } => String::new(),
            Event::Arrived { who } if on_map => {
                format!("{} arrives at {}.", names[who], state.subject.square())
            }
            Event::Concealed if on_map => {
                format!("Still hidden without a roll, out of sight or in heavy cover: {}.", hidden())
            }
            Event::Move { from, .. } if on_map => {
                format!("  Moves from {} to {}{}.", Square::at(from), state.subject.square(), self.because())
            }
            Event::Arrived { who } => format!("{} arrives.", names[who]),
            Event::Concealed => format!("Still hidden in heavy cover, without a roll: {}.", hidden()),
            Event::Sprung => format!("The attack reveals {}.", hidden()),
            Event::Sneak { dice: [(_, own), cover], stays_hidden } => {
                let result = if stays_hidden {
                    "stayed hidden, and the enemy's turns are skipped"
                } else {
                    "got spotted"
                };
                let [sneak, spot] =
                    [Derived::Sneak, Derived::Spot].map(|it| &self.spec.rules.formulas.0[it as usize].text);
                let sneak = sum(&[(&format!("sneak ({sneak})"), own), cover]);
                format!(
                    "{} {result}.\n    the worst {sneak} = {}\n    the enemy's best spot ({spot}) = {}",
                    hidden(),
                    roll(0),
                    roll(1)
                )
            }
            Event::Bled { who, health } => {
                format!("{} bleeds for {health}: {}.", names[who], self.status(&state.subject))
            }
            Event::Morale { who, cause, dice, verdict } => {
                let result = match verdict {
                    Verdict::Success => "holds",
                    Verdict::PartialFailure => "is shaken",
                    Verdict::CriticalFailure => "breaks and flees",
                };
                let parts = self.pool(self.source(who, "morale", Derived::Morale), &dice, Occasion::Morale);
                format!(
                    "{indent}{} checks morale ({cause}), and {result}.\n{indent}    {parts} = {}",
                    names[who],
                    checked(throws, sixes)
                )
            }
            Event::Actions { who, stunned } => {
                let stun = if stunned { ", one lost to the stun" } else { "" };
                format!(
                    "{} has {}{stun}{}.",
                    names[who],
                    count(state.actions, "action", "actions"),
                    self.because()
                )
            }
            Event::Order { who, tactic, need, holds } => {
                let (result, source) =
                    (if holds { "holds" } else { "fails" }, self.source(who, "command", Derived::Command));
                format!("  Orders {tactic}, which {result}.\n    {source} = {}, with {need} needed", roll(0))
            }
            Event::Medkit { health, .. } => {
                format!("  Uses a medkit, and regains {health}: {}.", self.status(&state.subject))
            }
            Event::Move { from, .. } => {
                let paces = count(state.subject.place - from, "pace", "paces");
                format!("  Advances {paces}{}, to a gap of {}.", self.because(), state.nearest)
            }
            Event::Hold { .. } if state.has_target => "  Ends its turn.".into(),
            Event::Hold { .. } => format!("  Holds its ground, with nobody in reach{}.", self.because()),
            Event::Attack { .. } => self.attack(moment),
            Event::Damage { target, damage, armor, health, .. } => {
                let modifiers = self.damage.iter().map(|(name, amount)| (name.as_str(), *amount));
                let parts: Vec<_> = damage.into_iter().chain(modifiers).collect();
                let total = parts.iter().map(|(_, amount)| amount).sum::<i32>().max(0);
                let status = self.status(&state.subject);
                format!(
                    "    {} = {total} damage: {}. {} has {status}.",
                    sum(&parts),
                    taken(armor, health),
                    names[target]
                )
            }
            Event::Used { who, other, label } => {
                let (entry, side) = (self.names.entry(who, label), self.trace.last.fighters[who].side);
                match (self.battle.sides[side].labels[label].list, other == who) {
                    ("actions", true) => format!("  Uses {entry}."),
                    ("actions", false) => format!("  Uses {entry} on {}.", names[other]),
                    _ => format!("{indent}{}'s {entry} fires.", names[who]),
                }
            }
            Event::Rolled { successes, need } => {
                let is_opposed = throws[1].pool.is_some_and(|pool| pool.dice > 0);
                let against = if is_opposed { format!(", against {}", roll(1)) } else { String::new() };
                let result = if successes >= need { "it works" } else { "nothing happens" };
                format!("    {}{against}; with {need} needed, {result}.", roll(0))
            }
            Event::Harm { who, amount, armor, health, .. } => {
                let (taken, status) = (taken(armor, health), self.status(&state.subject));
                format!("    {amount} damage{}: {taken}. {} has {status}.", totals(moment), names[who])
            }
            Event::Restored { who, health, armor } => {
                let armor = if armor > 0 { format!(" and {armor} armor") } else { String::new() };
                format!(
                    "    {} regains {health} health{armor}{}: {}.",
                    names[who],
                    totals(moment),
                    self.status(&state.subject)
                )
            }
            Event::Applied { who, conditions } => {
                format!("    {} is {}.", names[who], self.names.conditions(conditions))
            }
            Event::Ended { who, conditions } => {
                format!("{indent}{} is no longer {}.", names[who], self.names.conditions(conditions))
            }
            Event::Counted { who, counter, from, to, is_spent } => {
                let counter = &self.battle.counters[counter];
                let name = self.spec.counter_name(&counter.id);
                let whose = if counter.is_shared {
                    self.spec.side_names()[state.subject.side].clone()
                } else {
                    names[who].clone()
                };
                match is_spent {
                    true => format!("  {} spends {} {name}, which leaves {to}.", names[who], from - to),
                    false => format!("    {whose} now has {to} {name}, from {from}{}.", totals(moment)),
                }
            }
            Event::Pushed { who, from } if state.subject.place == from => {
                format!("    {} is pushed, but gives no ground.", names[who])
            }
            Event::Pushed { who, from } if on_map => {
                format!(
                    "    {} is pushed from {} to {}.",
                    names[who],
                    Square::at(from),
                    state.subject.square()
                )
            }
            Event::Pushed { who, from } => {
                let way = if state.subject.place < from { "back" } else { "forward" };
                format!(
                    "    {} is forced {} {way}.",
                    names[who],
                    count((state.subject.place - from).abs(), "pace", "paces")
                )
            }
            Event::Summoned { who } if on_map => {
                format!("    {} is summoned, at {}.", names[who], state.subject.square())
            }
            Event::Summoned { who } => format!("    {} is summoned.", names[who]),
            Event::Dismissed { who } => format!("    {} leaves the fight with its summoner.", names[who]),
            Event::GotUp { who } => format!("    {} gets up.", names[who]),
            Event::Intercepted { who } => format!("    {} takes the attack in its ally's place.", names[who]),
            Event::MoreActions { who, actions } => {
                format!("    {} gets {}.", names[who], count(actions, "more action", "more actions"))
            }
            Event::Down { who } => format!("    {} is down.", names[who]),
        }
    }

    fn attack(&self, moment: &Moment<Battle>) -> String {
        let Event::Attack { who, target, arm, gap, attack, defense, cover, hits } = moment.event else {
            return String::new();
        };
        let cover = match self.battle.cover_mode {
            CoverMode::Face if cover > 0 => format!(" (cover took {cover} off the DR)"),
            CoverMode::Successes if cover > 0 => format!(", and {cover} more for cover"),
            _ => String::new(),
        };
        let (weapon, names) = (self.names.weapon(who, arm), &self.names.units);
        let pool = weapon
            .as_ref()
            .and_then(|(_, pool)| *pool)
            .unwrap_or(self.names.formula(who, Derived::Attack as usize));
        let defends = self.source(
            target,
            defense[0].0,
            if gap == 0 { Derived::MeleeDefense } else { Derived::RangedDefense },
        );
        let [own, other] = [0, 1]
            .map(|index| rolled(&moment.throws[moment.throws.len() - 2 + index], self.battle.dice.sixes));
        format!(
            "  {} {} {} at a gap of {gap}: {}.\n    {} = {own}{}\n    {} = {other}{cover}{}",
            if moment.state.is_actor { "Attacks".into() } else { format!("{} attacks", names[who]) },
            names[target],
            weapon.map_or("unarmed".into(), |(name, _)| format!("with its {name}")),
            if hits > 0 { count(hits, "hit", "hits") } else { "a miss".into() },
            self.pool(format!("attack ({pool})"), &attack, Occasion::Attack),
            self.remarks(Occasion::Attack),
            self.pool(defends, &defense, Occasion::Defense),
            self.remarks(Occasion::Defense),
        )
    }

    /// "attack (body + combat)"
    fn source(&self, who: usize, name: &str, formula: Derived) -> String {
        format!("{name} ({})", self.names.formula(who, formula as usize))
    }

    /// A pool's parts under this name for the first, and then its modifiers.
    fn pool(&self, first: String, parts: &[(&str, i32)], occasion: Occasion) -> String {
        let modifiers = self
            .modifiers
            .iter()
            .filter(|(it, ..)| *it == occasion)
            .map(|(_, name, by)| (&**name, by.amount));
        sum(&[(&*first, parts[0].1)]
            .into_iter()
            .chain(parts[1..].iter().copied())
            .chain(modifiers)
            .collect::<Vec<_>>())
    }

    /// What modifiers do to a roll besides its dice: " (aiming: DR -1; carbine: pierce 1)".
    fn remarks(&self, occasion: Occasion) -> String {
        let remarks = self.modifiers.iter().filter(|(it, ..)| *it == occasion).flat_map(|(_, name, by)| {
            let dr = (by.dr != 0).then(|| format!("{name}: DR {:+}", by.dr));
            let pierce = (by.pierce != 0).then(|| format!("{name}: pierce {}", by.pierce));
            let reroll = (by.reroll != Reroll::None).then(|| format!("{name}: rerolls {}", by.reroll));
            [dr, reroll, pierce].into_iter().flatten()
        });
        in_brackets(remarks, "; ")
    }

    /// The modifiers of actions or of a move: " (haste +1)".
    fn because(&self) -> String {
        in_brackets(self.modifiers.iter().map(|(_, name, by)| format!("{name} {:+}", by.amount)), ", ")
    }

    fn status(&self, fighter: &Fighter) -> String {
        let unit = fighter.unit(self.battle);
        let armor = if unit.armor > 0 {
            format!(", armor {} of {}", fighter.armor, unit.armor)
        } else {
            String::new()
        };
        format!("health {} of {}{armor}", fighter.health, unit.health)
    }
}

fn in_brackets(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(separator)) }
}

/// The dice that a formula rolled: " [3 5]".
fn totals(moment: &Moment<Battle>) -> String {
    moment
        .throws
        .iter()
        .filter(|throw| throw.pool.is_none())
        .map(|throw| format!(" [{}]", faces(throw)))
        .collect()
}

fn taken(armor: i32, health: i32) -> String {
    if armor > 0 { format!("{armor} off armor, {health} off health") } else { format!("{health} off health") }
}
