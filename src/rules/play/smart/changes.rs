//! The small changes that the search tries on a plan. What is tried follows from what a weapon or an
//! action does, and its worth from playing it.

use indexmap::{IndexMap, IndexSet};
use model::SideId;
use model::scenario::{
    Aim, Battle, Choice, Closing, FOR_EVER, Harm, Haste, OwnAction, Refuge, SidePlan, Spend, Unit, UnitPlan,
    Wait, When, Whom,
};
use model::spec::{At, Tactic, To};

/// No plan does anything new after this round.
pub const LAST_TIMED_ROUND: i32 = 8;
/// Only so many of a side's groups are singled out as targets.
const MOST_GROUPS: usize = 24;

/// One choice for some of a side's units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tweak {
    pub units: Vec<usize>,
    pub choice: Choice,
}

pub fn changed(plan: &SidePlan, change: &Tweak) -> SidePlan {
    let mut plan = plan.clone();
    change.units.iter().for_each(|&unit| plan[unit].set(change.choice));
    plan
}

/// Each choice for the whole side, for each squad and for each unit, less those that change nothing.
pub fn changes(battle: &Battle, side: SideId, plan: &SidePlan, harm: &Harm) -> Vec<Tweak> {
    let (own, mut takers) = (&battle.sides[side], IndexMap::<Choice, Vec<usize>>::new());
    for (index, unit) in own.units.iter().enumerate().filter(|(_, it)| own.squads[it.squad].is_smart()) {
        let options = Options { battle, side, unit, plan: &plan[index], knows_harm: !harm.attack.is_empty() };
        options.all().into_iter().for_each(|choice| takers.entry(choice).or_default().push(index));
    }
    let mut all = IndexSet::new();
    for (choice, units) in &takers {
        let squads = units.chunk_by(|a, b| own.units[*a].squad == own.units[*b].squad);
        for units in [&units[..]].into_iter().chain(squads).chain(units.chunks(1)) {
            let is_new = |unit: &usize| plan[*unit].choices().all(|it| it != *choice);
            let units: Vec<_> = units.iter().copied().filter(is_new).collect();
            all.extend((!units.is_empty()).then_some(Tweak { units, choice: *choice }));
        }
    }
    all.into_iter().collect()
}

/// The units that could weigh their squares.
pub fn weighers(battle: &Battle, side: SideId, harm: &Harm) -> Vec<usize> {
    let (own, is_possible) = (&battle.sides[side], battle.field.map().is_some() && !harm.attack.is_empty());
    let may_weigh = |unit: &Unit| is_possible && own.squads[unit.squad].is_smart() && unit.may_move();
    (0..own.units.len()).filter(|index| may_weigh(&own.units[*index])).collect()
}

/// What one unit can choose among.
struct Options<'a> {
    battle: &'a Battle,
    side: SideId,
    unit: &'a Unit,
    plan: &'a UnitPlan,
    knows_harm: bool,
}

impl Options<'_> {
    fn all(&self) -> IndexSet<Choice> {
        let (squad, mut all) = (&self.battle.sides[self.side].squads[self.unit.squad], IndexSet::new());
        if self.battle.sides[self.side.other()].size() > 1 {
            all.extend(self.targets());
        }
        all.extend(
            self.unit.ranged.iter().flat_map(|_| [Closing::IntoRange, Closing::Charge].map(Choice::Closing)),
        );
        if self.plan.weights.is_some() {
            all.insert(Choice::Weights(None));
        } else if self.unit.may_move() {
            all.extend(self.movements());
        }
        if self.battle.stealth.is_some_and(|stealth| stealth.side == self.side) {
            all.extend([0, 1, 2, 3, 5, LAST_TIMED_ROUND].map(Choice::Lurks));
        }
        if squad.medkits > 0 {
            let moments = [When::Always, When::Never, When::Idle, When::LastAction];
            all.extend(moments.into_iter().chain([20, 35, 50, 70].map(When::Hurt)).map(Choice::Medkit));
        }
        for (slot, weapon) in self.unit.specials.iter().enumerate() {
            let spends = self.spends(
                self.plan.specials[slot],
                Some(self.side.other()),
                weapon.further_targets > 0,
                false,
            );
            all.extend(spends.into_iter().map(|spend| Choice::Special(slot, spend)));
        }
        for (index, action) in self.unit.own_actions().iter().enumerate() {
            all.extend(
                self.action_spends(index, action).into_iter().map(|spend| Choice::Action(index, spend)),
            );
        }
        for tactic in Tactic::ORDERS.into_iter().filter(|_| self.unit.leads && !squad.orders.is_empty()) {
            all.insert(Choice::Orders(self.plan.orders.map(|_| tactic)));
            all.extend((0..self.plan.orders.len()).map(|stage| {
                let mut orders = self.plan.orders;
                orders[stage] = tactic;
                Choice::Orders(orders)
            }));
        }
        all
    }

    fn targets(&self) -> Vec<Choice> {
        let mut aims = vec![Aim::Weakest, Aim::Leader, Aim::Random, Aim::Nearest, Aim::Toughest];
        aims.extend([Aim::Softest, Aim::Payoff].into_iter().filter(|_| self.knows_harm));
        let mut all: Vec<_> = aims.into_iter().map(Choice::Aim).collect();
        all.extend(self.unit.prefer.iter().flat_map(|_| [false, true].map(Choice::Prefers)));
        let priorities = &self.plan.priorities;
        let ranks = if priorities.contains(&1) { -1..=2 } else { -1..=1 };
        for group in (0..priorities.len().min(MOST_GROUPS)).filter(|_| priorities.len() > 1) {
            all.extend(ranks.clone().map(|rank| Choice::Priority(group, rank)));
        }
        all
    }

    fn movements(&self) -> Vec<Choice> {
        let (unit, map) = (self.unit, self.battle.field.map());
        let (gun, mut all) = (unit.reach(false), vec![Choice::Wait(None)]);
        let ranges =
            unit.specials.iter().map(|it| it.range).chain(unit.own_actions().iter().map(|it| it.range));
        let gaps = [0, gun / 4, gun / 2].into_iter().chain(ranges).filter(|gap| *gap < gun);
        all.extend(gaps.map(|gap| Choice::Closing(Closing::To(gap))));
        let mut waits = vec![Wait::UntilShot, Wait::ToStrike, Wait::Wary];
        waits.extend(if map.is_none() {
            [Wait::OutOfReach, Wait::Ambush]
        } else {
            [Wait::Ambush, Wait::Stalk]
        });
        let waits =
            waits.into_iter().flat_map(|wait| [3, LAST_TIMED_ROUND, FOR_EVER].map(|last| (wait, last)));
        let stills = [1, 2, 3, 5, FOR_EVER].map(|last| (Wait::Still, last));
        all.extend(
            stills.into_iter().chain(waits).chain([(Wait::OneMove, FOR_EVER)]).map(Some).map(Choice::Wait),
        );
        if map.is_none() && self.battle.sides[self.side].size() > 1 {
            let points =
                [1, 2, 4].into_iter().flat_map(|paces| [1, 3, FOR_EVER].map(|last| Some((paces, last))));
            all.extend(points.chain([None]).map(Choice::Point));
        }
        if let Some(map) = map {
            all.extend([
                Choice::Cautious(false),
                Choice::Cautious(true),
                Choice::Route(None),
                Choice::Retreat(None),
            ]);
            for zone in map.zones() {
                let hastes = [Haste::Fighting, Haste::Rush, Haste::Dash];
                all.extend(hastes.map(|haste| Choice::Route(Some((zone.name, haste)))));
            }
            for when in [When::LastAction, When::Hurt(50), When::Engaged, When::Always] {
                let refuges = [Refuge::LeastExposed, Refuge::Furthest, Refuge::LongRange];
                all.extend(refuges.map(|refuge| Choice::Retreat(Some((when, refuge)))));
            }
        }
        all
    }

    fn action_spends(&self, index: usize, action: &OwnAction) -> Vec<Spend> {
        let on = (action.at != At::Holder).then_some(self.side.other_if(action.at == At::Enemy));
        let spreads = matches!(action.entry.to, To::Allies | To::Enemies);
        self.spends(self.plan.actions[index], on, spreads, action.entry.effects.apply != 0)
    }

    /// Other moments and other recipients than those of `now`. `on` is the side that it is used on.
    fn spends(&self, now: Spend, on: Option<SideId>, spreads: bool, applies: bool) -> Vec<Spend> {
        let mut moments = vec![When::Always, When::Idle, When::InReach, When::Engaged, When::LastAction];
        moments.extend([When::NotLastAction, When::FromRound(2), When::FromRound(4)]);
        moments.extend([30, 50, 75].map(When::Hurt));
        moments.extend([2, 3].map(When::Crowd).into_iter().filter(|_| spreads));
        moments.extend(applies.then_some(When::Fresh));
        let mut all = vec![Spend::default(), Spend::NEVER];
        all.extend(moments.into_iter().map(|when| Spend { when, ..now }));
        if let Some(side) = on.map(|side| &self.battle.sides[side]).filter(|side| side.size() > 1) {
            let mut recipients = vec![Whom::Weakest, Whom::Toughest, Whom::MostHurt];
            recipients.extend(self.knows_harm.then_some(Whom::Mightiest));
            recipients.extend(spreads.then_some(Whom::Crowded));
            recipients.extend((0..side.groups.len().min(MOST_GROUPS)).map(Whom::Group));
            let when = if now.when == When::Never { When::Always } else { now.when };
            all.extend(recipients.into_iter().map(|whom| Spend { when, whom }));
        }
        all
    }
}
