//! One side's best answer to what the other does, by hill climbing: race all small changes of its plan, and keep
//! those that win again on new trials.

use super::arena::{Arena, Outcome, Rival};
use super::{Mix, weights};
use crate::race::{Field, Pooled, Race, Scoreboard};
use crate::{Result, seed};
use model::SideId;
use model::choices::{SidePlan, Tweak, tweaks};
use model::spec::Play;
use rustc_hash::FxHashSet;
use stats::Measure;

/// A choice is kept if it gains this much, and is so many standard errors from gaining nothing.
pub const LEAST_GAIN: f64 = 0.01;
const SURELY: f64 = 3.0;
/// The changes that a pass tests one by one.
const SHORTLIST: usize = 5;
/// A pass takes about so many times the trials of its race's first round.
pub const PASS_COST: u64 = 7;
/// A test may take so many times the first trials of the race.
pub const LONGEST_TEST: u64 = 48;
/// A plan is not judged on fewer trials. If there are too many changes for that, a pass tries some of them.
const FEWEST_TRIALS: u64 = 24;
/// With a lower score, no one change may show a gain.
const HOPELESS: f64 = 0.03;

/// How closely a side looks.
#[derive(Clone, Copy)]
pub struct Look {
    /// For each change, at first.
    pub trials: u64,
    /// The first looks are rough, and climb as far as they can. A later one makes one pass.
    pub is_rough: bool,
}

#[derive(Default)]
pub struct Answer {
    /// `None` if it found no gain.
    pub plan: Option<SidePlan>,
    pub gain: f64,
    /// The gains of the changes that other dice might have kept, or passed over.
    pub close_calls: Vec<f64>,
}

struct Climb<'s, 'a> {
    arena: &'s mut Arena<'a>,
    enemy: &'s Mix,
    trials: u64,
    by: fn(Outcome) -> Measure,
    best: Rival,
    /// From trials that did not pick it, since the winner of a race was partly lucky.
    merit: Pooled,
    answer: Answer,
}

pub fn best_answer(
    arena: &mut Arena,
    side: SideId,
    start: &SidePlan,
    enemy: &Mix,
    look: Look,
) -> Result<Answer> {
    let mut climb = Climb::new(arena, side, start, enemy, look.trials, |it| it.score)?;
    if look.is_rough && climb.merit.score.value < HOPELESS {
        let mut by_margin = Climb::new(climb.arena, side, start, enemy, look.trials, |it| it.margin)?;
        while by_margin.pass()? {}
        let plan = by_margin.best.plan;
        climb.test(plan)?;
    }
    while climb.pass()? && look.is_rough {}
    let own = &climb.arena.battle.sides[side];
    if !look.is_rough && own.open_play() == Some(Play::Smart) && own.harm.is_some() && !climb.is_certain() {
        let plan = weights::learn(climb.arena, &climb.best, enemy)?;
        climb.test(plan)?;
    }
    Ok(climb.answer)
}

impl<'s, 'a> Climb<'s, 'a> {
    fn new(
        arena: &'s mut Arena<'a>,
        side: SideId,
        start: &SidePlan,
        enemy: &'s Mix,
        trials: u64,
        by: fn(Outcome) -> Measure,
    ) -> Result<Self> {
        let best = arena.rival(side, start.clone(), enemy);
        let mut merit = Pooled::default();
        merit.add(by(arena.play(&[&best], 8 * trials)?[0]), 8 * trials);
        Ok(Self { arena, enemy, trials, by, best, merit, answer: Answer::default() })
    }

    fn is_certain(&self) -> bool {
        self.merit.score.value > 1.0 - LEAST_GAIN / 2.0
    }

    /// Says whether it kept any change.
    fn pass(&mut self) -> Result<bool> {
        if self.is_certain() {
            return Ok(false);
        }
        let (tweaks, mut has_gained) = (self.shortlist()?, false);
        for tweak in tweaks {
            has_gained |= self.test(tweak.of(&self.best.plan))?;
        }
        Ok(has_gained)
    }

    /// The changes that did best in a race, the best first.
    fn shortlist(&mut self) -> Result<Vec<Tweak>> {
        let (side, budget) = (self.best.side, self.arena.left() / PASS_COST);
        let mut all = tweaks(self.arena.battle, side, &self.best.plan);
        // Those for the whole side come first, and matter most.
        let (most, lots) = ((budget / FEWEST_TRIALS) as usize, self.arena.fresh_seed());
        if all.len() > most {
            let mut rest = Vec::from_iter(all.split_off(most / 2).into_iter().zip(0..));
            rest.sort_by_key(|(_, index)| seed::derive(lots, *index));
            all.extend(rest.into_iter().map(|(tweak, _)| tweak).take(most - most / 2));
        }
        let rivals =
            self.arena.rivals(side, all.iter().map(|tweak| tweak.of(&self.best.plan)).collect(), self.enemy);
        let mut seen = FxHashSet::from_iter([Vec::from_iter(self.best.battles.iter().map(|it| &it.0))]);
        let is_new =
            |index: &u32| seen.insert(rivals[*index as usize].battles.iter().map(|it| &it.0).collect());
        let entrants = Vec::from_iter((0..rivals.len() as u32).filter(is_new));
        let trials = self.trials.min(budget / entrants.len().max(1) as u64);

        let (arena, by, usual) = (&mut *self.arena, self.by, self.merit.score);
        let mut play = |entrants: &[u32], _, trials: u64| {
            let runners = Vec::from_iter(entrants.iter().map(|index| &rivals[*index as usize]));
            Ok(arena.play(&runners, trials)?.into_iter().map(by).collect())
        };
        let mut field = Scoreboard::new(rivals.len(), &mut play);
        let bar = usual.value + LEAST_GAIN / 2.0 - usual.variance.sqrt();
        let round_trials = Some(trials * entrants.len() as u64 / 2);
        let leaders = Race { round_trials, bar, ..Race::new(SHORTLIST, 1.5, trials, 16 * trials) }
            .run(&mut field, &entrants)?;
        let leaders = leaders.into_iter().filter(|it| field.pooled(*it).score.value > bar);
        Ok(leaders.map(|index| all[index as usize].clone()).collect())
    }

    /// Takes the plan if it surely gains, and says whether it does.
    fn test(&mut self, plan: SidePlan) -> Result<bool> {
        let (rival, mut merit) = (self.arena.rival(self.best.side, plan, self.enemy), Pooled::default());
        let mut trials = 3 * self.trials;
        while rival.battles != self.best.battles && !self.is_certain() {
            for (rival, merit) in [(&rival, &mut merit), (&self.best, &mut self.merit)] {
                if let more @ 1.. = trials.saturating_sub(merit.trials) {
                    merit.add((self.by)(self.arena.play(&[rival], more)?[0]), more);
                }
            }
            let gain = merit.score.value - self.merit.score.value;
            let error = (merit.score.variance + self.merit.score.variance + (trials as f64).powi(-2)).sqrt();
            let is_kept = gain >= LEAST_GAIN && gain > SURELY * error;
            let is_last = trials >= LONGEST_TEST * self.trials || self.arena.left() < trials;
            if is_kept || is_last || gain + error < LEAST_GAIN {
                let least_error = error * (trials as f64 / (LONGEST_TEST * self.trials) as f64).sqrt();
                let is_close = (LEAST_GAIN / 2.0..2.0 * LEAST_GAIN.max(SURELY * least_error)).contains(&gain);
                self.answer.close_calls.extend(is_close.then_some(gain));
                if is_kept {
                    self.answer.plan = Some(rival.plan.clone());
                    self.answer.gain += gain;
                    (self.best, self.merit) = (rival, merit);
                }
                return Ok(is_kept);
            }
            trials *= 2;
        }
        Ok(false)
    }
}
