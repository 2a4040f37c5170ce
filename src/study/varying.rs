//! What the studies that change a scenario share: `--vary`, `--respend`, and what they warn of.

use super::{Case, Context, Grid, Variant};
use indexmap::IndexSet;
use model::{Advice, Diagnostic, Diagnostics, Part, Place, Result, did_you_mean, list};
use request::{Respend, Vary};

/// The grid of `--vary`, each point of which is played in this many `scenarios`.
pub fn grid(request: &Vary, scenarios: usize) -> Result<Grid> {
    Grid::new(axes(&request.vary)?, scenarios)
}

pub fn axes(vary: &[String]) -> Result<Vec<input::Axis>> {
    let mut diagnostics = Diagnostics::default();
    let axes = vary.iter().filter_map(|text| diagnostics.keep(input::axis("--vary", text))).collect();
    diagnostics.or(axes)
}

/// The units to respend. `variants` are of each case in turn.
pub fn units_to_respend(
    request: &Respend,
    context: &mut Context,
    cases: &[Case],
    variants: &[Variant],
) -> Result<Vec<String>> {
    let mut diagnostics = Diagnostics::default();
    let paths = variants.iter().flat_map(|variant| &variant.changes).map(|change| change.path.as_str());
    let budgets: IndexSet<_> = paths.filter(|path| path.starts_with("rules.build")).collect();
    if request.respend.is_empty()
        && (!budgets.is_empty() || variants.iter().any(|variant| variant.rebudgeted))
    {
        let what =
            if budgets.is_empty() { "this".into() } else { list(budgets.into_iter().map(Part::Path), "and") };
        let message = format!(
            "changing {what} moves a point budget, but without {} nobody spends the points",
            Part::Flag("--respend")
        );
        diagnostics.warning(
            &Place::default(),
            message,
            Advice::Respend.or("add --respend all, or --respend with the ids of some units"),
        );
    }
    let known: IndexSet<_> =
        variants.iter().flat_map(|variant| &variant.spenders).map(String::as_str).collect();
    let mut ids = Vec::new();
    for id in request.respend.iter().map(|id| id.trim()) {
        if known.contains(id) {
            ids.push(id.to_string());
        } else if id == "all" {
            ids.extend(known.iter().map(|id| id.to_string()));
        } else {
            let problem = match cases.iter().find_map(|case| case.spec.units.0.get(id)) {
                Some(unit) if unit.exempt => format!("`{id}` is exempt, so it has no points to spend"),
                Some(_) => {
                    format!("`{id}` takes no part, so nothing says where its points are best spent")
                }
                None => format!("there is no unit `{id}`"),
            };
            diagnostics.error(
                &Place::named("--respend"),
                problem,
                did_you_mean(id, known.iter().copied().chain(["all"])),
            );
        }
    }
    if !ids.is_empty() && !diagnostics.has_errors() && variants.iter().any(Variant::is_smart) {
        context.warn_of_screening(&format!("{} chooses its builds", Part::Flag("--respend")));
    }
    context.accept(diagnostics, ids)
}

/// A figure is an error only if none of the variants has it.
pub fn check_figure(figure: &str, flag: &str, variants: &[Variant]) -> Result<()> {
    if variants.iter().any(|variant| variant.has_figure(figure)) {
        return Ok(());
    }
    let known: IndexSet<_> =
        variants.iter().flat_map(|variant| engine::figure_names(&variant.scenario)).collect();
    let help = did_you_mean(figure, known.iter().map(String::as_str));
    Err(Diagnostic::error(&Place::named(flag), format!("there is no figure `{figure}` here"), help).into())
}

/// Warns of the first point that cannot be played, since rows for another program have no room for the reason.
pub fn warn_of_gaps(context: &mut Context, grid: &Grid, variants: &[Variant]) {
    let errors = super::gaps(grid, variants).into_iter().take(1).flat_map(|gap| gap.error(grid).0);
    context.warn(&Diagnostics(errors.map(|error| Diagnostic { is_error: false, ..error }).collect()));
}

/// Warns of each axis along which these variants of a grid all play alike.
pub fn warn_of_idle_axes<'a>(
    context: &mut Context,
    grid: &Grid,
    variants: impl Iterator<Item = &'a Variant>,
) {
    let variants = Vec::from_iter(variants);
    let (mut warnings, mut span) = (Diagnostics::default(), variants.len());
    for axis in &grid.axes {
        let stride = span / axis.values.len();
        let is_idle =
            variants.chunks(span).all(|run| run.iter().zip(&run[stride..]).all(|(a, b)| a.run() == b.run()));
        if is_idle && stride < span && !axis.path.starts_with("rules.build") {
            let message =
                format!("`{}` makes no difference here: all its values play alike", Part::Path(&axis.path));
            warnings.warning(
                &axis.values[0].key,
                message,
                format!("{} lists the values that matter", Part::Command("sensitivity")),
            );
        }
        span = stride;
    }
    context.warn(&warnings);
}
