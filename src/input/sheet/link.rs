//! Turns the names in a roster's cells into ids. That waits until all files are merged, since only
//! the armory can tell whether what follows a comma is more of a note or the next item.

use super::cell::{id, is_none};
use crate::model::{Diagnostics, Node, Place, Value, nearest};
use std::collections::{BTreeMap, BTreeSet};

/// Items that have no kind are in both lists, and in this table too. It and [`CELL`] hold
/// a character that no text file may.
pub const UNSORTED: &str = "\0items";
const CELL: &str = "\0cell";
const LISTS: [&str; 2] = ["equipment", "abilities"];

/// A cell that names other things. It is a list, so that a later file replaces it whole.
pub fn unlinked(text: &str, place: &Place) -> Node {
    Node::new(Value::List(vec![Node::new(CELL, place), Node::new(text, place)]), place)
}

pub fn link(tree: &mut Node, diagnostics: &mut Diagnostics) {
    let unsorted = tree.remove(UNSORTED).unwrap_or_default();
    let units = Names::of(tree.get("units"));
    relink(tree, "like", |text, _| Value::Text(units.id(text)));
    for list in LISTS {
        let mut items = Names::of(tree.get(list));
        relink(tree, list, |text, place| {
            let ids = items.listed(text, place, diagnostics).into_iter();
            Value::List(ids.map(|id| Node::new(Value::Text(id), place)).collect())
        });
    }
    sort(&unsorted, tree, diagnostics);
}

fn relink(tree: &mut Node, key: &str, mut read: impl FnMut(&str, &Place) -> Value) {
    let units = tree.get_mut("units").and_then(Node::table_mut).into_iter().flat_map(BTreeMap::values_mut);
    for node in units.filter_map(|unit| unit.get_mut(key)) {
        if let [mark, cell] = node.items()
            && let (Some(CELL), Some(text)) = (mark.text(), cell.text())
        {
            node.value = read(text, &cell.place);
        }
    }
}

/// Leaves each item that has no kind in the list that units take it from. A copy in the other
/// would let `--set` change an item that nobody carries.
fn sort(unsorted: &Node, tree: &mut Node, diagnostics: &mut Diagnostics) {
    let carried = LISTS.map(|list| {
        let lists =
            tree.get("units").into_iter().flat_map(Node::entries).filter_map(|(_, unit)| unit.get(list));
        let ids = lists.flat_map(|ids| ids.items().iter().chain([ids])).filter_map(Node::text);
        ids.map(String::from).collect::<BTreeSet<_>>()
    });
    for (id, item) in unsorted.entries() {
        let [used, unused] = match carried.each_ref().map(|ids| ids.contains(id)) {
            [true, false] => LISTS,
            [false, true] => [LISTS[1], LISTS[0]],
            _ => continue,
        };
        let copy = tree.get_mut(unused).and_then(|items| items.remove(id));
        if let Some(changed) = copy.filter(|copy| copy != item) {
            let message = format!("`{id}` is described under [{unused}], but units list it under {used}");
            diagnostics.error(
                &changed.key,
                message,
                format!("describe it under [{used}.{id}], or give it a `Kind`"),
            );
        }
    }
}

/// The ids of a table, by each way to write them.
struct Names {
    ids: BTreeSet<String>,
    /// By the id that an id or a name would be turned into. One that fits two has none.
    loose: BTreeMap<String, Option<String>>,
    /// Whether a phrase of a note is a slip for an item. Notes repeat, and the search is slow.
    slips: BTreeMap<String, bool>,
}

impl Names {
    fn of(table: Option<&Node>) -> Self {
        let (mut ids, mut loose) = (BTreeSet::new(), BTreeMap::new());
        for (key, entry) in table.into_iter().flat_map(Node::entries) {
            ids.insert(key.to_string());
            for name in entry.get("name").and_then(Node::text).into_iter().chain([key]) {
                let only = loose.entry(id(name)).or_insert_with(|| Some(key.to_string()));
                only.take_if(|only| only != key);
            }
        }
        Self { ids, loose, slips: BTreeMap::new() }
    }

    /// An unknown name still gives an id, so that the error comes where those of TOML do.
    fn id(&self, name: &str) -> String {
        let made = id(name);
        match self.loose.get(&made) {
            _ if made.is_empty() || self.ids.contains(name) => name.into(),
            Some(Some(known)) => known.clone(),
            _ => made,
        }
    }

    fn has(&self, name: &str) -> bool {
        self.loose.contains_key(&id(name))
    }

    fn is_slip(&mut self, phrase: &str) -> bool {
        const MOST_COMPARISONS: usize = 1_000_000;
        let made = id(phrase);
        if self.slips.len() * self.loose.len() < MOST_COMPARISONS && !self.slips.contains_key(&made) {
            self.slips.insert(made.clone(), nearest(&made, self.loose.keys().map(String::as_str)).is_some());
        }
        self.slips.get(&made) == Some(&true)
    }

    /// The ids in a cell like `Shield Wall: +2 defense, for allies; War Cry`.
    fn listed(&mut self, text: &str, place: &Place, diagnostics: &mut Diagnostics) -> Vec<String> {
        const MEND: &str = "put a note that holds commas in brackets: `Shield Wall: (one, two), War Cry`";
        let (mut ids, mut in_note) = (Vec::new(), false);
        for (after_comma, part) in parts(text) {
            let (name, note) =
                part.split_once(':').map_or((part, None), |(name, note)| (name.trim(), Some(note)));
            // A colon can be part of a name, too.
            let (name, note) = if note.is_some() && self.has(part) { (part, None) } else { (name, note) };
            let is_item = !in_note || self.has(name);
            if is_item && in_note && after_comma && note.is_none() {
                diagnostics.warning(place, format!("`{name}` follows a note, and was read as an item"), MEND);
            } else if !is_item && (is_title(name) || self.is_slip(name)) {
                let message = format!("`{name}` could be more of the note, or an item that the armory lacks");
                diagnostics.error(place, message, format!("check its spelling, or {MEND}"));
            }
            if let Some(hidden) = note.or(Some(part).filter(|_| !is_item)).and_then(|note| self.buried(note))
            {
                let message = format!("`{hidden}` could be part of the note, or an item of its own");
                diagnostics.error(place, message, "put a comma before it, or reword the note");
            }
            if is_item {
                ids.extend((!is_none(name)).then(|| self.id(name)));
                in_note = note.is_some();
            }
        }
        ids
    }

    /// An item that stands in a note with a colon of its own: `+2 defense. War Cry: +1 attack`.
    fn buried(&self, note: &str) -> Option<String> {
        const MOST_WORDS: usize = 5;
        note.rsplit(':').skip(1).find_map(|before| {
            let words: Vec<_> = before.split_whitespace().collect();
            let starts = words.len().saturating_sub(MOST_WORDS)..words.len();
            starts.map(|start| words[start..].join(" ")).find(|name| self.has(name))
        })
    }
}

/// Whether a phrase is written as a name is: `War Cry`, `Cloak of Night` or `war_cry`.
fn is_title(phrase: &str) -> bool {
    let is_capital = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_uppercase));
    phrase.contains('_') || (is_capital(phrase.split(' ').next()) && is_capital(phrase.rsplit(' ').next()))
}

/// The parts of a list, each with whether a comma came before it. Brackets keep a part whole.
fn parts(text: &str) -> Vec<(bool, &str)> {
    let last_close = text.rfind(')').unwrap_or(0);
    let (mut parts, mut start, mut after_comma, mut in_brackets) = (Vec::new(), 0, false, false);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        match c {
            // A bracket that is never closed must not swallow the items after it.
            '(' => in_brackets = at < last_close && text[at + 1..].matches(['(', ')']).next() == Some(")"),
            ')' => in_brackets = false,
            ',' | ';' | '|' | '•' | '\n' if !in_brackets => {
                parts.push((after_comma, text[start..at].trim()));
                (start, after_comma) = (at + c.len_utf8(), c == ',');
            }
            _ => {}
        }
    }
    parts.retain(|(_, part)| !part.is_empty());
    parts
}
