//! A choice of a plan, as a sentence.

use crate::studies::wording::count;
use indexmap::{IndexMap, IndexSet};
use model::scenario::{
    Aim, Arm, Battle, Choice, Closing, FOR_EVER, Haste, Refuge, Spend, Stage, Unit, Wait, When, Whom,
};
use model::spec::{self, At, Tactic};
use model::{SideId, Spec, list};
use rules::play::smart::Tweak;

pub struct Narrator<'a> {
    pub spec: &'a Spec,
    pub battle: &'a Battle,
    pub side: SideId,
}

impl Narrator<'_> {
    /// Without its full stop.
    pub fn sentence(&self, Tweak { units, choice }: &Tweak) -> String {
        let own = &self.battle.sides[self.side];
        let units: Vec<_> = units.iter().map(|unit| &own.units[*unit]).collect();
        format!("{} {}", self.subject(&units), self.predicate(&units, *choice))
    }

    /// It always takes a verb in the singular.
    fn subject(&self, units: &[&Unit]) -> String {
        let own = &self.battle.sides[self.side];
        let name = |unit: &&Unit| {
            let name = &self.listed(self.side, unit.group).name;
            let left_out = own
                .units
                .iter()
                .filter(|it| it.group == unit.group && units.iter().all(|told| told.first != it.first));
            let squad =
                self.spec.sides()[self.side].fielded_squads().nth(unit.squad).and_then(|squad| squad.name);
            let (within, without): (Vec<_>, Vec<_>) = left_out.partition(|it| it.squad == unit.squad);
            let role = if within.is_empty() {
                ""
            } else if unit.leads {
                "leading "
            } else {
                "following "
            };
            let squad =
                squad.filter(|_| !without.is_empty()).map_or(String::new(), |squad| format!(" of {squad}"));
            format!("{role}{name}{squad}")
        };
        match units.iter().map(|unit| unit.count).sum() {
            1 => format!("The {}", name(&units[0])),
            count if count == own.size() => "Everyone".into(),
            _ => format!("Each {}", list(units.iter().map(name).collect::<IndexSet<_>>(), "and")),
        }
    }

    fn predicate(&self, units: &[&Unit], choice: Choice) -> String {
        let (unit, enemy) = (units[0], self.side.other());
        match choice {
            Choice::Priority(group, priority) => {
                let place = if priority < 0 {
                    "last"
                } else if priority > 1 {
                    "before any other"
                } else {
                    "first"
                };
                format!("attacks {} {place}", self.group(enemy, group))
            }
            Choice::Prefers(_) => "picks its targets by the file's `prefer`".into(),
            Choice::Aim(aim) => format!("attacks {}", target(aim)),
            Choice::Closing(Closing::Charge) if unit.may_move() => {
                format!("closes to melee and never fires its {}", self.weapon(units, Arm::Ranged))
            }
            Choice::Closing(Closing::Charge) => {
                format!("never fires its {}", self.weapon(units, Arm::Ranged))
            }
            Choice::Closing(Closing::To(0)) => "closes to melee, and fires only when it does not move".into(),
            Choice::Closing(Closing::To(gap)) => format!("closes to a gap of {gap} before it fires"),
            Choice::Wait(Some((wait, FOR_EVER))) => self.waiting(wait).into(),
            Choice::Wait(Some((wait, last))) => format!("{}, until round {}", self.waiting(wait), last + 1),
            Choice::Lurks(last) => format!("holds its fire while hidden, until round {}", last + 1),
            Choice::Medkit(When::Never) => "never uses a medkit".into(),
            Choice::Medkit(When::Hurt(percent)) => {
                format!("uses a medkit at {percent}% of its health or less, and never just for bleeding")
            }
            Choice::Medkit(when) => format!("uses a medkit{}", moment(when, "it")),
            Choice::Special(slot, spend) => self.spending(
                &format!("its {}", self.weapon(units, Arm::Special(slot as u8))),
                spend,
                Some(enemy),
            ),
            Choice::Action(index, spend) => {
                let action = &unit.own_actions()[index];
                let on = (action.at != At::Holder).then_some(self.side.other_if(action.at == At::Enemy));
                self.spending(&self.action(action.entry.source.label), spend, on)
            }
            Choice::Orders(orders) => ordering(orders),
            Choice::Route(Some((zone, haste))) => match haste {
                Haste::Fighting => format!("makes for zone {zone}, fighting on the way"),
                Haste::Rush => format!("rushes to zone {zone}"),
                Haste::Dash => format!("rushes to zone {zone}, even out of melee"),
            },
            Choice::Cautious(_) => "moves into cover before it fires".into(),
            Choice::Retreat(Some((when, refuge))) => {
                let refuge = match refuge {
                    Refuge::LeastExposed => "ducks out of sight or into cover",
                    Refuge::Furthest => "gets as far from the enemy as it can",
                    Refuge::LongRange => "backs off to its longest range",
                };
                format!("{refuge}{}", moment(when, "it").replacen(" only", "", 1))
            }
            Choice::Weights(_) => {
                "picks each square by weighing the attacks that it gives against the harm that it invites"
                    .into()
            }
            Choice::Point(Some((paces, last))) => {
                let until =
                    if last == FOR_EVER { String::new() } else { format!(", until round {}", last + 1) };
                format!(
                    "steps {} ahead as bait if nobody is out in front{until}",
                    count(paces as usize, "pace")
                )
            }
            Choice::Point(None)
            | Choice::Closing(Closing::IntoRange)
            | Choice::Wait(None)
            | Choice::Route(None)
            | Choice::Retreat(None) => "advances as in simple play".into(),
        }
    }

    fn waiting(&self, wait: Wait) -> &'static str {
        match wait {
            Wait::Still => "lets the enemy come to it",
            Wait::UntilShot => "advances only while an enemy can attack it",
            Wait::ToStrike => "advances only when it can attack in the same turn",
            Wait::Wary if self.battle.field.map().is_some() => "ends each turn of its advance in shelter",
            Wait::Wary => "stays beyond the enemy's move and reach, unless it can strike first",
            Wait::OutOfReach => "stays out of the enemy's reach, unless it can strike first",
            Wait::Ambush if self.battle.field.map().is_some() => {
                "hides while the enemy is over a turn's move away"
            }
            Wait::Ambush => "waits while the enemy is over a turn's move away",
            Wait::Stalk => {
                "creeps from one hiding place to the next while the enemy is over a turn's move away"
            }
            Wait::OneMove => "moves at most once a turn while it has somebody to attack",
        }
    }

    /// `on` is the side that the thing is used on, unless that is its holder.
    fn spending(&self, thing: &str, Spend { when, whom }: Spend, on: Option<SideId>) -> String {
        let whom = match (whom, on) {
            _ if when == When::Never => return format!("never uses {thing}"),
            (Whom::Weakest, _) | (_, None) => String::new(),
            (Whom::Toughest, _) => " on whoever has the most health and armor".into(),
            (Whom::MostHurt, _) => " on whoever is most hurt".into(),
            (Whom::Mightiest, _) => " on whoever hits hardest".into(),
            (Whom::Crowded, _) => " where it catches the most".into(),
            (Whom::Group(group), Some(side)) => format!(" on nobody but {}", self.group(side, group)),
        };
        let (when, comma) = (
            moment(when, if on.is_some() { "the target" } else { "it" }),
            if whom.is_empty() { "" } else { "," },
        );
        format!("uses {thing}{whom}{}{when}", if when.is_empty() { "" } else { comma })
    }

    fn listed(&self, side: SideId, group: usize) -> &spec::Unit {
        &self.spec.units.0[&*self.battle.sides[side].groups[group].0]
    }

    fn group(&self, side: SideId, group: usize) -> String {
        format!(
            "{} {}",
            if self.battle.sides[side].groups[group].1 == 1 { "the" } else { "any" },
            self.listed(side, group).name
        )
    }

    fn weapon(&self, units: &[&Unit], arm: Arm) -> String {
        let names = units.iter().filter_map(|unit| {
            let profile = self.spec.profile(self.listed(self.side, unit.group)).ok()?;
            let (name, _) = if let Arm::Special(slot) = arm {
                profile.specials[usize::from(slot)]
            } else {
                profile.ranged?
            };
            Some(name.replace('_', " "))
        });
        list(names.collect::<IndexSet<_>>(), "or")
    }

    fn action(&self, label: usize) -> String {
        let label = &self.battle.sides[self.side].labels[label];
        let item =
            &if label.table == "equipment" { &self.spec.equipment } else { &self.spec.abilities }[&*label.id];
        let name = item.name.clone().unwrap_or_else(|| label.id.replace('_', " "));
        if item.actions.len() > 1 { format!("{name} (action {})", label.name) } else { name }
    }
}

fn target(aim: Aim) -> &'static str {
    match aim {
        Aim::Weakest => "the weakest enemy",
        Aim::Leader => "a leader when it can",
        Aim::Random => "an enemy at random",
        Aim::Nearest => "the nearest enemy",
        Aim::Toughest => "the enemy with the most health and armor",
        Aim::Softest => "the enemy that it can put down soonest",
        Aim::Payoff => "the enemy that is most dangerous for the time it takes to put down",
    }
}

/// A clause with its leading space. `whom` is the unit that something is spent on.
fn moment(when: When, whom: &str) -> String {
    match when {
        When::Always | When::Never => String::new(),
        When::Idle => " only when it has nobody to attack".into(),
        When::InReach => " only when it has an enemy within reach".into(),
        When::Engaged => " only when it is engaged".into(),
        When::LastAction => " only with the last action of its turn".into(),
        When::NotLastAction => " only when it has an action left to follow".into(),
        When::FromRound(round) => format!(" only from round {round}"),
        When::Hurt(percent) => format!(" only when {whom} has {percent}% of its health or less"),
        When::Crowd(least) => format!(" only when it catches {least} or more"),
        When::Fresh => format!(" only when {whom} lacks the condition that it gives"),
    }
}

fn ordering(orders: [Tactic; Stage::ALL.len()]) -> String {
    let mut stages = IndexMap::<_, Vec<_>>::new();
    for (tactic, stage) in orders.into_iter().zip(Stage::ALL).filter(|(tactic, _)| *tactic != Tactic::None) {
        stages.entry(tactic).or_default().push(match stage {
            Stage::Apart => "while no enemy is in reach",
            Stage::Shooting => "in a firefight",
            Stage::Melee => "in melee",
            Stage::Few => "with one member left",
        });
    }
    let orders = stages.into_iter().map(|(tactic, stages)| match stages.len() {
        all if all == Stage::ALL.len() => format!("{tactic} every turn"),
        _ => format!("{tactic} {}", list(stages, "or")),
    });
    format!("orders {}", orders.collect::<Vec<_>>().join("; "))
}
