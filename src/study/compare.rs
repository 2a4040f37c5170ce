//! Every figure of some scenarios, before and after a change.

use super::versions::{self, Versions};
use super::{Case, Context, Difference, Variant, changed, play_all, respent, stalemate, varying};
use engine::{Figure, Result};
use indexmap::IndexMap;
use model::{Change, Diagnostic, Diagnostics, Node, Part, Place};
use stats::Measure;

pub struct Compared {
    /// The change, as it was given.
    pub what: String,
    pub cases: Vec<Case>,
    /// Each case after the change.
    pub variants: Vec<Variant>,
    /// All figures of each case.
    pub figures: Vec<Vec<Comparison>>,
    /// The share of each case's fights that ran out of rounds, before and after.
    pub out_of_rounds: Vec<[Measure; 2]>,
    /// Where two versions are compared.
    pub versions: Option<Versions>,
    /// The figure to show, if not each case's main one.
    shown: Option<String>,
}

/// The figure that stands for a scenario.
pub struct Row<'a> {
    pub case: &'a Case,
    pub variant: &'a Variant,
    /// The scenario's later version, where two are compared.
    pub later: Option<&'a Case>,
    pub figure: &'a str,
    pub difference: Difference,
    /// Whether the difference is more than noise.
    pub is_real: bool,
    pub out_of_rounds: [Measure; 2],
}

/// One figure. A unit that only one version fields has no difference.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub metric: &'static str,
    pub subject: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub difference: Option<Difference>,
}

pub fn run(request: &request::Compare, context: &mut Context) -> Result<Compared> {
    let (cases, variants, versions) = if let Some(before) = &request.before {
        let (cases, versions) = versions::load(before, &request.files, &request.options, context)?;
        let variants =
            cases.iter().zip(&versions.later).map(|(old, new)| Variant::of(old, new.clone(), Vec::new()));
        let variants = Vec::from_iter(variants);
        (cases, variants, Some(versions))
    } else {
        let (changes, mut cases) =
            (changes(request, context)?, context.cases(&request.files, &request.options)?);
        // A file of changes has read its own map.
        context.prepare(&mut cases, changes[changes.len() - request.change.len()..].iter().cloned())?;
        let variants = changed(&cases, &changes)?;
        (cases, variants, None)
    };
    request.figure.iter().try_for_each(|figure| varying::check_figure(figure, "--figure", &variants))?;
    let ids = varying::units_to_respend(&request.respend, context, &cases, &variants)?;
    let variants = respent(variants, &cases, &ids, context.control)?;
    let pairs = cases.iter().zip(&variants);
    let runs =
        pairs.clone().flat_map(|(case, variant)| [(&case.scenario, case.method()), variant.run_beside(case)]);
    let played = play_all(runs, context.control)?;
    let figures = pairs
        .zip(played.chunks(2))
        .map(|((case, variant), played)| compare(case, variant, [&played[0], &played[1]]))
        .collect();
    let out_of_rounds =
        played.chunks(2).map(|played| [0, 1].map(|at| stalemate::share(&played[at]))).collect();
    let what = request.change_file.iter().chain(&request.before).map(|file| file.display().to_string());
    let what = what.chain(request.change_unset.iter().map(|path| format!("removing {}", Part::Path(path))));
    let what = what
        .chain(request.change.iter().map(|change| Part::Change(change).to_string()))
        .collect::<Vec<_>>()
        .join(", ");
    Ok(Compared { what, cases, variants, figures, out_of_rounds, versions, shown: request.figure.clone() })
}

impl Compared {
    /// Largest first.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let cases = self.cases.iter().zip(&self.variants).zip(&self.figures).zip(&self.out_of_rounds);
        let rows = cases.enumerate().filter_map(|(number, (((case, variant), figures), &out_of_rounds))| {
            let later = self.versions.as_ref().map(|it| &it.later[number]);
            let figure = self.shown.as_deref().unwrap_or(case.scenario.main_figure_name());
            let difference = figures.iter().find(|compared| compared.is(figure))?.difference?;
            Some(Row { case, variant, later, figure, difference, is_real: false, out_of_rounds })
        });
        let mut rows: Vec<_> = rows.collect();
        let sampled = rows.iter().filter(|row| row.difference.is_sampled()).count();
        rows.iter_mut().for_each(|row| row.is_real = row.difference.is_real(sampled));
        stats::rank(&mut rows, |it| it.difference.size());
        rows
    }
}

fn changes(request: &request::Compare, context: &mut Context) -> model::Result<Vec<Change>> {
    let (mut changes, mut diagnostics) = (Vec::new(), Diagnostics::default());
    if let Some(file) = &request.change_file {
        let mut draft = context.files.load_changes(file)?;
        context.warn(&draft.warnings);
        draft.tree.remove("name");
        changes = [draft.unset, additions(&draft.tree), Change::all_of(&draft.tree)].concat();
        if changes.is_empty() {
            let place = Place::named(file.display().to_string());
            return Err(Diagnostic::error(
                &place,
                "this file changes nothing",
                "write what changes: rules.dr.attack = 5",
            )
            .into());
        }
    }
    let unset = |path: &String| Change::unset(path, &Place::named(format!("--change-unset {path}")));
    changes.extend(request.change_unset.iter().map(unset));
    changes
        .extend(request.change.iter().filter_map(|text| diagnostics.keep(input::change("--change", text))));
    diagnostics.or(changes)
}

/// The units and items that a file of changes both describes and uses. Only these may be new: any
/// other unknown id is more likely a typing error.
fn additions(tree: &Node) -> Vec<Change> {
    let all = Change::all_of(tree);
    let is_used = |id: &str| {
        let is_named = |node: &Node| node.text() == Some(id);
        let is_fielded = |path: &str| path.ends_with(&format!(".units.{id}"));
        all.iter().any(|Change { path, node }| {
            is_fielded(path) || is_named(node) || node.items().iter().any(is_named)
        })
    };
    let described = ["equipment", "abilities", "units"].into_iter().flat_map(|table| {
        let entries = tree.get(table).into_iter().flat_map(Node::entries).filter(|(id, _)| is_used(id));
        entries.map(move |(id, node)| Change { path: format!("{table}.{id}"), node: node.clone() })
    });
    described.collect()
}

/// Each figure of a case, against that of its variant.
fn compare(case: &Case, variant: &Variant, versions: [&[Figure]; 2]) -> Vec<Comparison> {
    let mut pairs: IndexMap<_, [Option<&Figure>; 2]> = IndexMap::new();
    for (version, figures) in versions.into_iter().enumerate() {
        for figure in figures {
            pairs.entry((figure.metric, &figure.subject)).or_default()[version] = Some(figure);
        }
    }
    // Whether a change reaches a figure goes by its metric, and takes long to tell for a large battle.
    let mut untouched = IndexMap::new();
    let compared = pairs.into_iter().map(|((metric, subject), [before, after])| {
        let untouched = *untouched.entry(metric).or_insert_with(|| variant.plays_like(case, metric));
        let after = if untouched { before } else { after };
        Comparison {
            metric,
            subject: subject.clone(),
            before: before.map(|figure| figure.measure.value),
            after: after.map(|figure| figure.measure.value),
            difference: before.zip(after).map(|(before, after)| Difference::new(before, after, untouched)),
        }
    });
    compared.collect()
}

impl Comparison {
    pub fn is(&self, name: &str) -> bool {
        name.split_once('.').unwrap_or((name, "")) == (self.metric, &self.subject)
    }
}
