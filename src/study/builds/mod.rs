//! The best of all legal builds of one unit.

mod checks;
mod explore;
mod finalists;
mod gear;
mod kinds;
mod legal;
mod meta;
mod proposal;
mod scores;
mod search;
mod space;
mod spending;
mod standings;
mod survey;
mod template;

use super::{Case, Context, Grid, Variant, across, respent};
use engine::{Control, Result};
pub use finalists::Finals;
use input::Axis;
use legal::Legal;
pub use meta::Meta;
use request::Builds;
pub use search::{Findings, Own, Search};
use space::Space;
use standings::StopRule;
pub use survey::{ScoredBuild, Survey, Worth};

/// How many kinds are listed, unless the designer says otherwise.
const PLACES: usize = 10;

pub struct Searched {
    /// Under plans that all builds share.
    pub found: Found,
    /// Without `--vary`, where plans of their own matter.
    pub finals: Option<Finals>,
    cases: Vec<Case>,
    id: String,
    /// With `--vary`, that of the first point.
    space: Space,
    places: usize,
    stop_rule: StopRule,
}

pub enum Found {
    Best(Findings),
    Meta(Meta),
    Varied(Varied),
}

/// A search at each point of a grid.
pub struct Varied {
    pub grid: Grid,
    /// Every case at each point in turn.
    pub variants: Vec<Variant>,
    pub points: Vec<Point>,
}

pub struct Point {
    pub survey: Survey,
    /// Each kind with its weight, where both players choose.
    pub mix: Option<Vec<(ScoredBuild, f64)>>,
    pub finals: Option<Finals>,
    /// How much better than its answer another build may be.
    slack: f64,
}

impl Searched {
    pub fn search(&self) -> Search<'_> {
        let Self { cases, id, space, places, stop_rule, .. } = self;
        Search { cases, id, space, places: *places, stop_rule: *stop_rule }
    }
}

pub fn run(request: &Builds, context: &mut Context) -> Result<Searched> {
    let (fixed, varied) = (axes("--fix", &request.fix)?, axes("--vary", &request.vary)?);
    let mut cases = context.cases(&request.files, &request.options)?;
    context.prepare(&mut cases, Grid { axes: varied.clone(), chosen: None }.all_changes())?;
    let (mut cases, control) = (checks::with_the_unit(request, cases, context)?, context.control);
    let is_smart = cases.iter().any(|case| case.spec.is_smart());
    let (found, space) = if varied.is_empty() {
        finalists::screen(&mut cases, request, control)?;
        let legal = checks::legal(request, &cases, &fixed)?;
        context.warn(&legal.gear.doubts(&cases[0].spec));
        let space = space(request, &cases, &legal, control)?;
        let search = search(request, &cases, &space);
        let found = if request.meta {
            Found::Meta(search.meta(control)?)
        } else {
            Found::Best(search.findings(control)?)
        };
        (found, space)
    } else {
        vary(request, &cases, &fixed, Grid::new(varied, cases.len())?, control)?
    };
    let search @ Search { places, stop_rule, .. } = search(request, &cases, &space);
    let finals = match &found {
        Found::Best(findings) => search.finals(&findings.survey, None, (request, 1), control)?,
        Found::Meta(meta) => search.finals(&meta.survey, Some(&meta.mix), (request, 1), control)?,
        Found::Varied(_) => None,
    };
    if is_smart {
        context.warn_of_screening("the finalists were chosen");
    }
    let slack = match &found {
        Found::Best(findings) => findings.survey.slack,
        Found::Meta(meta) => meta.margin,
        Found::Varied(varied) => varied.points.iter().map(|point| point.slack).fold(0.0, f64::max),
    };
    // A CSV has no room for the sentence that says how near the best its first row is.
    if slack > if request.meta { meta::MARGIN.max(3.0 * stop_rule.tolerance) } else { stop_rule.tolerance } {
        let message = format!("the trials ran out, so another build may be up to {} better", at_most(slack));
        context.warn_plainly(message, "allow more trials; by default the search plays as many as it needs");
    }
    Ok(Searched { found, finals, cases, id: request.unit.clone(), space, places, stop_rule })
}

/// Every legal build, or where the gear makes those too many, the ones that exploring comes upon.
fn space(request: &Builds, cases: &[Case], legal: &Legal, control: &Control) -> Result<Space> {
    match checks::whole_space(legal)? {
        Some(space) => Ok(space),
        None => search(request, cases, &Space::chosen(legal, Default::default())).explore(
            legal,
            request.meta,
            control,
        ),
    }
}

fn search<'a>(request: &'a Builds, cases: &'a [Case], space: &'a Space) -> Search<'a> {
    let tolerance = search::TOLERANCE.max(request.options.precision().unwrap_or(0.0));
    let stop_rule = StopRule { tolerance, most_trials: request.options.trials() };
    Search {
        cases,
        id: &request.unit,
        space,
        places: request.top.map_or(PLACES, |top| top.0 as usize),
        stop_rule,
    }
}

/// Also gives the space of the first point.
fn vary(
    request: &Builds,
    cases: &[Case],
    fixed: &[Axis],
    grid: Grid,
    control: &Control,
) -> Result<(Found, Space)> {
    let varied = |variants: &[Variant]| -> model::Result<Vec<_>> {
        cases.iter().zip(variants).map(|(case, variant)| case.vary(&variant.changes)).collect()
    };
    let variants = across(&grid, cases, control)?;
    if let Some(gap) = super::gaps(&grid, &variants).first() {
        return Err(gap.error(&grid).into());
    }
    for (point, variants) in variants.chunks(cases.len()).enumerate() {
        checks::legal(request, &varied(variants)?, fixed)
            .and_then(|legal| checks::whole_space(&legal))
            .map_err(|diagnostics| diagnostics.arisen(&format!("at {}", grid.name(point))))?;
    }
    // A mirror match has no other units. The unit's own build is respent for the copies that oppose it.
    let fielded = cases.iter().flat_map(|case| case.spec.fielded()).filter(|_| !request.meta);
    let variants = respent(variants, cases, &fielded.map(String::from).collect::<Vec<_>>(), control)?;
    let (mut points, mut first) = (Vec::new(), None);
    for variants in variants.chunks(cases.len()) {
        let mut cases = varied(variants)?;
        finalists::screen(&mut cases, request, control)?;
        let space = space(request, &cases, &checks::legal(request, &cases, fixed)?, control)?;
        let search = search(request, &cases, &space);
        let (survey, mix, slack) = if request.meta {
            let Meta { survey, mix, margin, .. } = search.meta(control)?;
            (survey, Some(mix), margin)
        } else {
            let survey = search.survey(control)?;
            let slack = survey.slack;
            (survey, None, slack)
        };
        let finals = search.finals(&survey, mix.as_deref(), (request, grid.points()), control)?;
        points.push(Point { survey, mix, finals, slack });
        first.get_or_insert(space);
    }
    Ok((Found::Varied(Varied { grid, variants, points }), first.expect("a grid has a point")))
}

fn axes(flag: &str, texts: &[String]) -> model::Result<Vec<Axis>> {
    texts.iter().map(|text| input::axis(flag, text)).collect()
}

/// "0.1 percentage points", rounded up.
pub fn at_most(gap: f64) -> String {
    format!("{:.1} percentage points", (gap * 1000.0 - 1e-6).ceil().max(1.0) / 10.0)
}
