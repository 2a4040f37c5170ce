use super::{Story, by_round, checked, count, rolled, sum};
use crate::engine::trace::{Moment, Trace};
use crate::model::scenario::Battle;
use crate::model::spec::{CoverMode, Derived, Unit};
use crate::rules::Verdict;
use crate::rules::battle::{Arm, Event, Fighter};
use crate::study::Case;

struct Narrator<'a> {
    case: &'a Case,
    battle: &'a Battle,
    trace: &'a Trace<Battle>,
    /// Of the fighters, in turn order.
    names: Vec<String>,
}

pub fn tell(case: &Case, battle: &Battle, trace: &Trace<Battle>) -> Story {
    let mut narrator = Narrator { case, battle, trace, names: Vec::new() };
    narrator.names = (0..trace.last.fighters.len()).map(|who| narrator.name(who)).collect();
    let finding = match trace.last.winner() {
        None => format!("A draw: both sides still stand after {}.", count(trace.rounds, "round", "rounds")),
        Some(side) => {
            let left = count(trace.last.in_the_fight(side).count() as i32, "unit", "units");
            format!(
                "{} wins in round {}, with {left} in the fight.",
                case.spec.side_names()[side],
                trace.rounds
            )
        }
    };
    (finding, by_round(trace, |moment| narrator.lines(moment)))
}

impl Narrator<'_> {
    fn listed(&self, who: usize) -> &Unit {
        let fighter = &self.trace.last.fighters[who];
        &self.case.spec.units.0[&*self.battle.sides[fighter.side()].groups[fighter.unit(self.battle).group].0]
    }

    /// Copies are numbered in turn order, and a name that both sides have gets its side's letter.
    fn name(&self, who: usize) -> String {
        let (fighters, name) = (&self.trace.last.fighters, &self.listed(who).name);
        let namesakes = (0..fighters.len()).filter(|other| self.listed(*other).name == *name);
        let (allies, enemies): (Vec<_>, Vec<_>) =
            namesakes.partition(|other| fighters[*other].side() == fighters[who].side());
        let number = if allies.len() > 1 {
            format!(" {}", allies.partition_point(|ally| *ally <= who))
        } else {
            String::new()
        };
        let side = if enemies.is_empty() { "" } else { [" (a)", " (b)"][fighters[who].side()] };
        format!("{name}{number}{side}")
    }

    /// "attack (body + combat)"
    fn source(&self, name: &str, formula: Derived) -> String {
        format!("{name} ({})", self.case.spec.rules.formulas.0[formula as usize].text)
    }

    /// A pool's parts, with the formula behind the first.
    fn parts(&self, parts: &[(&str, i32)], formula: Derived) -> String {
        let first = self.source(parts[0].0, formula);
        sum(&[&[(first.as_str(), parts[0].1)], &parts[1..]].concat())
    }

    fn condition(&self, fighter: &Fighter) -> String {
        let unit = fighter.unit(self.battle);
        let armor = if unit.armor > 0 {
            format!(", armor {} of {}", fighter.armor, unit.armor)
        } else {
            String::new()
        };
        format!("health {} of {}{armor}", fighter.health, unit.health)
    }

    fn lines(&self, moment: &Moment<Battle>) -> Vec<String> {
        let (names, throws, sixes) = (&self.names, &moment.throws, self.battle.dice.sixes);
        let (fighters, roll) = (&moment.state.fighters, |index: usize| rolled(&throws[index], sixes));
        let hidden = || {
            self.battle
                .stealth
                .map(|stealth| self.case.spec.side_names()[stealth.side].clone())
                .unwrap_or_default()
        };
        vec![match moment.event {
            Event::Initiative { who, rolled: index, score } => {
                let (ap, roll) =
                    (fighters[who].unit(self.battle).ap, rolled(&self.trace.moments[0].throws[index], sixes));
                let source = self.source("initiative", Derived::Initiative);
                format!("{}. {} scores {score}: {ap} AP + {source} {roll}", who + 1, names[who])
            }
            Event::Concealed => format!("{} stays hidden in heavy cover, without a roll.", hidden()),
            Event::Sprung => format!("{} has attacked, and is revealed.", hidden()),
            Event::Sneak { stays_hidden } => {
                let result = if stays_hidden {
                    "stays hidden, and the enemy's turns are skipped"
                } else {
                    "is spotted"
                };
                let (sneak, spot) =
                    (self.source("sneak", Derived::Sneak), self.source("spot", Derived::Spot));
                let own = self.battle.stealth.map_or(0, |stealth| stealth.sneak.dice);
                let cover = throws[0].pool.map_or(0, |pool| pool.dice - own);
                let sneak = sum(&[(&sneak, own), ("cover", cover)]);
                format!(
                    "{} {result}.\n    its worst {sneak} = {}\n    the enemy's best {spot} = {}",
                    hidden(),
                    roll(0),
                    roll(1)
                )
            }
            Event::Bled { who, health } => {
                format!("{} bleeds for {health}: {}.", names[who], self.condition(&fighters[who]))
            }
            Event::Morale { who, cause, dice, verdict } => {
                let result = match verdict {
                    Verdict::Success => "holds",
                    Verdict::PartialFailure => "is shaken",
                    Verdict::CriticalFailure => "breaks and flees",
                };
                let (indent, parts) =
                    (if cause == "wounded" { "    " } else { "" }, self.parts(&dice, Derived::Morale));
                format!(
                    "{indent}{} checks morale ({cause}), and {result}.\n{indent}    {parts} = {}",
                    names[who],
                    checked(throws, sixes)
                )
            }
            Event::Turn { who, stunned } => {
                let actions = count(moment.state.actions, "action", "actions");
                format!(
                    "{} has {actions}{}.",
                    names[who],
                    if stunned { ", one lost to the stun" } else { "" }
                )
            }
            Event::Order { who, holds } => {
                let order = self.battle.sides[fighters[who].side()].order();
                let (tactic, need) = order.map(|order| (order.tactic, order.need)).unwrap_or_default();
                format!(
                    "  Orders {tactic}, which {}.\n    {} = {}, with {need} needed",
                    if holds { "holds" } else { "fails" },
                    self.source("command", Derived::Command),
                    roll(0)
                )
            }
            Event::Medkit { who, health } => {
                format!("  Uses a medkit, and regains {health}: {}.", self.condition(&fighters[who]))
            }
            Event::Move { paces, gap } => {
                format!("  Advances {}, to a gap of {gap}.", count(paces, "pace", "paces"))
            }
            Event::Hold => "  Holds its ground, with nobody in reach.".into(),
            Event::Attack { who, target, arm, gap, attack, defense, cover, hits } => {
                let defends = if gap == 0 { Derived::MeleeDefense } else { Derived::RangedDefense };
                let cover = match self.battle.cover_mode {
                    CoverMode::Face if cover > 0 => format!(" (cover took {cover} off the DR)"),
                    CoverMode::Successes if cover > 0 => format!(", and {cover} more for cover"),
                    _ => String::new(),
                };
                let result = if hits > 0 { count(hits, "hit", "hits") } else { "a miss".into() };
                return vec![
                    format!(
                        "  Attacks {} {} at a gap of {gap}: {result}.",
                        names[target],
                        self.weapon(who, arm)
                    ),
                    format!("    {} = {}", self.parts(&attack, Derived::Attack), roll(0)),
                    format!("    {} = {}{cover}", self.parts(&defense, defends), roll(1)),
                ];
            }
            Event::Damage { target, damage, armor, health, .. } => {
                let taken = if armor > 0 {
                    format!("{armor} off armor, {health} off health")
                } else {
                    format!("{health} off health")
                };
                format!(
                    "    {} = {} damage: {taken}. {} has {}.",
                    sum(&damage),
                    damage.iter().map(|(_, amount)| amount).sum::<i32>().max(0),
                    names[target],
                    self.condition(&fighters[target])
                )
            }
            Event::Stunned { who } => format!("    {} is stunned.", names[who]),
            Event::Bleeding { who } => format!("    {} is bleeding.", names[who]),
            Event::Down { who } => format!("    {} is down.", names[who]),
        }]
    }

    fn weapon(&self, who: usize, arm: Arm) -> String {
        let profile = self.case.spec.profile(self.listed(who)).unwrap_or_default();
        let weapon = match arm {
            Arm::Melee => profile.melee,
            Arm::Ranged => profile.ranged,
            Arm::Special => profile.special,
        };
        weapon.map_or("unarmed".into(), |(name, _)| format!("with its {}", name.replace('_', " ")))
    }
}
