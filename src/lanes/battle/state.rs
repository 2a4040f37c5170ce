//! All that changes during a battle, in lanes.

use super::abilities::{MARK_WORDS, MarkSet, Marks};
use super::fighter::Fighter;
use super::setup::SideSetup;
use super::slots::Slots;
use super::squads::Squads;
use super::units::Units;
use crate::total::Total;
use crate::vector::{ByKind, Lanes, Mask, Width};
use fearless_simd_macros::simd;
use ledger::heat::LAYERS;
use model::scenario::Aura;

/// A side, in lanes.
pub struct SideState<'a, W: Width> {
    pub setup: &'a SideSetup<'a>,
    pub units: Units<W>,
    /// The unit whose turn it is, or whose turn is the side's next. It goes back to its row after that turn.
    pub current: Fighter<W>,
    /// Its place in this round, or `NOT_DUE` once all of the side have had their turns. Steps change it
    /// with `min` and `max`, since `set` becomes a masked store, which stalls the load that follows it.
    pub due: Lanes<W>,
    /// How many are in the fight, and how many have yet to arrive.
    pub standing: Lanes<W>,
    pub waiting: Lanes<W>,
    /// How many of those in the fight were summoned.
    pub summoned: Lanes<W>,
    pub has_revived: Mask<W>,
    /// The rounds running in which it has held the zone that it is to take.
    pub held: Lanes<W>,
    /// The tiers of those in the fight, and the enemy tiers that would outmatch them.
    pub tiers: Lanes<W>,
    pub outmatched_by: Lanes<W>,
    pub squads: Squads<'a, W>,
    pub aura_holders: Vec<AuraHolder<W>>,
    pub slots: Slots<W>,
    /// By row, how much the enemy that chooses its target prefers each.
    pub preferences: Vec<Lanes<W>>,
    pub totals: Totals<W>,
    pub health_left: Total<W>,
    /// On a map: by layer and square, for all of its battles together.
    pub heat: Vec<Vec<u64>>,
    /// The turn order that was rolled ahead: each row's kind and place.
    pub next_rows: Vec<[Lanes<W>; 2]>,
}

/// What a side's battles add up for the ledger.
pub struct Totals<W: Width> {
    /// By group.
    pub damage: Vec<Total<W>>,
    pub damage_taken: Vec<Total<W>>,
    /// How often each entry has counted, by label, and each used item.
    pub counted: Vec<Total<W>>,
    pub item_uses: Vec<Total<W>>,
    /// By counter, what was spent and what was gained.
    pub counters: Vec<[Total<W>; 2]>,
}

/// An aura, and where its holder is.
pub struct AuraHolder<W: Width> {
    pub aura: Aura,
    /// Which of the side's copies holds it.
    pub unit: usize,
    pub place: Lanes<W>,
    pub advance: Lanes<W>,
    /// All bits are set while it is in the fight, and none after.
    pub fights: Lanes<W>,
}

/// What belongs to neither side.
pub struct Clock<W: Width> {
    pub playing: Mask<W>,
    pub round: Lanes<W>,
    /// Of the unit whose turn it is: none before its turn has begun.
    pub actions: Lanes<W>,
    /// The place of that unit once it has been given its actions, and otherwise below 0.
    pub actor: Lanes<W>,
    pub cause: Cause,
    /// Counts up with each fall that is answered. Any unit may have changed since it last did.
    pub chains: u32,
    /// Of the roll of the entry that is being played.
    pub successes: Lanes<W>,
    /// From a guard to the ally that is attacked, and where it has stepped in.
    pub apart: Lanes<W>,
    pub intercepted: Mask<W>,
    pub hidden: Mask<W>,
    pub sneak_case: Lanes<W>,
    /// Any hidden unit has moved.
    pub has_moved: Mask<W>,
    /// Any hidden unit has attacked, and the one whose turn it is has.
    pub sprung: Mask<W>,
    pub has_attacked: Mask<W>,
    /// Nobody has attacked in this round, which began with this gap between the sides.
    pub is_quiet: Mask<W>,
    pub gap: Lanes<W>,
    pub stalled: Mask<W>,
}

/// What set off that which is happening. It is the same in all lanes that it happens in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Play,
    Trigger,
    Chain,
}

impl<'a, W: Width> SideState<'a, W> {
    pub const NOT_DUE: i32 = W::MAX;

    #[simd]
    pub fn new(width: W, setup: &'a SideSetup<'a>, places: usize) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), setup.side.size() as usize);
        let (total, grid) = (Total::new(width), setup.map.map(|field| field.map.grid()));
        let totals = |count| vec![total.clone(); count];
        let mut aura_holders = Vec::new();
        for (unit, (_, listed)) in setup.side.each_copy().enumerate() {
            for &aura in &listed.auras {
                let aura = Aura { radius: aura.radius.filter(|radius| *radius < W::MAX), ..aura };
                aura_holders.push(AuraHolder { aura, unit, place: zero, advance: zero, fights: zero });
            }
        }
        Self {
            setup,
            units: Units::new(width, setup, places),
            current: Fighter::blank(width),
            due: zero,
            standing: zero,
            waiting: zero,
            summoned: zero,
            has_revived: Mask::none(width),
            held: zero,
            tiers: zero,
            outmatched_by: zero,
            squads: Squads::new(width, setup.side, &setup.squads),
            aura_holders,
            slots: Slots::new(width, &setup.slots, size),
            preferences: vec![zero; size * usize::from(setup.has.changing_shelter)],
            totals: Totals {
                damage: totals(setup.side.groups.len()),
                damage_taken: totals(if setup.has.mirrored_damage { 0 } else { setup.side.groups.len() }),
                counted: totals(setup.side.labels.len()),
                item_uses: totals(setup.side.used_items.len()),
                counters: vec![[total.clone(), total.clone()]; setup.memory.counters.len()],
            },
            health_left: Total::new(width),
            heat: Vec::from_iter(grid.iter().flat_map(|it| vec![vec![0; it.width() * it.height()]; LAYERS])),
            next_rows: vec![[zero; 2]; size],
        }
    }

    /// Its units in turn order.
    #[inline(always)]
    pub fn rows(&self) -> &[Fighter<W>] {
        if self.units.is_alone() { std::slice::from_ref(&self.current) } else { self.units.rows() }
    }

    /// The place of the first unit in the fight after this one whose kind has a 1, or else `W::MAX`.
    #[inline(always)]
    pub fn next_after(&self, place: Lanes<W>, kinds: &ByKind) -> Lanes<W> {
        let mut next = Lanes::splat(place.width(), W::MAX);
        for who in self.rows().iter().rev() {
            next.set(who.fights() & who.place.gt(place) & kinds.at(who.kind()).gt(0), who.place);
        }
        next
    }

    /// Reads a unit anew, by its place.
    #[simd]
    pub fn refresh(&self, lanes: Mask<W>, who: &mut Fighter<W>) {
        if self.units.is_alone() { who.set(lanes, &self.current) } else { self.units.refresh(who, lanes) }
    }

    /// Puts back a unit's key, status and armor. It may be the current one.
    #[inline(always)]
    pub fn put(&mut self, who: &Fighter<W>, lanes: Mask<W>) {
        self.units.put(who, lanes);
        let is_current = lanes & who.place.eq(self.current.place);
        self.current.key.set(is_current, who.key);
        self.current.status.set(is_current, who.status);
        if self.setup.has.separate_armor {
            self.current.armor.set(is_current, who.armor);
        }
    }

    /// Puts a unit somewhere else, though it does not move.
    #[inline(always)]
    pub fn put_at(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, advance: Lanes<W>) {
        who.advance.set(lanes, advance);
        let place = lanes.select(who.place, -1);
        self.units.put_advance(place, advance);
        self.current.advance.set(self.current.place.eq(place), advance);
        for holder in &mut self.aura_holders {
            holder.advance.set(holder.place.eq(place), advance);
        }
    }

    /// Takes some marks off a unit, and then puts some on.
    #[inline(always)]
    pub fn mark(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, off: MarkSet, on: MarkSet) {
        if off | on != 0 {
            self.change_marks(lanes, who, off, on);
        }
    }

    #[inline(always)]
    pub fn unmark(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, marks: MarkSet) {
        self.mark(lanes, who, marks, 0);
    }

    /// Marks are put back at once.
    #[simd]
    fn change_marks(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, off: MarkSet, on: MarkSet) {
        for word in (0..MARK_WORDS).filter(|word| Marks::<W>::part(off | on, *word) != 0) {
            let old = who.marks.0[word];
            let new = lanes.select(old & !Marks::<W>::part(off, word) | Marks::<W>::part(on, word), old);
            if new.ne(old).any() {
                who.marks.0[word] = new;
                self.units.put_marks(word, who, lanes);
                self.current.marks.0[word].set(lanes & who.place.eq(self.current.place), new);
            }
        }
    }
}

impl<W: Width> Clock<W> {
    #[simd]
    pub fn new(width: W) -> Self {
        let (zero, none) = (Lanes::splat(width, 0), Mask::none(width));
        Self {
            playing: none,
            round: zero,
            actions: zero,
            actor: zero,
            cause: Cause::Play,
            chains: 0,
            successes: zero,
            apart: zero,
            intercepted: none,
            hidden: none,
            sneak_case: zero,
            has_moved: none,
            sprung: none,
            has_attacked: none,
            is_quiet: none,
            gap: zero,
            stalled: none,
        }
    }
}
