//! Ranges, values and paths.

use super::trees::{CASES, exercise, paths, values};
use super::{seeded, soup};
use crate::{axis, change, range, value};
use model::{Change, Node, Place, Value};
use proptest::prelude::*;
use proptest::sample::Index;

const RANGE_WORDS: &[&str] = &[
    "..",
    ".",
    ":",
    ",",
    "-",
    "0",
    "1",
    "7",
    "2147483647",
    "-2147483648",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "=",
    "\"",
    "'",
    " ",
    "a",
    "nan",
    "1e9",
    "1979-05-27",
    "\\",
];
const PATH_WORDS: &[&str] = &[
    ".",
    "a.",
    "b.",
    "units.",
    "vanguard.",
    "rules.",
    "dr.",
    "talents.",
    "targets.",
    "infiltrators.",
    "1.",
    "lab.",
    "sensors.",
    "hide.",
    "physical.",
    "loud.",
    "check.",
    "against.",
    "vars.",
    "equipment.",
    "pool",
    "limit",
    "like",
    "body",
    "attack",
    "name",
    "attribute",
    "1",
    " ",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_range_holds_each_step_between_its_ends(from in -60..60, to in -60..60, step in 1..9, gap in " ?") {
        let read = range(&format!("{from}{gap}..{gap}{to}:{gap}{step}"), &Place::default());
        let expected = (-60..60).filter(|n| from <= *n && *n <= to && (n - from) % step == 0);
        let expected: Vec<Node> = expected.map(|n| Value::from(n).into()).collect();
        prop_assert_eq!(read.ok(), (from <= to).then_some(expected));
    }

    #[test]
    fn a_list_of_values_reads_back(numbers in prop::collection::btree_set(any::<i32>(), 1..5), word in "[g-z]{5}") {
        let mut nodes: Vec<Node> = numbers.into_iter().map(|n| Value::from(n).into()).collect();
        nodes.extend([Value::List(nodes.clone()).into(), Value::Text(word).into()]);
        let texts: Vec<_> = nodes.iter().map(|node| node.value.to_string()).collect();
        prop_assert_eq!(range(&texts.join(","), &Place::default()).ok(), Some(nodes));
    }

    #[test]
    fn any_text_is_a_range_or_a_fault(text in soup(RANGE_WORDS, 12)) {
        let _ = value(&text, &Place::default()).value.to_string();
        match axis("--vary", &format!("x={text}")) {
            Ok(axis) => prop_assert!(!axis.values.is_empty()),
            Err(diagnostics) => prop_assert!(diagnostics.to_string().contains("help")),
        }
    }

    #[test]
    fn a_path_sets_what_it_names(case: Index, path: Index) {
        let mut tree = case.get(&CASES).clone();
        let path = path.get(&paths(&tree)).clone();
        let same = Change { path: path.clone(), node: tree.at(&path).unwrap().clone() };
        prop_assert!(tree.apply(&same).is_ok() && tree == *case.get(&CASES), "{path}");
        // An element of a list goes by its name.
if !path.ends_with("name") && same.node.table().is_none() {
            prop_assert!(tree.apply(&Change::new(&path, 12_345)).is_ok());
            prop_assert_eq!(&tree.at(&path).unwrap().value, &Value::Whole(12_345));
        }
    }

    #[test]
    fn a_path_that_does_not_fit_changes_nothing(case: Index, path in soup(PATH_WORDS, 6), value in values()) {
        let mut tree = case.get(&CASES).clone();
        if let Ok(change) = change("--set", &format!("{}={}", path.trim_end_matches('.'), value.value)) {
            prop_assert!(tree.apply(&change).is_ok() || tree == *case.get(&CASES));
            exercise(&tree);
        }
    }
}
