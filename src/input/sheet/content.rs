//! Judges by its cells what a column means, where its heading does not settle it.

use super::cell::{self, Cell, id, is_none};
use super::column::Column::Key;
use super::column::{Column, ID, Layout, NAME, is_remark, spelling};
use super::grid::Row;
use super::header::Header;
use super::names::Vocabulary;
use std::collections::BTreeSet;

/// Words in the heading of a column of gear.
const GEAR: &str = "weapon weapons armor equipment gear wargear item items loadout sidearm ability abilities";

/// Headings under which the name of an item does not say that the unit has it.
const NOT_GEAR: &str = "note notes description comment comments remarks loot drops role class type weakness";

/// Adds the optional columns whose cells fit, and the columns of gear, to a header.
pub fn interpret<'a>(header: &mut Header<'a>, rows: &[(usize, &Row)], known: &Vocabulary<'a>) {
    let cells = |at: usize| -> Vec<&Cell> {
        let cells = rows.iter().filter_map(|(_, row)| row.cells.get(&at));
        cells.filter(|cell| cell.flaw.is_some() || !is_none(&cell.text)).collect()
    };
    let filled: BTreeSet<_> = rows.iter().flat_map(|(_, row)| row.cells.keys().copied()).collect();
    let free = filled.into_iter().filter(|at| header.column_at(*at).is_none() && !header.gear.contains(at));
    let free: Vec<_> = free.filter(|at| !known.columns.is_ignored(header.heading(*at))).collect();
    let optional = |at: &usize| Some((known.columns.optional(header.heading(*at), header.layout)?, *at));
    for ((_, column), at) in free.iter().filter_map(optional).collect::<BTreeSet<_>>() {
        if !header.columns.contains_key(&column) && fits(column, at, &cells(at), header, known) {
            header.columns.insert(column, at);
        }
    }
    // A modifier's condition is known by the modifier beside it.
    let has_modifier = ["Attack", "Defense", "Pierce", "Soak", "Morale", "Extra Damage"];
    if has_modifier.iter().any(|column| header.columns.contains_key(&Key(column))) {
        let is_if = |at: &&usize| {
            known
                .columns
                .optional(header.heading(**at), header.layout)
                .is_some_and(|(_, column)| column == Key("If"))
        };
        if let Some(&at) = free.iter().find(is_if) {
            header.columns.entry(Key("If")).or_insert(at);
        }
    }
    for at in free {
        let cells = cells(at);
        // A program that saves a table may number its rows, under no heading.
        let counts_rows =
            |first| cells.iter().zip(first..).all(|(cell, row)| cell::whole(&cell.text) == Ok(row));
        if holds_numbers(&cells) && (header.has_heading(at) || !counts_rows(0) && !counts_rows(1)) {
            header.numeric.insert(at);
        }
        let is_free = header.column_at(at).is_none_or(|column| column == Key("Armor"));
        if header.layout == Layout::Roster && is_free && is_gear(header, at, rows, known) {
            header.gear.push(at);
        }
    }
    if let Some(costs) = header.columns.get(&Key("Cost")).map(|at| cells(*at)) {
        header.decimal_mark = costs.iter().find_map(|cell| cell::decimal_mark(&cell.text));
    }
    if header.columns.contains_key(&NAME)
        && let Some(numbers) = header.columns.get(&ID).map(|at| cells(*at))
    {
        let names: BTreeSet<_> = cells(header.columns[&NAME]).iter().map(|cell| id(&cell.text)).collect();
        let is_row_number =
            |cell: &&Cell| cell::whole(&cell.text).is_ok() && !known.is_used_as_id(&cell.text, header.layout);
        header.has_row_numbers =
            numbers.iter().all(is_row_number) && names.len() == rows.len() && !names.contains("");
    }
}

/// Whether half of these cells are numbers.
fn holds_numbers(cells: &[&Cell]) -> bool {
    let numbers = cells.iter().filter(|cell| cell.is_number() || cell::measure(&cell.text).is_ok());
    !cells.is_empty() && 2 * numbers.filter(|cell| cell.flaw.is_none()).count() >= cells.len()
}

fn fits(column: Column, at: usize, cells: &[&Cell], header: &Header, known: &Vocabulary) -> bool {
    let any = |test: &dyn Fn(&str) -> bool| cells.iter().any(|cell| cell.flaw.is_none() && test(&cell.text));
    let has_stat =
        |text: &str| id(text).split('_').any(|word| word == "tier" || known.columns.stat(word).is_some());
    match (column, header.layout) {
        (NAME, _) => cells.iter().map(|cell| id(&cell.text)).collect::<BTreeSet<_>>().len() == cells.len(),
        (Key("Cost" | "Tags" | "Faction" | "Description"), _) => true,
        (Key("Tier"), _) => any(&|text| cell::tier(text).is_ok()),
        (Key("Attributes" | "Talents"), _) => any(&|text| {
            let stats =
                cell::amounts(text).into_iter().flatten().filter_map(|(name, _)| known.columns.stat(name));
            stats.into_iter().any(|stat| !header.columns.contains_key(&Column::Stat(stat)))
        }),
        (Key("If"), _) => {
            header.headings().any(|(_, text)| spelling(text) == "if")
                || any(&|text| text.contains(['<', '>', '=', '≤', '≥']) || text.contains("other."))
        }
        (Key("Attack Reroll" | "Defense Reroll"), _) => true,
        (Key("Automatic"), _) => any(&|text| cell::flag(text).is_ok()),
        (Key("Pool"), _) => any(&has_stat),
        // These are wounds taken, and bonuses: neither stands for a formula.
        (Key("Health"), _) if spelling(header.heading(at)) == "wounds" && any(&|text| text == "0") => false,
        (_, Layout::Roster) if column != Key("Armor") && any(&|text| text.starts_with(['+', '-', '−'])) => {
            false
        }
        (Key("Speed" | "AP" | "Armor"), Layout::Roster) | (Key("Targets" | "Radius"), _) => {
            any(&|text| cell::measure(text).is_ok())
        }
        // Nothing but zeros may be a column that has not been filled in yet.
        (_, Layout::Roster) => any(&|text| cell::measure(text).is_ok_and(|n| n > 0)),
        (_, Layout::Armory) => {
            header.headings().any(|(_, text)| spelling(text) == "if")
                || any(&|text| text.contains(|c: char| c.is_ascii_digit()) || has_stat(text))
        }
    }
}

pub fn is_gear_heading(heading: &str) -> bool {
    has_word(heading, GEAR) && !is_remark(&id(heading).replace("melee", "").replace("ranged", ""))
}

fn has_word(heading: &str, words: &str) -> bool {
    id(heading).split('_').any(|word| words.split(' ').any(|known| known == spelling(word)))
}

/// A column that only repeats what the rows list under `Equipment` or `Abilities` is not gear.
fn is_gear(header: &Header, at: usize, rows: &[(usize, &Row)], known: &Vocabulary) -> bool {
    let Some(names) = &known.names else { return false };
    let text = |row: &'_ Row, at: Option<&usize>| {
        let cell = at.and_then(|at| row.cells.get(at)).filter(|cell| !is_none(&cell.text));
        cell.map_or(String::new(), |cell| cell.text.clone())
    };
    let lists = [Key("Equipment"), Key("Abilities")].map(|list| header.columns.get(&list));
    let (mut filled, mut naming, mut adds, mut has_words, mut has_equipment) = (0, 0, false, false, false);
    for (_, row) in rows {
        let (cell, listed) = (text(row, Some(&at)), lists.map(|list| text(row, list)));
        let is_number = cell::measure(&cell).is_ok();
        let items = if is_number { Vec::new() } else { names.items.named_in(&cell) };
        filled += usize::from(!cell.is_empty());
        naming += usize::from(!items.is_empty());
        adds |= items.iter().any(|item| !names.items.named_in(&listed.join("\n")).contains(item));
        has_words |= !is_number && cell.contains(char::is_alphabetic) && cell::flag(&cell).is_err();
        has_equipment |= !listed[0].is_empty();
    }
    match header.heading(at) {
        heading if is_gear_heading(heading) => adds || has_words && !has_equipment,
        heading => adds && naming * 2 >= filled && !has_word(heading, NOT_GEAR),
    }
}
