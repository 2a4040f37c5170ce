//! Works out formulas in play, and adds up modifiers. The holder is a unit of the fight's own side.
//!
//! A number means something only in the lanes that it was asked for.

use super::formula::{Clause, Conditions, Formula, Reading, Role};
use super::marks::Marks;
use super::program::Source;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::dice::REROLL;
use crate::vector::{Lanes, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use model::formula::{Changing, Operator, Situation};
use model::spec::Occasion;

/// The moment at which a formula is worked out. Whatever changes one of its units brings it up to date.
pub struct Scene<'f, W: Width> {
    pub holder: &'f mut Fighter<W>,
    pub other: Option<&'f mut Fighter<W>>,
    /// The other unit is of the holder's side.
    pub is_ally: bool,
    pub blow: Option<&'f Blow<W>>,
}

/// What is known of an attack: its weapon, its hits, and the armor and health that it removed.
pub struct Blow<W: Width> {
    pub arm: Lanes<W>,
    pub hits: Lanes<W>,
    pub dealt: Lanes<W>,
}

/// The sums of a unit's modifiers.
pub struct Sums<W: Width> {
    /// As in [`model::spec::Adjustment::amounts`].
    pub amounts: [Lanes<W>; 4],
    /// The best reroll, as it is added to a DR.
    pub reroll: Lanes<W>,
}

impl<'f, W: Width> Scene<'f, W> {
    #[inline(always)]
    pub fn alone(holder: &'f mut Fighter<W>) -> Self {
        Self { holder, other: None, is_ally: true, blow: None }
    }

    #[inline(always)]
    pub fn facing(holder: &'f mut Fighter<W>, enemy: &'f mut Fighter<W>, blow: Option<&'f Blow<W>>) -> Self {
        Self { holder, other: Some(enemy), is_ally: false, blow }
    }

    #[inline(always)]
    pub(super) fn unit(&self, role: Role) -> &Fighter<W> {
        self.other.as_deref().filter(|_| role == Role::Other).unwrap_or(self.holder)
    }
}

impl<W: Width> Fighter<W> {
    #[inline(always)]
    fn has(&self, conditions: Conditions) -> Mask<W> {
        match conditions.status {
            0 => self.marks.has(conditions.marks),
            status => self.status.has(Self::status_bits(status)),
        }
    }
}

impl<'a, W: Width, const RICH: bool> Fight<'_, 'a, W, RICH> {
    /// Adds up the modifiers that hold in these lanes.
    #[inline(always)]
    pub fn modify(&mut self, lanes: Mask<W>, occasion: Occasion, scene: &Scene<W>) -> Sums<W> {
        self.modify_counting(lanes, lanes, occasion, scene)
    }

    /// The same, where they are tallied in some lanes only.
    #[inline(always)]
    pub fn modify_counting(
        &mut self,
        lanes: Mask<W>,
        counted: Mask<W>,
        occasion: Occasion,
        scene: &Scene<W>,
    ) -> Sums<W> {
        let zero = Lanes::splat(lanes.width(), 0);
        let mut sums = Sums { amounts: [zero; 4], reroll: zero };
        if RICH && self.own.plan.abilities.modifies(occasion) {
            self.add_up(lanes, counted, occasion, scene, &mut sums);
        }
        sums
    }

    #[simd]
    #[inline(never)]
    fn add_up(
        &mut self,
        lanes: Mask<W>,
        counted: Mask<W>,
        occasion: Occasion,
        scene: &Scene<W>,
        sums: &mut Sums<W>,
    ) {
        for modifier in &self.own.plan.abilities.modifiers[occasion as usize] {
            let lanes = modifier.source.counts(lanes, scene, &scene.holder.marks);
            if !lanes.any() {
                continue;
            }
            let lanes = self.holds(lanes, &modifier.source.test, scene);
            self.own.counted[modifier.source.label].add((lanes & counted).then(1));
            for (index, amount) in &modifier.amounts {
                let amount = self.value(lanes, amount, scene);
                sums.amounts[*index].raise(lanes, amount);
            }
            sums.reroll = sums.reroll.max(lanes.then(modifier.reroll as i32 * REROLL));
        }
    }

    /// The lanes in which an `if` holds.
    #[inline(always)]
    pub(super) fn holds(&mut self, mut lanes: Mask<W>, test: &[Clause], scene: &Scene<W>) -> Mask<W> {
        for clause in test {
            lanes &= match clause {
                Clause::Has(role, conditions) => scene.unit(*role).has(*conditions),
                Clause::Lacks(role, conditions) => !scene.unit(*role).has(*conditions),
                Clause::Holds(formula) if lanes.any() => self.work_out(lanes, formula, scene).ne(0),
                Clause::Holds(_) => break,
            };
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn value(&mut self, lanes: Mask<W>, formula: &Formula, scene: &Scene<W>) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            _ => self.work_out(lanes, formula, scene),
        }
    }

    /// How much a unit wants to attack the other. It is the same for all enemies where it has no `prefer`.
    #[inline(always)]
    pub fn preference(&mut self, lanes: Mask<W>, scene: &Scene<W>) -> Lanes<W> {
        let mut preference = Lanes::splat(lanes.width(), 0);
        for (holders, prefer) in &self.own.plan.abilities.preferences {
            let lanes = lanes & holders.at(scene.holder.kind()).gt(0);
            preference.set(lanes, self.value(lanes, prefer, scene));
        }
        preference
    }

    #[simd]
    #[inline(never)]
    fn work_out(&mut self, lanes: Mask<W>, formula: &Formula, scene: &Scene<W>) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            Formula::ByOther(numbers) => numbers.at(scene.unit(Role::Other).kind()),
            Formula::Read(reading, table) => {
                let number = self.read(lanes, *reading, scene);
                if let Some(table) = table { table.at(lanes.then(number)) } else { number }
            }
            Formula::Dice { count, sides } => {
                let mut total = Lanes::splat(lanes.width(), *count);
                for _ in 0..*count {
                    total += self.dice.up_to(lanes.then(sides - 1));
                }
                total
            }
            Formula::Apply(operator, operands) => {
                let (a, b) = (self.value(lanes, &operands[0], scene), self.value(lanes, &operands[1], scene));
                apply(lanes, *operator, a, b)
            }
        }
    }

    #[inline(always)]
    fn read(&self, lanes: Mask<W>, reading: Reading, scene: &Scene<W>) -> Lanes<W> {
        let zero = Lanes::splat(lanes.width(), 0);
        match reading {
            Reading::Has(role, conditions) => scene.unit(role).has(conditions).then(1),
            Reading::Number(role, changing) => {
                let is_own = role == Role::Holder || scene.is_ally;
                let sides = if is_own { [&*self.own, &*self.enemy] } else { [&*self.enemy, &*self.own] };
                self.number(scene.unit(role), sides, changing)
            }
            Reading::Situation(Situation::Round) => self.clock.round,
            Reading::Situation(Situation::Gap) => {
                self.apart(scene.holder, scene.unit(Role::Other), scene.is_ally)
            }
            Reading::Situation(Situation::Hits) => scene.blow.map_or(zero, |blow| blow.hits),
            Reading::Situation(Situation::Dealt) => scene.blow.map_or(zero, |blow| blow.dealt),
            Reading::Situation(Situation::Successes) => self.clock.successes,
        }
    }

    /// Of a unit, given its side and then the other.
    #[inline(always)]
    fn number(&self, who: &Fighter<W>, [own, enemy]: [&SideState<'a, W>; 2], changing: Changing) -> Lanes<W> {
        match changing {
            Changing::HealthLeft | Changing::Wounds | Changing::ArmorLeft => {
                let [health, armor] = own.remains(who);
                match changing {
                    Changing::HealthLeft => health,
                    Changing::Wounds => own.plan.health.at(who.kind()) - health,
                    _ => armor,
                }
            }
            Changing::Moved => who.marks.has(own.plan.marks.moved).then(1),
            Changing::Allies => own.standing - who.fights().then(1),
            Changing::Enemies => enemy.standing,
            Changing::Nearest => enemy.standing.gt(0).then(self.way(who) - enemy.front()),
        }
    }
}

impl Source {
    /// The lanes in which a holder with these marks has the entry, and attacks with its weapon if it needs one.
    #[inline(always)]
    pub fn counts<W: Width>(&self, lanes: Mask<W>, scene: &Scene<W>, marks: &Marks<W>) -> Mask<W> {
        let mut lanes = lanes & self.holders.at(scene.holder.kind()).gt(0);
        if self.mark != 0 {
            lanes &= marks.has(self.mark);
        }
        if let (Some(arm), Some(blow)) = (self.arm, scene.blow) {
            lanes &= blow.arm.eq(arm);
        }
        lanes
    }
}

#[inline(always)]
fn apply<W: Width>(lanes: Mask<W>, operator: Operator, a: Lanes<W>, b: Lanes<W>) -> Lanes<W> {
    let holds = match operator {
        Operator::Add => return a + b,
        Operator::Subtract => return a - b,
        Operator::Multiply => return a * b,
        Operator::Divide => return divide(lanes, a, b),
        Operator::Min => return a.min(b),
        Operator::Max => return a.max(b),
        Operator::Less => a.lt(b),
        Operator::AtMost => a.le(b),
        Operator::Greater => a.gt(b),
        Operator::AtLeast => a.ge(b),
        Operator::Equal => a.eq(b),
        Operator::Unequal => a.ne(b),
        Operator::And => a.ne(0) & b.ne(0),
        Operator::Or => a.ne(0) | b.ne(0),
    };
    holds.then(1)
}

/// Vectors cannot divide, so this goes lane by lane. Most divisions are in tables.
#[simd]
fn divide<W: Width>(lanes: Mask<W>, dividends: Lanes<W>, divisors: Lanes<W>) -> Lanes<W> {
    let (mut numbers, divisors) = (dividends.scalars(), divisors.scalars());
    for lane in SetBits(lanes.bits()) {
        numbers.set(lane, Operator::Divide.of(numbers.get(lane).into(), divisors.get(lane).into()) as i16);
    }
    numbers.lanes(lanes.width())
}
