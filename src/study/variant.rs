//! The changed cases that a study plays. They keep no tree, so that there can be thousands.

use super::{Case, Grid, respending};
use engine::{Control, Method, Stream, parallel};
use model::spec::Play;
use model::{Change, Diagnostic, Diagnostics, Result, Scenario};

#[derive(Clone, Debug)]
pub struct Variant {
    pub scenario: Scenario,
    pub method: Method,
    /// Whether all builds keep exactly to their budgets.
    pub legal: bool,
    /// What is illegal now that was not before the change.
    pub breach: Option<String>,
    /// Whether a unit's budget or bounds are not what they were.
    pub rebudgeted: bool,
    /// The study's changes that fit this case, then those of respending.
    pub changes: Vec<Change>,
    /// The units that take part and are built from points.
    pub spenders: Vec<String>,
    /// The units that were respent.
    pub builds: Vec<Build>,
    /// Why it cannot be played. The scenario is then the case's own, and only stands in.
    pub gap: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Build {
    pub id: String,
    pub name: String,
    /// Each stat's name, and its value before and after respending.
    pub stats: Vec<(String, i32, i32)>,
}

impl Variant {
    pub fn new(case: &Case, changes: Vec<Change>) -> Result<Self> {
        Ok(Self::of(case, case.vary(&changes)?, changes))
    }

    /// The same, or else a gap.
    pub fn or_gap(case: &Case, changes: Vec<Change>) -> Self {
        Self::new(case, changes.clone()).unwrap_or_else(|errors| Self::gap(case, changes, &errors))
    }

    pub(super) fn of(case: &Case, varied: Case, changes: Vec<Change>) -> Self {
        let (before, after) = (&case.spec, &varied.spec);
        let pairs = after
            .fielded()
            .into_iter()
            .filter_map(|id| after.units.0.get(id).map(|is| (before.units.0.get(id).unwrap_or(is), is)));
        let pairs: Vec<_> = pairs.filter(|(_, unit)| !unit.exempt).collect();
        // A file may leave points unspent, and that is no fault of the change.
        let newly_unspent = pairs.iter().find_map(|(was, is)| {
            let mut now = after.breaches_of(is).0;
            now.pop().filter(|_| now.len() >= before.breaches_of(was).0.len())
        });
        let error = varied.breaches.0.iter().find(|diagnostic| diagnostic.is_error).cloned();
        let rebudgeted =
            pairs.iter().any(|(was, is)| before.budgets(was.tier).ok() != after.budgets(is.tier).ok());
        Self {
            spenders: pairs.iter().map(|(_, unit)| unit.id.to_string()).collect(),
            method: varied.method(),
            legal: varied.is_legal(),
            breach: error.or(newly_unspent).map(|diagnostic| diagnostic.message),
            scenario: varied.scenario,
            rebudgeted,
            changes,
            builds: Vec::new(),
            gap: None,
        }
    }

    fn gap(case: &Case, changes: Vec<Change>, errors: &Diagnostics) -> Self {
        let gap = errors.sorted().into_iter().find(|it| it.is_error).cloned();
        Self { gap, legal: false, ..Self::of(case, case.clone(), changes) }
    }

    fn respent(self, case: &Case, ids: &[String], control: &Control) -> engine::Result<Self> {
        if self.gap.is_some() {
            return Ok(self);
        }
        let varied = case.vary(&self.changes)?;
        let held: Vec<_> = self.changes.iter().map(|change| change.path.as_str()).collect();
        let spending = respending(&varied, ids, &held, control)?;
        let respent = varied.vary(&spending)?;
        let named = varied.spec.fielded().into_iter().filter(|id| ids.iter().any(|named| named == id));
        let builds = named.map(|id| {
            let (was, is) = (&varied.spec.units.0[id], &respent.spec.units.0[id]);
            let stats = varied.spec.stats.iter().zip(was.build()).zip(is.build());
            let stats = stats.map(|((name, was), is)| (name.clone(), was, is)).collect();
            (!is.exempt).then(|| Build { id: id.into(), name: is.name.clone(), stats })
        });
        let builds = builds.flatten().collect();
        control.steps.advance(1);
        Ok(Self { builds, ..Self::of(case, respent, [self.changes, spending].concat()) })
    }

    pub fn is_smart(&self) -> bool {
        self.scenario
            .battles()
            .any(|battle| battle.sides.iter().any(|side| side.open_play() == Some(Play::Smart)))
    }

    /// What there is to play.
    pub fn run(&self) -> Option<(&Scenario, Method)> {
        self.gap.is_none().then_some((&self.scenario, self.method))
    }

    /// What there is to play for a comparison with the case.
    pub fn run_beside(&self, case: &Case) -> (&Scenario, Method) {
        let is_same = self.run() == Some((&case.scenario, case.method()));
        (&self.scenario, if is_same { self.method } else { self.method.stream(Stream::Changed) })
    }

    /// Why its fights run out of rounds, where that is plain.
    pub fn stalemate_cause(&self, case: &Case) -> Option<String> {
        case.vary(&self.changes).ok()?.stalemate_cause()
    }

    /// Whether the change cannot touch this figure of the case. Only a mission hangs on the battles that follow.
    pub fn plays_like(&self, case: &Case, figure: &str) -> bool {
        let is_alike = match (&self.scenario, &case.scenario) {
            (Scenario::Infiltration(own), Scenario::Infiltration(other)) if figure != "mission" => {
                own.without_battles() == other.without_battles()
            }
            (own, other) if figure.starts_with("points") => own == other,
            (own, other) => own == other || own.without_costs() == other.without_costs(),
        };
        is_alike && self.method == case.method()
    }

    pub fn has_figure(&self, name: &str) -> bool {
        engine::figure_names(&self.scenario).iter().any(|known| known == name)
    }
}

/// For each case, which of the changes fit it. One that fits none is an error.
pub(super) fn fitting(cases: &[Case], changes: &[Change]) -> Result<Vec<Vec<bool>>> {
    let apply = |case: &Case| {
        let mut tree = case.tree.clone();
        changes.iter().map(|change| tree.apply(change).err()).collect()
    };
    let misfits: Vec<Vec<Option<Diagnostic>>> = cases.iter().map(apply).collect();
    let fits_none = (0..changes.len()).filter_map(|at| {
        let all = misfits.iter().map(|case| case[at].clone()).collect::<Option<Vec<_>>>()?;
        all.into_iter().min_by_key(Diagnostic::vagueness)
    });
    Diagnostics(fits_none.collect())
        .or(misfits.iter().map(|case| case.iter().map(Option::is_none).collect()).collect())
}

fn only(changes: Vec<Change>, fits: &[bool]) -> Vec<Change> {
    changes.into_iter().zip(fits).filter_map(|(change, fits)| fits.then_some(change)).collect()
}

/// Each case with those of the changes that fit it.
pub fn changed(cases: &[Case], changes: &[Change]) -> Result<Vec<Variant>> {
    let (fits, mut diagnostics) = (fitting(cases, changes)?, Diagnostics::default());
    let variants =
        cases.iter().zip(&fits).map(|(case, fits)| Variant::new(case, only(changes.to_vec(), fits)));
    let variants = variants.filter_map(|variant| diagnostics.keep(variant)).collect();
    diagnostics.or(variants)
}

/// Every case at the first point, then every case at the next, and so on. It fails only if no point can be played.
pub fn across(grid: &Grid, cases: &[Case], control: &Control) -> engine::Result<Vec<Variant>> {
    let fits = fitting(cases, &grid.changes(0))?;
    control.steps.plan((grid.points() * cases.len()) as u64);
    let variant = |index: usize| {
        control.check()?;
        control.steps.advance(1);
        let (point, case) = (index / cases.len(), index % cases.len());
        let (changes, case) = (only(grid.changes(point), &fits[case]), &cases[case]);
        Ok(Variant::or_gap(case, changes))
    };
    let variants = parallel::try_map(0..grid.points() * cases.len(), variant)?;
    // These steps are far shorter than the playing that follows, and would distort its progress.
    control.steps.reset();
    let gaps = gaps(grid, &variants);
    match gaps.first().filter(|_| gaps.len() == grid.points()) {
        Some(first) => Err(first.error(grid).into()),
        None => Ok(variants),
    }
}

/// A point of a grid that cannot be played.
pub struct Gap<'a> {
    pub point: usize,
    pub reason: &'a Diagnostic,
}

/// `variants` are those that [`across`] gives.
pub fn gaps<'a>(grid: &Grid, variants: &'a [Variant]) -> Vec<Gap<'a>> {
    let points = variants.chunks(variants.len() / grid.points()).enumerate();
    let gap = |(point, variants): (usize, &'a [Variant])| {
        Some(Gap { point, reason: variants.iter().find_map(|variant| variant.gap.as_ref())? })
    };
    points.filter_map(gap).collect()
}

impl Gap<'_> {
    pub fn error(&self, grid: &Grid) -> Diagnostics {
        Diagnostics::from(self.reason.clone()).arisen(&format!("at {}", grid.name(self.point)))
    }
}

/// The same variants with these units brought to their budgets. They are of each case in turn.
pub fn respent(
    variants: Vec<Variant>,
    cases: &[Case],
    ids: &[String],
    control: &Control,
) -> engine::Result<Vec<Variant>> {
    if ids.is_empty() {
        return Ok(variants);
    }
    control.steps.plan(variants.len() as u64);
    parallel::try_map(variants.into_iter().enumerate(), |(index, variant)| {
        variant.respent(&cases[index % cases.len()], ids, control)
    })
}
