//! What a study found, as changes that one button makes.

use super::api::{Changes, Question};
use super::edit;
use super::job::Job;
use command::Answer;
use model::{Change, Result};

const MOST: usize = 5;

pub fn all(job: &Job, answer: &Answer) -> Result<Vec<Changes>> {
    let folder = &job.workbench.folder;
    let Question { subject, command, .. } = job.question;
    let mut suggestions = Vec::new();
    for (index, changes) in answer.proposals.iter().filter(|it| !it.is_empty()).take(MOST).enumerate() {
        let file = folder.load(&subject.file)?;
        // What a study of all scenarios found may not fit this one.
        let Ok(draft) = folder.changed(&file, &[subject.changes()?, changes.clone()].concat()) else {
            continue;
        };
        let label = match command.as_str() {
            "tune" => tuned(job, changes, answer.is_unmet),
            "price" => "Use these costs".into(),
            "balance" if answer.is_unmet => "Apply the nearest costs".into(),
            "balance" => "Apply these costs".into(),
            _ => format!("Try this: no. {}", index + 1),
        };
        suggestions.push(edit::as_changes(folder, &file, &draft.tree, label)?);
    }
    Ok(suggestions)
}

fn tuned(job: &Job, changes: &[Change], is_unmet: bool) -> String {
    let value = job.wording().change(&changes[0].to_string());
    let rest = match changes.len() - 1 {
        0 => String::new(),
        1 => ", and one more change".into(),
        more => format!(", and {more} more changes"),
    };
    format!("{} {value}{rest}", if is_unmet { "Apply the nearest:" } else { "Apply" })
}
