//! Where each header, key and element of a TOML text stands.

use std::collections::HashMap;
use std::ops::Range;
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

const DEEPEST: u32 = 80;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A header, or the top of the file.
    Section,
    InlineTable,
    Array,
    Scalar,
}

/// A header, a key with its value, or an element of an array.
#[derive(Clone, Debug)]
pub struct Statement {
    pub path: Vec<Step>,
    pub form: Form,
    pub span: Range<usize>,
    /// Where its value starts. That ends with the statement.
    pub value: usize,
    /// The number of the statement that it lies in. The top of the file is number 0.
    pub parent: usize,
}

/// In the order in which they start. `None` if the text is not TOML.
pub fn of(text: &str) -> Option<Vec<Statement>> {
    let source = Source::new(text);
    let mut events: Vec<Event> = Vec::new();
    let mut error = None;
    parse_document(&source.lex().into_vec(), &mut RecursionGuard::new(&mut events, DEEPEST), &mut error);
    if error.is_some() {
        return None;
    }
    let mut all = vec![Statement { path: Vec::new(), form: Form::Section, span: 0..0, value: 0, parent: 0 }];
    let mut lengths: HashMap<Vec<Step>, usize> = HashMap::new();
    let mut keys = Vec::new();
    let mut start = None;
    let mut open = 0;
    for event in events {
        let span = event.span().start()..event.span().end();
        let form = match event.kind() {
            EventKind::StdTableClose | EventKind::ArrayTableClose => Form::Section,
            EventKind::InlineTableOpen => Form::InlineTable,
            EventKind::ArrayOpen => Form::Array,
            EventKind::Scalar => Form::Scalar,
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                start = Some(span.start);
                open = 0;
                continue;
            }
            EventKind::SimpleKey => {
                let mut key = String::new();
                source.get(event)?.decode_key(&mut key, &mut ());
                keys.push(Step::Key(key));
                start.get_or_insert(span.start);
                continue;
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                all[open].span.end = span.end;
                open = all[open].parent;
                continue;
            }
            _ => continue,
        };
        let mut path = all[open].path.clone();
        for key in keys.drain(..) {
            // A header leads through the last element of each list on its way.
            path.extend(lengths.get(&path).map(|length| Step::Index(length - 1)));
            path.push(key);
        }
        if event.kind() == EventKind::ArrayTableClose || all[open].form == Form::Array {
            let length = lengths.entry(path.clone()).or_default();
            path.push(Step::Index(*length));
            *length += 1;
        }
        let whole = start.take().unwrap_or(span.start)..span.end;
        all.push(Statement { path, form, span: whole, value: span.start, parent: open });
        if form != Form::Scalar {
            open = all.len() - 1;
        }
    }
    Some(all)
}
