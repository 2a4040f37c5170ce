//! The names of units and items, by which a cell refers to them.

use super::cell::{id, is_none};
use super::column::{Columns, Layout};
use model::{Advice, Diagnostics, Node, Place, nearest};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// Items that have no kind are in both lists, and in this table too, whose name no text file can hold.
pub const UNSORTED: &str = "\0items";
/// While names are gathered, the key of a row's number, by which a cell may refer to it too.
pub const ROW_NUMBER: &str = "\0number";
const LISTS: [&str; 2] = ["equipment", "abilities"];

/// All that the other files of a scenario say about the words in a sheet.
pub struct Vocabulary<'a> {
    pub columns: Columns<'a>,
    /// None while they are gathered.
    pub names: Option<Names>,
    /// By layout, the ids that TOML files use.
    used: [BTreeSet<String>; 2],
    /// The names of their vars, talents and conditions.
    own: BTreeSet<String>,
}

pub struct Names {
    pub units: Ids,
    pub equipment: Ids,
    pub abilities: Ids,
    /// Equipment and abilities together.
    pub items: Ids,
}

impl<'a> Vocabulary<'a> {
    /// `written` holds the keys of all TOML files.
    pub fn new(columns: Columns<'a>, written: &Node) -> Self {
        let used = [&["units", "unit", "leader", "like"][..], &LISTS].map(|keys| {
            let mut ids = BTreeSet::new();
            gather_ids(written, keys, &mut ids);
            ids
        });
        let tables = ["vars", "rules.talents", "conditions", "counters"]
            .into_iter()
            .filter_map(|path| written.at(path));
        let own = tables.flat_map(Node::entries).map(|(name, _)| name.into()).collect();
        Self { columns, names: None, used, own }
    }

    /// Whether the scenario spells a name of its own just so.
    pub fn is_own_name(&self, word: &str) -> bool {
        self.own.contains(word) || self.names.as_ref().is_some_and(|names| names.units.ids.contains(word))
    }

    pub fn is_used_as_id(&self, text: &str, layout: Layout) -> bool {
        self.used[layout as usize].contains(text)
    }
}

/// What stands under these keys at any depth, as a key or as a value.
fn gather_ids(node: &Node, keys: &[&str], ids: &mut BTreeSet<String>) {
    for (key, child) in node.entries() {
        if keys.contains(&key) {
            ids.extend(child.entries().map(|(id, _)| id.into()));
            let values = child.items().iter().chain([child]).filter(|value| value.table().is_none());
            ids.extend(values.map(|value| value.value.to_string()));
        }
        gather_ids(child, keys, ids);
    }
    node.items().iter().for_each(|item| gather_ids(item, keys, ids));
}

impl Names {
    pub fn of(tree: &Node) -> Self {
        let [units, equipment, abilities, items] =
            [&["units"][..], &["equipment"], &["abilities"], &LISTS].map(|tables| Ids::of(tree, tables));
        Self { units, equipment, abilities, items }
    }
}

/// Leaves each item that has no kind in the list that units take it from. A copy in the other
/// would let `--set` change an item that nobody carries.
pub fn sort_items(tree: &mut Node, diagnostics: &mut Diagnostics) {
    let unsorted = tree.remove(UNSORTED).unwrap_or_default();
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
                Advice::MakeItem.or(format!("describe it under [{used}.{id}], or give it a `Kind`")),
            );
        }
    }
}

/// The ids of a table, by each way to write them.
pub struct Ids {
    ids: BTreeSet<String>,
    /// By the id that an id or a name would be turned into. One that fits two has none.
    loose: BTreeMap<String, Option<String>>,
    /// Whether a phrase of a note is a typo for an item. Notes repeat, and the search is slow.
    typos: RefCell<BTreeMap<String, bool>>,
}

impl Ids {
    fn of(tree: &Node, tables: &[&str]) -> Self {
        let (mut ids, mut loose) = (BTreeSet::new(), BTreeMap::new());
        for (key, entry) in tables.iter().filter_map(|table| tree.get(table)).flat_map(Node::entries) {
            ids.insert(key.to_string());
            for name in ["name", ROW_NUMBER].iter().filter_map(|name| entry.get(name)?.text()).chain([key]) {
                let only = loose.entry(id(name)).or_insert_with(|| Some(key.to_string()));
                only.take_if(|only| only != key);
            }
        }
        Self { ids, loose, typos: RefCell::default() }
    }

    /// An unknown name still gives an id, so that the error comes where those of TOML do.
    pub fn id(&self, name: &str) -> String {
        let made = id(name);
        match self.loose.get(&made) {
            _ if made.is_empty() || self.ids.contains(name) => name.into(),
            Some(Some(known)) => known.clone(),
            _ => made,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.loose.contains_key(&id(name))
    }

    /// The known items that a cell lists.
    pub fn named_in(&self, text: &str) -> Vec<String> {
        let names =
            parts(text).into_iter().flat_map(|(_, part)| [part, part.split(':').next().unwrap_or(part)]);
        names.filter(|name| self.has(name)).map(|name| self.id(name)).collect()
    }

    fn is_typo(&self, phrase: &str) -> bool {
        const MOST_COMPARISONS: usize = 1_000_000;
        let (made, mut typos) = (id(phrase), self.typos.borrow_mut());
        if typos.len() * self.loose.len() < MOST_COMPARISONS && !typos.contains_key(&made) {
            typos.insert(made.clone(), nearest(&made, self.loose.keys().map(String::as_str)).is_some());
        }
        typos.get(&made) == Some(&true)
    }

    /// The ids in a cell like `Shield Wall: +2 defense, for allies; War Cry`.
    pub fn listed(&self, text: &str, place: &Place, diagnostics: &mut Diagnostics) -> Vec<String> {
        const HELP: &str = "put a note that holds commas in brackets: `Shield Wall: (one, two), War Cry`";
        let (mut ids, mut in_note) = (Vec::new(), false);
        for (after_comma, part) in parts(text) {
            let (name, note) =
                part.split_once(':').map_or((part, None), |(name, note)| (name.trim(), Some(note)));
            // A colon can be part of a name, too.
            let (name, note) = if note.is_some() && self.has(part) { (part, None) } else { (name, note) };
            let is_item = !in_note || self.has(name);
            if is_item && in_note && after_comma && note.is_none() {
                diagnostics.warning(place, format!("`{name}` follows a note, and was read as an item"), HELP);
            } else if !is_item && (is_title(name) || self.is_typo(name)) {
                let message = format!("`{name}` could be more of the note, or an item that the armory lacks");
                diagnostics.error(place, message, format!("check its spelling, or {HELP}"));
            }
            if let Some(hidden) =
                note.or(Some(part).filter(|_| !is_item)).and_then(|note| self.item_in_note(note))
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
    fn item_in_note(&self, note: &str) -> Option<String> {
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
