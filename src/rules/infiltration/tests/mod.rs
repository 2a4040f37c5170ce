//! The rules of an infiltration, each on scripted dice.

mod interrupt;
mod round;
mod turn;

use super::State;
use crate::script::{Script, spec};
use crate::{Game, Phase};
use model::Scenario;
use model::scenario::Infiltration;

/// Ghost, with 12 boxes, against the lab's guards, with 8. Each has one turn in a round, and ghost's is
/// first. The other infiltrators and sensors are there to be switched on.
const BREAK_IN: &str = "
    kind = 'infiltration'
    infiltrators = [
      { name = 'ghost', stealth = 12, initiative = 9, hide.physical = 7, act.physical = 10 },
      { name = 'wire', active = false, stealth = 11, initiative = 1, hide.matrix = 4, act.matrix = 8 },
      { name = 'brute', active = false, stealth = 10, initiative = 1, hide.physical = 3, act.physical = 9 },
    ]

    [[targets]]
    name = 'lab'
    initiative = 5
    sensors = [
      { name = 'guards', plane = 'physical', pool = 6 },
      { name = 'spider', plane = 'matrix', pool = 5, count = 0 },
      { name = 'dogs', plane = 'physical', pool = 2, count = 0 },
    ]";

const WIRE: &str = "infiltrators.wire.active = true; targets.lab.sensors.spider.count = 1";
const BRUTE: &str = "infiltrators.brute.active = true";

struct Run {
    infiltration: Infiltration,
    state: State,
}

fn run(changes: &[&str]) -> Run {
    Run::of(BREAK_IN, changes)
}

impl Run {
    fn of(scenario: &str, changes: &[&str]) -> Self {
        match spec(scenario, &changes.join(";")).resolve() {
            Ok(Scenario::Infiltration(infiltration)) => Self { state: infiltration.start(), infiltration },
            other => panic!("{other:?}"),
        }
    }

    /// Plays a whole round.
    #[track_caller]
    fn round(&mut self, script: &str) -> &mut Self {
        assert_eq!(self.state.phase, Phase::NewRound);
        Script::run(script, 5, |dice| {
            self.infiltration.step(&mut self.state, dice);
            while self.state.phase == Phase::Playing {
                self.infiltration.step(&mut self.state, dice);
            }
        });
        self
    }

    /// The team's, and the target's.
    fn boxes(&self) -> [i32; 2] {
        self.state.boxes
    }
}
