//! What a race knows of one template. It keeps scores and not runs, so each round plays new trials.

use super::kinds::Plays;
use super::space::Space;
use super::template::Template;
use engine::race::Pooled;
use engine::{Control, Effort, Method, Result, parallel};
use stats::Measure;
use std::collections::BTreeMap;

/// The scenarios whose new scores are held at once.
const WAVE: usize = 1 << 16;

pub struct Scores<'a> {
    pub template: Template,
    plays: &'a Plays,
    /// For each scenario, from all of its trials.
    pooled: Vec<Pooled>,
    /// For the finalists' scenarios, from the trials since they were chosen.
    fresh: BTreeMap<u32, Pooled>,
    rounds: u64,
}

impl<'a> Scores<'a> {
    pub fn new(template: Template, plays: &'a Plays) -> Self {
        Self {
            template,
            plays,
            pooled: vec![Pooled::default(); plays.builds.len()],
            fresh: BTreeMap::new(),
            rounds: 0,
        }
    }

    pub fn pooled(&self, kind: u32) -> Pooled {
        self.pooled[self.play_of(kind) as usize]
    }

    pub fn fresh(&self, kind: u32) -> Measure {
        self.fresh
            .get(&self.play_of(kind))
            .filter(|fresh| fresh.trials > 0)
            .unwrap_or(&self.pooled(kind))
            .score
    }

    pub fn top_up(&mut self, kinds: &[u32], target: u64, space: &Space, control: &Control) -> Result<()> {
        self.play(kinds, |had| (had < target).then(|| Effort::Trials(target - had)), space, control)
    }

    /// Scores these kinds on new trials, as many as the template's own method says.
    pub fn start_afresh(&mut self, kinds: &[u32], space: &Space, control: &Control) -> Result<()> {
        self.fresh = kinds.iter().map(|kind| (self.play_of(*kind), Pooled::default())).collect();
        let effort = self.template.method.effort;
        self.play(kinds, |had| (had < u64::MAX).then_some(effort), space, control)
    }

    fn play_of(&self, kind: u32) -> u32 {
        self.plays.of_kind[kind as usize]
    }

    fn play(
        &mut self,
        kinds: &[u32],
        more: impl Fn(u64) -> Option<Effort>,
        space: &Space,
        control: &Control,
    ) -> Result<()> {
        let mut plays: Vec<_> = kinds.iter().map(|kind| self.play_of(*kind)).collect();
        plays.sort_unstable();
        plays.dedup();
        self.rounds += 1;
        let method = self.template.method.part(self.rounds);
        let effort = |play: u32, pooled: &[Pooled]| more(pooled[play as usize].trials);
        plays.retain(|play| effort(*play, &self.pooled).is_some());
        control.steps.plan(plays.len() as u64);
        for wave in plays.chunks(WAVE) {
            let wave: Vec<_> =
                wave.iter().filter_map(|&play| Some((play, effort(play, &self.pooled)?))).collect();
            let score = |template: &mut Template, &(play, effort): &(u32, Effort)| {
                let method = Method { effort, ..method.part(play.into()) };
                let build = space.build(self.plays.builds[play as usize]);
                template.score(&build, method, control).inspect(|_| control.steps.advance(1))
            };
            let scores = parallel::map_init(&wave, 64, || self.template.clone(), score);
            for ((play, _), score) in wave.iter().zip(scores.into_iter().collect::<Result<Vec<_>>>()?) {
                self.pooled[*play as usize].add(score, score.trials);
                self.fresh.entry(*play).and_modify(|fresh| fresh.add(score, score.trials));
            }
        }
        Ok(())
    }
}
