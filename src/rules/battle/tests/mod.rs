//! The rules of a battle, each on scripted dice.

mod abilities;
mod attack;
mod goals;
mod morale;
mod squad;
mod stealth;
mod turn;
mod units;

use super::{Fighter, State};
use crate::script::{Script, spec};
use crate::{Game, Phase};
use model::Scenario;
use model::scenario::Battle;

/// Red and blue have a gun, 10 health and one action each. Their pools all differ:
///
/// | | Attack | Melee defense | Ranged defense | Morale, sneak, spot, initiative | Speed | Heal |
/// | --- | --- | --- | --- | --- | --- | --- |
/// | red | 9 | 6 | 7 | 3 | 5 | 5 |
/// | blue | 8 | 4 | 5 | 2 | 4 | 6 |
///
/// The chief is a red with 10 dice to command, who gives its members 2 dice of defense and 3 of morale.
const DUEL: &str = "
    kind = 'battle'
    rules.morale.enabled = false
    a.units.red = 1
    b.units.blue = 1
    equipment.gun.weapon.range = 20
    equipment.kit = {}
    abilities.gift = {}

    [units]
    any = { exempt = true, tier = 1, combat = 4, equipment = ['gun'] }
    red = { like = 'any', mind = 3, body = 5, spirit = 3, endurance = 3, dodge = 1, defense = 2 }
    blue = { like = 'any', mind = 2, body = 4, spirit = 2, endurance = 4, defense = 1 }
    chief = { like = 'red', leadership = 7 }";

struct Fight {
    battle: Battle,
    state: State,
}

fn battle(changes: &str) -> Battle {
    match spec(DUEL, changes).resolve() {
        Ok(Scenario::Battle(battle)) => *battle,
        other => panic!("{other:?}"),
    }
}

/// A fight in which side `a` goes before side `b`, and each side's units in the order of their ids.
fn fight(changes: &str) -> Fight {
    let battle = battle(changes);
    let pools = battle.sides.iter().flat_map(|side| side.each_copy()).map(|(_, unit)| unit.initiative.dice);
    let script: String = pools.zip((0..99).rev()).map(|(dice, rank)| format!("{dice}d:{rank}0 ")).collect();
    Fight::after_initiative(battle, &script)
}

impl Fight {
    fn after_initiative(battle: Battle, script: &str) -> Self {
        let mut state = battle.start();
        Script::run(script, 4, |dice| battle.step(&mut state, dice));
        Self { battle, state }
    }

    /// Plays the next unit's turn, and before it the start of a round if one is due.
    #[track_caller]
    fn turn(&mut self, script: &str) -> &mut Self {
        assert_ne!(self.state.phase, Phase::Over);
        Script::run(script, 4, |dice| {
            if self.state.phase == Phase::NewRound {
                self.battle.step(&mut self.state, dice);
            }
            self.battle.step(&mut self.state, dice);
            while self.state.actions > 0 {
                self.battle.step(&mut self.state, dice);
            }
        });
        self
    }

    /// One value of each fighter, in turn order.
    fn each<T>(&self, value: impl Fn(&Fighter) -> T) -> Vec<T> {
        self.state.in_turn_order().map(|(_, fighter)| value(fighter)).collect()
    }

    fn health(&self) -> Vec<i32> {
        self.each(|fighter| fighter.health)
    }

    fn advances(&self) -> Vec<i32> {
        self.each(|fighter| fighter.place)
    }
}
