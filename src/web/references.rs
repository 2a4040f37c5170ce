//! Which keys name a unit, an item, a condition, a talent or a stage.

use model::{Node, Value};

/// The tables of things that scenarios share, by id.
pub const LIBRARIES: [&str; 4] = ["units", "equipment", "abilities", "conditions"];

/// The libraries whose ids the value of a key may be.
pub fn libraries(key: &str) -> &'static [&'static str] {
    match key {
        "units" | "unit" | "leader" | "protect" => &["units"],
        "equipment" => &["equipment"],
        "abilities" => &["abilities"],
        "skips" => &["equipment", "abilities"],
        "apply" | "remove" => &["conditions"],
        _ => &[],
    }
}

/// Takes a thing out of every side and list in `node`. A target's battle has libraries of its own.
pub fn forget(node: &mut Node, library: &str, id: &str) {
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| forget(item, library, id)),
        Value::Table(table) => table.retain(|key, node| {
            if key != "loud" {
                forget(node, library, id);
            }
            let refers = libraries(key).contains(&library);
            match &mut node.value {
                Value::List(items) if refers => items.retain(|item| item.text() != Some(id)),
                Value::Table(counts) if refers => _ = counts.remove(id),
                value => return !refers || value.to_string() != id,
            }
            true
        }),
        _ => {}
    }
}

/// Takes a talent off every unit, and out of what items require and give. A formula that names it gets an error.
pub fn forget_talent(tree: &mut Node, talent: &str) {
    for library in ["units", "equipment", "abilities"] {
        for thing in
            tree.get_mut(library).and_then(Node::table_mut).into_iter().flat_map(|it| it.values_mut())
        {
            thing.remove(talent);
            for stats in ["requires", "bonus"] {
                thing.get_mut(stats).and_then(|stats| stats.remove(talent));
            }
        }
    }
}

/// Leads the endings that went to a stage to its new name, or else where they go by default.
pub fn redirect(campaign: &mut Node, stage: &str, renamed: Option<&str>) {
    let Some(Value::List(stages)) = campaign.get_mut("stages").map(|stages| &mut stages.value) else {
        return;
    };
    for next in stages.iter_mut().filter_map(|stage| stage.get_mut("next")?.table_mut()) {
        next.retain(|_, to| renamed.is_some() || to.text() != Some(stage));
        for to in next.values_mut().filter(|to| to.text() == Some(stage)) {
            to.value = renamed.unwrap_or(stage).into();
        }
    }
}
