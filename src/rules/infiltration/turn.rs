//! The two sides' turns. Each says whether the round goes on.

use super::{Event, Run, State, TARGET, TEAM};
use crate::{Question, Referee};
use model::scenario::{Infiltration, Roll};

impl<T: Referee<Infiltration>> Run<'_, T> {
    pub(super) fn target_turn(&mut self) -> bool {
        if self.target.watches.is_empty() {
            self.tell(Event::Unwatched);
            return true;
        }
        let watch = self.table.pick(self.target.watches.len());
        let (sensor, defenders) = (self.target.watches[watch].roll, &self.target.watches[watch].defenders);
        let (infiltrator, hide) = defenders[self.table.pick(defenders.len())];
        let hide = hide.with_dice(self.interrupt(Some(infiltrator)));
        let hits = self.table.hits(sensor, hide, 0);
        let boxes = self.mark(TEAM, hits);
        self.tell(Event::Perception { watch, infiltrator, hits, boxes });
        self.state.boxes[TEAM] > 0
    }

    pub(super) fn team_turn(&mut self) -> bool {
        if self.state.boxes[TEAM] <= self.infiltration.retreat_at {
            return false;
        }
        // The interrupt does not depend on the support, so the two rolls can be one question.
        let interrupt = self.interrupt(None);
        let (run, state, State { target, plan, .. }) = (self.infiltration, &*self.state, *self.state);
        let (lead, supporters) = (&self.target.plans[plan].lead, self.target.plans[plan].support.len());
        let [hits, _] = self.table.whole(Question::Lead { target, plan, interrupt }, |table| {
            let [dice, helpers] = support(run, supporters, state, table);
            let act = Roll { limit: lead.act.limit.map(|limit| limit + helpers), ..lead.act.with_dice(dice) };
            [table.hits(act, lead.resist.with_dice(interrupt), 0), 0]
        });
        let boxes = self.mark(TARGET, hits);
        self.tell(Event::Lead { plan, infiltrator: lead.infiltrator, hits, boxes });
        self.state.plan = (plan + 1) % self.target.plans.len();
        self.state.boxes[TARGET] > 0
    }

    /// Takes net hits off a monitor, and gives the boxes that it lost.
    fn mark(&mut self, side: usize, hits: i32) -> i32 {
        let boxes = hits.min(self.state.boxes[side]);
        self.state.boxes[side] -= boxes;
        boxes
    }
}

/// The dice that the first `supporters` give the leader, and how many of them got net hits.
fn support<T: Referee<Infiltration>>(
    run: &Infiltration,
    supporters: usize,
    state: &State,
    table: &mut T,
) -> [i32; 2] {
    let Some(supporter) = supporters.checked_sub(1) else { return [0, 0] };
    let State { target, plan, .. } = *state;
    table.whole(Question::Support { target, plan, supporters }, |table| {
        let [given, helpers] = support(run, supporter, state, table);
        let contest = &run.targets[target].plans[plan].support[supporter];
        let hits = table.hits(contest.act, contest.resist, 0);
        let dice = hits.min(run.max_support_dice - given);
        table.see(state, Event::Support { supporter, infiltrator: contest.infiltrator, hits, dice });
        [given + dice, helpers + i32::from(hits > 0)]
    })
}
