//! The builds that did best under simple play, played again with the files' smart sides.

use super::search::Search;
use super::survey::{ScoredBuild, Survey};
use super::template::{self, Template};
use crate::finals::{self, Finalist};
use crate::{Battlefield, Case, Outcome};
use engine::{Control, Result};
use model::SideId;
use model::spec::Kind;
use request::Builds;

pub struct Finals {
    pub smart_sides: [bool; 2],
    pub finalists: Vec<Finalist<ScoredBuild>>,
    /// The designer's own build, against the files' own opponents.
    pub own: Option<Outcome>,
}

impl Search<'_> {
    /// `None` without a smart side. `mix` is that of a search where both players choose, and `points` counts the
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
        let smart_sides = SideId::BOTH
            .map(|side| self.cases.iter().filter(fights).any(|case| case.spec.smart_sides()[side]));
        if smart_sides == [false; 2] {
            return Ok(None);
        }
        let files = self.cases.len();
        let Some(mix) = mix else {
            let templates = self.cases.iter().zip(0..).map(|(case, stream)| {
                let mut spec = case.spec.clone();
                spec.search_parts = finals::search_parts(points * files * survey.top.len());
                let method = finals::method(case.method(), &request.options);
                Template::of(spec, self.id, self.space, method).shared(files, stream)
            });
            let templates: Vec<_> = templates.collect();
            let play = |build: &[i32], stream| template::play(&templates, build, stream, control);
            let finalists = finals::rank(survey.top.clone(), |it, stream| play(&it.build, stream), control)?;
            let build = self.own_build();
            let listed = finalists.iter().find(|it| it.entry.build == build).map(|it| Ok(it.smart));
            let own =
                (points == 1).then(|| listed.unwrap_or_else(|| play(&build, u32::MAX.into()))).transpose()?;
            return Ok(Some(Finals { smart_sides, finalists, own }));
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
        Ok(Some(Finals { smart_sides, finalists: finals::tournament(entries, play, control)?, own: None }))
    }
}
