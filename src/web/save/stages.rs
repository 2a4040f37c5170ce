//! What is written to a campaign's list of stages at once, since a change cannot say it.

use super::document::Document;
use crate::api::Subject;
use crate::difference::in_stage;
use crate::edit;
use crate::folder::Folder;
use crate::paths::relative;
use crate::writes::Write;
use model::{Diagnostics, Node, Result, Value};

/// Makes a scenario the last stage.
pub fn add(folder: &Folder, subject: &Subject, scenario: &str, name: &str) -> Result<Write> {
    let ((tree, mut document), name) = (open(folder, subject)?, edit::step(name)?);
    let path = format!("stages.{name}");
    if tree.at(&path).is_some() {
        return Err(Diagnostics::plain(format!("the name `{name}` is taken"), "choose another"));
    }
    let file = relative(folder.scenario(scenario)?, &document.path);
    let include = Value::List(vec![Value::Text(file).into()]);
    let stage =
        Value::Table([("name".into(), Value::Text(name).into()), ("include".into(), include.into())].into());
    match tree.get("stages").filter(|stages| !stages.items().is_empty()) {
        Some(_) => document.change(&path, &stage),
        None => document.change("stages", &Value::List(vec![stage.into()])),
    }
    Ok(document.write())
}

/// Puts a stage before the one above it.
pub fn move_up(folder: &Folder, subject: &Subject, path: &str) -> Result<Write> {
    let (_, mut document) = open(folder, subject)?;
    let moved = document.move_up(path);
    moved.ok_or_else(|| Diagnostics::plain("this stage cannot move up", "reload the page"))?;
    Ok(document.write())
}

/// The campaign's keys and its file, if the stages on the page are those of that file.
fn open(folder: &Folder, subject: &Subject) -> Result<(Node, Document)> {
    let (campaign, tree) = (folder.scenario(&subject.file)?, folder.load(&subject.file)?.tree);
    let is_of_the_list =
        |path: &str| path.starts_with("stages") && in_stage(path).is_none_or(|(_, key)| key == "name");
    if subject.changes()?.iter().any(|change| is_of_the_list(&change.path)) {
        let message = "stages have been added, renamed or removed, and are not saved yet";
        return Err(Diagnostics::plain(message, "save first, and then try again"));
    } else if tree.get("stages").is_some_and(|stages| stages.key.name() != campaign.to_str()) {
        return Err(Diagnostics::plain(
            "this campaign has its stages from another file",
            "change them there",
        ));
    }
    Ok((tree, Document::open(folder, campaign)?))
}
