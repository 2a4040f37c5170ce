//! Chooses the builds to race, where stats and gear together make too many to try all.

use super::legal::Legal;
use super::search::Search;
use super::space::Space;
use super::spending::Build;
use super::template::Template;
use crate::Battlefield;
use crate::evolve::{Contest, Population};
use crate::fingerprint::fingerprint;
use crate::random::Random;
use engine::{Control, Method, Result, Stream};
use indexmap::IndexSet;
use model::{Advice, Diagnostics};
use stats::Measure;

/// Each exploration tries about 6,000 builds.
const LINES: usize = 3;
const GENERATIONS: usize = 14;
/// Where both players choose: how often answers to the mix so far are sought, and what they must score.
const MOST_ROUNDS: u64 = 4;
const WORTH_ANOTHER_ROUND: f64 = 0.51;

#[derive(Clone)]
struct Explorer<'a> {
    legal: &'a Legal<'a>,
    templates: Vec<Template>,
}

impl Search<'_> {
    /// The designer's own build and those near it, and all that evolving good builds comes upon.
    pub fn explore(&self, legal: &Legal, is_meta: bool, control: &Control) -> Result<Space> {
        let own = self.own_build();
        let near = self.space.steps(&own).into_iter().chain([own.clone()]);
        let mut builds: IndexSet<_> = near.filter(|build| legal.allows(build)).collect();
        let mut mix = vec![(own, 1.0)];
        for round in 0..if is_meta { MOST_ROUNDS } else { 1 } {
            let templates = if is_meta { self.against(&mix) } else { self.templates() };
            let trials = self.stop_rule.most_trials.unwrap_or(16_384);
            let method = templates[0].method.stream(Stream::Responses).part(round).with_trials(trials);
            let mut explorer = Explorer { legal, templates };
            let mut population = Population::new(explorer.clone(), method, control);
            let mut known = mix.iter().map(|(build, _)| build).filter(|build| legal.allows(build));
            known.try_for_each(|build| population.add(build.clone()))?;
            population.evolve(LINES, GENERATIONS, &|_| ())?;
            builds.extend(population.choices().cloned());
            if !is_meta || round + 1 == MOST_ROUNDS {
                break;
            }
            let Some(best) = population.race(1, 50_000)?.pop() else { break };
            if round > 0 && explorer.score(&best, method, control)?.value < WORTH_ANOTHER_ROUND {
                break;
            }
            let meta = Search { space: &Space::chosen(legal, builds.clone()), ..*self }.meta(control)?;
            mix = meta.mix.into_iter().map(|(entry, weight)| (entry.build, weight)).collect();
        }
        if builds.is_empty() {
            let help = Advice::CheckBudgets.or("check rules.build, any --fix, and what its gear requires");
            return Err(Diagnostics::plain(format!("no legal build of {} was found", self.id), help).into());
        }
        Ok(Space::chosen(legal, builds))
    }

    fn against(&self, mix: &[(Build, f64)]) -> Vec<Template> {
        let mut templates = Vec::new();
        for case in self.cases {
            let battlefield = Battlefield::new(&case.spec, case.settings);
            for (build, weight) in mix {
                for mut template in Template::against(&battlefield, self.id, self.space, build) {
                    template.weight *= weight / self.cases.len() as f64;
                    templates.push(template);
                }
            }
        }
        templates
    }
}

impl Contest for Explorer<'_> {
    type Choice = Build;

    fn random(&self, random: &mut Random) -> Option<Build> {
        self.legal.random(random)
    }

    fn mutated(&self, build: &Build, random: &mut Random) -> Option<Build> {
        self.legal.mutated(build, random)
    }

    fn family(&mut self, build: &Build) -> Result<u128> {
        let scenarios = self.templates.iter_mut().map(|template| template.resolve(build));
        Ok(fingerprint(&scenarios.collect::<model::Result<Vec<_>>>()?))
    }

    fn score(&mut self, build: &Build, method: Method, control: &Control) -> Result<Measure> {
        let parts = self.templates.iter_mut().zip(0..).map(|(template, stream)| {
            let method = method.part(stream).weighted(template.weight);
            Ok((template.weight, template.score(build, method, control)?))
        });
        Ok(Measure::blend(parts.collect::<Result<Vec<_>>>()?))
    }
}
