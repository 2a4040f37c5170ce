//! The plans of a search for builds. All builds are screened under the same, and the best then search for their own.

use super::search::Search;
use super::survey::{ScoredBuild, Survey};
use super::template::{self, Template};
use crate::finals::{self, Finalist};
use crate::{Battlefield, Case, Outcome};
use engine::{Control, Result};
use model::SideId;
use model::spec::{Direction, Kind, Play};
use request::Builds;

pub struct Finals {
    pub plays: [Play; 2],
    pub finalists: Vec<Finalist<ScoredBuild>>,
    /// The designer's own build, against the files' own opponents.
    pub own: Option<Outcome>,
}

/// Has all builds follow the plans of the designer's own: in each file's fight, or against a copy of itself.
pub fn screen(cases: &mut [Case], request: &Builds, control: &Control) -> Result<()> {
    for case in cases {
        if request.meta {
            let mut mirror = Battlefield::new(&case.spec, case.settings);
            mirror.seat([(&request.unit, 1); 2]);
            let found = finals::sensible_plans(&mirror.spec, control)?.pop().unwrap_or_default();
            case.spec.direction = mirror.with_plans(found, true).spec.direction.clone();
        } else {
            let plans = finals::sensible_plans(&case.spec, control)?;
            finals::screen(&mut case.spec, plans);
        }
    }
    Ok(())
}

impl Search<'_> {
    /// `None` where plans of their own do not matter. `mix` is that of a search where both players choose, and `points` counts the
    /// searches of the study.
    pub(super) fn finals(
        &self,
        survey: &Survey,
        mix: Option<&[(ScoredBuild, f64)]>,
        (request, points): (&Builds, usize),
        control: &Control,
    ) -> Result<Option<Finals>> {
        let fights =
            |case: &&Case| mix.is_some() || matches!(case.spec.kind, Some(Kind::Battle | Kind::Campaign));
        let plays = self.cases.iter().filter(fights).map(|case| {
            let mut spec = case.spec.clone();
            spec.direction = Direction::default();
            spec.plays()
        });
        let plays =
            plays.fold([Play::Simple; 2], |most, own| SideId::BOTH.map(|side| most[side].max(own[side])));
        if plays == [Play::Simple; 2] {
            return Ok(None);
        }
        let files = self.cases.len();
        let Some(mix) = mix else {
            let templates = self.cases.iter().zip(0..).map(|(case, stream)| {
                let mut spec = case.spec.clone();
                finals::direct(&mut spec, points * files * survey.top.len());
                let method = finals::method(case.method(), &request.options);
                Template::of(spec, self.id, self.space, method).shared(files, stream)
            });
            let templates: Vec<_> = templates.collect();
            let play = |build: &[i32], stream| template::play(&templates, build, stream, control);
            let finalists = finals::rank(survey.top.clone(), |it, stream| play(&it.build, stream), control)?;
            if !finals::matter(&finalists, plays, |it| it.score) {
                return Ok(None);
            }
            let build = self.own_build();
            let listed = finalists.iter().find(|it| it.entry.build == build).map(|it| Ok(it.replayed));
            let own =
                (points == 1).then(|| listed.unwrap_or_else(|| play(&build, u32::MAX.into()))).transpose()?;
            return Ok(Some(Finals { plays, finalists, own }));
        };
        let answers = survey.top.iter().filter(|it| mix.iter().all(|(member, _)| member.build != it.build));
        let entries = mix.iter().map(|(member, _)| member).chain(answers).take(finals::MOST_RIVALS);
        let entries: Vec<_> = entries.cloned().collect();
        let pairings = points * files * finals::pairs(entries.len());
        let play = |[own, rival]: [&ScoredBuild; 2], stream| {
            let templates = self.cases.iter().zip(0..).flat_map(|(case, file)| {
                let battlefield =
                    Battlefield::new(&case.spec, case.settings).for_finals(pairings, &request.options);
                let templates = Template::against(&battlefield, self.id, self.space, &rival.build);
                templates.into_iter().map(move |template| template.shared(files, file))
            });
            template::play(&Vec::from_iter(templates), &own.build, stream, control)
        };
        let finalists = finals::tournament(entries, play, control)?;
        Ok(finals::matter(&finalists, plays, |it| it.score).then_some(Finals { plays, finalists, own: None }))
    }
}
