//! What each small change of a plan would gain. Every batch of trials has a few changes at random, of both sides,
//! and a fit tells their effects apart. So a trial speaks for many changes, where a race would spend it on one.

use super::Mix;
use super::arena::{Arena, Outcome};
use crate::{Result, parallel, seed};
use model::SideId;
use model::choices::{SidePlan, Tweak, tweaks};
use rustc_hash::{FxHashMap, FxHashSet};
use stats::{Effect, Measure, additive_effects};

/// Each has only the changes that may still gain.
pub const STAGES: u64 = 3;
/// The most changes of one side in a batch.
const MOST_AT_ONCE: u64 = 7;
/// The fewest trials of a batch: slow ones, and quick ones.
const SMALLEST_BATCH: [u64; 2] = [8, 64];
const FEWEST_BATCHES: [u64; 2] = [48, 128];
/// A change is tried on while it could gain this much, at so many standard errors.
const WORTH_TRYING: (f64, f64) = (0.005, 1.5);

/// A change that lost more than this is seldom tried again, and nor is one that surely did less either way.
const BLUNDER: f64 = 0.06;
const TRIFLE: f64 = 0.02;
const SELDOM: u64 = 4;

/// How closely the sides look.
#[derive(Clone, Copy)]
pub struct Look {
    /// For each change, at first.
    pub trials: u64,
    /// A smart side then tries only what a sensible one would.
    pub is_first: bool,
}

/// What earlier surveys made of each change. The sides' plans have moved since, so it is no more than a hint.
#[derive(Default)]
pub struct Hints(FxHashMap<(SideId, Tweak), Hint>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    HasGained,
    Open,
    Idle,
}

/// A change, and what it gains the side that makes it.
pub struct Lead {
    pub side: SideId,
    pub tweak: Tweak,
    pub gain: Effect,
}

pub struct Survey<'s> {
    pub mixes: &'s [Mix; 2],
    /// Those whose changes are tried.
    pub sides: &'s [SideId],
    /// Side `a`'s merit.
    pub by: fn(Outcome) -> Measure,
    pub look: Look,
}

impl Hints {
    /// Gives the idle changes another chance, and says whether there were any.
    pub fn forget(&mut self) -> bool {
        self.0.extract_if(|_, hint| *hint == Hint::Idle).count() > 0
    }

    fn of(&self, side: SideId, tweak: &Tweak) -> Hint {
        self.0.get(&(side, tweak.clone())).copied().unwrap_or(Hint::Open)
    }

    fn note(&mut self, Lead { side, tweak, gain }: &Lead) {
        let hint = match gain {
            _ if gain.bound(-2.0) > TRIFLE || self.of(*side, tweak) == Hint::HasGained => Hint::HasGained,
            _ if gain.bound(1.0) < -BLUNDER || gain.bound(1.0) < TRIFLE && gain.bound(-1.0) > -TRIFLE => {
                Hint::Idle
            }
            _ => Hint::Open,
        };
        self.0.insert((*side, tweak.clone()), hint);
    }
}

impl Survey<'_> {
    /// The changes that may gain, the surest first.
    pub fn run(&self, arena: &mut Arena, hints: &mut Hints) -> Result<Vec<Lead>> {
        let size =
            self.look.trials.clamp(1, SMALLEST_BATCH[usize::from(arena.is_quick)]).max(self.look.trials / 4);
        let most_batches = arena.left() / (STAGES + 1) / arena.cost_of(size);
        let mut leads = self.leads(arena, hints, most_batches as usize / 2 / self.sides.len().max(1));
        let batches = (self.look.trials * leads.len() as u64 / size)
            .max(2 * leads.len() as u64)
            .max(FEWEST_BATCHES[usize::from(arena.is_quick)])
            .min(most_batches);
        for stage in 0..STAGES {
            if leads.is_empty() {
                break;
            }
            let effects =
                self.stage(arena, &leads, if stage == 0 { batches } else { batches * 2 / 3 }, size)?;
            for (lead, effect) in leads.iter_mut().zip(effects) {
                let sign = if lead.side == SideId::A { 1.0 } else { -1.0 };
                lead.gain = lead.gain.and(Effect { value: sign * effect.value, ..effect });
                hints.note(lead);
            }
            let most = (leads.len() / 2).max(MOST_AT_ONCE as usize * self.sides.len());
            let has_gained = |lead: &Lead| stage == 0 && hints.of(lead.side, &lead.tweak) == Hint::HasGained;
            let hope =
                |lead: &Lead| lead.gain.bound(if has_gained(lead) { 2.0 } else { 1.0 } * WORTH_TRYING.1);
            leads.retain(|lead| hope(lead) > WORTH_TRYING.0);
            stats::rank(&mut leads, hope);
            leads.truncate(most);
        }
        stats::rank(&mut leads, |lead| lead.gain.bound(-1.0));
        Ok(leads)
    }

    /// Those that make a battle of their own, and at most so many for a side.
    fn leads(&self, arena: &mut Arena, hints: &Hints, most: usize) -> Vec<Lead> {
        let mut leads = Vec::new();
        for &side in self.sides {
            let (plan, enemy) = (&self.mixes[side][0].0, self.mixes[side.other()][..1].to_vec());
            let (all, lots) = (tweaks(arena.battle, side, plan, !self.look.is_first), arena.fresh_seed());
            let mut all = Vec::from_iter(all.into_iter().enumerate().map(|(index, tweak)| {
                // Those for the whole side come first. They matter most, with those that revise a choice.
                let lot = seed::derive(lots, index as u64);
                (hints.of(side, &tweak), index >= most / 2 && !tweak.revises(plan), lot, tweak)
            }));
            all.retain(|(hint, _, lot, _)| *hint != Hint::Idle || lot % SELDOM == 0);
            all.sort_by_key(|(hint, is_late, lot, _)| (*hint, *is_late, *lot));
            let all = Vec::from_iter(all.into_iter().take(most).map(|(.., tweak)| tweak));
            let plans = [plan.clone()].into_iter().chain(all.iter().map(|tweak| tweak.of(plan)));
            let rivals = arena.rivals(side, plans.collect(), &enemy);
            #[expect(
                clippy::mutable_key_type,
                reason = "a map's hash leaves out the tables that it fills in"
            )]
            let mut seen = FxHashSet::from_iter([&rivals[0].battles[0].0]);
            let new = all.into_iter().zip(&rivals[1..]).filter(|(_, rival)| seen.insert(&rival.battles[0].0));
            leads.extend(new.map(|(tweak, _)| Lead { side, tweak, gain: Effect::UNKNOWN }));
        }
        leads
    }

    /// What each lead adds for side `a`.
    fn stage(&self, arena: &mut Arena, leads: &[Lead], batches: u64, size: u64) -> Result<Vec<Effect>> {
        let of_side =
            SideId::BOTH.map(|side| Vec::from_iter((0..leads.len()).filter(|it| leads[*it].side == side)));
        let lots = arena.fresh_seed();
        let draws = parallel::map(0..batches, |batch| {
            let (mut lots, mut changes) =
                ((0..).map(|number| seed::derive(seed::derive(lots, batch), number)), Vec::new());
            let mut pick = |count: u64| (lots.next().unwrap_or(0) % count) as usize;
            let plans = SideId::BOTH.map(|side| {
                let (own, mix) = (&of_side[side], &self.mixes[side]);
                let shares = Vec::from_iter(
                    mix.iter().enumerate().flat_map(|(index, (_, share))| vec![index; *share]),
                );
                let base = shares[pick(shares.len() as u64)];
                let (mut plan, first): (SidePlan, _) = (mix[base].0.clone(), changes.len());
                for _ in 0..pick(MOST_AT_ONCE.min(own.len() as u64 / 3 + u64::from(!own.is_empty())) + 1) {
                    let lead = own[pick(own.len() as u64)];
                    if changes[first..]
                        .iter()
                        .all(|it: &usize| !leads[*it].tweak.clashes_with(&leads[lead].tweak))
                    {
                        leads[lead].tweak.apply(&mut plan);
                        changes.push(lead);
                    }
                }
                // Which plan of a mix was drawn is one more change.
                changes.extend((base > 0).then_some(leads.len() + 2 * base + side.index()));
                plan
            });
            (changes, plans)
        });
        let (changes, plans): (Vec<_>, Vec<_>) = draws.into_iter().unzip();
        let merits = Vec::from_iter(arena.play_pairs(&plans, size)?.into_iter().map(self.by));
        let noise = merits.iter().map(|merit| merit.variance).sum::<f64>() / batches as f64
            + (size as f64).powi(-2) / batches as f64;
        let runs = Vec::from_iter(changes.into_iter().zip(merits.iter().map(|merit| merit.value)));
        Ok(additive_effects(leads.len() + 2 * (self.mixes[0].len() + self.mixes[1].len()), &runs, noise))
    }
}
