//! A campaign's parties, on their way into battles and out of them. A party is side `a`'s first copies.

use super::Battles;
use super::fighter::Fighter;
use crate::vector::{Lanes, MOST_LANES, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use model::SideId;
use model::scenario::{Carried, Gauge, Kept};
use model::spec::Armor;
use rules::campaign::Party;

/// A party that is to fight, and then the side that won.
pub struct Entrant<'p> {
    pub party: &'p mut Party,
    pub winner: Option<SideId>,
}

pub struct Queue<'q, 'p> {
    entrants: &'q mut [Entrant<'p>],
    counters: &'q [Carried],
    /// How many have entered, and which of them is in each lane.
    entered: usize,
    in_lane: [usize; MOST_LANES],
}

impl<'q, 'p> Queue<'q, 'p> {
    pub fn new(entrants: &'q mut [Entrant<'p>], counters: &'q [Carried]) -> Self {
        Self { entrants, counters, entered: 0, in_lane: [0; MOST_LANES] }
    }

    fn members(&self) -> usize {
        self.entrants[0].party.members.len()
    }

    /// A number of each of these lanes' parties.
    #[inline(always)]
    fn load<W: Width>(&self, lanes: Mask<W>, of: impl Fn(&Party) -> i32) -> Lanes<W> {
        lanes.map(|lane| of(self.entrants[self.in_lane[lane]].party))
    }

    #[inline(always)]
    fn store<W: Width>(&mut self, lanes: Mask<W>, numbers: Lanes<W>, keep: impl Fn(&mut Entrant, i32)) {
        let numbers = numbers.scalars();
        for lane in SetBits(lanes.bits()) {
            keep(&mut self.entrants[self.in_lane[lane]], numbers.get(lane));
        }
    }
}

impl<W: Width> Battles<'_, W> {
    /// Gives battles that have just been set up the next parties.
    #[simd]
    #[inline(never)]
    pub fn enter(&mut self, lanes: Mask<W>, queue: &mut Queue) {
        for lane in SetBits(lanes.bits()) {
            queue.in_lane[lane] = queue.entered;
            queue.entered += 1;
        }
        let (mut fight, none) = (self.fight(SideId::A), Mask::none(lanes.width()));
        let setup = fight.own.setup;
        for (member, (kind, unit)) in setup.side.each_copy().take(queue.members()).enumerate() {
            let health = queue.load(lanes, |party| party.members[member].health(unit.health));
            let armor = queue.load(lanes, |party| (unit.armor - party.members[member].lost_armor).max(0));
            let kind = Lanes::splat(lanes.width(), kind as i32);
            let mut who = Fighter { armor, ..Fighter::fresh(setup, kind, fight.own.slots.places[member]) };
            who.key = (who.key & W::MIN) | (health + armor);
            // One that is down already rattles nobody.
            let is_down = lanes & health.eq(0);
            fight.leave(&mut who, none, is_down);
            who.add_condition(Fighter::<W>::DOWN, is_down);
            fight.own.put(&who, lanes);
            if let Some(revivals) = &setup.memory.revivals {
                fight.own.slots.of_copy(member, &revivals.is_absent).set(is_down, 1);
            }
        }
        for &Carried { member, kept, carried } in queue.counters {
            let (slot, value) = match kept {
                Kept::Uses(slot) => {
                    let Some(uses) = setup.slots.uses(member, slot) else { continue };
                    (&uses.slot, queue.load(lanes, |party| uses.most.min(party.spent[carried].into())))
                }
                Kept::Counter(counter) => {
                    let Gauge { start, most } =
                        setup.side.units[setup.kinds[member] as usize].gauges[counter];
                    let value = |party: &Party| {
                        party.spent[carried].checked_sub(1).map_or(start, |it| most.min(it.into()))
                    };
                    (&setup.memory.counters[counter].slot, queue.load(lanes, value))
                }
            };
            fight.own.slots.of_copy(member, slot).set(lanes, value);
        }
        fight.own.squads.medkits_of_first().set(lanes, queue.load(lanes, |party| party.medkits));
    }

    /// Hands the parties of finished battles back.
    #[simd]
    #[inline(never)]
    pub fn hand_back(&mut self, over: Mask<W>, queue: &mut Queue) {
        let ([a_wins, b_wins], _) = self.judge(over, &mut [0; rules::battle::How::ALL.len()]);
        queue.store(over, a_wins.select(0, b_wins.select(1, -1)), |it, side| {
            it.winner = usize::try_from(side).ok().map(|side| SideId::BOTH[side])
        });
        let (side, is_ablative) = (&mut self.sides[0], self.setup.battle.combat.armor == Armor::Ablative);
        let mut who = Fighter::before_all(over.width());
        for (member, (_, unit)) in side.setup.side.each_copy().take(queue.members()).enumerate() {
            who.place = side.slots.places[member];
            side.refresh(over, &mut who);
            let [health, armor] = side.remains(&who);
            queue.store(over, health, |it, health| it.party.leave_with(member, unit.health, health));
            if is_ablative {
                queue
                    .store(over, armor, |it, armor| it.party.members[member].lost_armor = unit.armor - armor);
            }
        }
        for &Carried { member, kept, carried } in queue.counters {
            match kept {
                Kept::Uses(slot) => {
                    let Some(uses) = side.setup.slots.uses(member, slot) else { continue };
                    queue.store(over, *side.slots.of_copy(member, &uses.slot), |it, spent| {
                        it.party.spent[carried] = it.party.spent[carried].max(spent as u16);
                    });
                }
                Kept::Counter(counter) => {
                    let value = *side.slots.of_copy(member, &side.setup.memory.counters[counter].slot);
                    queue.store(over, value, |it, value| it.party.spent[carried] = value as u16 + 1);
                }
            }
        }
        queue.store(over, side.has_revived.then(1), |it, has_revived| {
            it.party.had_casualty |= has_revived > 0
        });
        queue.store(over, *side.squads.medkits_of_first(), |it, medkits| it.party.medkits = medkits);
    }
}
