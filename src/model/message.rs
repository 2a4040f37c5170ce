//! The typed parts of a message, which each front end words in its own way.
//!
//! A message is a `String`, so that `format!` can build it. A [`Part`] is written into one between two of the
//! characters that Unicode sets aside for such use, and [`worded`] reads it out again.

use std::fmt;

const START: char = '\u{fdd0}';
const END: char = '\u{fdd1}';

/// Each holds the words that a terminal shows for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part<'a> {
    /// `rules.dr.attack`
    Path(&'a str),
    /// `a.cover=light`
    Change(&'a str),
    /// A key as a file has it: `exempt = true`
    Setting(&'a str),
    /// The id of a unit or an item.
    Id(&'a str),
    /// A spreadsheet's heading that is not understood.
    Heading(&'a str),
    /// `score.a`
    Figure(&'a str),
    /// `--trials`
    Flag(&'a str),
    /// `run`
    Command(&'a str),
    Advice(Advice, &'a str),
}

macro_rules! advice {
    ($($name:ident)*) => {
        /// A mend that is done in one way in a file or a terminal, and in another on a page.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Advice { $($name),* }

        const ADVICE: &[Advice] = &[$(Advice::$name),*];
    };
}

advice! {
    AddUnit MakeUnit MakeItem AddCost AddStage AddTarget AddInfiltrator AddExpectation Expectation Between
    UseParty UseVars Reorder ChooseBattle StageBattle SayColumn
    DrawMap DrawCover Repaint PaintZone SetGoesTo SetTake SetApply ExportLess
    WriteRange WriteGoal WritePercentage ChooseGoal Respend FewerBuilds CheckBudgets KeepGear DropMeta TerminalOnly
}

impl Advice {
    /// The advice, with a terminal's words for it.
    pub fn or(self, words: impl AsRef<str>) -> String {
        Part::Advice(self, &plain(words.as_ref())).to_string()
    }
}

impl<'a> Part<'a> {
    /// In the order of their numbers in a message. Those of advice follow.
    const KINDS: [fn(&'a str) -> Self; 8] = [
        Self::Path,
        Self::Change,
        Self::Setting,
        Self::Id,
        Self::Heading,
        Self::Figure,
        Self::Flag,
        Self::Command,
    ];

    pub fn text(self) -> &'a str {
        let (Self::Path(text)
        | Self::Change(text)
        | Self::Setting(text)
        | Self::Id(text)
        | Self::Heading(text)
        | Self::Figure(text)
        | Self::Flag(text)
        | Self::Command(text)
        | Self::Advice(_, text)) = self;
        text
    }

    pub fn in_a_terminal(self) -> String {
        match self {
            Self::Setting(text) | Self::Heading(text) => format!("`{text}`"),
            Self::Command(name) => format!("`ifsim {name}`"),
            _ => self.text().into(),
        }
    }

    fn all(text: &'a str) -> impl Iterator<Item = Self> {
        Self::KINDS
            .into_iter()
            .map(move |kind| kind(text))
            .chain(ADVICE.iter().map(move |advice| Self::Advice(*advice, text)))
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = Self::all(self.text()).position(|kind| kind == *self).unwrap_or_default();
        write!(f, "{START}{number} {}{END}", self.text().replace([START, END], ""))
    }
}

/// The message in a front end's words. `word` is given each part, and all that comes before it.
pub fn worded<'a>(message: &'a str, mut word: impl FnMut(Part<'a>, &str) -> String) -> String {
    let mut pieces = message.split(START);
    let mut text = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (inner, rest) = piece.split_once(END).unwrap_or(("", piece));
        if let Some(part) =
            inner.split_once(' ').and_then(|(number, text)| Part::all(text).nth(number.parse().ok()?))
        {
            text += &word(part, &text);
        }
        text += rest;
    }
    text
}

/// The message as a terminal shows it.
pub fn plain(message: &str) -> String {
    worded(message, |part, _| part.in_a_terminal())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_is_read_as_it_was_written() {
        for part in Part::all("a b") {
            assert_eq!(
                worded(&format!("<{part}>"), |read, before| format!("{before}{}", read == part)),
                "<<true>"
            );
        }
        assert_eq!(plain(&Advice::AddUnit.or(format!("see {}", Part::Command("run")))), "see `ifsim run`");
    }
}
