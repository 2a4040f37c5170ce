//! A figure as the cells of a sheet.

use crate::Cell;
use engine::Figure;
use stats::Estimate;

pub const FIGURE_COLUMNS: [&str; 7] = ["metric", "subject", "value", "low", "high", "trials", "engine"];

pub fn figure_cells(figure: &Figure) -> Vec<Cell> {
    let (names, method) = (
        [figure.metric, &figure.subject].map(Cell::from),
        [figure.trials.into(), figure.engine.name().into()],
    );
    names.into_iter().chain(bounds(figure.estimate())).chain(method).collect()
}

/// The `value`, `low` and `high` cells of a sheet.
pub fn bounds(estimate: Estimate) -> [Cell; 3] {
    [estimate.value, estimate.low, estimate.high].map(Cell::Number)
}
