//! The plans of smart play, as plain data. The engine searches for them, and `play/smart/` follows them.

use super::unit::Unit;
use crate::spec::Tactic;
use std::sync::Arc;

/// What the search found for a side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    pub mix: Mix,
    pub harm: Arc<Harm>,
}

/// Plans and their shares. One is drawn before each battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mix(pub Vec<(SidePlan, usize)>);

/// By a side's units. Those of a simple squad do not look at theirs.
pub type SidePlan = Vec<UnitPlan>;

/// The armor and health that attacks remove on average, in sixteenths. All are empty for too many kinds of unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    /// By own unit and enemy unit, with the plain weapon: at gap 0, beyond it, and against cover.
    pub attack: Vec<Vec<[i32; 3]>>,
    /// The same for the enemy's attacks: by enemy unit and own unit.
    pub taken: Vec<Vec<[i32; 3]>>,
    /// A whole turn's, by side and unit, with the own side first.
    pub turn: [Vec<i32>; 2],
    /// The mean of those.
    pub usual_turn: i32,
}

/// How one kind of unit plays. [`UnitPlan::plain`] is simple play with no settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitPlan {
    /// Its target has the highest priority, then the highest `prefer`, and then is picked by `aim`.
    /// Priorities go by the enemy's groups.
    pub priorities: Vec<i8>,
    pub prefers: bool,
    pub aim: Aim,
    pub closing: Closing,
    /// How it holds back, and the last round in which it does.
    pub wait: Option<(Wait, i32)>,
    /// The last round in which it holds its fire, while its side is hidden.
    pub lurks: i32,
    pub medkit: When,
    pub specials: Vec<Spend>,
    pub actions: Vec<Spend>,
    /// By [`Stage`], for a leader that chooses its order.
    pub orders: [Tactic; Stage::ALL.len()],
    /// On a map: the zone that it makes for, whether it takes cover before it fires, and when it falls back.
    pub route: Option<(char, Haste)>,
    pub cautious: bool,
    pub retreat: Option<(When, Refuge)>,
    /// On a map: it moves by these, in place of `wait`, `route`, `cautious` and `retreat`.
    pub weights: Option<Weights>,
    /// On the line: the paces that it steps ahead of a level front, and the last round in which it does.
    pub point: Option<(i32, i32)>,
}

/// One setting of a [`UnitPlan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Priority(usize, i8),
    Prefers(bool),
    Aim(Aim),
    Closing(Closing),
    Wait(Option<(Wait, i32)>),
    Lurks(i32),
    Medkit(When),
    Special(usize, Spend),
    Action(usize, Spend),
    Orders([Tactic; Stage::ALL.len()]),
    Route(Option<(char, Haste)>),
    Cautious(bool),
    Retreat(Option<(When, Refuge)>),
    Weights(Option<Weights>),
    Point(Option<(i32, i32)>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Aim {
    #[default]
    Weakest,
    Leader,
    Random,
    Nearest,
    Toughest,
    /// The one that loses the greatest share of what it has left.
    Softest,
    /// That share, times the harm that it does.
    Payoff,
}

/// How near it goes before it fires its ranged weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Closing {
    #[default]
    IntoRange,
    /// It fires from further away only when it does not move.
    To(i32),
    /// It closes to melee, and never fires.
    Charge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wait {
    /// It does not advance.
    Still,
    /// Only while an enemy has it within reach.
    UntilShot,
    /// Only if it can attack in the same turn.
    ToStrike,
    /// The same, or up to where the enemy cannot attack it in one turn. On a map, it ends its turn in shelter.
    Wary,
    /// On the line: the same, or up to where the enemy must move to attack it.
    OutOfReach,
    /// Once a turn, while it has somebody to attack.
    OneMove,
    /// Only once its move can bring an enemy within reach. On a map, it hides until then.
    Ambush,
    /// On a map: the same, but it creeps from one hiding place to the next.
    Stalk,
}

/// The last round of a wait that never ends.
pub const FOR_EVER: i32 = i32::MAX;

/// When a special attack or an action is worth spending, and on whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spend {
    pub when: When,
    pub whom: Whom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum When {
    /// For a medkit, that is at half health or when bleeding.
    #[default]
    Always,
    Never,
    /// It has nobody to attack.
    Idle,
    InReach,
    Engaged,
    LastAction,
    NotLastAction,
    FromRound(i32),
    /// The unit that it is spent on has at most this percentage of its health.
    Hurt(i32),
    /// It would catch at least so many.
    Crowd(i32),
    /// The unit that it is spent on lacks a condition that it applies.
    Fresh,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Whom {
    #[default]
    Weakest,
    Toughest,
    MostHurt,
    /// The one that does the most harm in a turn.
    Mightiest,
    /// The one with the most others near it.
    Crowded,
    /// Only this group of the side that it is used on.
    Group(usize),
}

/// How far a squad's fight has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// None of it has an enemy within reach.
    Apart,
    Shooting,
    /// One of it is engaged.
    Melee,
    /// The leader has one member left.
    Few,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Haste {
    /// When it has nobody to attack.
    Fighting,
    /// Before it attacks, unless it is engaged.
    Rush,
    /// Even when it is engaged.
    Dash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refuge {
    LeastExposed,
    Furthest,
    /// The furthest from which it can still attack.
    LongRange,
}

/// What each [`Concern`] counts for in the score of a square.
pub type Weights = [i8; Concern::COUNT];

/// What makes a square good or bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    /// The harm that it can do from there in this turn, and in its next.
    Attack,
    Position,
    /// It has the weakest enemy within reach.
    Focus,
    /// The harm of the enemies that have the square within reach; of those that would then have it for their
    /// weakest target, the more as it is hurt; and of those that have yet to come up.
    Danger,
    Marked,
    Approach,
    /// Each aura that it gets or gives there.
    Aura,
    /// Each step to the nearest enemy, and to the zone that either side must take.
    Enemy,
    Zone,
    /// It stands there already.
    Rest,
    /// With a weight above 0, it may move once before its attacks. Otherwise only its last action is in doubt.
    Early,
}

impl Concern {
    pub const COUNT: usize = Self::Early as usize + 1;
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Apart, Self::Shooting, Self::Melee, Self::Few];
}

impl Spend {
    pub const NEVER: Self = Self { when: When::Never, whom: Whom::Weakest };
}

impl UnitPlan {
    pub fn plain(unit: &Unit, enemy_groups: usize) -> Self {
        Self {
            priorities: vec![0; enemy_groups],
            specials: vec![Spend::default(); unit.specials.len()],
            actions: vec![Spend::default(); unit.own_actions().len()],
            ..Self::default()
        }
    }

    pub fn set(&mut self, choice: Choice) {
        match choice {
            Choice::Priority(group, priority) => self.priorities[group] = priority,
            Choice::Prefers(prefers) => self.prefers = prefers,
            Choice::Aim(aim) => self.aim = aim,
            Choice::Closing(closing) => self.closing = closing,
            Choice::Wait(wait) => self.wait = wait,
            Choice::Lurks(round) => self.lurks = round,
            Choice::Medkit(when) => self.medkit = when,
            Choice::Special(slot, spend) => self.specials[slot] = spend,
            Choice::Action(index, spend) => self.actions[index] = spend,
            Choice::Orders(orders) => self.orders = orders,
            Choice::Route(route) => self.route = route,
            Choice::Cautious(cautious) => self.cautious = cautious,
            Choice::Retreat(retreat) => self.retreat = retreat,
            Choice::Weights(weights) => self.weights = weights,
            Choice::Point(point) => self.point = point,
        }
    }

    /// All its settings, in the same order for every plan of one unit.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let single = [
            Choice::Prefers(self.prefers),
            Choice::Aim(self.aim),
            Choice::Closing(self.closing),
            Choice::Wait(self.wait),
            Choice::Lurks(self.lurks),
            Choice::Medkit(self.medkit),
            Choice::Orders(self.orders),
            Choice::Route(self.route),
            Choice::Cautious(self.cautious),
            Choice::Retreat(self.retreat),
            Choice::Weights(self.weights),
            Choice::Point(self.point),
        ];
        (single.into_iter())
            .chain(self.priorities.iter().enumerate().map(|(group, it)| Choice::Priority(group, *it)))
            .chain(self.specials.iter().enumerate().map(|(slot, it)| Choice::Special(slot, *it)))
            .chain(self.actions.iter().enumerate().map(|(index, it)| Choice::Action(index, *it)))
    }

    /// Without the settings that its weights replace.
    pub fn tidied(self) -> Self {
        let closing = if self.closing == Closing::Charge { Closing::Charge } else { Closing::IntoRange };
        match self.weights {
            Some(_) => Self { closing, wait: None, route: None, cautious: false, retreat: None, ..self },
            None => self,
        }
    }

    pub(super) fn reads_round(&self) -> bool {
        let is_timed = |spend: &Spend| matches!(spend.when, When::FromRound(_));
        self.lurks > 0
            || self.wait.is_some_and(|(_, last)| last != FOR_EVER)
            || self.point.is_some_and(|(_, last)| last != FOR_EVER)
            || self.specials.iter().chain(&self.actions).any(is_timed)
    }

    pub(super) fn reads_moved(&self) -> bool {
        self.cautious
            || self.retreat.is_some()
            || self.weights.is_some()
            || matches!(self.wait, Some((Wait::OneMove, _)))
    }
}

impl Mix {
    pub fn pure(plan: SidePlan) -> Self {
        Self(vec![(plan, 1)])
    }

    pub fn weighs(&self) -> bool {
        self.0.iter().flat_map(|(plan, _)| plan).any(|unit| unit.weights.is_some())
    }

    pub fn shares(&self) -> usize {
        self.0.iter().map(|(_, share)| share).sum()
    }

    /// The index of a plan. `pick` draws one of so many lots, and is asked only if there is a choice.
    pub fn draw(&self, pick: impl FnOnce(usize) -> usize) -> usize {
        if self.0.len() < 2 {
            return 0;
        }
        let (lot, mut passed) = (pick(self.shares()), 0);
        let is_past = |(_, share): &&(SidePlan, usize)| {
            passed += share;
            passed <= lot
        };
        self.0.iter().take_while(is_past).count()
    }
}
