//! Each side answers the other, and the plans so far are mixed so that neither would switch. The sides look
//! roughly at first, and more closely whenever that finds nothing.

use super::Mix;
use super::answer::{Answer, LONGEST_TEST, best_answers};
use super::arena::Arena;
use super::survey::Look;
use super::survey::{Hints, STAGES};
use crate::Result;
use crate::equilibrium::{Game, Subgame, double_oracle};
use model::SideId;
use model::choices::{SidePlan, tweaks};
use model::scenario::PlanKey;
use model::spec::Play;
use rustc_hash::FxHashSet;
use stats::Measure;

const MOST_ROUNDS: usize = 12;
/// The first trials of each change at the roughest look: slow ones, and quick ones.
const ROUGHEST: [u64; 2] = [40, 128];
/// The same at the closest: in sensible play, and in smart play.
const CLOSEST: [u64; 2] = [512, 1024];
/// The trials must be enough for so many first looks at a change.
const LOOKS: u64 = 100;
/// The trials for each change with which a search sees every gain that matters.
const ENOUGH: f64 = 1000.0;
/// A mix is in twentieths.
const SHARES: f64 = 20.0;
/// A side that could still gain this much has not settled.
const UNSETTLED: f64 = 0.05;
/// On the line, and on a map. Fitted to the scores of several seeds: `cargo bench --bench play` shows how well it covers.
const LUCK_OF_A_CHOICE: [f64; 2] = [0.006, 0.011];
const WEIGHTS_AS_CHOICES: usize = 4;

pub struct Solution {
    pub mixes: [Mix; 2],
    pub luck: f64,
    pub is_unsettled: bool,
}

struct Answers<'s, 'a> {
    arena: &'s mut Arena<'a>,
    look: Look,
    rounds: usize,
    hints: Hints,
    /// The last that the trials were enough for.
    latest: [Answer; 2],
}

pub fn solve(arena: &mut Arena, mut start: [Vec<SidePlan>; 2]) -> Result<Solution> {
    for side in SideId::BOTH {
        if start[side].is_empty() {
            start[side].push(SidePlan::new());
        }
        for plan in &mut start[side] {
            plan.retain(|(kind, _), _| !kind.units(&arena.battle.sides[side]).is_empty());
        }
    }
    arena.probe()?;
    let roughest = ROUGHEST[usize::from(arena.is_quick)];
    let trials = arena.left() * roughest / arena.cost_of(roughest);
    let changes: usize =
        SideId::BOTH.map(|side| tweaks(arena.battle, side, &SidePlan::new(), true).len()).iter().sum();
    // A short search may miss a gain altogether.
    let each = trials as f64 / changes.max(1) as f64;
    let missed = if each < ENOUGH { each.max(4.0).sqrt().recip() } else { 0.0 };
    let look = Look { trials: roughest.min(trials / LOOKS), is_first: true };
    if look.trials == 0 {
        let mixes = start.map(|mut plans| vec![(plans.swap_remove(0), 1)]);
        return Ok(Solution { mixes, luck: 0.5, is_unsettled: true });
    }
    let mut game = Answers { arena, look, rounds: 0, hints: Hints::default(), latest: Default::default() };
    let subgame = double_oracle(&mut game, start)?;
    let (mixes, left) = (mixes(&subgame), game.latest[0].gain.max(game.latest[1].gain));
    // Any choice might have gone another way, but for the plainest on the line. A fight that is all but decided moves less.
    let openness = (4.0 * (subgame.value() * (1.0 - subgame.value())).max(0.0).sqrt()).min(1.0);
    let has_map = game.arena.battle.field.map().is_some();
    let doubtful = (choices(&mixes[0]) + choices(&mixes[1])).saturating_sub(usize::from(!has_map));
    let of_choices = LUCK_OF_A_CHOICE[usize::from(has_map)] * doubtful as f64;
    let luck = (openness * of_choices).hypot(openness.max(0.25) * missed).hypot(left / 2.0);
    Ok(Solution { mixes, luck, is_unsettled: left > UNSETTLED })
}

/// One that several kinds or plans share counts once.
fn choices(mix: &Mix) -> usize {
    let all = mix.iter().flat_map(|(plan, _)| plan).map(|((_, key), choice)| (key, choice));
    let count = |(key, _): &(&PlanKey, _)| if **key == PlanKey::Weights { WEIGHTS_AS_CHOICES } else { 1 };
    FxHashSet::from_iter(all).iter().map(count).sum()
}

fn mixes(subgame: &Subgame<SidePlan>) -> [Mix; 2] {
    SideId::BOTH.map(|side| {
        let shares = subgame
            .mix(side.index())
            .into_iter()
            .map(|(plan, weight)| (plan, (SHARES * weight).round() as usize));
        shares.filter(|(_, share)| *share > 0).collect()
    })
}

impl Answers<'_, '_> {
    /// The most trials for each change with which so many rounds fit in what is left.
    fn affordable(&self, mixes: &[Mix; 2], rounds: u64) -> u64 {
        let changes: usize = SideId::BOTH
            .map(|side| tweaks(self.arena.battle, side, &mixes[side][0].0, !self.look.is_first).len())
            .iter()
            .sum();
        let usual = STAGES * changes as u64 / 2 + 3 * LONGEST_TEST;
        self.arena.left() * self.look.trials / self.arena.cost_of(self.look.trials) / (rounds * usual)
    }

    /// Says whether the trials that are left allow a closer look.
    fn look_closer(&mut self, mixes: &[Mix; 2]) -> bool {
        let is_smart = self.arena.battle.sides.iter().any(|side| side.open_play() == Some(Play::Smart));
        let closest =
            CLOSEST[usize::from(is_smart)] * (self.arena.budget / self.arena.usual_budget.max(1)).max(1);
        let trials = self.affordable(mixes, 3).min(closest).min(4 * self.look.trials);
        let is_closer = trials > self.look.trials * 3 / 2 || self.look.is_first;
        self.look = Look {
            trials: if is_closer { trials.max(self.look.trials) } else { self.look.trials },
            is_first: false,
        };
        is_closer
    }
}

impl Game for Answers<'_, '_> {
    type Strategy = SidePlan;
    const IS_SYMMETRIC: bool = false;
    const SCREENS: bool = true;

    fn play(
        &mut self,
        pools: &[Vec<SidePlan>; 2],
        pairs: &[[usize; 2]],
        is_close: bool,
    ) -> Result<Vec<Measure>> {
        let least = self.look.trials.min(32);
        let trials = (self.arena.budget / if is_close { 100 } else { 1200 }).max(if is_close {
            4 * least
        } else {
            least
        });
        let rivals = pairs.iter().map(|[a, b]| {
            self.arena.rival(SideId::A, pools[0][*a].clone(), &vec![(pools[1][*b].clone(), 1)])
        });
        let rivals = Vec::from_iter(rivals);
        Ok(self.arena.play(&Vec::from_iter(&rivals), trials)?.iter().map(|it| it.score).collect())
    }

    fn best_responses(&mut self, subgame: &Subgame<SidePlan>) -> Result<[Vec<SidePlan>; 2]> {
        let (mixes, mut responses) = (mixes(subgame), [Vec::new(), Vec::new()]);
        self.rounds += 1;
        let mut is_afresh = self.rounds == 1;
        while self.rounds <= MOST_ROUNDS
            && (self.rounds <= 2 || self.affordable(&mixes, 1) >= self.look.trials / 2)
        {
            self.latest = best_answers(self.arena, &mixes, self.look, &mut self.hints)?;
            for (side, answer) in SideId::each(&self.latest) {
                responses[side]
                    .extend(answer.plan.clone().filter(|plan| !subgame.pools[side].contains(plan)));
            }
            let is_content = responses.iter().all(Vec::is_empty);
            let is_slowing = self.latest.iter().all(|answer| answer.gain < UNSETTLED)
                || self.rounds >= 3 && self.look.is_first;
            let can_look_closer = (is_content || is_slowing) && self.look_closer(&mixes);
            // Before the sides rest, they try again what was idle against earlier plans.
            let was_afresh = std::mem::replace(&mut is_afresh, is_content && self.hints.forget());
            if !is_content || !can_look_closer && (was_afresh || !is_afresh) {
                break;
            }
        }
        Ok(responses)
    }
}
