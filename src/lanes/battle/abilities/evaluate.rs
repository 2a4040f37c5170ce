//! Works out formulas in play, and adds up modifiers. The holder is a unit of the fight's own side.
//!
//! A number means something only in the lanes that it was asked for.

use super::formula::{Clause, Conditions, Formula, Reading, Role};
use super::marks::Marks;
use super::program::Source;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::{Clock, SideState};
use crate::dice::{Dice, REROLL};
use crate::vector::{Lanes, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use model::formula::{Changing, Operator, Situation};
use model::scenario::{Crowd, Decision};
use model::spec::Occasion;

/// The units that an entry is played on. Whatever changes one of them brings it up to date.
pub struct Scene<'f, W: Width> {
    pub holder: &'f mut Fighter<W>,
    pub other: Option<&'f mut Fighter<W>>,
    /// The other unit is of the holder's side.
    pub is_ally: bool,
    pub blow: Option<&'f Blow<W>>,
}

/// All that a formula can read, and the dice that it may roll.
pub struct View<'v, 'a, W: Width> {
    /// The holder's side, and the other.
    pub sides: [&'v SideState<'a, W>; 2],
    pub clock: &'v Clock<W>,
    pub dice: &'v mut Dice<W>,
    /// By [`Role`]. Where there is no other unit, the holder is that too.
    pub units: [&'v Fighter<W>; 2],
    pub is_ally: bool,
    pub blow: Option<&'v Blow<W>>,
}

/// Unlike a method, it leaves the fight's rows free to be read meanwhile.
macro_rules! view {
    ($fight:expr, $scene:expr) => {{
        let other = $scene.other.as_deref().unwrap_or($scene.holder);
        view!($fight, $scene.holder, other, $scene.is_ally, $scene.blow)
    }};
    ($fight:expr, $holder:expr, $other:expr, $is_ally:expr, $blow:expr) => {
        $crate::battle::abilities::View {
            sides: [$fight.own, $fight.enemy],
            clock: $fight.clock,
            dice: $fight.dice,
            units: [$holder, $other],
            is_ally: $is_ally,
            blow: $blow,
        }
    };
}

pub(crate) use view;

/// What is known of an attack on one target.
#[derive(Clone, Copy)]
pub struct Blow<W: Width> {
    pub arm: Lanes<W>,
    /// That which makes it melee or ranged. A guard does not change it.
    pub gap: Lanes<W>,
    /// Its weapon has no further targets.
    pub is_whole: Mask<W>,
    pub hits: Lanes<W>,
    /// The armor and health that it removed.
    pub dealt: Lanes<W>,
}

/// The sums of a unit's modifiers.
pub struct Sums<W: Width> {
    /// As in [`model::spec::Adjustment::amounts`].
    pub amounts: [Lanes<W>; 4],
    /// The best reroll, as it is added to a DR.
    pub reroll: Lanes<W>,
}

impl<W: Width> Sums<W> {
    #[inline(always)]
    pub fn new(width: W) -> Self {
        let zero = Lanes::splat(width, 0);
        Self { amounts: [zero; 4], reroll: zero }
    }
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

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Adds the modifiers that hold in these lanes to the sums.
    #[inline(always)]
    pub fn modify(&mut self, lanes: Mask<W>, occasion: Occasion, scene: &Scene<W>, sums: &mut Sums<W>) {
        if RICH && self.own.setup.abilities.modifies(occasion) {
            self.add_up(lanes, lanes, occasion, scene, sums);
        }
    }

    /// The sum for an occasion that has no other unit. The modifiers are tallied where they are `counted`.
    #[inline(always)]
    pub fn added(
        &mut self,
        lanes: Mask<W>,
        counted: Mask<W>,
        occasion: Occasion,
        who: &mut Fighter<W>,
    ) -> Lanes<W> {
        if !(RICH && self.own.setup.abilities.modifies(occasion)) {
            return Lanes::splat(lanes.width(), 0);
        }
        let mut sums = Sums::new(lanes.width());
        self.add_up(lanes, counted, occasion, &Scene::alone(who), &mut sums);
        sums.amounts[0]
    }

    #[simd]
    fn add_up(
        &mut self,
        lanes: Mask<W>,
        counted: Mask<W>,
        occasion: Occasion,
        scene: &Scene<W>,
        sums: &mut Sums<W>,
    ) {
        let sources = self.own.sources(scene.holder);
        for modifier in &self.own.setup.abilities.modifiers[occasion as usize] {
            let lanes = modifier.source.counts(lanes, scene, &sources);
            if !lanes.any() {
                continue;
            }
            let lanes = view!(self, scene).holds(lanes, &modifier.source.test);
            if !lanes.any() {
                continue;
            }
            self.own.totals.counted[modifier.source.label].add((lanes & counted).then(1));
            self.spend(lanes, &modifier.source.spend, scene);
            for (index, amount) in &modifier.amounts {
                let amount = view!(self, scene).value(lanes, amount);
                sums.amounts[*index].raise(lanes, amount);
            }
            sums.reroll = sums.reroll.max(lanes.then(modifier.reroll as i32 * REROLL));
        }
    }
}

impl<'a, W: Width> View<'_, 'a, W> {
    /// The lanes in which an `if` holds.
    #[inline(always)]
    pub fn holds(&mut self, mut lanes: Mask<W>, test: &[Clause]) -> Mask<W> {
        for clause in test {
            lanes &= match clause {
                Clause::Has(role, conditions) => self.units[*role as usize].has(*conditions),
                Clause::Lacks(role, conditions) => !self.units[*role as usize].has(*conditions),
                Clause::Holds(formula) if lanes.any() => self.work_out(lanes, formula).ne(0),
                Clause::Holds(_) => break,
            };
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn value(&mut self, lanes: Mask<W>, formula: &Formula) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            _ => self.work_out(lanes, formula),
        }
    }

    /// The value of a formula of the holder's plan. `usual` stands where it has none.
    #[inline(always)]
    pub fn decision(&mut self, lanes: Mask<W>, decision: Decision, mut usual: Lanes<W>) -> Lanes<W> {
        for (holders, formula) in &self.sides[0].setup.abilities.decisions[decision as usize] {
            let lanes = lanes & holders.at(self.units[0].kind()).gt(0);
            match formula {
                Formula::ByOther(numbers) => usual.set(lanes, numbers.at(self.units[1].kind())),
                _ if lanes.any() => usual.set(lanes, self.value(lanes, formula)),
                _ => {}
            }
        }
        usual
    }

    #[simd]
    fn work_out(&mut self, lanes: Mask<W>, formula: &Formula) -> Lanes<W> {
        match formula {
            Formula::Number(number) => Lanes::splat(lanes.width(), *number),
            Formula::ByOther(numbers) => numbers.at(self.units[1].kind()),
            Formula::Read(reading, table) => {
                let number = self.read(lanes, *reading);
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
                let (a, b) = (self.value(lanes, &operands[0]), self.value(lanes, &operands[1]));
                apply(lanes, *operator, a, b)
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, lanes: Mask<W>, reading: Reading) -> Lanes<W> {
        let zero = Lanes::splat(lanes.width(), 0);
        match reading {
            Reading::Has(role, conditions) => self.units[role as usize].has(conditions).then(1),
            Reading::Number(role, changing) => self
                .of(self.units[role as usize], role == Role::Holder || self.is_ally)
                .number(lanes, changing),
            Reading::Counter(role, counter) => self.sides[usize::from(role == Role::Other && !self.is_ally)]
                .counter(self.units[role as usize], counter),
            Reading::Situation(Situation::Round) => self.clock.round,
            Reading::Situation(Situation::Gap) => {
                self.sides[0].apart(self.units[0], self.units[1], self.is_ally)
            }
            Reading::Situation(Situation::Hits) => self.blow.map_or(zero, |blow| blow.hits),
            Reading::Situation(Situation::Dealt) => self.blow.map_or(zero, |blow| blow.dealt),
            Reading::Situation(Situation::Successes) => self.clock.successes,
            Reading::Situation(Situation::Actions) => self.clock.actions,
            Reading::Situation(Situation::Stalled) => self.clock.stalled.then(1),
            Reading::Situation(Situation::Hidden) => self.clock.hidden.then(1),
            Reading::Situation(Situation::Crowd) => zero + 1,
            Reading::Crowd(crowd) => self.crowd(lanes, crowd),
        }
    }

    #[inline(always)]
    fn crowd(&self, lanes: Mask<W>, crowd: Crowd) -> Lanes<W> {
        let (center, mut caught) = (self.units[usize::from(crowd.is_blast)], Lanes::splat(lanes.width(), 0));
        let radius = crowd.radius.min(self.sides[0].setup.distance);
        for who in self.sides[usize::from(crowd.of_enemies)].rows() {
            let is_near = self.sides[0].apart(center, who, crowd.is_blast || !crowd.of_enemies).le(radius);
            let counts = lanes & who.fights() & is_near & who.place.ne(self.units[0].place);
            caught.raise(
                if crowd.needs_sight { self.sides[0].in_sight(counts, center, who) } else { counts },
                1,
            );
        }
        caught.min(crowd.most)
    }

    /// As another unit has it, of the holder's side or not.
    #[inline(always)]
    fn of<'o>(&'o mut self, who: &'o Fighter<W>, is_ally: bool) -> View<'o, 'a, W> {
        let sides = if is_ally { self.sides } else { [self.sides[1], self.sides[0]] };
        View { sides, clock: self.clock, dice: self.dice, units: [who; 2], is_ally: true, blow: None }
    }

    /// Of the holder.
    #[inline(always)]
    fn number(&mut self, lanes: Mask<W>, changing: Changing) -> Lanes<W> {
        let (who, [own, enemy]) = (self.units[0], self.sides);
        match changing {
            Changing::HealthLeft | Changing::Wounds | Changing::ArmorLeft => {
                let [health, armor] = own.remains(who);
                match changing {
                    Changing::HealthLeft => health,
                    Changing::Wounds => own.setup.health.at(who.kind()) - health,
                    _ => armor,
                }
            }
            Changing::Moved => who.marks.has(own.setup.marks.moved).then(1),
            Changing::Paces => own.slots.get(who.place, own.setup.memory.paces.as_ref().expect("it is read")),
            Changing::Allies => own.standing - who.fights().then(1),
            Changing::Enemies => enemy.standing,
            Changing::Nearest => enemy.standing.gt(0).then(own.nearest(who, enemy)),
            Changing::Reach => {
                self.longest::<true>(own.setup.full_reach.at(who.kind()), |special| special.full_range)
            }
            Changing::Threatened => {
                let mut is_threatened = Mask::none(who.place.width());
                for other in enemy.rows() {
                    let is_near =
                        other.fights() & own.gap(who, other).le(self.of(other, false).reach::<true>());
                    is_threatened |= own.in_sight(lanes & is_near & !is_threatened, who, other);
                }
                is_threatened.then(1)
            }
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
