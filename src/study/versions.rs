//! Two versions of a game: which scenarios belong together, and which values differ.

use super::{Case, Context};
use engine::Engine;
use indexmap::IndexMap;
use input::Draft;
use model::{Diagnostics, Node, Parameter, Result, Value};
use request::Options;
use std::path::{Path, PathBuf};

/// Tables of things, each of which is added or taken away as a whole.
const THINGS: [&str; 6] = ["units", "equipment", "abilities", "conditions", "counters", "squads"];

pub struct Versions {
    /// Each earlier scenario's later one.
    pub later: Vec<Case>,
    /// The names of those that only one version has.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub edits: Vec<Edit>,
}

/// A value that differs. A version that lacks it, and has no default for it, has none.
pub struct Edit {
    pub path: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
    /// The scenarios that have it, by their numbers.
    pub cases: Vec<usize>,
}

/// A scenario, and its path in the folder without the ending.
struct Found {
    key: PathBuf,
    case: Case,
}

/// Gives the earlier scenarios too.
pub fn load(
    earlier: &Path,
    later: &[PathBuf],
    options: &Options,
    context: &mut Context,
) -> Result<(Vec<Case>, Versions)> {
    let mut earlier = read(earlier, options, context)?;
    let mut later = later
        .iter()
        .map(|path| read(path, options, context))
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let are_two = earlier.len() == 1 && later.len() == 1;
    let mut pairs = Vec::new();
    // Results lie in folders of their own, and a file that is named lies in none, so a name alone will do.
    let rules: [fn(&Found, &Found) -> bool; 2] = [|a, b| a.key == b.key, |a, b| a.case.stem == b.case.stem];
    for belongs in rules {
        for old in std::mem::take(&mut earlier) {
            match Vec::from_iter((0..later.len()).filter(|at| are_two || belongs(&old, &later[*at])))[..] {
                [at] => pairs.push([old, later.remove(at)]),
                _ => earlier.push(old),
            }
        }
    }
    if pairs.is_empty() {
        let help =
            "scenarios are paired by their paths in the two folders; name two files to compare just those";
        return Err(Diagnostics::plain("the two versions have no scenario in common", help));
    }
    let edits = edits(&pairs);
    let [removed, added] = [earlier, later].map(|all| all.iter().map(|it| it.case.name().into()).collect());
    let (cases, later) = pairs.into_iter().map(|[old, new]| (old.case, new.case)).unzip();
    Ok((cases, Versions { later, added, removed, edits }))
}

fn read(path: &Path, options: &Options, context: &mut Context) -> Result<Vec<Found>> {
    let mut stored = context.files.list(path, &["json"]);
    stored.retain(|file| file.ends_with("result.json"));
    let is_of_results = !stored.is_empty() && context.files.list(path, &["toml"]).is_empty();
    let paths = if is_of_results { stored } else { vec![path.into()] };
    let drafts = context.drafts(&paths, &options.input.rules, &options.changes()?)?;
    let found = |(draft, case): (&Draft, Case)| {
        let key = draft.path.strip_prefix(path).unwrap_or(&draft.path).with_extension("");
        let is_stored = draft.replay.is_some();
        Found { key: if is_stored || key.as_os_str().is_empty() { draft.stem().into() } else { key }, case }
    };
    Ok(drafts.iter().zip(context.check(&drafts, options, Engine::Auto)?).map(found).collect())
}

fn edits(pairs: &[[Found; 2]]) -> Vec<Edit> {
    let mut edits = IndexMap::new();
    for (number, pair) in pairs.iter().enumerate() {
        let [old_values, new_values] = pair.each_ref().map(|it| values(&it.case));
        let mut found = Vec::new();
        compare("", Some(&pair[0].case.tree), Some(&pair[1].case.tree), &mut found);
        for (path, before, after) in found {
            let before = before.or_else(|| old_values.get(&path).cloned());
            let after = after.or_else(|| new_values.get(&path).cloned());
            let key = (path.clone(), [&before, &after].map(|it| it.as_ref().map(Value::to_string)));
            if key.1[0] != key.1[1] {
                edits
                    .entry(key)
                    .or_insert(Edit { path, before, after, cases: Vec::new() })
                    .cases
                    .push(number);
            }
        }
    }
    edits.into_values().collect()
}

/// With the defaults.
fn values(case: &Case) -> IndexMap<String, Value> {
    let all = Parameter::all(&case.tree, &case.spec).into_iter().filter_map(|it| Some((it.path, it.value?)));
    let own =
        [("play", case.spec.play.to_string().as_str().into()), ("seed", Value::Whole(case.spec.seed as i64))];
    let trials = ("trials", Value::Whole(case.method().effort.most_trials() as i64));
    all.chain(own.into_iter().chain([trials]).map(|(path, value)| (path.into(), value))).collect()
}

fn compare(
    path: &str,
    old: Option<&Node>,
    new: Option<&Node>,
    found: &mut Vec<(String, Option<Value>, Option<Value>)>,
) {
    let is_thing = path.rsplit('.').nth(1).is_some_and(|table| THINGS.contains(&table));
    let has_parts =
        |node: &Node| node.table().is_some() || node.items().iter().any(|it| it.table().is_some());
    let is_whole =
        [old, new].into_iter().flatten().any(|it| !has_parts(it)) || is_thing && old.zip(new).is_none();
    if old == new {
        return;
    } else if is_whole || old.zip(new).is_none() && path.ends_with(|c: char| c.is_ascii_digit()) {
        return found.push((path.into(), old.map(|it| it.value.clone()), new.map(|it| it.value.clone())));
    }
    let steps = [old, new]
        .into_iter()
        .flatten()
        .flat_map(|it| it.entries().map(|(key, _)| key.to_string()).chain(it.item_names()));
    for step in indexmap::IndexSet::<String>::from_iter(steps) {
        let [old, new] = [old, new].map(|node| node.and_then(|it| it.get(&step).or_else(|| it.at(&step))));
        compare(&if path.is_empty() { step } else { format!("{path}.{step}") }, old, new, found);
    }
}
