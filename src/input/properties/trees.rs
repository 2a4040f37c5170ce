//! Scenarios with any of their keys mangled.

use super::seeded;
use crate::{Files, value};
use model::keys::{Field, Shape};
use model::spec::Keys;
use model::{Change, Node, Place, Spec, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::path::Path;
use std::sync::LazyLock;

pub static CASES: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    Files::default().load_all(&[folder], &[]).unwrap().into_iter().map(|draft| draft.tree).collect()
});

/// Every path that leads to a value in a tree.
pub fn paths(node: &Node) -> Vec<String> {
    let elements = node.item_names().zip(node.items()).filter(|(_, item)| item.table().is_some());
    let children = node.entries().map(|(key, child)| (key.to_string(), child)).chain(elements);
    let all = children.flat_map(|(step, child)| {
        let below: Vec<_> = paths(child).iter().map(|rest| format!("{step}.{rest}")).collect();
        below.into_iter().chain([step])
    });
    all.collect()
}

/// Every path that a tree could have, with the ids that it has.
fn possible(shape: &Shape, node: &Node, depth: usize) -> Vec<String> {
    let children: Vec<(String, &Shape)> = match shape {
        _ if depth == 0 => Vec::new(),
        Shape::Either(_, long) => return possible(long, node, depth),
        Shape::List(element) => node.item_names().map(|name| (name, &**element)).collect(),
        Shape::Table(keys, rest) => {
            let own = rest.iter().flat_map(|rest| node.entries().map(move |(id, _)| (id.into(), &**rest)));
            keys().iter().map(|key| (key.name.into(), &key.shape)).chain(own).collect()
        }
        _ => Vec::new(),
    };
    let all = children.into_iter().flat_map(|(step, shape)| {
        let below = possible(shape, node.at(&step).unwrap_or(&Node::default()), depth - 1);
        below.iter().map(|rest| format!("{step}.{rest}")).chain([step.clone()]).collect::<Vec<_>>()
    });
    all.collect()
}

pub fn values() -> impl Strategy<Value = Node> {
    const EDGES: &[&str] = &[
        "0",
        "1",
        "-1",
        "6",
        "100",
        "500",
        "1000",
        "2000",
        "10000",
        "100000",
        "-100000",
        "2147483647",
        "-9223372036854775808",
        "1.5",
        "true",
        "''",
        "[]",
        "{}",
        "[{}]",
        "[[]]",
        "[1,2,3,4,5]",
        "vanguard",
        "physical",
        "heavy",
        "flank",
        "soak",
        "check",
        "battle",
        "infiltration",
        "2147483647+0",
        "-2147483647-1",
        "1/(tier-3)",
        "body*body*body",
        "attack",
        "1000+20d6",
        "{ pool = 500, limit = 1 }",
        "{ body = 100000, attack = -100000 }",
        "{ tier = { attribute = mind } }",
        "{ like = vanguard }",
        "[power_armor, sniper_rifle, pistol]",
    ];
    select(EDGES).prop_map(|text| value(text, &Place::named("edge")))
}

/// All that a command does to a tree before it plays. Faults do not stop it, so that it finds more.
pub fn exercise(tree: &Node) {
    let (spec, mut diagnostics) = Spec::read(tree);
    diagnostics.keep(spec.resolve());
    diagnostics.append(spec.breaches());
    for unit in spec.units.0.values() {
        diagnostics.append(spec.breaches_of(unit));
        diagnostics.keep(spec.profile(unit));
    }
    let _ = (spec.side_names(), diagnostics.to_string());
}

fn at_mut<'a>(tree: &'a mut Node, path: &str) -> Option<&'a mut Node> {
    path.split('.').filter(|step| !step.is_empty()).try_fold(tree, |node, step| {
        let position = node.item_names().position(|name| name == step);
        match &mut node.value {
            Value::List(items) => items.get_mut(position?),
            Value::Table(table) => table.get_mut(step),
            _ => None,
        }
    })
}

fn mangle(tree: &mut Node, how: u8, [first, second]: [Index; 2], value: Node) -> Option<()> {
    let all = Some(paths(tree)).filter(|paths| !paths.is_empty())?;
    // Most paths are those of units that take no part.
    let topic = second.get(&tree.entries().map(|(key, _)| key).collect::<Vec<_>>()).to_string();
    let near: Vec<_> = all.iter().filter(|path| path.starts_with(&topic)).collect();
    let path = first.get(&near);
    let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
    match how {
        0 => drop(at_mut(tree, parent)?.remove(key)),
        1 => *at_mut(tree, path)? = tree.at(second.get(&all).as_str())?.clone(),
        2 | 3 => *at_mut(tree, path)? = value,
        _ => {
            let path = first.get(&possible(&Keys::shape(), tree, 5)).clone();
            tree.apply(&Change { path, node: value }).ok()?;
        }
    }
    Some(())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mangled_scenario_gives_faults_and_no_panic(
        case: Index,
        changes in prop::collection::vec((0..7_u8, any::<[Index; 2]>(), values()), 1..12),
    ) {
        let mut tree = case.get(&CASES).clone();
        for (how, indices, value) in changes {
            mangle(&mut tree, how, indices, value);
        }
        exercise(&tree);
    }
}
