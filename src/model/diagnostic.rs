//! What is wrong with the input, where, and how to fix it.

use crate::message::plain;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Diagnostics>;

/// A text that input came from: a file, an argument or a spreadsheet's cell.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    has_lines: bool,
}

impl Source {
    pub fn file(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), has_lines: true })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place(Some((self.clone(), span)))
    }
}

/// A stretch of a source. A default value has none.
#[derive(Clone, Debug, Default)]
pub struct Place(Option<(Arc<Source>, Range<usize>)>);

impl Place {
    /// A place with a name but no lines to show: an argument, a cell or a whole file.
    pub fn named(name: impl Into<String>) -> Self {
        Arc::new(Source { name: name.into(), text: String::new(), has_lines: false }).at(0..0)
    }

    pub fn is_known(&self) -> bool {
        self.0.is_some()
    }

    pub fn has_lines(&self) -> bool {
        self.0.as_ref().is_some_and(|(source, _)| source.has_lines)
    }

    /// Its name, with the line where it has one: `duel.toml, line 3`.
    pub fn describe(&self) -> Option<String> {
        let (source, span) = self.0.as_ref()?;
        let before = source.text.get(..span.start).filter(|_| source.has_lines);
        let line = before.map(|before| format!(", line {}", before.matches('\n').count() + 1));
        Some(format!("{}{}", source.name, line.unwrap_or_default()))
    }

    /// The name of its file, argument or cell.
    pub fn name(&self) -> Option<&str> {
        self.position().map(|(name, _)| name)
    }

    /// This place if it is known, and otherwise the other.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_known() { self } else { other }
    }

    /// A part of the string that stands here, where the source spells it without escapes.
    pub fn within(&self, string: &str, part: Range<usize>) -> Self {
        let narrowed = self.0.as_ref().and_then(|(source, span)| {
            let start = span.start + source.text.get(span.clone())?.find(string)?;
            Some(source.at(start + part.start..start + part.end))
        });
        narrowed.unwrap_or_else(|| self.clone())
    }

    /// The name of its source, and how far into that it starts.
    pub fn position(&self) -> Option<(&str, usize)> {
        self.0.as_ref().map(|(source, span)| (source.name.as_str(), span.start))
    }
}

/// A value that remembers where it was written.
#[derive(Clone, Debug, Default)]
pub struct Placed<T> {
    pub value: T,
    pub place: Place,
}

impl<T> std::ops::Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: String,
    pub help: String,
    pub place: Place,
    pub is_error: bool,
    pub vagueness: Vagueness,
}

/// How little an error tells. Where a path fits none of several files, the least vague error is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vagueness {
    /// It names the word that was probably meant.
    Typo,
    Ordinary,
    /// It says only that the scenario is of another kind.
    OtherKind,
}

impl Diagnostic {
    pub fn error(place: &Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { message, help, place: place.clone(), is_error: true, vagueness: Vagueness::Ordinary }
    }

    pub fn warning(place: &Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(place, message, help) }
    }

    pub fn vagueness(&self) -> Vagueness {
        self.vagueness
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let (message, help) = (printable(&plain(&self.message)), printable(&plain(&self.help)));
        let mut group = Group::with_title(level.primary_title(message));
        if let Some((source, span)) = &self.place.0 {
            let name = printable(&source.name);
            group = match source.text.get(span.clone()).filter(|_| source.has_lines) {
                // Of a value that spans lines, the first line is enough to find it by.
                Some(marked) => {
                    let span = span.start..span.start + marked.find(['\r', '\n']).unwrap_or(marked.len());
                    let underline = AnnotationKind::Primary.span(span);
                    group.element(Snippet::source(&source.text).path(name).annotation(underline))
                }
                None => group.element(Origin::path(name)),
            };
        }
        if !help.is_empty() {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

/// All errors and warnings that were found, so that they can be fixed in one go.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    const MOST_SHOWN: usize = 50;

    /// An error that no line of a file is to blame for.
    pub fn plain(message: impl Into<String>, help: impl Into<String>) -> Self {
        Diagnostic::error(&Place::default(), message, help).into()
    }

    pub fn error(&mut self, place: &Place, message: impl Into<String>, help: impl Into<String>) {
        self.0.push(Diagnostic::error(place, message, help));
    }

    pub fn warning(&mut self, place: &Place, message: impl Into<String>, help: impl Into<String>) {
        self.0.push(Diagnostic::warning(place, message, help));
    }

    /// [`did_you_mean`], until there are so many faults that a search for each would take minutes.
    pub fn suggest<'a>(&self, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        if self.0.len() < 4 * Self::MOST_SHOWN {
            did_you_mean(word, known)
        } else {
            "check its spelling".into()
        }
    }

    pub fn append(&mut self, other: Diagnostics) {
        self.0.extend(other.0);
    }

    /// Appends those that are not here yet, with the circumstance in which they arose.
    pub fn append_new(&mut self, mut other: Diagnostics, circumstance: Option<&str>) {
        let mut known = std::collections::BTreeMap::<_, Vec<_>>::new();
        self.0.iter().for_each(|it| known.entry(it.place.describe()).or_default().push(&it.message));
        other.0.retain(|new| {
            let here = known.get(&new.place.describe());
            !here.into_iter().flatten().any(|message| message.starts_with(&new.message))
        });
        self.append(match circumstance {
            Some(circumstance) => other.arisen(circumstance),
            None => other,
        });
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.is_error)
    }

    /// The value of a result, whose faults are kept here if it has none.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|diagnostics| self.append(diagnostics)).ok()
    }

    /// The value, unless there are errors. Warnings alone are dropped.
    pub fn or<T>(self, value: T) -> Result<T> {
        if self.has_errors() { Err(self) } else { Ok(value) }
    }

    /// Gives a place to the faults that have none.
    pub fn placed_at(mut self, place: &Place) -> Self {
        self.0.iter_mut().for_each(|diagnostic| diagnostic.place = diagnostic.place.or(place).clone());
        self
    }

    /// Adds to each message the circumstance in which it arose: "at a.cover=light".
    pub fn arisen(mut self, circumstance: &str) -> Self {
        self.0.iter_mut().for_each(|diagnostic| diagnostic.message += &format!(" ({circumstance})"));
        self
    }

    /// In the order of their files and lines, errors first, each only once.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut diagnostics: Vec<_> = self.0.iter().collect();
        diagnostics.sort_by_cached_key(|diagnostic| {
            (
                !diagnostic.is_error,
                diagnostic.place.position().map(|(name, start)| (in_reading_order(name), start)),
            )
        });
        diagnostics.dedup_by_key(|diagnostic| (diagnostic.place.position(), &diagnostic.message));
        diagnostics
    }

    pub fn render(&self, colour: bool) -> String {
        let diagnostics = self.sorted();
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut shown: Vec<_> =
            diagnostics.iter().take(Self::MOST_SHOWN).map(|f| f.render(&renderer)).collect();
        if diagnostics.len() > Self::MOST_SHOWN {
            shown.push(format!("... and {} more", diagnostics.len() - Self::MOST_SHOWN));
        }
        shown.join("\n\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// A key that puts a sheet's row 9 before its row 10.
fn in_reading_order(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run)).collect()
}

/// Replaces control characters, which a terminal would obey.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// The known word that `word` is most likely a typo for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let most = word.chars().count().div_ceil(4).min(3);
    let near = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= 2 * most);
    let distances = near.map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    distances
        .filter(|(distance, _)| *distance <= most)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| known)
}

/// The help for an unknown word: its nearest neighbour, or else the words that would do.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    help_among(word, &Vec::from_iter(known))
}

fn help_among(word: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 24;
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from yet; add it first".into(),
        None if known.len() > MOST_LISTED => format!("use one of {}, ...", known[..MOST_LISTED].join(", ")),
        None => format!("use {}", list(known.iter().map(|word| format!("`{word}`")), "or")),
    }
}

/// Joins words as prose does: "a, b and c".
pub fn list(words: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut all = Vec::new();
    for word in words {
        all.push(word.to_string());
    }
    join(&all, conjunction)
}

fn join(words: &[String], conjunction: &str) -> String {
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// "1,000,000"
pub fn thousands(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", thousands(n / 1000), n % 1000) }
}
