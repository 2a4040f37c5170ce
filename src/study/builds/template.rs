//! A scenario that any build of one unit can be put into.

use crate::engine::{Control, Effort, Method, Result, derive_seed};
use crate::model::spec::Unit;
use crate::model::{self, Scenario, Spec, list};
use crate::stats::Measure;
use crate::study::battlefield::{main_figure, outcome};
use crate::study::respend::from_its_side;
use crate::study::{Battlefield, Case};

/// Enough to tell whether fights stall.
const STALEMATE_TRIALS: u64 = 16_384;

#[derive(Clone, Debug)]
pub struct Template {
    spec: Spec,
    /// The units that take the build.
    blanks: Vec<String>,
    /// The unit wants the main figure low.
    opposes: bool,
    pub method: Method,
    /// Its share of a build's score.
    pub weight: f64,
}

impl Template {
    /// The unit in the place that the file gives it.
    pub fn of(case: &Case, id: &str) -> Self {
        let (spec, side) = from_its_side(&case.spec, id);
        Self::new(spec, &[id], side < 0.0, case.method())
    }

    /// The unit against a copy that has the same build as itself.
    pub fn mirror(battlefield: &Battlefield, id: &str) -> Self {
        let (mut battlefield, rival) = with_rival(battlefield, id, &[]);
        battlefield.seat([(id, 1), (&rival, 1)]);
        Self::new(battlefield.spec, &[id, &rival], false, battlefield.method)
    }

    /// The unit against a copy that has this build, from each seat that differs.
    pub fn against(battlefield: &Battlefield, id: &str, build: &[i32]) -> Vec<Self> {
        let (mut battlefield, rival) = with_rival(battlefield, id, build);
        let seats = if battlefield.seats_are_alike() { 1 } else { 2 };
        let templates = (0..seats).map(|seat| {
            let mut forces = [(id, 1), (&rival, 1)];
            forces.swap(0, seat);
            battlefield.seat(forces);
            Self::new(battlefield.spec.clone(), &[id], seat == 1, battlefield.method)
                .shared(seats, seat as u64)
        });
        templates.collect()
    }

    fn new(mut spec: Spec, blanks: &[&str], opposes: bool, method: Method) -> Self {
        spec.play_simply();
        // Each thread works on a copy, which a long roster would make slow.
        let fielded: Vec<_> = spec.fielded().into_iter().map(String::from).collect();
        spec.units.0.retain(|id, _| fielded.contains(id));
        spec.units.0.values_mut().for_each(|unit| unit.exempt &= !blanks.contains(&&*unit.id));
        Self { spec, blanks: blanks.iter().map(|id| id.to_string()).collect(), opposes, method, weight: 1.0 }
    }

    /// As one of `count` that weigh alike, with a stream of trials of its own.
    pub fn shared(self, count: usize, stream: u64) -> Self {
        let method = Method { seed: derive_seed(self.method.seed, stream), ..self.method };
        Self { weight: self.weight / count as f64, method, ..self }
    }

    pub fn resolve(&mut self, build: &[i32]) -> model::Result<Scenario> {
        for id in &self.blanks {
            self.spec.units.0.get_mut(id).into_iter().for_each(|unit| unit.set_build(build));
        }
        self.spec.resolve_main().map_err(|mut diagnostics| {
            let stats =
                list(self.spec.stats.iter().zip(build).map(|(name, value)| format!("{name} {value}")), "and");
            for diagnostic in &mut diagnostics.0 {
                diagnostic.help =
                    format!("{}; or use --fix to leave out the build with {stats}", diagnostic.help);
            }
            diagnostics
        })
    }

    /// The main figure, from the unit's side.
    pub fn score(&mut self, build: &[i32], method: Method, control: &Control) -> Result<Measure> {
        let figure = main_figure(&self.resolve(build)?, method, control)?;
        Ok(if self.opposes { figure.complement() } else { figure })
    }
}

/// A build's score over some templates, on a stream of trials that no race uses.
pub fn score(templates: &[Template], build: &[i32], stream: u64, control: &Control) -> Result<Measure> {
    let parts = templates.iter().map(|template| {
        let method = Method { seed: derive_seed(template.method.seed, !stream), ..template.method };
        Ok((template.weight, template.clone().score(build, method, control)?))
    });
    Ok(Measure::blend(parts.collect::<Result<Vec<_>>>()?))
}

/// The share of a build's fights that run out of rounds. The race keeps only scores, so it is played anew.
pub fn out_of_rounds(templates: &[Template], build: &[i32], control: &Control) -> Result<Measure> {
    let mut parts = Vec::new();
    for template in templates {
        let scenario = template.clone().resolve(build)?;
        if let Scenario::Battle(_) = scenario {
            let effort = Effort::Trials(template.method.effort.most_trials().min(STALEMATE_TRIALS));
            let played = outcome(&scenario, Method { effort, ..template.method }, control)?;
            parts.push((template.weight, played.out_of_rounds));
        }
    }
    Ok(Measure::blend(parts))
}

/// Why they do, where that is plain.
pub fn stalemate_cause(templates: &[Template], build: &[i32]) -> Option<String> {
    templates
        .iter()
        .cloned()
        .find_map(|mut template| template.resolve(build).ok()?.stalemate_cause(&template.spec))
}

/// The battlefield with a copy of the unit, under an id that no file can have.
fn with_rival(battlefield: &Battlefield, id: &str, build: &[i32]) -> (Battlefield, String) {
    let (mut battlefield, rival) = (battlefield.clone(), format!("{id}."));
    let mut copy = Unit { id: rival.as_str().into(), exempt: false, ..battlefield.spec.units.0[id].clone() };
    copy.set_build(build);
    battlefield.spec.units.0.insert(rival.clone(), copy);
    (battlefield, rival)
}
