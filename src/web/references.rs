//! Which keys name a unit, an item, a condition, a counter, a talent or a stage.

use model::{Node, Spec, Value};

/// The tables of things that scenarios share, by id.
pub const LIBRARIES: [&str; 5] = ["units", "equipment", "abilities", "conditions", "counters"];

/// The libraries whose ids the value of a key may be.
pub fn libraries(key: &str) -> &'static [&'static str] {
    match key {
        "units" | "unit" | "leader" | "protect" | "by" | "summon" | "plan" => &["units"],
        "equipment" => &["equipment"],
        "abilities" => &["abilities"],
        "skips" | "use" => &["equipment", "abilities"],
        "spend" | "add" | "set" => &["counters"],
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

/// The ways in which a stage can end. The first is its success.
pub fn endings(stage: Option<&Node>) -> &'static [&'static str] {
    match stage.and_then(|stage| stage.get("kind")?.text()).map(str::to_lowercase).as_deref() {
        Some("check") => &["success", "failure", "enhanced_success", "critical_failure"],
        Some("infiltration") => &["goal", "loud", "retreat", "stalemate"],
        _ => &["win", "loss", "draw"],
    }
}

/// Gives a stage's new name to the endings that lead to it, and to the expectations that name it.
pub fn rename_stage(campaign: &mut Node, old: &str, new: &str) {
    let nexts = campaign.stages_mut().iter_mut().filter_map(|stage| stage.get_mut("next")?.table_mut());
    nexts
        .flat_map(|next| next.values_mut())
        .filter(|to| to.text() == Some(old))
        .for_each(|to| to.value = new.into());
    for figure in expectations(campaign).into_iter().flatten().filter_map(|it| it.get_mut("figure")) {
        let name = figure.value.to_string();
        let steps =
            name.split('.').enumerate().map(|(at, step)| if at == 1 && step == old { new } else { step });
        figure.value = Value::Text(steps.collect::<Vec<_>>().join("."));
    }
}

/// Before a stage is removed, leads the successes that went to it to where its own went. Other endings that went to
/// it go where they do by default.
pub fn bypass_stage(campaign: &mut Node, name: &str) {
    let names = Vec::from_iter(campaign.get("stages").into_iter().flat_map(Node::item_names));
    let Some(at) = names.iter().position(|known| known == name) else { return };
    let success = |stage: &Node| format!("next.{}", endings(Some(stage))[0]);
    let stages = campaign.stages_mut();
    let given = stages[at].at(&success(&stages[at])).map(|to| to.value.clone());
    let onward = given.clone().unwrap_or(names.get(at + 1).map_or("success", String::as_str).into());
    for (index, stage) in stages[..at].iter_mut().enumerate() {
        let ending = endings(Some(stage))[0];
        let falls_through = index + 1 == at && given.is_some() && stage.at(&success(stage)).is_none();
        let mut next = stage.get("next").cloned().unwrap_or_default();
        let Some(table) = next.table_mut() else { continue };
        table.extend(falls_through.then(|| (ending.into(), Value::from(name).into())));
        table.retain(|key, to| to.text() != Some(name) || key == ending || key == "enhanced_success");
        table.values_mut().filter(|to| to.text() == Some(name)).for_each(|to| to.value = onward.clone());
        if falls_through || stage.get("next").is_some() {
            stage.insert("next", next);
        }
    }
}

/// The tree without the expectations of figures that it has lost, such as those of a unit that no longer fights.
pub fn without_stale_expectations(before: &Node, mut tree: Node) -> Node {
    let figures = |tree: &Node| {
        tree.get("expect")
            .and_then(|_| Spec::read(tree).0.resolve_main().ok())
            .map(|it| engine::figure_names(&it))
    };
    if let Some((had, has)) = figures(before).zip(figures(&tree))
        && let Some(all) = expectations(&mut tree)
    {
        all.retain(|it| {
            it.get("figure")
                .map(|it| it.value.to_string())
                .is_none_or(|it| has.contains(&it) || !had.contains(&it))
        });
    }
    tree
}

fn expectations(tree: &mut Node) -> Option<&mut Vec<Node>> {
    if let Value::List(all) = &mut tree.get_mut("expect")?.value { Some(all) } else { None }
}
