//! All that changes during a battle.

use crate::Phase;
use model::SideId;
use model::scenario::{Battle, ConditionSet, Memory, Pool, Unit};
use model::spec::Tactic;
use std::ops::{Index, IndexMut, Range};

#[derive(Debug, Default)]
pub struct State {
    /// Side `a`'s copies as its units list them, then side `b`'s. The rules name a fighter by its index.
    pub fighters: Vec<Fighter>,
    /// The fighters by rank.
    pub turn_order: Vec<u32>,
    pub sides: [SideState; 2],
    /// Side `a`'s, then side `b`'s.
    pub squads: Vec<SquadState>,
    /// What each fighter has spent of `uses` and of `per_round`, and the turns that its conditions have left.
    pub uses: Slots,
    pub this_round: Slots,
    pub timers: Slots,
    /// The rank of the fighter that gave each of its conditions, where that matters.
    pub givers: Slots,
    /// By fighter, and those that a side shares by side.
    pub counters: Slots,
    pub shared: Slots,
    pub phase: Phase,
    pub round: i32,
    /// The rank of the fighter whose turn it is, and the actions that it has left: none before its turn has begun.
    pub turn: usize,
    pub actions: i32,
    pub lull: Lull,
    pub hiding: Option<Hiding>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fighter {
    pub conditions: ConditionSet,
    pub health: i32,
    /// Ablative armor left.
    pub armor: i32,
    /// Where it stands. Only `field.rs` and `map.rs` know what the number means.
    pub place: i32,
    /// Its place in the turn order.
    pub rank: u16,
    /// Indices into its side's units, and into the state's squads.
    pub unit: u16,
    pub squad: u16,
    /// Its group, among those of both sides.
    pub group: u16,
    /// Since its latest turn began, where anything asks.
    pub paces: i32,
    /// For a summoned unit that has joined, the rank of its summoner.
    pub summoner: u16,
    pub support: Support,
    pub side: SideId,
    pub leads: bool,
    pub is_summoned: bool,
    pub fate: Fate,
    /// It was summoned in this round, or has been down since before the battle.
    pub sits_out: bool,
    /// A push has taken it out of its cover on the line.
    pub was_pushed: bool,
    pub rattled: bool,
    /// Since its latest turn began.
    pub moved: bool,
    /// In the chain of falls that is under way.
    pub has_fallen: bool,
    /// Kept only while its side is hidden.
    pub has_attacked: bool,
    /// On a map, its latest move was on a way round.
    pub is_going_round: bool,
}

/// Dice from its allies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Support {
    /// For attack, defense and morale.
    pub aura: [i16; 3],
    /// For defense and morale.
    pub leader: [i16; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    InTheFight,
    /// It has yet to join the battle.
    #[default]
    Waiting,
    Down,
    Broken,
    /// It has left with its summoner.
    Dismissed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideState {
    pub fighters: (usize, usize),
    /// How many are in the fight. Then, of those that were not summoned, how many there are, and how many are out.
    pub standing: i32,
    pub fielded: i32,
    pub lost: i32,
    /// It has got up a unit that went down.
    pub has_revived: bool,
    /// The sum of the tiers of those in the fight.
    pub tiers: i32,
    /// Why it has lost, as soon as it has.
    pub loss: Option<How>,
    /// The rounds running at whose end it has held the zone that it must take.
    pub held: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquadState {
    pub fighters: (usize, usize),
    /// Its leader and its members.
    pub standing: i32,
    /// Its leader is in the fight.
    pub is_led: bool,
    /// The order that holds, and its dice or damage.
    pub order: (Tactic, i32),
    pub medkits: i32,
    /// The bonus of its cover on the line.
    pub cover: i32,
}

/// Whether the fight is `stalled`. It is kept only where a plan asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lull {
    #[default]
    None,
    /// Nobody has attacked in this round, which began with this gap between the sides.
    Since(i32),
    Stalled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hiding {
    pub side: SideId,
    /// The sneak pool and the spot pool, chosen before the battle.
    pub pools: [Pool; 2],
    pub has_moved: bool,
    pub has_attacked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<SideId>,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum How {
    WipedOut,
    ProtectedLost,
    Withdrawn,
    ZoneTaken,
    HeldOut,
    OutOfRounds,
}

/// A row of small numbers for each fighter.
#[derive(Debug, Default)]
pub struct Slots {
    values: Vec<u16>,
    width: usize,
}

impl State {
    /// Before initiative, with every unit whole and waiting. One that is then put down takes no part.
    pub fn new(battle: &Battle) -> Self {
        let mut state = Self::default();
        for (index, side) in SideId::each(&battle.sides) {
            let (first, first_squad) = (state.fighters.len(), state.squads.len());
            state.squads.extend(side.squads.iter().map(|it| SquadState {
                medkits: it.medkits,
                cover: it.cover,
                ..SquadState::default()
            }));
            for (kind, unit) in side.each_copy() {
                let (who, squad) = (state.fighters.len(), &mut state.squads[first_squad + unit.squad]);
                squad.fighters = (if squad.fighters.1 == 0 { who } else { squad.fighters.0 }, who + 1);
                state.fighters.push(Fighter {
                    health: unit.health,
                    armor: unit.armor,
                    unit: kind as u16,
                    squad: (first_squad + unit.squad) as u16,
                    group: (index.index() * battle.sides[0].groups.len() + unit.group) as u16,
                    side: index,
                    leads: unit.leads,
                    is_summoned: unit.is_summoned,
                    ..Fighter::default()
                });
            }
            state.sides[index].fighters = (first, state.fighters.len());
            state.sides[index].fielded = side.fielded();
        }
        let (Memory { uses, per_round, .. }, conditions) = (battle.memory, &battle.conditions);
        let widths = [uses, per_round, conditions.timed.len(), conditions.given.len()];
        [state.uses, state.this_round, state.timers, state.givers] =
            widths.map(|width| Slots { values: vec![0; width * state.fighters.len()], width });
        let starts = |units: &mut dyn Iterator<Item = &Unit>| Slots {
            values: units.flat_map(|unit| &unit.gauges).map(|gauge| gauge.start as u16).collect(),
            width: battle.counters.len(),
        };
        state.counters = starts(&mut state.fighters.iter().map(|fighter| fighter.unit(battle)));
        state.shared = starts(&mut battle.sides.iter().map(|side| &side.units[0]));
        state
    }

    /// All that has a row for each fighter.
    pub(super) fn rows(&mut self) -> [&mut Slots; 5] {
        [&mut self.uses, &mut self.counters, &mut self.this_round, &mut self.timers, &mut self.givers]
    }

    #[inline]
    pub fn counter(&self, battle: &Battle, who: usize, counter: usize) -> i32 {
        match battle.counters[counter].is_shared {
            true => self.shared[(self.fighters[who].side.index(), counter)].into(),
            false => self.counters[(who, counter)].into(),
        }
    }

    /// Holds it to its bounds, and gives what it becomes.
    pub fn set_counter(&mut self, battle: &Battle, who: usize, counter: usize, value: i32) -> i32 {
        let value = value.clamp(0, self.fighters[who].unit(battle).gauges[counter].most);
        match battle.counters[counter].is_shared {
            true => self.shared[(self.fighters[who].side.index(), counter)] = value as u16,
            false => self.counters[(who, counter)] = value as u16,
        }
        value
    }

    /// The fighter that has an action to choose.
    #[inline]
    pub fn chooser(&self) -> Option<usize> {
        (self.actions > 0).then(|| self.actor())
    }

    /// The fighter whose turn it is.
    #[inline]
    pub fn actor(&self) -> usize {
        self.turn_order[self.turn] as usize
    }

    /// Some of the fighters, in the fight or not, with their indices.
    #[inline]
    pub fn among(&self, (first, end): (usize, usize)) -> impl Iterator<Item = (usize, &Fighter)> + Clone {
        (first..end).zip(&self.fighters[first..end])
    }

    #[inline]
    pub fn in_the_fight(&self, side: SideId) -> impl Iterator<Item = (usize, &Fighter)> + Clone {
        self.among(self.sides[side].fighters).filter(|(_, fighter)| fighter.fights())
    }

    pub fn in_turn_order(&self) -> impl Iterator<Item = (usize, &Fighter)> + Clone {
        self.turn_order.iter().map(|who| (*who as usize, &self.fighters[*who as usize]))
    }

    /// The fighters that are copies of one of a side's units.
    #[inline]
    pub fn copies(&self, side: SideId, unit: &Unit) -> Range<usize> {
        let (first, copies) = (self.sides[side].fighters.0, unit.copies());
        first + copies.start..first + copies.end
    }

    pub fn winner(&self) -> Option<SideId> {
        self.ending?.winner
    }

    /// How it ended, for a battle that is played no further.
    pub fn how(&self) -> How {
        self.ending.map_or(How::OutOfRounds, |ending| ending.how)
    }
}

impl Fighter {
    #[inline]
    pub fn unit<'a>(&self, battle: &'a Battle) -> &'a Unit {
        &battle.sides[self.side].units[usize::from(self.unit)]
    }

    #[inline]
    pub fn fights(&self) -> bool {
        self.fate == Fate::InTheFight
    }

    /// Its health and armor, with its rank in the low 16 bits to part equals.
    #[inline]
    pub fn strength(&self) -> u64 {
        u64::from((self.health + self.armor).cast_unsigned()) << 16 | u64::from(self.rank)
    }

    #[inline]
    pub fn has(&self, condition: ConditionSet) -> bool {
        self.conditions & condition != 0
    }
}

impl SquadState {
    /// The dice or damage of this tactic, if the squad is under that order.
    #[inline]
    pub fn order(&self, tactic: Tactic) -> Option<i32> {
        (self.order.0 == tactic).then_some(self.order.1)
    }
}

impl How {
    pub const ALL: [Self; 6] = [
        Self::WipedOut,
        Self::ProtectedLost,
        Self::Withdrawn,
        Self::ZoneTaken,
        Self::HeldOut,
        Self::OutOfRounds,
    ];

    /// The subject of its figure.
    pub fn name(self) -> &'static str {
        ["wiped_out", "protected_lost", "withdrawn", "zone_taken", "held_out", "out_of_rounds"][self as usize]
    }
}

impl Slots {
    #[inline]
    pub fn clear(&mut self) {
        if self.width > 0 {
            self.values.fill(0);
        }
    }

    pub fn swap_rows(&mut self, a: usize, b: usize) {
        (0..self.width).for_each(|slot| self.values.swap(a * self.width + slot, b * self.width + slot));
    }

    /// Like `clear`, it keeps an empty list from the C library, which can be very slow on one.
    #[inline]
    pub fn clear_row(&mut self, who: usize) {
        if self.width > 0 {
            self.values[who * self.width..][..self.width].fill(0);
        }
    }

    #[inline]
    pub fn values(&self) -> &[u16] {
        &self.values
    }
}

/// By fighter and slot.
impl Index<(usize, usize)> for Slots {
    type Output = u16;

    #[inline]
    fn index(&self, (who, slot): (usize, usize)) -> &u16 {
        &self.values[who * self.width + slot]
    }
}

impl IndexMut<(usize, usize)> for Slots {
    #[inline]
    fn index_mut(&mut self, (who, slot): (usize, usize)) -> &mut u16 {
        &mut self.values[who * self.width + slot]
    }
}

// A derived `clone_from` would allocate, and each trial and each step of the exact engine starts with one.

impl Clone for Slots {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), width: self.width }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if self.width | source.width != 0 {
            self.values.clone_from(&source.values);
            self.width = source.width;
        }
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            fighters,
            turn_order,
            sides,
            squads,
            uses,
            this_round,
            timers,
            givers,
            counters,
            shared,
            phase,
            round,
            turn,
            actions,
            lull,
            hiding,
            ending,
        } = source;
        self.fighters.clone_from(fighters);
        self.turn_order.clone_from(turn_order);
        self.squads.clone_from(squads);
        self.uses.clone_from(uses);
        self.this_round.clone_from(this_round);
        self.timers.clone_from(timers);
        self.givers.clone_from(givers);
        self.counters.clone_from(counters);
        self.shared.clone_from(shared);
        (self.sides, self.phase, self.round, self.turn) = (*sides, *phase, *round, *turn);
        (self.actions, self.lull, self.hiding, self.ending) = (*actions, *lull, *hiding, *ending);
    }
}
