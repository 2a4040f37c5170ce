//! What a study found, as changes that one button makes.

use super::edit;
use super::job::Job;
use command::Answer;
use model::{Change, Result};
use serde_json::{Value as Json, json};

const MOST: usize = 5;

pub fn event(job: &Job, answer: &Answer) -> Result<Json> {
    let (folder, query, mut suggestions) = (&job.workbench.folder, job.query, Vec::new());
    for (index, changes) in answer.proposals.iter().filter(|it| !it.is_empty()).take(MOST).enumerate() {
        let file = folder.load(&query.file)?;
        // What a study of all scenarios found may not fit this one.
        let Ok(draft) = folder.changed(&file, &[query.changes()?, changes.clone()].concat()) else {
            continue;
        };
        let mut suggestion = edit::as_changes(folder, &file, &draft.tree)?;
        suggestion["label"] = match query.command.as_str() {
            "tune" => tuned(job, changes, answer.is_unmet),
            "price" => "Use these costs".into(),
            _ => format!("Try this: no. {}", index + 1),
        }
        .into();
        suggestions.push(suggestion);
    }
    Ok(json!({ "suggestions": suggestions }))
}

fn tuned(job: &Job, changes: &[Change], is_unmet: bool) -> String {
    let value = job.reword(&changes[0].to_string());
    let builds = if changes.len() > 1 { ", and the new builds" } else { "" };
    format!("{} {value}{builds}", if is_unmet { "Apply the nearest:" } else { "Apply" })
}
