//! What a finished race shows of the builds as a whole.

use super::spending::Build;
use super::standings::{Finish, Standings};
use super::template::{self, Template};
use engine::equilibrium::are_tied;
use engine::race::Field;
use engine::{Result, parallel};
use stats::Measure;
use std::collections::BTreeMap;

/// How far behind the best a kind may be, and still count as near it.
pub const NEAR: f64 = 0.05;

/// The top builds, whose maxed stats and items are named, are the listed ones that trail the winner by no more.
const LEAD: f64 = 0.02;

/// The outcome of a search.
#[derive(Clone, Debug)]
pub struct Survey {
    pub builds: u64,
    pub kinds: usize,
    /// Those are all the legal builds.
    pub is_complete: bool,
    /// The best first.
    pub top: Vec<ScoredBuild>,
    /// How much better than the first another build may be.
    pub slack: f64,
    /// The score that half of all builds reach.
    pub median: f64,
    /// The kinds that come near the best, which is one of them.
    pub near: usize,
    /// Why the first kind's fights run out of rounds, where that is plain.
    pub stalemate_cause: Option<String>,
}

/// One kind.
#[derive(Clone, Debug)]
pub struct ScoredBuild {
    /// Of its builds, the one with the fewest open items, and then the most like the designer's own.
    pub build: Build,
    /// The least that any of its builds has in each stat.
    pub least: Build,
    pub equivalent: u32,
    pub score: Measure,
    /// The share of its fights that run out of rounds.
    pub out_of_rounds: Measure,
}

impl Survey {
    pub fn leaders(&self) -> &[ScoredBuild] {
        &self.top[..self.top.partition_point(|entry| entry.score.value >= self.top[0].score.value - LEAD)]
    }

    /// The listed kinds that the trials cannot tell from this score.
    pub fn level_with(&self, score: Measure) -> impl Iterator<Item = &ScoredBuild> {
        self.top.iter().filter(move |entry| are_tied(entry.score, score))
    }
}

/// What a stat does for a build.
#[derive(Clone, Debug)]
pub struct Worth {
    /// The mean score of the builds that have each value.
    pub means: Vec<(i32, f64)>,
    /// It leaves the scenarios as they are.
    pub is_idle: bool,
    /// The top builds all have as much of it as they can.
    pub is_maxed: bool,
}

impl Standings<'_> {
    pub fn survey(&mut self, finish: &Finish, own: &[i32]) -> Result<Survey> {
        let near_level = finish.top[0].1.value - NEAR;
        self.resolve_levels(&[self.median(&self.scores(finish)), near_level])?;
        let scores = self.scores(finish);
        let top = self.entries(&finish.top, own)?;
        Ok(Survey {
            stalemate_cause: template::stalemate_cause(&self.templates(), &top[0].build),
            builds: self.space.count(),
            kinds: scores.len(),
            is_complete: self.space.is_complete(),
            top,
            slack: finish.slack,
            median: self.median(&scores),
            near: scores.iter().filter(|score| **score >= near_level).count(),
        })
    }

    /// Each kind's score. None is above a listed one, which would be the luck of its few trials.
    pub fn scores(&self, finish: &Finish) -> Vec<f64> {
        let last = finish.top.last().map_or(1.0, |(_, score)| score.value);
        let mut scores: Vec<_> =
            self.kinds.all().into_iter().map(|kind| self.pooled(kind).score.value.min(last)).collect();
        finish.top.iter().for_each(|(kind, score)| scores[*kind as usize] = score.value);
        scores
    }

    pub fn entries(&self, kinds: &[(u32, Measure)], own: &[i32]) -> Result<Vec<ScoredBuild>> {
        let distance = |build: &Build| -> (i32, i32) {
            (self.space.flags(build).iter().sum(), build.iter().zip(own).map(|(a, b)| (a - b).abs()).sum())
        };
        let mut found: BTreeMap<_, Option<(Build, Build)>> =
            kinds.iter().map(|(kind, _)| (*kind, None)).collect();
        for (kind, number) in self.kinds.of_build.iter().zip(0..) {
            let Some(known) = found.get_mut(kind) else { continue };
            let build = self.space.build(number);
            let (nearest, least) = known.get_or_insert_with(|| (build.clone(), build.clone()));
            least.iter_mut().zip(&build).for_each(|(least, value)| *least = *value.min(least));
            if distance(&build) < distance(nearest) {
                *nearest = build;
            }
        }
        let found: Vec<_> =
            kinds.iter().filter_map(|&(kind, score)| Some((kind, score, found.remove(&kind)??))).collect();
        let templates = self.templates();
        parallel::try_map(found, |(kind, score, (build, least))| {
            let out_of_rounds = template::out_of_rounds(&templates, &build, self.control)?;
            Ok(ScoredBuild {
                build,
                least,
                equivalent: self.kinds.sizes[kind as usize],
                score,
                out_of_rounds,
            })
        })
    }

    pub fn templates(&self) -> Vec<Template> {
        self.by_template.iter().map(|scores| scores.template.clone()).collect()
    }

    /// One for each stat. `templates` are those that the kinds were sorted on.
    pub fn worths(&self, finish: &Finish, top: &[ScoredBuild], templates: &[Template]) -> Result<Vec<Worth>> {
        let scores = self.scores(finish);
        let mut sums: Vec<_> =
            self.space.bounds.iter().map(|bounds| vec![(0.0, 0.0); *bounds.end() as usize + 1]).collect();
        for (kind, number) in self.kinds.of_build.iter().zip(0..) {
            self.control.check()?;
            for (sums, value) in sums.iter_mut().zip(self.space.build(number)) {
                let (sum, count) = &mut sums[value as usize];
                (*sum, *count) = (*sum + scores[*kind as usize], *count + 1.0);
            }
        }
        let worths = sums.into_iter().enumerate().map(|(stat, sums)| {
            let taken = (0..).zip(sums).filter(|(_, (_, count))| *count > 0.0);
            let means: Vec<_> = taken.map(|(value, (sum, count))| (value, sum / count)).collect();
            let is_maxed =
                matches!(means[..], [_, .., (most, _)] if top.iter().all(|entry| entry.least[stat] == most));
            let is_required =
                templates.iter().any(|it| top.iter().any(|entry| it.requires(stat, &entry.build)));
            Worth { means, is_idle: !is_required && self.is_idle(stat, templates), is_maxed }
        });
        let worths = worths.collect();
        self.control.check().map(|()| worths)
    }

    /// Whether every scenario stays as it is with this stat at either of its bounds, points aside.
    fn is_idle(&self, stat: usize, templates: &[Template]) -> bool {
        let bounds = &self.space.bounds[stat];
        templates.iter().zip(&self.kinds.plays).all(|(template, plays)| {
            let is_unmoved = |template: &mut Template, number: &u32| {
                let mut build = self.space.build(*number);
                let (own, scenario) = (build[stat], template.resolve(&build).ok());
                [*bounds.start(), *bounds.end()].into_iter().filter(|value| *value != own).all(|value| {
                    build[stat] = value;
                    !self.control.is_cancelled() && template.resolve(&build).ok() == scenario
                })
            };
            bounds.start() < bounds.end()
                && plays.builds.chunks(1024).all(|builds| {
                    !parallel::map_init(builds, 64, || template.clone(), is_unmoved).contains(&false)
                })
        })
    }

    fn median(&self, scores: &[f64]) -> f64 {
        let mut kinds: Vec<_> = scores.iter().copied().zip(self.kinds.sizes.iter().copied()).collect();
        kinds.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut passed = 0;
        let middle = kinds.into_iter().find(|(_, size)| {
            passed += u64::from(*size);
            2 * passed >= self.space.count()
        });
        middle.map_or(0.0, |(score, _)| score)
    }
}
