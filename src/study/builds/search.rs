//! One search over a unit's builds.

use super::kinds::Kinds;
use super::scores::Scores;
use super::space::Space;
use super::spending::Build;
use super::standings::{Finish, Standings, StopRule};
use super::survey::{Survey, Worth};
use super::template::{self, Template};
use crate::Case;
use engine::{Control, Result};
use model::spec::ATTRIBUTES;
use stats::{Estimate, Measure};

/// How far the winner may be from the true best.
pub const TOLERANCE: f64 = 0.001;

/// A question about one unit's builds.
pub struct Search<'a> {
    /// One or more, which all have the unit. A build's score is the mean over them.
    pub cases: &'a [Case],
    pub id: &'a str,
    /// It holds from one to [`model::limits::BUILDS`] builds.
    pub space: &'a Space,
    /// How many kinds to list.
    pub places: usize,
    pub stop_rule: StopRule,
}

pub struct Findings {
    pub survey: Survey,
    pub worths: Vec<Worth>,
    pub own: Own,
}

/// The designer's own build.
pub struct Own {
    pub score: Measure,
    /// The legal builds that score more.
    pub betters: u64,
    /// The share of its fights that run out of rounds.
    pub out_of_rounds: Measure,
    /// The best build that is one point away and plays differently, and its score.
    pub step: Option<(Build, Measure)>,
}

impl Own {
    /// What that step gains, if it surely does.
    pub fn sure_gain(&self) -> Option<Estimate> {
        Some(self.step.as_ref()?.1.estimate().minus(self.score.estimate())).filter(|gain| gain.low > 0.0)
    }
}

impl Search<'_> {
    pub fn survey(&self, control: &Control) -> Result<Survey> {
        self.race(control, |standings, finish, _| standings.survey(finish, &self.own_build()))
    }

    pub fn findings(&self, control: &Control) -> Result<Findings> {
        self.race(control, |standings, finish, templates| {
            let survey = standings.survey(finish, &self.own_build())?;
            let worths = standings.worths(finish, survey.leaders(), templates)?;
            Ok(Findings { survey, worths, own: self.own(standings, finish, templates)? })
        })
    }

    /// The first file's. An attribute that an exempt unit leaves out is the least that it may be.
    pub fn own_build(&self) -> Build {
        let unit = &self.cases[0].spec.units.0[self.id];
        let stats = unit.stats.iter().zip(&self.space.bounds).enumerate().map(|(index, (stat, bounds))| {
            let is_left_out =
                unit.exempt && index < ATTRIBUTES.len() && !stat.place.is_known() && stat.value == 0;
            if is_left_out { *bounds.start() } else { stat.value }
        });
        stats.chain(self.space.gear.iter().flat_map(|gear| gear.flags(unit))).collect()
    }

    pub(super) fn templates(&self) -> Vec<Template> {
        let templates =
            self.cases.iter().map(|case| Template::of(case.spec.clone(), self.id, self.space, case.method()));
        templates.zip(0..).map(|(template, at)| template.shared(self.cases.len(), at)).collect()
    }

    fn race<T>(
        &self,
        control: &Control,
        read: impl FnOnce(&mut Standings, &Finish, &[Template]) -> Result<T>,
    ) -> Result<T> {
        let templates = self.templates();
        let kinds = Kinds::sort(self.space, &templates, control)?;
        let by_template = templates
            .iter()
            .zip(&kinds.plays)
            .map(|(template, plays)| Scores::new(template.clone(), plays))
            .collect();
        let mut standings =
            Standings { space: self.space, kinds: &kinds, by_template, stop_rule: self.stop_rule, control };
        let finish = standings.race(&kinds.all(), self.places)?;
        read(&mut standings, &finish, &templates)
    }

    fn own(&self, standings: &mut Standings, finish: &Finish, templates: &[Template]) -> Result<Own> {
        let (build, kinds) = (self.own_build(), standings.kinds);
        let own_kind = kinds.of(&build, self.space);
        let listed =
            |kind| finish.top.iter().find(|(listed, _)| Some(*listed) == kind).map(|(_, score)| *score);
        let score = match listed(own_kind) {
            Some(score) => score,
            None => template::score(templates, &build, 0, standings.control)?,
        };
        standings.resolve_levels(&[score.value])?;
        let scores = standings.scores(finish).into_iter().zip(&kinds.sizes).zip(0..);
        let betters = scores.filter(|((other, _), kind)| *other > score.value && Some(*kind) != own_kind);
        let betters = betters.map(|((_, size), _)| u64::from(*size)).sum();

        let neighbours =
            self.space.neighbours(&build).into_iter().map(|number| (kinds.of_build[number as usize], number));
        let steps: std::collections::BTreeMap<_, _> =
            neighbours.filter(|(kind, _)| Some(*kind) != own_kind).rev().collect();
        let entrants: Vec<_> = steps.keys().copied().collect();
        let best = if entrants.is_empty() { None } else { standings.race(&entrants, 1)?.top.pop() };
        let step =
            best.map(|(kind, score)| (self.space.build(steps[&kind]), listed(Some(kind)).unwrap_or(score)));
        let out_of_rounds = template::out_of_rounds(templates, &build, standings.control)?;
        Ok(Own { score, betters, out_of_rounds, step })
    }
}
