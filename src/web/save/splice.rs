//! Edits to a TOML text that touch only the statement in question. A comment goes only with a line that goes.

use super::outline::{self, Form, Statement, Step};
use crate::references::LIBRARIES;
use indexmap::IndexSet;
use model::{Node, Place, Value};
use report::studies::wording::toml_key;
use std::ops::Range;

pub struct Toml {
    pub text: String,
    statements: Vec<Statement>,
}

impl Toml {
    pub fn parse(text: String) -> Option<Self> {
        Some(Self { statements: outline::of(&text)?, text })
    }

    /// The steps that lead on from a path.
    pub fn children(&self, path: &[Step]) -> IndexSet<Step> {
        self.under(path).filter_map(|it| it.path.get(path.len()).cloned()).collect()
    }

    pub fn value(&self, path: &[Step]) -> Option<Node> {
        let first = self.under(path).next()?;
        if first.path == path && first.form != Form::Section {
            return Some(input::value(&self.text[first.value..first.span.end], &Place::default()));
        }
        let (mut table, mut items) = (Node::default(), Vec::new());
        for step in self.children(path) {
            let child = self.value(&with(path, step.clone()))?;
            match step {
                Step::Key(key) => table.insert(&key, child),
                Step::Index(_) => items.push(child),
            }
        }
        Some(if items.is_empty() { table } else { Value::List(items).into() })
    }

    pub fn set(&mut self, path: &[Step], value: &Value) {
        match (self.value(path).map(|old| old.value), value) {
            (Some(old), _) if old == *value => {}
            (_, Value::Unset) => self.remove(path),
            (None, _) => self.insert(path, value),
            (Some(Value::Table(old)), Value::Table(new)) => {
                for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                    self.set(
                        &with(path, Step::Key(key.clone())),
                        new.get(key).map_or(&Value::Unset, |it| &it.value),
                    );
                }
            }
            (Some(Value::List(old)), Value::List(new)) => self.set_list(path, old, new),
            _ => match self.at(path).filter(|it| it.form != Form::Section) {
                Some(old) => self.splice(old.value..old.span.end, &inline(value)),
                None => {
                    self.remove(path);
                    self.insert(path, value);
                }
            },
        }
    }

    /// The elements that stay keep their lines.
    fn set_list(&mut self, path: &[Step], mut old: Vec<Node>, new: &[Node]) {
        let mut at = 0;
        while at < old.len().max(new.len()) {
            let element = with(path, Step::Index(at));
            let old_goes = old.get(at).is_some_and(|it| !new[at..].contains(it));
            match new.get(at) {
                Some(item) if old.get(at) == Some(item) => {}
                Some(item) if !old_goes => {
                    self.insert(&element, &item.value);
                    old.insert(at, item.clone());
                }
                Some(item) if !old[at..].contains(item) => self.set(&element, &item.value),
                _ => {
                    self.remove(&element);
                    old.remove(at);
                    continue;
                }
            }
            at += 1;
        }
    }

    /// Swaps two statements with all that lies under them, and with the comments above their headers.
    pub fn swap(&mut self, upper: &[Step], lower: &[Step]) -> Option<()> {
        let block = |path| {
            let (first, last) = (self.at(path)?, self.under(path).map(|it| it.span.end).max()?);
            Some(match first.form {
                Form::Section => self.notes_above(first.span.start)..self.line_end(last),
                _ => first.span.clone(),
            })
        };
        let (upper, lower) = (block(upper)?, block(lower)?);
        let parts = [lower.clone(), upper.end..lower.start, upper.clone()].map(|part| self.text.get(part));
        let swapped: String = parts.into_iter().collect::<Option<_>>()?;
        self.splice(upper.start..lower.end, &swapped);
        Some(())
    }

    fn remove(&mut self, path: &[Step]) {
        let outermost = |toml: &Self| {
            let is_outermost =
                |parent: &Statement| parent.form == Form::Section || !parent.path.starts_with(path);
            Vec::from_iter(
                toml.under(path)
                    .filter(|it| is_outermost(&toml.statements[it.parent]))
                    .map(|it| it.span.clone()),
            )
        };
        // From the last, so that an element's number stays its own.
        for index in (0..outermost(self).len()).rev() {
            if let Some(span) = outermost(self).get(index) {
                self.splice(self.extent(span.clone()), "");
            }
        }
    }

    /// What goes with a statement: its lines if it has them to itself, and otherwise one comma.
    fn extent(&self, span: Range<usize>) -> Range<usize> {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.comma_after(span.end);
        if self.is_alone(&span) {
            let end = self.line_end(span.end);
            self.line_start(span.start)..self.text[end..].find('\n').map_or(end, |at| end + at + 1)
        } else if let Some(before) = before.strip_suffix(',') {
            before.len()..span.end
        } else {
            let rest = self.text[after.unwrap_or(span.end)..].trim_start_matches([' ', '\t']);
            after.map_or(before.len(), |_| span.start)..self.text.len() - rest.len()
        }
    }

    fn insert(&mut self, path: &[Step], value: &Value) {
        let holders = self
            .statements
            .iter()
            .enumerate()
            .filter(|(_, it)| it.path.len() < path.len() && path.starts_with(&it.path));
        let Some((number, holder)) = holders.max_by_key(|(_, it)| it.path.len()) else { return };
        let (holder, within) = (holder.clone(), &path[holder.path.len()..]);
        let own = self.statements.iter().filter(|it| it.parent == number && it.form != Form::Section);
        let shared = |it: &&Statement| it.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        let sibling = own.clone().max_by_key(shared);
        let depth = header_depth(path);
        let is_kin = sibling.is_some_and(|it| shared(&it) > 0);
        let wants_header = holder.form == Form::Section && holder.path.len() < depth && !is_kin;
        let pair = |steps: &[Step]| format!("{} = {}", dotted(steps), inline(value));
        let is_list_of_tables = |items: &[Node]| items.first().is_some_and(|it| it.table().is_some());
        let child = |step| with(path, step);
        match (within, value) {
            ([Step::Index(index)], _) if holder.form == Form::Array => match index.checked_sub(1) {
                Some(last) => {
                    self.add_after(own.clone().nth(last).map(|it| it.span.clone()), &holder, &inline(value))
                }
                None => {
                    self.add_before(own.clone().next().map(|it| it.span.clone()), &holder, &inline(value))
                }
            },
            ([.., Step::Index(_)], _) => self.add_section(path, &format!("[[{}]]", dotted(path)), value),
            _ if wants_header && path.len() > depth => self.add_section(
                &path[..depth],
                &format!("[{}]\n{}", dotted(&path[..depth]), pair(&path[depth..])),
                &Value::default(),
            ),
            (_, Value::Table(table)) if wants_header && path.len() < depth && !table.is_empty() => {
                table.iter().for_each(|(key, node)| self.insert(&child(Step::Key(key.clone())), &node.value))
            }
            (_, Value::Table(_)) if wants_header => {
                self.add_section(path, &format!("[{}]", dotted(path)), value)
            }
            (_, Value::List(items)) if wants_header && is_list_of_tables(items) => items
                .iter()
                .enumerate()
                .for_each(|(index, item)| self.insert(&child(Step::Index(index)), &item.value)),
            _ => self.add_after(sibling.map(|it| it.span.clone()), &holder, &pair(within)),
        }
    }

    /// It goes before the element whose place it takes, or else after the last section of its kind.
    fn add_section(&mut self, path: &[Step], header: &str, value: &Value) {
        let section = std::iter::once(header.into()).chain(pairs(value)).collect::<Vec<_>>().join("\n");
        if let Some(taken) = self.at(path) {
            let at = self.notes_above(taken.span.start);
            return self.splice(at..at, &format!("{section}\n\n"));
        }
        let kin = self.under(&path[..1]).filter(|it| it.form == Form::Section || it.parent > 0);
        let at = kin.map(|it| self.line_end(it.span.end)).max().unwrap_or(self.text.trim_end().len());
        self.splice(at..at, &if at == 0 { section + "\n" } else { format!("\n\n{section}") });
    }

    fn add_after(&mut self, sibling: Option<Range<usize>>, holder: &Statement, new: &str) {
        let Some(sibling) = sibling else { return self.add_before(None, holder, new) };
        if !self.is_alone(&sibling) {
            return self.splice(sibling.end..sibling.end, &format!(", {new}"));
        }
        let (between, after) = match self.comma_after(sibling.end) {
            Some(_) => ("", ","),
            None if holder.form == Form::Section => ("", ""),
            None => (",", ""),
        };
        let rest = sibling.end..self.line_end(sibling.end);
        let lines =
            format!("{between}{}\n{}{new}{after}", &self.text[rest.clone()], self.indent(sibling.start));
        self.splice(rest, &lines);
    }

    /// Without a sibling, the holder is empty.
    fn add_before(&mut self, sibling: Option<Range<usize>>, holder: &Statement, new: &str) {
        let inside = holder.value + 1..holder.span.end.saturating_sub(1);
        let (at, text) = match (sibling, holder.form) {
            (Some(it), _) if self.is_alone(&it) => (it.start, format!("{new},\n{}", self.indent(it.start))),
            (Some(it), _) => (it.start, format!("{new}, ")),
            (None, Form::Section) if holder.path.is_empty() => {
                let first =
                    self.statements.get(1).map_or(self.text.len(), |it| self.line_start(it.span.start));
                (Some(self.notes_above(first)).filter(|at| *at > 0).unwrap_or(first), format!("{new}\n"))
            }
            (None, Form::Section) => (self.line_end(holder.span.end), format!("\n{new}")),
            (None, Form::InlineTable) if self.text[inside.clone()].trim().is_empty() => {
                return self.splice(inside, &format!(" {new} "));
            }
            (None, _) => (inside.start, new.into()),
        };
        self.splice(at..at, &text);
    }

    /// With the line ends that the text has. An edit that would spoil it is left out, and found when it is read again.
    fn splice(&mut self, old: Range<usize>, new: &str) {
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = self.text.clone();
        text.replace_range(old, &new.replace("\r\n", "\n").replace('\n', line_end));
        Self::parse(text).into_iter().for_each(|edited| *self = edited);
    }

    fn under<'a>(&'a self, path: &[Step]) -> impl Iterator<Item = &'a Statement> {
        self.statements.iter().filter(move |it| it.path.starts_with(path))
    }

    fn at(&self, path: &[Step]) -> Option<&Statement> {
        self.statements.iter().find(|it| it.path == path)
    }

    /// Whether it shares its lines with no more than a comma and a comment.
    fn is_alone(&self, span: &Range<usize>) -> bool {
        let rest = self.text[self.comma_after(span.end).unwrap_or(span.end)..self.line_end(span.end)].trim();
        self.indent(span.start).trim().is_empty() && (rest.is_empty() || rest.starts_with('#'))
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        Some(self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).strip_prefix(',')?.len())
    }

    fn indent(&self, at: usize) -> &str {
        &self.text[self.line_start(at)..at]
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |end| at + end)
    }

    /// Where the lines of comment start that stand right above a line.
    fn notes_above(&self, at: usize) -> usize {
        let start = self.line_start(at);
        let lines = self.text[..start].split_inclusive('\n').rev();
        let notes = lines.take_while(|line| line.trim_start().starts_with('#') && !line.starts_with("#:"));
        start - notes.map(str::len).sum::<usize>()
    }
}

pub fn with(path: &[Step], step: Step) -> Vec<Step> {
    [path, &[step]].concat()
}

/// The top tables have headers, and so has each unit, item and group of rules.
fn header_depth(path: &[Step]) -> usize {
    1 + usize::from(matches!(&path[0], Step::Key(key) if key == "rules" || LIBRARIES.contains(&key.as_str())))
}

fn dotted(path: &[Step]) -> String {
    let keys =
        path.iter().filter_map(|step| if let Step::Key(key) = step { Some(toml_key(key)) } else { None });
    keys.collect::<Vec<_>>().join(".")
}

/// A name comes first, for the reader's sake.
fn pairs(table: &Value) -> Vec<String> {
    let table = Node::from(table.clone());
    let (name, others): (Vec<_>, Vec<_>) = table.entries().partition(|(key, _)| *key == "name");
    name.into_iter()
        .chain(others)
        .map(|(key, node)| format!("{} = {}", toml_key(key), inline(&node.value)))
        .collect()
}

fn inline(value: &Value) -> String {
    match value {
        Value::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|it| inline(&it.value))).join(", "))
        }
        Value::Table(table) if !table.is_empty() => format!("{{ {} }}", pairs(value).join(", ")),
        _ => value.to_toml().to_string(),
    }
}
