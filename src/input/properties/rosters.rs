//! Spreadsheets.

use super::trees::exercise;
use super::{seeded, soup};
use crate::layers::{self, Layer};
use model::{Diagnostics, Node, Result};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

const COLUMNS: [&str; 7] = ["name", "mind", "body", "combat", "defense", "equipment", "notes"];
const HEADERS: &[&str] = &[
    "",
    "Name,Id,Like,Tier,Mind,Exempt,Equipment\n",
    "Name;Attributes;Talents;Abilities\n",
    "Name,Kind,Range,Uses,Bonus,Aura Attack\nA,,1,,,\nName,Equipment,Abilities\n",
    "Name,Kind,Range,Uses,Bonus,Aura Attack\n",
];
const WORDS: &[&str] = &[
    ",", ",", ",", ",", ";", "\t", "\n", "\r", "\"", " ", ":", "(", ")", "-", "+", "#", "A", "É", "4", "0",
    ".", "Name", "Tier", "Mind", "Total", "sep=", "weapon", "\u{a0}", "\u{2003}", "\u{85}",
];

fn read(bytes: &[u8]) -> Result<Node> {
    let layer = Layer::Spreadsheet { name: "file".into(), extension: "csv".into(), bytes: bytes.into() };
    let merged = layers::merge(&[layer], 0);
    merged.diagnostics.or(merged.tree)
}

fn survives(bytes: &[u8]) -> bool {
    let placed = |diagnostics: Diagnostics| {
        diagnostics.0.iter().all(|diagnostic| diagnostic.place.is_known() && !diagnostic.help.is_empty())
    };
    read(bytes).map_or_else(placed, |tree| {
        exercise(&tree);
        true
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_roster_reads_back_however_it_is_saved(
        units in prop::collection::btree_map(
            "[a-zéж]{1,6}[0-9]",
            ([0..9_u8, 0..9, 0..9, 0..9], prop::collection::vec("[a-h]{3}", 0..3), "[a-z,;\t\n\" ]{0,8}"),
            1..6,
        ),
        order in Just([0, 1, 2, 3, 4, 5, 6]).prop_shuffle(),
        (delimiter, end) in (select(&[",", ";", "\t"][..]), select(&["\n", "\r\n", "\r", "\n\n"][..])),
        (decimals, title) in (select(&["", ".0", ",00"][..]), select(&["", "Units; a, b\n", "\n\n"][..])),
        (quote_all, shout, wide) in any::<(bool, bool, bool)>(),
    ) {
        let mut rows = vec![COLUMNS.map(|column| if shout { column.to_uppercase() } else { column.into() })];
        let mut expected = json!({});
        for (name, (stats, items, notes)) in &units {
            let [mind, body, combat, defense] = stats.map(|n| if n == 0 { "-".into() } else { format!("{n}{decimals}") });
            rows.push([name.clone(), mind, body, combat, defense, format!("{}, ", items.join(", ")), notes.clone()]);
            let [mind, body, combat, defense] = stats;
            expected[name] = json!({
                "name": name, "mind": mind, "body": body, "combat": combat, "defense": defense, "equipment": items,
            });
        }
        let quote = |cell: &String| match quote_all || cell.contains(['"', '\n']) || cell.contains(delimiter) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let lines: Vec<_> = rows.iter().map(|row| order.map(|at: usize| quote(&row[at])).join(delimiter)).collect();
        let text = format!("{title}{}", lines.join(end));
        let bytes = if wide { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
        let tree = read(&bytes).map_err(|diagnostics| TestCaseError::fail(diagnostics.to_string()))?;
        prop_assert_eq!(&tree.to_json()["units"], &expected);
    }

    #[test]
    fn any_text_is_a_roster_or_a_fault(header in select(HEADERS), rows in soup(WORDS, 30)) {
        let text = format!("{header}{rows}");
        prop_assert!(survives(text.as_bytes()));
    }

    #[test]
    fn a_damaged_file_is_a_roster_or_a_fault(
        name in select(&["roster.csv", "profiles.tsv", "armory.csv", "roster.xlsx", "roster.ods"][..]),
        damage in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut bytes = std::fs::read(format!("{}/../../tests/rosters/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        prop_assert!(survives(&bytes));
    }
}
