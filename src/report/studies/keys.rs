//! Every key of a scenario file, apart from the settings, as its declaration describes it.

use crate::{Block, Cell, Table};
use model::keys::{Key, Scope, Shape};
use model::list;
use model::spec::Keys;

/// A table of keys, and the first path at which a file can have it.
struct Listed {
    path: String,
    help: &'static str,
    keys: &'static [Key],
    has_stats: bool,
}

pub fn tables() -> Vec<Block> {
    let mut all = vec![Listed { path: String::new(), help: "", keys: Keys::keys(), has_stats: false }];
    Keys::keys().iter().for_each(|key| collect(key.name.into(), key, &key.shape, &mut all));
    (0..all.len()).map(|at| table(at, &all).into()).collect()
}

fn collect(path: String, key: &Key, shape: &Shape, all: &mut Vec<Listed>) {
    match shape {
        _ if key.name == "rules" => {}
        Shape::Either(_, long) => collect(path, key, long, all),
        Shape::List(entry) => collect(format!("{path}.NAME"), key, entry, all),
        Shape::Table(keys, Some(entry)) if keys().is_empty() => {
            collect(format!("{path}.ID"), key, entry, all)
        }
        Shape::Table(keys, others) if find(keys(), all).is_none() => {
            all.push(Listed {
                path: path.clone(),
                help: key.help,
                keys: keys(),
                has_stats: others.is_some(),
            });
            keys().iter().for_each(|key| collect(format!("{path}.{}", key.name), key, &key.shape, all));
        }
        _ => {}
    }
}

fn find<'a>(keys: &[Key], all: &'a [Listed]) -> Option<&'a Listed> {
    all.iter().find(|listed| std::ptr::eq(listed.keys, keys))
}

/// Where most of its keys are those of an earlier table, it lists only the others.
fn table(at: usize, all: &[Listed]) -> Table {
    let Listed { path, help, keys, has_stats } = &all[at];
    let has =
        |listed: &Listed, key: &Key| listed.keys.iter().any(|it| (it.name, it.help) == (key.name, key.help));
    let like = all[..at].iter().find(|earlier| keys.iter().filter(|key| has(earlier, key)).count() > 10);
    let rows = keys.iter().filter(|key| like.is_none_or(|like| !has(like, key))).map(|key| {
        let default = match &key.default {
            Some(default) => default.value.to_string().into(),
            None if key.required => "required".into(),
            None => Cell::Empty,
        };
        vec![key.name.into(), takes(key, &key.shape, all).into(), default, key.help.into()]
    });
    let caption = match path.as_str() {
        "" => "The top of a file".into(),
        _ => format!("[{path}] {}", help.replace('`', "")),
    };
    let table = Table::new(caption, ["Key", "Takes", "Default", "Meaning"], rows);
    if *has_stats {
        return table.note("It also takes mind, body, spirit and each talent, with its points.");
    }
    let Some(like) = like else { return table };
    let lacks = like.keys.iter().map(|key| key.name).filter(|name| keys.iter().all(|key| key.name != *name));
    table.note(format!("It also takes the keys of {}, apart from {}.", name(like), list(lacks, "and")))
}

fn name(listed: &Listed) -> String {
    if listed.path.is_empty() { "a scenario".into() } else { format!("[{}]", listed.path) }
}

/// `shape` is the key's own, or that of something inside it.
fn takes(key: &Key, shape: &Shape, all: &[Listed]) -> String {
    match shape {
        Shape::Formula if key.scope > Scope::Vars => "a formula".into(),
        Shape::Whole | Shape::Formula => match key.bounds {
            (least, most @ 1..=1_000_000) => format!("{least} to {most}"),
            _ => "a whole number".into(),
        },
        Shape::Fraction => "a number".into(),
        Shape::Flag => "true or false".into(),
        Shape::Text => "text".into(),
        Shape::Choice(words) => list(words.iter(), "or"),
        Shape::List(entry) => format!("a list of {}", takes(key, entry, all)),
        Shape::Table(keys, Some(entry)) if keys().is_empty() => {
            format!("{}, by name", takes(key, entry, all))
        }
        Shape::Table(keys, _) => find(keys(), all).map_or("the settings".into(), name),
        Shape::Either(short, long) => format!("{}, or {}", takes(key, short, all), takes(key, long, all)),
    }
}
