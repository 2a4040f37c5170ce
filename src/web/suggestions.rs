//! What a study found, as changes that one button makes.

use super::difference::keys_of;
use super::edit;
use super::job::Job;
use command::Answer;
use model::{Change, Place, Result, Spec, Value};
use report::{Block, Cell};
use serde_json::{Value as Json, json};

const MOST: usize = 5;

/// A button's label, and what it changes.
type Suggestion = (String, Vec<Change>);
/// Each column's name, and its cell.
type Row<'a> = [(&'a String, &'a Cell)];

pub fn event(job: &Job, answer: &Answer) -> Result<Json> {
    let (folder, query) = (&job.workbench.folder, job.query);
    if !matches!(query.command.as_str(), "tune" | "builds" | "army" | "price") {
        return Ok(json!({ "suggestions": [] }));
    }
    let file = folder.load(&query.file)?;
    let now = folder.changed(&file, &query.changes()?)?;
    let mut suggestions = Vec::new();
    let found = match query.command.as_str() {
        "tune" => Vec::from_iter(tuned(job, answer)),
        "price" => Vec::from_iter(costs(answer)),
        _ => ranked(job, answer, &Spec::read(&now.tree).0),
    };
    for (label, changes) in found {
        let (mut files, mut draft) = (folder.files()?, now.clone());
        // What is to be taken away may not be there.
        changes.iter().for_each(|change| _ = files.apply(&mut draft, change));
        let mut suggestion = edit::as_changes(folder, &file, &draft.tree)?;
        suggestion["label"] = label.into();
        suggestions.push(suggestion);
    }
    Ok(json!({ "suggestions": suggestions }))
}

fn tuned(job: &Job, answer: &Answer) -> Option<Suggestion> {
    let value = job.reword(&answer.best.first()?.to_string());
    let builds = if answer.best.len() > 1 { ", and the new builds" } else { "" };
    let verb = if answer.is_unmet { "Apply the nearest:" } else { "Apply" };
    Some((format!("{verb} {value}{builds}"), answer.best.clone()))
}

/// Those of the report's TOML, which are rounded, and leave out what a unit's gear costs.
fn costs(answer: &Answer) -> Option<Suggestion> {
    let keys = answer.report.body.iter().find_map(|block| match block {
        Block::Code(toml) => keys_of(toml),
        _ => None,
    });
    Some(("Use these costs".into(), Change::all_of(&keys?)))
}

fn ranked(job: &Job, answer: &Answer, spec: &Spec) -> Vec<Suggestion> {
    let Some(sheet) = answer.report.sheets.first() else { return Vec::new() };
    let unit = job.query.flags.iter().find(|(flag, _)| flag == "unit").and_then(|(_, id)| id.as_deref());
    let ranked = sheet.rows.iter().take(MOST).enumerate().map(|(index, row)| {
        let row: Vec<_> = sheet.columns.iter().zip(row).collect();
        let changes = unit.map_or_else(|| army(spec, &row), |unit| build(spec, unit, &row));
        (format!("Try this: no. {}", index + 1), changes)
    });
    ranked.collect()
}

fn build(spec: &Spec, unit: &str, row: &Row) -> Vec<Change> {
    let changes = row.iter().filter_map(|(column, cell)| {
        let value = match (column.as_str(), cell) {
            (_, Cell::Whole(points)) if spec.stats.contains(column) => Value::Whole(*points),
            ("equipment" | "abilities", Cell::Text(ids)) => {
                Value::List(ids.split_whitespace().map(|id| Value::from(id).into()).collect())
            }
            _ => return None,
        };
        Some(Change::new(format!("units.{unit}.{column}"), value))
    });
    changes.collect()
}

/// The list takes the place of side a's own.
fn army(spec: &Spec, row: &Row) -> Vec<Change> {
    let gone =
        ["a.units", "a.squads", "a.leader", "a.tactic"].map(|path| Change::unset(path, &Place::default()));
    let changes = row.iter().filter_map(|(column, cell)| match (column.as_str(), cell) {
        ("leader" | "tactic", Cell::Text(word)) if !word.is_empty() => {
            Some(Change::new(format!("a.{column}"), word.as_str()))
        }
        ("rank" | "points", _) => None,
        (column, Cell::Whole(count @ 1..)) => {
            let id = column.trim_start_matches("units.");
            spec.units.0.contains_key(id).then(|| Change::new(format!("a.units.{id}"), Value::Whole(*count)))
        }
        _ => None,
    });
    gone.into_iter().chain(changes).collect()
}
