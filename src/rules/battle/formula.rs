//! Works out formulas in play, and adds up modifiers.

use super::event::Event;
use super::fight::Fight;
use super::state::Lull;
use super::view::View;
use crate::Referee;
use model::formula::{Changing, Situation};
use model::scenario::{Arm, Battle, ConditionSet, Crowd, Expr, Fact, Input, Modifier};
use model::spec::{Adjustment, Occasion, Stance};

/// The moment at which a formula is worked out. Reading has made sure that it names nothing which is not there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    pub holder: usize,
    pub other: usize,
    pub hits: i32,
    pub dealt: i32,
    pub successes: i32,
    /// From the holder to the ally that is attacked.
    pub apart: i32,
}

impl Scene {
    #[inline]
    pub fn alone(holder: usize) -> Self {
        Self::facing(holder, holder)
    }

    #[inline]
    pub fn facing(holder: usize, other: usize) -> Self {
        Self { holder, other, ..Self::default() }
    }
}

/// Gives the total of so many dice with so many sides.
type Roller<'a> = &'a mut dyn FnMut(i32, i32) -> i32;

impl<'a> View<'a> {
    /// The value of a formula that rolls no dice.
    #[inline]
    pub fn value(self, expr: &Expr, scene: &Scene) -> i32 {
        self.value_with(expr, scene, &mut |_, _| 0)
    }

    #[inline]
    pub fn holds(self, test: &Expr, scene: &Scene) -> bool {
        self.value(test, scene) != 0
    }

    #[inline]
    fn value_with(self, expr: &Expr, scene: &Scene, roller: Roller) -> i32 {
        match expr {
            Expr::Number(number) => *number,
            Expr::ByOther(numbers) => numbers[usize::from(self.fighter(scene.other).unit)],
            Expr::Dice { count, sides } => roller(*count, *sides),
            Expr::Read(input) => self.read(*input, scene),
            Expr::Apply(operator, operands) => {
                let a = self.value_with(&operands[0], scene, roller);
                let b = self.value_with(&operands[1], scene, roller);
                operator.of(a.into(), b.into()).clamp((-i32::MAX).into(), i32::MAX.into()) as i32
            }
        }
    }

    #[inline]
    fn read(self, input: Input, scene: &Scene) -> i32 {
        match input {
            Input::Holder(fact) => self.fact(scene.holder, fact),
            Input::Other(fact) => self.fact(scene.other, fact),
            Input::Situation(Situation::Round) => self.state.round,
            Input::Situation(Situation::Gap) => {
                self.gap(self.fighter(scene.holder), self.fighter(scene.other))
            }
            Input::Situation(Situation::Hits) => scene.hits,
            Input::Situation(Situation::Dealt) => scene.dealt,
            Input::Situation(Situation::Successes) => scene.successes,
            Input::Situation(Situation::Actions) => self.state.actions,
            Input::Situation(Situation::Stalled) => (self.state.lull == Lull::Stalled).into(),
            Input::Situation(Situation::Hidden) => self.is_hidden(scene.holder).into(),
            Input::Situation(Situation::Crowd) => 1,
            Input::Crowd(crowd) => self.crowd(crowd, scene),
        }
    }

    #[inline]
    fn fact(self, who: usize, fact: Fact) -> i32 {
        let (fighter, sides) = (self.fighter(who), &self.state.sides);
        match fact {
            Fact::Has(condition) => fighter.has(condition).into(),
            Fact::Counter(counter) => self.counter(who, counter),
            Fact::Changing(Changing::Paces) => fighter.paces,
            Fact::Changing(Changing::HealthLeft) => fighter.health,
            Fact::Changing(Changing::Wounds) => self.unit(who).health - fighter.health,
            Fact::Changing(Changing::ArmorLeft) => fighter.armor,
            Fact::Changing(Changing::Moved) => fighter.moved.into(),
            Fact::Changing(Changing::Allies) => sides[fighter.side].standing - i32::from(fighter.fights()),
            Fact::Changing(Changing::Enemies) => sides[self.enemy_side(who)].standing,
            Fact::Changing(Changing::Nearest) => self.nearest(who).unwrap_or(0),
            Fact::Changing(Changing::Reach) => self.reach(who),
            Fact::Changing(Changing::Threatened) => self.is_threatened(who).into(),
        }
    }

    fn is_threatened(self, who: usize) -> bool {
        let mut enemies = self.state.in_the_fight(self.enemy_side(who));
        enemies.any(|(index, enemy)| self.is_within(enemy, self.fighter(who), self.reach(index)))
    }

    fn crowd(self, crowd: Crowd, scene: &Scene) -> i32 {
        let center = self.fighter(if crowd.is_blast { scene.other } else { scene.holder });
        let units = self.state.in_the_fight(self.fighter(scene.holder).side.other_if(crowd.of_enemies));
        let caught = units.filter(|(who, it)| {
            let is_seen = !crowd.needs_sight || self.is_within(center, it, crowd.radius);
            *who != scene.holder && self.gap(center, it) <= crowd.radius && is_seen
        });
        crowd.most.min(caught.count() as i32)
    }

    /// The holder's modifiers that count now. `arm` is the weapon of its own attack.
    #[inline]
    pub fn modifiers(
        self,
        occasion: Occasion,
        scene: Scene,
        arm: Option<Arm>,
    ) -> impl Iterator<Item = &'a Modifier> {
        let all =
            self.unit(scene.holder).abilities.as_ref().map_or(&[][..], |it| &it.modifiers[occasion as usize]);
        all.iter().filter(move |modifier| self.counts(modifier, self.sources(scene.holder), &scene, arm))
    }

    #[inline]
    fn counts(self, modifier: &Modifier, sources: ConditionSet, scene: &Scene, arm: Option<Arm>) -> bool {
        modifier.source.counts(sources, arm) && self.holds(&modifier.test, scene)
    }

    /// The paces or steps of one move.
    #[inline]
    pub fn speed(self, who: usize) -> i32 {
        let scene = Scene::alone(who);
        let added: i32 = self
            .modifiers(Occasion::Speed, scene, None)
            .map(|it| self.value(&it.adjustment.amount, &scene))
            .sum();
        if self.unit(who).plan.stance == Stance::Hold { 0 } else { (self.unit(who).speed + added).max(0) }
    }
}

impl<T: Referee<Battle>> Fight<'_, T> {
    /// The value of a formula that may roll dice.
    pub(super) fn roll(&mut self, expr: &Expr, scene: &Scene) -> i32 {
        let view = View { battle: self.battle, state: self.state };
        view.value_with(expr, scene, &mut |count, sides| self.referee.total(count, sides))
    }

    /// The sum of the holder's modifiers for an occasion, with the best of their rerolls.
    #[inline(always)]
    pub(super) fn modify(&mut self, occasion: Occasion, scene: Scene, arm: Option<Arm>) -> Adjustment<i32> {
        let mut sum = Adjustment::default();
        let Some(abilities) = &self.unit(scene.holder).abilities else { return sum };
        let sources = self.view().sources(scene.holder);
        for modifier in &abilities.modifiers[occasion as usize] {
            if self.view().counts(modifier, sources, &scene, arm) {
                self.spend(&modifier.spend, &scene);
                let by = modifier.adjustment.map(|amount| self.roll(amount, &scene));
                self.tell(Event::Modified { who: scene.holder, label: modifier.source.label, occasion, by });
                sum = Adjustment {
                    amount: sum.amount + by.amount,
                    dr: sum.dr + by.dr,
                    damage: sum.damage + by.damage,
                    pierce: sum.pierce + by.pierce,
                    reroll: sum.reroll.max(by.reroll),
                };
            }
        }
        sum
    }
}
