//! Every figure, over a grid of values.

use super::{Case, Context, Grid, Variant, across, play_all, respent, stalemate, varying};
use engine::{Figure, Result};
use stats::Measure;
use std::sync::Arc;

pub struct Sweep {
    pub case: Case,
    pub grid: Grid,
    /// The figure to show.
    pub figure: String,
    /// One for each point.
    pub variants: Vec<Variant>,
    /// The figures at each point. One that cannot be played has none.
    pub played: Vec<Arc<[Figure]>>,
}

pub fn run(request: &request::Sweep, context: &mut Context) -> Result<Sweep> {
    let (grid, mut case) = (varying::grid(&request.vary, 1)?, context.case(&request.file, &request.options)?);
    context.prepare(std::slice::from_mut(&mut case), grid.all_changes())?;
    let cases = std::slice::from_ref(&case);
    let variants = across(&grid, cases, context.control)?;
    let figure = request.figure.clone().unwrap_or(case.scenario.main_figure_name().into());
    varying::check_figure(&figure, "--figure", &variants)?;
    let ids = varying::units_to_respend(&request.respend, context, cases, &variants)?;
    let variants = respent(variants, cases, &ids, context.control)?;
    varying::warn_of_idle_axes(context, &grid, variants.iter());
    varying::warn_of_gaps(context, &grid, &variants);
    let mut played = play_all(variants.iter().filter_map(Variant::run), context.control)?.into_iter();
    let played = variants.iter().map(|variant| variant.run().and_then(|_| played.next()).unwrap_or_default());
    let played = played.collect();
    Ok(Sweep { case, grid, figure, variants, played })
}

impl Sweep {
    /// The share of a point's fights that ran out of rounds.
    pub fn out_of_rounds(&self, point: usize) -> Measure {
        stalemate::share(&self.played[point])
    }

    /// Not a number where the point lacks the figure.
    pub fn measure(&self, point: usize, figure: &str) -> Measure {
        Figure::named(&self.played[point], figure)
            .map_or(Measure::exact(f64::NAN, false), |figure| figure.measure)
    }
}
