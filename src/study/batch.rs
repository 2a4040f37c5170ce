//! Plays many scenarios side by side, and equal ones only once.

use engine::{Control, Figure, Method, Result, Run, parallel};
use indexmap::IndexMap;
use model::Scenario;
use std::sync::Arc;

/// The figures of each scenario, in order. Equal scenarios with one method share theirs.
pub fn play_all<'a>(
    points: impl IntoIterator<Item = (&'a Scenario, Method)>,
    control: &Control,
) -> Result<Vec<Arc<[Figure]>>> {
    let mut distinct = IndexMap::new();
    let indices = points.into_iter().map(|(scenario, method)| {
        distinct.insert_full((scenario, method.engine, method.seed, method.effort.most_trials()), method).0
    });
    let indices: Vec<_> = indices.collect();
    control.steps.plan(distinct.len() as u64);
    let play = |((scenario, ..), method): ((&Scenario, _, _, _), Method)| {
        control.check()?;
        let mut run = Run::new(scenario, method, control)?;
        run.fulfil(method.effort, control)?;
        let figures = run.figures(control)?;
        control.steps.advance(1);
        Ok(Arc::from(figures))
    };
    let played = parallel::try_map(distinct, play)?;
    Ok(indices.into_iter().map(|index| Arc::clone(&played[index])).collect())
}
