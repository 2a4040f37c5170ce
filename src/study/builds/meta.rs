//! Both players choose a build.

use super::kinds::Kinds;
use super::scores::Scores;
use super::search::Search;
use super::spending::Build;
use super::standings::{Finish, Standings, StopRule};
use super::survey::{ScoredBuild, Survey, Worth};
use super::template::{self, Template};
use crate::Battlefield;
use engine::equilibrium::{Game, Subgame, double_oracle};
use engine::{Control, Result, parallel};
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
    pub mix: Vec<(ScoredBuild, f64)>,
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

/// The game of kinds, and the last race against its mix.
struct Builds<'a> {
    id: &'a str,
    battlefields: &'a [Battlefield],
    places: usize,
    standings: Standings<'a>,
    /// The kind and the index of each of the race's templates, so that those which stay keep their trials.
    opponents: Vec<(u32, usize)>,
    rounds: usize,
    finish: Option<Finish>,
}

impl Search<'_> {
    pub fn meta(&self, control: &Control) -> Result<Meta> {
        let battlefields: Vec<_> =
            self.cases.iter().map(|case| Battlefield::new(&case.spec, case.settings)).collect();
        let mirrors: Vec<_> = battlefields
            .iter()
            .map(|battlefield| Template::mirror(battlefield, self.id, self.space))
            .collect();
        let (kinds, own) = (Kinds::sort(self.space, &mirrors, control)?, self.own_build());
        let stop_rule = StopRule { tolerance: self.stop_rule.tolerance.max(GAIN), ..self.stop_rule };
        let standings =
            Standings { space: self.space, kinds: &kinds, by_template: Vec::new(), stop_rule, control };
        let mut game = Builds {
            id: self.id,
            battlefields: &battlefields,
            places: self.places.max(ANSWERS_ADDED),
            standings,
            opponents: Vec::new(),
            rounds: 0,
            finish: None,
        };
        let first = vec![kinds.of(&own, self.space).unwrap_or(0)];
        let Subgame { pools, scores, mixes: [mix, _], .. } = double_oracle(&mut game, [first, Vec::new()])?;
        let Builds { mut standings, finish: Some(finish), .. } = game else {
            unreachable!("there was a round")
        };
        let against_mix =
            |own: usize| Measure::blend(mix.members().map(|(other, weight)| (weight, scores[own][other])));
        let members =
            Vec::from_iter(mix.members().map(|(member, _)| (pools[0][member], against_mix(member))));
        let is_pure = mix.groups.len() == 1;
        let weights = mix.members().map(|(_, weight)| weight);
        let mut mix = Vec::from_iter(standings.entries(&members, &own)?.into_iter().zip(weights));
        stats::rank(&mut mix, |it| it.1);
        let mut survey = standings.survey(&finish, &own)?;
        survey.top.truncate(self.places);
        let fielded: Vec<_> = mix.iter().map(|(entry, _)| entry.clone()).collect();
        let own = template::score(&standings.templates(), &own, u32::MAX.into(), control)?;
        let stalemate_cause = template::stalemate_cause(&standings.templates(), &mix[0].0.build);
        let margin = (finish.top[0].1.estimate().high - 0.5).max(0.0) + finish.slack;
        Ok(Meta {
            margin,
            worths: standings.worths(&finish, &fielded, &mirrors)?,
            mix,
            is_pure,
            stalemate_cause,
            survey,
            own,
        })
    }
}

impl Builds<'_> {
    fn build(&self, kind: u32) -> Build {
        let number = self.standings.kinds.of_build.iter().position(|other| *other == kind);
        self.standings.space.build(number.unwrap_or(0) as u32)
    }

    /// The templates on which a build meets a kind, and the file that each is from.
    fn against(&self, kind: u32) -> Vec<(usize, Template)> {
        let build = self.build(kind);
        let templates = self.battlefields.iter().enumerate().flat_map(|(file, battlefield)| {
            let templates = Template::against(battlefield, self.id, self.standings.space, &build).into_iter();
            templates.map(move |it| {
                (file, it.shared(self.battlefields.len(), u64::from(kind) << 32 | file as u64))
            })
        });
        templates.collect()
    }

    fn oppose(&mut self, mix: &[(u32, f64)]) {
        let mut earlier =
            BTreeMap::from_iter(self.opponents.drain(..).zip(self.standings.by_template.drain(..)));
        for &(kind, weight) in mix {
            for (index, (file, template)) in self.against(kind).into_iter().enumerate() {
                let weight = weight * template.weight;
                let kept = earlier.remove(&(kind, index));
                let mut scores =
                    kept.unwrap_or_else(|| Scores::new(template, &self.standings.kinds.plays[file]));
                scores.template.weight = weight;
                self.standings.by_template.push(scores);
                self.opponents.push((kind, index));
            }
        }
    }
}

impl Game for Builds<'_> {
    type Strategy = u32;
    const IS_SYMMETRIC: bool = true;

    fn play(&mut self, [kinds, _]: &[Vec<u32>; 2], pairs: &[[usize; 2]], _: bool) -> Result<Vec<Measure>> {
        parallel::try_map(pairs, |pair| {
            let [own, other] = pair.map(|index| kinds[index]);
            let templates = Vec::from_iter(self.against(other).into_iter().map(|(_, template)| template));
            template::score(&templates, &self.build(own), own.into(), self.standings.control)
        })
    }

    fn best_responses(&mut self, subgame: &Subgame<u32>) -> Result<[Vec<u32>; 2]> {
        self.oppose(&subgame.mix(0));
        self.rounds += 1;
        let finish = self.standings.race(&self.standings.kinds.all(), self.places)?;
        let gains =
            |(kind, score): &&(u32, Measure)| score.value > 0.5 + GAIN && !subgame.pools[0].contains(kind);
        let responses =
            finish.top.iter().filter(gains).take(if self.rounds < MOST_ROUNDS { ANSWERS_ADDED } else { 0 });
        let responses = responses.map(|(kind, _)| *kind).collect();
        self.finish = Some(finish);
        Ok([responses, Vec::new()])
    }
}
