//! The choice of format.

use super::html::{self, Html};
use super::latex::Latex;
use super::markdown::Markdown;
use super::markup::Markup;
use super::terminal::Terminal;
use super::typst::Typst;
use super::{Report, Sheet, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A summary to read in the terminal
    #[default]
    Table,
    /// The main figures, unrounded, for a spreadsheet
    Csv,
    /// The main figures, unrounded, for a program
    Json,
    /// Tables to paste into Markdown
    Markdown,
    /// Tables to paste into a web page
    Html,
    /// Tables to paste into LaTeX
    Latex,
    /// Tables to paste into Typst
    Typst,
}

impl Format {
    /// What standard output gets. It ends with a line break, unless it is empty.
    pub fn render(self, report: &Report, style: &Style) -> String {
        let sheet = report.sheets.first();
        match self {
            Self::Table => {
                let terminal = Terminal { colour: style.colour };
                terminal.titled(report, &terminal.blocks(&report.body, style))
            }
            Self::Csv => sheet.map(Sheet::csv).unwrap_or_default(),
            Self::Json => format!("{:#}\n", sheet.map_or(serde_json::json!([]), Sheet::json)),
            Self::Markdown => Markdown.tables(report, style),
            Self::Html => Html.tables(report, style),
            Self::Latex => Latex::PASTED.tables(report, style),
            Self::Typst => Typst.tables(report, style),
        }
    }

    /// The whole report as a file that stands alone. Only HTML can hold the charts.
    pub fn document(self, report: &Report, style: &Style) -> String {
        match self {
            Self::Table => Terminal { colour: style.colour }.document(report, style),
            Self::Csv | Self::Json => self.render(report, style),
            Self::Markdown => Markdown.document(report, style),
            Self::Html => html::page(report, style),
            Self::Latex => Latex::WHOLE.document(report, style),
            Self::Typst => Typst.document(report, style),
        }
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Latex => "tex",
            Self::Typst => "typ",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Table, samples};
    use clap::ValueEnum;

    #[test]
    fn no_format_lets_a_control_character_through() {
        for format in Format::value_variants() {
            let text = format.document(&samples::report(), &Style::default());
            assert!(
                text.ends_with('\n') && !text.contains(|c: char| c.is_control() && c != '\n'),
                "{format:?}"
            );
        }
    }

    #[test]
    fn empty_and_ragged_tables_are_written() {
        let ragged = Table::new("", ["a"], [vec![], vec![1.into(), "b".into()]]);
        let body = vec![Table::default().across("x").into(), ragged.into()];
        for format in Format::value_variants() {
            format.render(&Report { body: body.clone(), ..Report::default() }, &Style::default());
        }
    }

    #[test]
    fn the_terminal_gets_the_answer_first_and_aligned_figures() {
        let table = Table::new("Units", ["Unit", "Hits"], [vec!["Guard".into(), 7.into()]]);
        let report = Report {
            title: "Duel".into(),
            finding: "Even.".into(),
            body: vec![table.into()],
            ..Report::default()
        };
        let expected = "Duel\n\nEven.\n\nUnits\n Unit   Hits\n─────────────\n Guard     7\n";
        assert_eq!(Format::Table.render(&report, &Style::default()), expected);
    }
}
