//! What a designer's own abilities are written with: modifiers, triggers, actions, conditions and counters.

use crate::keys::{Field, Key, Reader, Scope, Shape, choice, formula, key, table, whole};
use crate::{Formula, Node, Place, Placed, SideId, limits};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The conditions that the rules themselves give.
pub const CORE_CONDITIONS: [&str; 3] = ["shaken", "stunned", "bleeding"];

choice! {
    #[derive(PartialOrd, Ord)]
    pub enum Reroll { None = "none", Ones = "ones", Failures = "failures" }
    pub enum On {
        Start = "start", Turn = "turn", Hit = "hit", Miss = "miss", Kill = "kill", Struck = "struck",
        Evaded = "evaded", EnemyMoves = "enemy_moves", Down = "down", Attack = "attack",
        AllyAttacked = "ally_attacked", AllyDown = "ally_down",
    }
    pub enum At { Holder = "self", Ally = "ally", Enemy = "enemy", Fallen = "fallen" }
    pub enum To { Holder = "self", Other = "other", Allies = "allies", Enemies = "enemies", Side = "side" }
    pub enum Until { Turn = "turn", Attack = "attack", Defense = "defense", GiverTurn = "giver_turn" }
    pub enum Owner { Unit = "unit", Side = "side" }
}

/// By a counter's id.
pub type Amounts = BTreeMap<String, Formula>;

/// A formula that may read the battle. The bounds hold for a plain number.
pub(super) fn in_play(least: i32, most: i32) -> Key {
    Key { scope: Scope::Play, ..whole(least, most) }
}

fn signed(most: i32) -> Key {
    in_play(-most, most)
}

table! {
    pub struct Modifier as "a key of a modifier" {
        /// What a path and a trace call it; its position if left out.
        name: Option<Placed<String>> = key(),
        /// It counts only while this holds.
        r#if: Option<Formula> = signed(limits::AMOUNT),
        /// By counter, what it takes each time that it counts, for an attack or a defense.
        spend: Amounts = in_play(0, limits::COUNTER),
        /// Dice added to the holder's attacks.
        attack: Option<Formula> = signed(limits::DICE),
        /// Added to the DR of the holder's attacks.
        attack_dr: Option<Formula> = signed(100),
        /// The dice of the holder's attacks that are rolled once more.
        attack_reroll: Reroll = key().or("none"),
        /// Damage added to the holder's attacks. It may roll dice: "1d6".
        damage: Option<Formula> = signed(limits::DAMAGE),
        /// Damage of the holder's attacks that armor does not stop.
        pierce: Option<Formula> = signed(limits::DAMAGE),
        /// Dice added to the holder's defense.
        defense: Option<Formula> = signed(limits::DICE),
        /// Added to the DR of the holder's defense.
        defense_dr: Option<Formula> = signed(100),
        /// The dice of the holder's defense that are rolled once more.
        defense_reroll: Reroll = key().or("none"),
        /// Damage taken off each attack on the holder.
        soak: Option<Formula> = signed(limits::DAMAGE),
        /// Dice added to the holder's morale checks.
        morale: Option<Formula> = signed(limits::DICE),
        /// Actions added to the holder's turn.
        ap: Option<Formula> = signed(limits::ACTIONS),
        /// Paces added to the holder's moves.
        speed: Option<Formula> = signed(limits::PACES),
    }

    /// The keys of a trigger and of an action. Each has only some of them: see [`Listed`].
    pub struct Entry as "a key of a trigger or an action" {
        /// What a path and a trace call it; its position if left out.
        name: Option<Placed<String>> = key(),
        /// The event that it answers.
        on: Option<Placed<On>> = key(),
        /// Whom it is used on.
        at: At = key().or("self"),
        /// Paces within which the ally or the enemy must be. A trigger has it only on `ally_attacked`.
        range: i32 = whole(0, limits::PACES).or(0),
        /// Actions that it takes.
        cost: i32 = whole(0, limits::ACTIONS).or(1),
        /// It happens only if this holds.
        r#if: Option<Formula> = signed(limits::AMOUNT),
        /// By counter, what the holder must have, and gives up.
        spend: Amounts = in_play(0, limits::COUNTER),
        /// Times in one battle; any number if left out.
        uses: Option<i32> = whole(1, limits::USES),
        /// Times in one round; any number if left out.
        per_round: Option<i32> = whole(1, limits::USES),
        /// A check that it must pass to have any effect.
        roll: Option<EntryRoll> = key(),
        /// Who gets the effects. By default the holder, or whom an action is used on.
        to: Option<Placed<To>> = key(),
        /// Paces within which allies or enemies get the effects; any distance if left out.
        radius: Option<Placed<i32>> = whole(0, limits::PACES),
        /// Damage that meets armor. Like each amount here, it may roll dice: "2d6".
        damage: Option<Formula> = in_play(0, limits::HEALTH),
        /// Health lost, whatever the armor.
        wound: Option<Formula> = in_play(0, limits::HEALTH),
        /// Health regained.
        heal: Option<Formula> = in_play(0, limits::HEALTH),
        /// Ablative armor regained.
        armor: Option<Formula> = in_play(0, limits::HEALTH),
        /// Conditions that end.
        remove: Vec<Placed<String>> = key(),
        /// Conditions that begin.
        apply: Vec<Placed<String>> = key(),
        /// By counter, what is added. It may be below 0.
        add: Amounts = signed(limits::COUNTER),
        /// By counter, what it becomes.
        set: Amounts = in_play(0, limits::COUNTER),
        /// Paces that the recipient goes away from the holder, or below 0 towards it.
        push: Option<Formula> = signed(limits::PACES),
        /// The DR of a morale check that it forces.
        morale: Option<Formula> = in_play(2, 6),
        /// More actions, for a unit whose turn it is.
        actions: Option<Formula> = in_play(0, limits::ACTIONS),
        /// A unit that joins the holder's squad. The entry needs `uses`.
        summon: Option<Placed<String>> = key(),
        /// On `ally_attacked`, whether the holder becomes the attack's target.
        intercept: Placed<bool> = key().or(false),
        /// Whether the holder then attacks the other unit, for no action.
        attack: Placed<bool> = key().or(false),
    }

    pub struct EntryRoll as "a key of a roll" {
        /// The dice.
        pool: Formula = in_play(0, limits::DICE).required(),
        /// The face that a die needs.
        dr: Formula = in_play(2, 6).or(4),
        /// The successes that it takes.
        need: Formula = in_play(1, limits::DICE).or(1),
        /// Dice at the same DR, whose successes are subtracted first.
        against: Option<Formula> = in_play(0, limits::DICE),
    }

    pub struct Condition as "a key of a condition" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// Your own words for it, which are printed in place of the made ones.
        description: Option<String> = key(),
        /// It ends after so many of its holder's turns.
        turns: Option<i32> = whole(1, limits::ROUNDS),
        /// It ends as its holder's next turn begins, with its holder's next attack or defense, or at its giver's next turn.
        until: Option<Until> = key(),
        /// Whether its holder must attack the unit that applied it, while that is within reach.
        must_attack: bool = key().or(false),
        /// Numbers that it changes.
        modifiers: Vec<Placed<Modifier>> = key(),
        /// Events that it answers.
        triggers: Vec<Placed<Trigger>> = key(),
    }

    pub struct Counter as "a key of a counter" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// Your own words for it, which are printed in place of the made ones.
        description: Option<String> = key(),
        /// What it begins at. It may be a formula of the holder.
        start: Formula = formula(Scope::Profile, limits::COUNTER).or(0),
        /// The most that it can be; `start` if left out, or 99 if that is 0.
        most: Option<Formula> = formula(Scope::Profile, limits::COUNTER),
        /// Whether each unit has one, or a side has one for all its units.
        of: Owner = key().or("unit"),
        /// Whether a campaign's party keeps it from stage to stage, until a rest with `uses`.
        carries: bool = key().or(false),
        /// Numbers that it changes while it is above 0.
        modifiers: Vec<Placed<Modifier>> = key(),
        /// Events that it answers while it is above 0.
        triggers: Vec<Placed<Trigger>> = key(),
    }
}

/// What an item, a condition or a counter gives its holder.
#[derive(Clone, Copy, Default)]
pub struct Entries<'a> {
    pub modifiers: &'a [Placed<Modifier>],
    pub triggers: &'a [Placed<Trigger>],
    pub actions: &'a [Placed<Action>],
}

impl<'a> Entries<'a> {
    pub fn is_empty(self) -> bool {
        self.modifiers.is_empty() && self.triggers.is_empty() && self.actions.is_empty()
    }

    /// The triggers and then the actions, each with its place.
    pub fn listed(self) -> impl Iterator<Item = (&'a Entry, &'a Place)> {
        let triggers = self.triggers.iter().map(|trigger| (&trigger.0, &trigger.place));
        triggers.chain(self.actions.iter().map(|action| (&action.0, &action.place)))
    }
}

impl Condition {
    pub fn entries(&self) -> Entries<'_> {
        Entries { modifiers: &self.modifiers, triggers: &self.triggers, actions: &[] }
    }
}

impl Counter {
    pub const USUAL_MOST: i32 = 99;

    pub fn entries(&self) -> Entries<'_> {
        Entries { modifiers: &self.modifiers, triggers: &self.triggers, actions: &[] }
    }
}

/// An entry in the list of triggers, or in that of actions.
#[derive(Clone, Debug, Default)]
pub struct Listed<const IS_ACTION: bool>(pub Entry);

pub type Trigger = Listed<false>;
pub type Action = Listed<true>;

impl<const IS_ACTION: bool> Listed<IS_ACTION> {
    pub fn keys() -> &'static [Key] {
        static KEYS: LazyLock<[Vec<Key>; 2]> = LazyLock::new(|| {
            [&["at", "cost"][..], &["on", "intercept"]].map(|lacks| {
                let keys = Entry::keys().iter().filter(|key| !lacks.contains(&key.name));
                keys.map(|key| Key { required: key.name == "on", ..key.clone() }).collect()
            })
        });
        &KEYS[usize::from(IS_ACTION)]
    }
}

impl<const IS_ACTION: bool> Field for Listed<IS_ACTION> {
    fn shape() -> Shape {
        Shape::Table(Self::keys, None)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let noun = if IS_ACTION { "a key of an action" } else { "a key of a trigger" };
        let known = reader.only_known(node, noun, Self::keys());
        for key in Self::keys().iter().filter(|key| key.required && node.get(key.name).is_none()) {
            reader.field::<Option<On>>(node, key);
        }
        Self(Entry::read(&known, key, reader))
    }
}

impl<const IS_ACTION: bool> std::ops::Deref for Listed<IS_ACTION> {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.0
    }
}

/// The times at which modifiers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    Attack,
    Defense,
    Morale,
    Ap,
    Speed,
}

/// What a modifier changes on one occasion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Adjustment<T> {
    /// Dice, actions or paces.
    pub amount: T,
    pub dr: T,
    /// The attacker's damage, or the defender's soak.
    pub damage: T,
    pub pierce: T,
    pub reroll: Reroll,
}

impl Occasion {
    pub const ALL: [Self; 5] = [Self::Attack, Self::Defense, Self::Morale, Self::Ap, Self::Speed];

    pub fn has_other(self) -> bool {
        matches!(self, Self::Attack | Self::Defense)
    }
}

impl<T> Adjustment<T> {
    pub fn amounts(&self) -> [&T; 4] {
        [&self.amount, &self.dr, &self.damage, &self.pierce]
    }

    #[inline(always)]
    pub fn map<'a, U>(&'a self, mut of: impl FnMut(&'a T) -> U) -> Adjustment<U> {
        let Self { amount, dr, damage, pierce, reroll } = self;
        Adjustment { amount: of(amount), dr: of(dr), damage: of(damage), pierce: of(pierce), reroll: *reroll }
    }
}

impl Modifier {
    /// What it changes, on each occasion for which it has a key.
    pub fn adjustments(&self) -> impl Iterator<Item = (Occasion, Adjustment<Option<&Formula>>)> {
        let adjustments = Occasion::ALL.into_iter().map(|occasion| {
            let (amounts, reroll) = match occasion {
                Occasion::Attack => {
                    ([&self.attack, &self.attack_dr, &self.damage, &self.pierce], self.attack_reroll)
                }
                Occasion::Defense => {
                    ([&self.defense, &self.defense_dr, &self.soak, &None], self.defense_reroll)
                }
                Occasion::Morale => ([&self.morale, &None, &None, &None], Reroll::None),
                Occasion::Ap => ([&self.ap, &None, &None, &None], Reroll::None),
                Occasion::Speed => ([&self.speed, &None, &None, &None], Reroll::None),
            };
            let [amount, dr, damage, pierce] = amounts.map(Option::as_ref);
            (occasion, Adjustment { amount, dr, damage, pierce, reroll })
        });
        adjustments
            .filter(|(_, it)| it.reroll != Reroll::None || it.amounts().iter().any(|amount| amount.is_some()))
    }
}

impl On {
    /// Whether the event is the holder's own attack.
    pub fn is_own_attack(self) -> bool {
        matches!(self, Self::Hit | Self::Miss | Self::Kill | Self::Attack)
    }

    pub fn is_attack(self) -> bool {
        self.is_own_attack() || matches!(self, Self::Struck | Self::Evaded)
    }
}

impl At {
    pub fn is_ally(self) -> bool {
        matches!(self, Self::Ally | Self::Fallen)
    }
}

impl To {
    /// Whether there may be several recipients.
    pub fn is_area(self) -> bool {
        matches!(self, Self::Allies | Self::Enemies | Self::Side)
    }

    /// The recipients' side, given those of the holder and of the other unit.
    pub fn side(self, holder: SideId, other: SideId) -> SideId {
        match self {
            Self::Holder | Self::Allies | Self::Side => holder,
            Self::Other => other,
            Self::Enemies => holder.other(),
        }
    }
}

impl Entry {
    pub fn event(&self) -> Option<On> {
        self.on.as_ref().map(|on| on.value)
    }

    pub fn has_other(&self) -> bool {
        self.event().map_or(self.at != At::Holder, |on| !matches!(on, On::Start | On::Turn | On::Down))
    }

    pub fn other_is_ally(&self) -> bool {
        self.at.is_ally() || self.event() == Some(On::AllyDown)
    }

    pub fn recipients(&self) -> To {
        self.to.as_ref().map_or(if self.at == At::Holder { To::Holder } else { To::Other }, |to| to.value)
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Formula> {
        // Each key is named, so that a new effect cannot miss the checks on its formula.
        #[rustfmt::skip]
        let Self {
            name: _, on: _, at: _, range: _, cost: _, r#if: _, spend: _, uses: _, per_round: _, roll: _,
            to: _, radius: _, remove: _, apply: _, summon: _, intercept: _, attack: _,
            damage, wound, heal, armor, add, set, push, morale, actions,
        } = self;
        let single = [damage, wound, heal, armor, push, morale, actions];
        single.into_iter().flatten().chain(add.values()).chain(set.values())
    }

    /// Walls stop such an entry.
    pub fn harms(&self) -> bool {
        self.damage.is_some() || self.wound.is_some()
    }

    pub fn is_limited(&self) -> bool {
        self.uses.or(self.per_round).is_some()
    }
}
