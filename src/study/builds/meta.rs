//! Both players choose a build. The equilibrium over all of them is found by solving the game among
//! a few, adding the best answers to its mix, and so on until no answer gains much.

use super::kinds::Kinds;
use super::race::{Race, StopRule};
use super::scores::Scores;
use super::search::Search;
use super::survey::{Entry, Survey, Worth};
use super::template::{self, Template};
use crate::Battlefield;
use crate::ties::Mix;
use engine::parallel;
use engine::{Control, Result};
use stats::Measure;
use std::collections::BTreeMap;

/// The search goes on until no build can gain more than this against the mix.
pub const MARGIN: f64 = 0.005;
/// An answer that gains more than this is added, and a race may miss the best by as much again.
/// What is left of the margin is for the error in the answer's score.
const GAIN: f64 = 0.002;
const ANSWERS_ADDED: usize = 3;
const MOST_ROUNDS: usize = 60;

pub struct Meta {
    /// Each kind in the mix with its weight, the heaviest first. Scores are against the mix.
    pub mix: Vec<(Entry, f64)>,
    /// Any one kind of the mix will do by itself.
    pub is_pure: bool,
    /// Why the first kind's fights run out of rounds, where that is plain.
    pub stalemate_cause: Option<String>,
    /// The most that any build may gain against the mix: [`MARGIN`] or less, unless the trials ran out.
    pub margin: f64,
    /// Of all builds against the mix.
    pub survey: Survey,
    pub worths: Vec<Worth>,
    /// The designer's own build against the mix.
    pub own: Measure,
}

/// The game among the kinds that have been found so far.
struct Pool {
    kinds: Vec<u32>,
    /// For each, the templates on which a build meets it, and the file that each is from.
    templates: Vec<Vec<(usize, Template)>>,
    scores: Vec<Vec<Measure>>,
}

impl Search<'_> {
    pub fn meta(&self, control: &Control) -> Result<Meta> {
        let battlefields: Vec<_> = self
            .cases
            .iter()
            .map(|case| Battlefield::new(&case.spec, case.settings).for_screening())
            .collect();
        let mirrors: Vec<_> = battlefields
            .iter()
            .map(|battlefield| Template::mirror(battlefield, self.id, self.space))
            .collect();
        let (kinds, own) = (Kinds::sort(self.space, &mirrors, control)?, self.own_build());
        let stop_rule = StopRule { tolerance: self.stop_rule.tolerance.max(GAIN), ..self.stop_rule };
        let mut race = Race { space: self.space, kinds: &kinds, by_template: Vec::new(), stop_rule, control };
        let mut pool = Pool { kinds: Vec::new(), templates: Vec::new(), scores: Vec::new() };
        let (mut answers, mut opponents, mut rounds) =
            (vec![kinds.of(&own, self.space).unwrap_or(0)], Vec::new(), 0);
        let (mix, is_pure, finish) = loop {
            answers.iter().try_for_each(|kind| pool.add(*kind, &battlefields, self.id, &race))?;
            let Mix { weights, groups } = Mix::solve(&pool.scores)?;
            let mix: Vec<_> = weights.into_iter().enumerate().filter(|(_, weight)| *weight > 0.0).collect();
            pool.oppose(&mix, &mut race, &mut opponents);
            let finish = race.run(&kinds.all(), self.places.max(ANSWERS_ADDED))?;
            let gainers = finish
                .top
                .iter()
                .filter(|(kind, score)| score.value > 0.5 + GAIN && !pool.kinds.contains(kind));
            answers = gainers.take(ANSWERS_ADDED).map(|(kind, _)| *kind).collect();
            rounds += 1;
            if answers.is_empty() || rounds == MOST_ROUNDS {
                break (mix, groups.len() == 1, finish);
            }
        };
        let against_mix = |member: usize| {
            Measure::blend(mix.iter().map(|&(other, weight)| (weight, pool.scores[member][other])))
        };
        let members: Vec<_> =
            mix.iter().map(|&(member, _)| (pool.kinds[member], against_mix(member))).collect();
        let weights = mix.iter().map(|(_, weight)| *weight);
        let mut mix: Vec<_> = race.entries(&members, &own)?.into_iter().zip(weights).collect();
        stats::rank(&mut mix, |it| it.1);
        let mut survey = race.survey(&finish, &own)?;
        survey.top.truncate(self.places);
        let fielded: Vec<_> = mix.iter().map(|(entry, _)| entry.clone()).collect();
        let own = template::score(&race.templates(), &own, u32::MAX.into(), control)?;
        let stalemate_cause = template::stalemate_cause(&race.templates(), &mix[0].0.build);
        let margin = (finish.top[0].1.estimate().high - 0.5).max(0.0) + finish.slack;
        Ok(Meta {
            margin,
            worths: race.worths(&finish, &fielded, &mirrors)?,
            mix,
            is_pure,
            stalemate_cause,
            survey,
            own,
        })
    }
}

impl Pool {
    fn add(&mut self, kind: u32, battlefields: &[Battlefield], id: &str, race: &Race) -> Result<()> {
        let number = race.kinds.of_build.iter().position(|other| *other == kind).unwrap_or(0);
        let build = race.space.build(number as u32);
        let meet = |templates: &Vec<(usize, Template)>| {
            let templates: Vec<_> = templates.iter().map(|(_, template)| template.clone()).collect();
            template::score(&templates, &build, kind.into(), race.control)
        };
        let mut row = parallel::try_map(&self.templates, meet)?;
        self.scores.iter_mut().zip(&row).for_each(|(others, score)| others.push(score.complement()));
        row.push(Measure::exact(0.5, true));
        let templates = battlefields.iter().enumerate().flat_map(|(file, battlefield)| {
            let stream = u64::from(kind) << 32 | file as u64;
            Template::against(battlefield, id, race.space, &build)
                .into_iter()
                .map(move |template| (file, template.shared(battlefields.len(), stream)))
        });
        self.templates.push(templates.collect());
        self.scores.push(row);
        self.kinds.push(kind);
        Ok(())
    }

    /// Makes a mix the race's opponent. `keys` name its templates, so that those which stay keep their trials.
    fn oppose(&self, mix: &[(usize, f64)], race: &mut Race, keys: &mut Vec<(usize, usize)>) {
        let mut earlier: BTreeMap<_, _> = keys.drain(..).zip(race.by_template.drain(..)).collect();
        for &(member, weight) in mix {
            for (index, (file, template)) in self.templates[member].iter().enumerate() {
                let kept = earlier.remove(&(member, index));
                let mut scores =
                    kept.unwrap_or_else(|| Scores::new(template.clone(), &race.kinds.plays[*file]));
                scores.template.weight = weight * template.weight;
                race.by_template.push(scores);
                keys.push((member, index));
            }
        }
    }
}
