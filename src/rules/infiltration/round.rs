//! Initiative, passes, and moving on.

use super::{Event, Run, State, TARGET, TEAM};
use crate::{Phase, Question, Referee};
use model::scenario::Infiltration;

impl<T: Referee<Infiltration>> Run<'_, T> {
    pub(super) fn roll_initiative(&mut self) {
        let team =
            best_initiative(self.infiltration, self.infiltration.infiltrators.len(), self.state, self.table);
        let score = self.target.initiative.base + self.table.total(self.target.initiative.dice, 6);
        (self.state.scores, self.state.phase) = ([team, score], Phase::Playing);
        self.tell(Event::Initiative { infiltrator: None, score });
        if team <= 0 && score <= 0 {
            self.end_round(Phase::NewRound);
        }
    }

    /// One side's place in a pass.
    pub(super) fn take_place(&mut self) {
        let side = self.state.gone.map_or_else(|| self.start_pass(), |gone| 1 - gone);
        let goes_on = match side {
            _ if self.state.scores[side] <= 0 => true,
            TEAM => self.team_turn(),
            _ => self.target_turn(),
        };
        if !goes_on {
            self.move_on();
        } else if self.state.gone.replace(side).is_some() {
            self.state.gone = None;
            self.state.scores = self.state.scores.map(|score| score - self.infiltration.pass_cost);
            if self.state.scores.iter().all(|score| *score <= 0) {
                self.end_round(Phase::NewRound);
            }
        }
    }

    /// Gives the side that goes first.
    fn start_pass(&mut self) -> usize {
        let [team, target] = self.state.scores;
        let first = if team == target { self.table.pick(2) } else { usize::from(target > team) };
        self.tell(Event::Pass { first });
        first
    }

    /// After a retreat or an empty monitor.
    fn move_on(&mut self) {
        let next =
            self.infiltration.targets.get(self.state.target + 1).filter(|_| self.state.boxes[TARGET] == 0);
        self.state.plan = 0;
        self.end_round(if next.is_some() { Phase::NewRound } else { Phase::Over });
        if let Some(next) = next {
            self.state.target += 1;
            self.state.boxes =
                [if next.refresh { self.infiltration.boxes } else { self.state.boxes[TEAM] }, next.boxes];
            self.tell(Event::NextTarget);
        }
    }

    fn end_round(&mut self, phase: Phase) {
        *self.state = State { phase, scores: [0; 2], gone: None, bought: 0, ..*self.state };
    }
}

/// The highest score among the first `count` infiltrators.
fn best_initiative<T: Referee<Infiltration>>(
    run: &Infiltration,
    count: usize,
    state: &State,
    table: &mut T,
) -> i32 {
    let Some(last) = count.checked_sub(1) else { return i32::MIN };
    table.whole(Question::TeamInitiative(count), |table| {
        let (best, initiative) =
            (best_initiative(run, last, state, table), run.infiltrators[last].initiative);
        let score = initiative.base + table.total(initiative.dice, 6);
        table.see(state, Event::Initiative { infiltrator: Some(last), score });
        [best.max(score), 0]
    })[0]
}

/// The largest step by which scores against this target always change, and whether interrupts do too.
pub fn score_step(run: &Infiltration, target: usize) -> (i32, bool) {
    fn gcd(a: i32, b: i32) -> i32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let offers =
        run.infiltrators.iter().flat_map(|infiltrator| infiltrator.offer).chain(run.targets[target].offer);
    offers.fold((run.pass_cost, false), |(step, _), offer| (gcd(step, offer.interrupt.cost), true))
}

/// The smallest scores that give the same turns, in the same order, and buy the same interrupts.
/// Within a step, it matters only who is ahead, and whether a score can pay for the whole step.
pub(super) fn simplest_scores(run: &Infiltration, state: &State) -> [i32; 2] {
    let (step, interrupts) = score_step(run, state.target);
    let split = |score: i32| ((score - 1).div_euclid(step), (score - 1).rem_euclid(step) + 1);
    [TEAM, TARGET].map(|side| {
        let (score, other) = (state.scores[side], state.scores[1 - side]);
        let ((steps, rest), (other_steps, other_rest)) = (split(score), split(other));
        let can_meet = other > 0 && (interrupts || steps == other_steps);
        match score {
            ..=0 => score.max(-i32::from(interrupts)),
            _ if interrupts && rest == step => score,
            _ => steps * step + 1 + i32::from(can_meet && rest > other_rest),
        }
    })
}
