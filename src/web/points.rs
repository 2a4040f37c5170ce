//! Leaves the values that cannot be played out of a sweep or a tuning, so that the others still are.

use super::difference::spelled;
use super::job::Job;
use super::query::Query;
use crate::engine::Result;
use crate::input;
use crate::model::{Diagnostics, Place, Value};
use crate::study::{Case, Settings};

/// The job's query without those values, each of which gets a warning. Its command line then works too.
pub fn playable(job: &Job) -> Result<Query> {
    let (folder, mut query) = (&job.workbench.folder, job.query.clone());
    if query.command == "run" || query.all {
        return Ok(query);
    }
    let draft = folder.changed(&folder.load(&query.file)?, &query.changes()?)?;
    let mut ranges = query.flags.iter_mut().filter(|(flag, _)| flag == "vary").flat_map(|(_, range)| range);
    let (Some(range), None) = (ranges.next(), ranges.next()) else { return Ok(query) };
    let (axis, case) = (input::axis("--vary", range)?, Case::new(&draft, Settings::default())?);
    // A map's file is read by the study itself.
    if axis.change(0).grid_mut().is_some() {
        return Ok(query);
    }
    let (mut good, mut warnings) = (Vec::new(), Diagnostics::default());
    for (index, node) in axis.values.iter().enumerate() {
        job.control.check()?;
        match (case.vary(&[axis.change(index)]), &node.value) {
            (Ok(_), Value::Text(_)) => good.push(node.value.to_toml().to_string()),
            (Ok(_), value) => good.push(spelled(value)),
            (Err(errors), value) => {
                let reason = errors.sorted().first().map(|error| error.message.clone()).unwrap_or_default();
                warnings.warning(
                    &Place::default(),
                    format!("`{}` is left out at {value}", axis.path),
                    reason,
                );
            }
        }
    }
    if !good.is_empty() && !warnings.0.is_empty() {
        *range = format!("{}={}", axis.path, good.join(","));
        job.warn(&warnings);
    }
    Ok(query)
}
