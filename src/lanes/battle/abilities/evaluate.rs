//! Works out formulas in a scene, and adds up modifiers. `who` is the holder, as an index into the parties.
//!
//! A number means something only in the lanes that it was asked for.

use super::formula::Formula;
use super::program::{MOVED, Source, marks};
use super::scene::Scene;
use crate::battle::fighter::Fighter;
use crate::dice::REROLL;
use crate::vector::{Lanes, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use model::formula::{Changing, Operator, Situation};
use model::scenario::{Fact, Input};
use model::spec::Occasion;

/// The sums of a unit's modifiers.
pub struct Sums<W: Width> {
    /// As in [`model::spec::Adjustment::amounts`].
    pub amounts: [Lanes<W>; 4],
    /// The best reroll, as it is added to a DR.
    pub reroll: Lanes<W>,
}

impl<W: Width> Scene<'_, '_, W> {
    /// Adds up the modifiers that hold in these lanes, and tallies them in those that are `counted`.
    #[inline(always)]
    pub fn modify(&mut self, lanes: Mask<W>, who: usize, occasion: Occasion, counted: Mask<W>) -> Sums<W> {
        let zero = Lanes::splat(lanes.width(), 0);
        let mut sums = Sums { amounts: [zero; 4], reroll: zero };
        if !self.parties[who].program.modifiers[occasion as usize].is_empty() {
            self.add_up(lanes, who, occasion, counted, &mut sums);
        }
        sums
    }

    #[simd]
    fn add_up(
        &mut self,
        lanes: Mask<W>,
        who: usize,
        occasion: Occasion,
        counted: Mask<W>,
        sums: &mut Sums<W>,
    ) {
        let (program, marks) = (self.parties[who].program, self.parties[who].marks);
        for modifier in &program.modifiers[occasion as usize] {
            let lanes = self.has_source(lanes, who, &modifier.source, marks);
            if !lanes.any() {
                continue;
            }
            let lanes = self.holds(lanes, who, &modifier.source);
            self.parties[who].side.memory.counted[modifier.source.label].add((lanes & counted).then(1));
            for (index, amount) in &modifier.amounts {
                let amount = self.value(lanes, who, amount);
                sums.amounts[*index].raise(lanes, amount);
            }
            sums.reroll = sums.reroll.max(lanes.then(modifier.reroll as i32 * REROLL));
        }
    }

    /// The lanes in which a unit with these marks has an entry, and attacks with its weapon if it needs one.
    #[inline(always)]
    pub fn has_source(&self, lanes: Mask<W>, who: usize, source: &Source, marks: Lanes<W>) -> Mask<W> {
        let mut lanes = lanes & self.parties[who].kind.eq(source.kind);
        if source.mark != 0 {
            lanes &= marks.has(source.mark);
        }
        if let Some(weapon) = source.weapon {
            lanes &= self.weapon.eq(weapon);
        }
        lanes
    }

    /// The lanes in which an entry's `if` holds.
    #[inline(always)]
    pub fn holds(&mut self, lanes: Mask<W>, who: usize, source: &Source) -> Mask<W> {
        let Some(test) = &source.test else { return lanes };
        lanes & self.work_out(lanes, who, test).ne(0)
    }

    #[inline(always)]
    pub fn value(&mut self, lanes: Mask<W>, who: usize, formula: &Formula) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            _ => self.work_out(lanes, who, formula),
        }
    }

    #[simd]
    fn work_out(&mut self, lanes: Mask<W>, who: usize, formula: &Formula) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            Formula::ByOther(numbers) => numbers.at(self.parties[1 - who].kind),
            Formula::Read(input, table) => {
                let number = self.read(lanes, who, *input);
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
                let (a, b) = (self.value(lanes, who, &operands[0]), self.value(lanes, who, &operands[1]));
                apply(lanes, *operator, a, b)
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, lanes: Mask<W>, who: usize, input: Input) -> Lanes<W> {
        let (who, fact) = match input {
            Input::Holder(fact) => (who, fact),
            Input::Other(fact) => (1 - who, fact),
            Input::Situation(Situation::Round) => return self.clock.round,
            Input::Situation(Situation::Gap) => return self.way(who) - self.parties[1 - who].unit.advance,
            Input::Situation(Situation::Hits) => return self.hits,
            Input::Situation(Situation::Dealt) => return self.dealt,
            Input::Situation(Situation::Successes) => return self.successes,
        };
        let party = &self.parties[who];
        match fact {
            Fact::Has(condition) => (party.marks.has(marks(condition))
                | party.unit.status.has(Fighter::<W>::status_bits(condition)))
            .then(1),
            Fact::Changing(Changing::HealthLeft) => party.health,
            Fact::Changing(Changing::Wounds) => party.side.plan.health.at(party.kind) - party.health,
            Fact::Changing(Changing::ArmorLeft) => party.unit.armor,
            Fact::Changing(Changing::Moved) => party.marks & MOVED,
            Fact::Changing(Changing::Allies) => party.side.standing - party.fights.then(1),
            Fact::Changing(Changing::Enemies) => self.parties[1 - who].side.standing,
            Fact::Changing(Changing::Nearest) => self.nearest(lanes, who),
        }
    }

    /// From a unit to where its enemies started.
    #[inline(always)]
    fn way(&self, who: usize) -> Lanes<W> {
        let advance = self.parties[who].unit.advance;
        Lanes::splat(advance.width(), self.battle.field.widest_gap()) - advance
    }

    #[simd]
    fn nearest(&mut self, _lanes: Mask<W>, who: usize) -> Lanes<W> {
        let (way, enemy) = (self.way(who), &mut self.parties[1 - who]);
        enemy.store();
        // The actor's row learns of its moves only after its turn.
        let front = enemy.side.front().max(enemy.fights.then(enemy.unit.advance));
        enemy.side.standing.gt(0).then(way - front)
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
