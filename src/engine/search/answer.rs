//! Each side's best answer to what the other does: survey the small changes of its plan, and keep those that win
//! again on new trials.

use super::arena::{Arena, Rival};
use super::survey::{Hints, Lead, Look, Survey};
use super::{Mix, weights};
use crate::Result;
use crate::race::Pooled;
use model::SideId;
use model::choices::SidePlan;
use model::spec::Play;

/// A choice is kept if it gains this much, and is so many standard errors from gaining nothing. A side's first
/// choice needs more, so that a fight with nothing to gain is played simply.
pub const LEAST_GAIN: f64 = 0.01;
const SURELY: [f64; 2] = [1.5, 3.0];
/// A test may take so many times the trials that the survey gave each change at first.
pub const LONGEST_TEST: u64 = 32;
const MOST_TESTS: usize = 3;
/// With a lower score, no one change may show a gain. The side then takes so many steps by the margin.
const HOPELESS: f64 = 0.03;
const STEPS_BY_MARGIN: usize = 2;

#[derive(Default)]
pub struct Answer {
    /// `None` if it found no gain.
    pub plan: Option<SidePlan>,
    pub gain: f64,
}

/// One side's best plan so far.
struct Holder<'s> {
    enemy: &'s Mix,
    look: Look,
    best: Rival,
    /// From trials that did not pick it, since the leader of a survey was partly lucky.
    score: Pooled,
    answer: Answer,
}

pub fn best_answers(
    arena: &mut Arena,
    mixes: &[Mix; 2],
    look: Look,
    hints: &mut Hints,
) -> Result<[Answer; 2]> {
    let mut holders = Vec::new();
    for side in SideId::BOTH.into_iter().filter(|side| arena.battle.sides[*side].open_play().is_some()) {
        let (enemy, mut score) = (&mixes[side.other()], Pooled::default());
        let best = arena.rival(side, mixes[side][0].0.clone(), enemy);
        score.add(arena.play(&[&best], 8 * look.trials)?[0].score, 8 * look.trials);
        holders.push(Holder { enemy, look, best, score, answer: Answer::default() });
    }
    holders.retain(|holder| !holder.is_certain());
    let sides = Vec::from_iter(holders.iter().map(|holder| holder.best.side));
    let leads = Survey { mixes, sides: &sides, by: |it| it.score, look }.run(arena, hints)?;
    let mut answers = <[Answer; 2]>::default();
    for mut holder in holders {
        let side = holder.best.side;
        holder.follow(arena, &likely(&leads, side))?;
        // The survey averages over the enemy's changes too, which can hide a gain against the plan that it has.
        let is_possible =
            |it: &&Lead| it.side == side && !is_likely(it) && it.gain.bound(2.0) > 2.0 * LEAST_GAIN;
        for lead in leads.iter().filter(is_possible).take(MOST_TESTS) {
            if !look.is_first && holder.answer.plan.is_none() {
                holder.test(with(&holder.best.plan, &[lead]), arena)?;
            }
        }
        if look.is_first && holder.score.score.value < HOPELESS {
            holder.test(by_margin(arena, mixes, side, look)?, arena)?;
        }
        let own = &arena.battle.sides[side];
        if !look.is_first
            && own.open_play() == Some(Play::Smart)
            && own.harm.is_some()
            && !holder.is_certain()
        {
            holder.test(weights::learn(arena, &holder.best, holder.enemy)?, arena)?;
        }
        answers[side] = holder.answer;
    }
    Ok(answers)
}

fn is_likely(lead: &Lead) -> bool {
    lead.gain.value >= LEAST_GAIN && lead.gain.bound(-1.5) > 0.0
}

fn likely(leads: &[Lead], side: SideId) -> Vec<&Lead> {
    leads.iter().filter(|it| it.side == side && is_likely(it)).collect()
}

/// Less each that clashes with a surer one.
fn compatible<'l>(leads: &[&'l Lead]) -> Vec<&'l Lead> {
    let mut kept = Vec::<&Lead>::new();
    for lead in leads {
        kept.extend(kept.iter().all(|it| !it.tweak.clashes_with(&lead.tweak)).then_some(lead));
    }
    kept
}

fn with(plan: &SidePlan, leads: &[&Lead]) -> SidePlan {
    let mut plan = plan.clone();
    leads.iter().for_each(|lead| lead.tweak.apply(&mut plan));
    plan
}

/// The plan that does most harm for what it takes.
fn by_margin(arena: &mut Arena, mixes: &[Mix; 2], side: SideId, look: Look) -> Result<SidePlan> {
    let mut mixes = mixes.clone();
    for _ in 0..STEPS_BY_MARGIN {
        let leads = Survey {
            mixes: &mixes,
            sides: &[side],
            by: |it| it.margin,
            look: Look { trials: look.trials / 2, ..look },
        }
        .run(arena, &mut Hints::default())?;
        let leads = compatible(&likely(&leads, side));
        if leads.is_empty() {
            break;
        }
        mixes[side] = vec![(with(&mixes[side][0].0, &leads), 1)];
    }
    Ok(mixes[side].swap_remove(0).0)
}

impl Holder<'_> {
    fn is_certain(&self) -> bool {
        self.score.score.estimate().low > 1.0 - LEAST_GAIN
    }

    /// The surest lead that holds by itself, and then the rest together. Gains need not add up, so if that fails it
    /// takes them one by one.
    fn follow(&mut self, arena: &mut Arena, leads: &[&Lead]) -> Result<()> {
        let mut failed = 0;
        while failed < leads.len().min(MOST_TESTS)
            && !self.test(with(&self.best.plan, &leads[failed..=failed]), arena)?
        {
            failed += 1;
        }
        let rest = compatible(&leads[failed..]).split_off(usize::from(failed < leads.len().min(MOST_TESTS)));
        if !self.test(with(&self.best.plan, &rest), arena)? && rest.len() > 1 && failed < MOST_TESTS {
            for lead in rest.iter().take(MOST_TESTS - failed) {
                self.test(with(&self.best.plan, &[lead]), arena)?;
            }
        }
        Ok(())
    }

    /// Takes the plan if it surely gains, and says whether it does.
    fn test(&mut self, plan: SidePlan, arena: &mut Arena) -> Result<bool> {
        let (rival, mut score) = (arena.rival(self.best.side, plan, self.enemy), Pooled::default());
        let (surely, mut trials) = (SURELY[usize::from(self.best.plan.is_empty())], 4 * self.look.trials);
        while rival.battles != self.best.battles && !self.is_certain() {
            for (rival, score) in [(&rival, &mut score), (&self.best, &mut self.score)] {
                if let more @ 1.. = trials.saturating_sub(score.trials) {
                    score.add(arena.play(&[rival], more)?[0].score, more);
                }
            }
            let gain = score.score.value - self.score.score.value;
            let error = (score.score.variance + self.score.score.variance + (trials as f64).powi(-2)).sqrt();
            if gain >= LEAST_GAIN && gain > surely * error {
                self.answer.plan = Some(rival.plan.clone());
                self.answer.gain += gain;
                (self.best, self.score) = (rival, score);
                return Ok(true);
            } else if trials >= LONGEST_TEST * self.look.trials
                || arena.left() < trials
                || gain + error < LEAST_GAIN
            {
                break;
            }
            trials *= 2;
        }
        Ok(false)
    }
}
