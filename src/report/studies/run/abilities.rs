//! How often each modifier, trigger and action came up, which never did, and how counters were spent.

use crate::{Block, Cell, Table};
use engine::Summary;
use model::scenario::{Battle, Label};
use model::{SideId, Spec, list};

pub fn describe(spec: &Spec, battle: &Battle, summary: &Summary) -> Vec<Block> {
    let labels = SideId::BOTH
        .into_iter()
        .flat_map(|side| battle.sides[side].labels.iter().map(move |label| (side, label)));
    let times = summary.figures.iter().filter(|figure| figure.metric == "counted");
    let (mut rows, mut never) = (Vec::new(), Vec::new());
    for ((side, label), figure) in labels.zip(times) {
        let holder =
            label.group.map_or("any unit", |group| &spec.units.0[&*battle.sides[side].groups[group].0].name);
        let (source, entry) = (spec.source_name(label.table, &label.id), entry(label));
        if figure.measure.value > 0.0 {
            rows.push(vec![
                format!("{}: {holder}", side.key()).into(),
                source.into(),
                entry.into(),
                Cell::Mean(figure.estimate()),
            ]);
        } else {
            never.push(format!("{source}, {entry} ({}: {holder})", side.key()));
        }
    }
    let note = "The times that it counted for a roll, fired or was taken: for one copy of a unit, or for a condition or a counter on the whole side.";
    let table =
        Table::new("Abilities in play", ["Unit", "Ability", "Entry", "Times a fight"], rows).note(note);
    let lead = if summary.trials == 0 { "Never used" } else { "Never used in these trials" };
    let never = (!never.is_empty()).then(|| Block::Text(format!("{lead}: {}.", list(never, "and"))));
    (!table.rows.is_empty())
        .then(|| table.into())
        .into_iter()
        .chain(never)
        .chain(counters(spec, battle, summary))
        .collect()
}

fn counters(spec: &Spec, battle: &Battle, summary: &Summary) -> Option<Block> {
    let (names, mut rows) = (spec.side_names(), Vec::new());
    for (side, name) in SideId::each(&names) {
        for counter in &battle.counters {
            let [spent, gained] =
                ["spent", "gained"].map(|metric| summary.get(&format!("{metric}.{side}.{}", counter.id)));
            if spent.value > 0.0 || gained.value > 0.0 {
                let names = [format!("{side}: {name}").into(), spec.counter_name(&counter.id).into()];
                rows.push([names, [spent, gained].map(Cell::Mean)].concat());
            }
        }
    }
    let note = "In one fight, by all units of the side together. It is spent by `spend`, and gained by `add` and `set`.";
    (!rows.is_empty())
        .then(|| Table::new("Counters", ["Side", "Counter", "Spent", "Gained"], rows).note(note).into())
}

/// "trigger 2", or "trigger" and its name.
fn entry(label: &Label) -> String {
    format!("{} {}", label.list.trim_end_matches('s'), label.name)
}
