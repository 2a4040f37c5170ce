//! The terminal: it prints answers, and stores their files.

use super::output::Output;
use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use command::{Answer, Frontend};
use indicatif::ProgressBar;
use model::{Change, Diagnostics, Result};
use report::studies::labels;
use report::{Folder, Format, Report, Style, file_name, html, printable, write_file};
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

pub struct Console<'a> {
    output: &'a Output,
    bar: &'a ProgressBar,
    folders: BTreeMap<String, Folder>,
    /// The name, finding and folder of each answer that was stored.
    stored: Vec<(String, String, String)>,
    /// Rows for another program are printed once, under one header.
    rows: Option<Report>,
    /// The best so far, until there is an answer.
    preview: Option<Answer>,
    /// With `--write`, the files of house rules that the scenarios are laid over.
    saves_under: Option<&'a [PathBuf]>,
    printed: bool,
    met: bool,
}

impl<'a> Console<'a> {
    pub fn new(output: &'a Output, bar: &'a ProgressBar, saves_under: Option<&'a [PathBuf]>) -> Self {
        Self {
            output,
            bar,
            folders: BTreeMap::new(),
            stored: Vec::new(),
            rows: None,
            preview: None,
            saves_under,
            printed: false,
            met: true,
        }
    }

    /// Says whether every answer met its expectations.
    pub fn finish(mut self, is_interrupted: bool) -> Result<bool> {
        self.bar.finish_and_clear();
        if let Some(Answer { report, .. }) = self.preview.take().filter(|_| is_interrupted) {
            match self.format() {
                Format::Table => self.show(&report, false)?,
                _ => note(&report.finding),
            }
        }
        if let Some(rows) = &self.rows {
            print(&self.format().render(rows, &self.style()))?;
        }
        let page = match &self.stored[..] {
            [] => return Ok(self.met),
            [(.., folder)] => self.out().join(folder).join("report.html"),
            several => self.write_index(several)?,
        };
        if self.output.open
            && let Err(error) = open::that_detached(&page)
        {
            note(&format!("No browser would open ({error}). The report is {}", page.display()));
        }
        Ok(self.met)
    }

    fn write_index(&self, entries: &[(String, String, String)]) -> Result<PathBuf> {
        // An index.html that the user wrote is not replaced.
        let is_free = |path: &PathBuf| {
            !path.exists() || std::fs::read_to_string(path).is_ok_and(|page| page.contains(html::MARK))
        };
        let names = (1..)
            .map(|number| if number == 1 { "index.html".into() } else { format!("index-{number}.html") });
        let path = names.map(|name| self.out().join(name)).find(is_free).unwrap_or_default();
        write_file(&path, html::index("Results", entries).as_bytes()).map_err(plain)?;
        self.tell(&format!("All of them are listed in {}", path.display()))?;
        Ok(path)
    }

    fn out(&self) -> PathBuf {
        self.output.out.clone().unwrap_or("output".into())
    }

    fn format(&self) -> Format {
        self.output.format.unwrap_or(Format::Table)
    }

    fn style(&self) -> Style {
        Style { colour: has_colour(&io::stdout()), ..self.output.style() }
    }

    /// Says where the files are. That goes to standard output only with the plain summary, not with data.
    fn tell(&self, text: &str) -> Result<()> {
        match self.format() {
            Format::Table => self.bar.suspend(|| print(&format!("\n{}\n", printable(text)))),
            _ if io::stderr().is_terminal() => {
                self.bar.suspend(|| note(text));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn save(&self, scenarios: &[(PathBuf, Vec<Change>)], under: &[PathBuf]) -> Result<()> {
        let files = web::save_in_place(scenarios, under)?;
        let mut lines = Vec::from_iter(files.is_empty().then(|| "No file was changed.".to_string()));
        for (file, values) in files {
            lines.push(format!("Changed in {file}:"));
            lines.extend(values.iter().map(|it| {
                format!(
                    "  {}: {} to {}",
                    it.path,
                    it.before.as_deref().unwrap_or("nothing"),
                    it.after.as_deref().unwrap_or("nothing")
                )
            }));
        }
        let text = Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n");
        self.bar.suspend(|| match self.format() {
            Format::Table => print(&format!("\n{text}\n")),
            _ => Ok(_ = writeln!(io::stderr(), "{text}")),
        })
    }

    fn show(&mut self, report: &Report, is_document: bool) -> Result<()> {
        if !matches!(self.format(), Format::Csv | Format::Json) {
            let gap = if std::mem::replace(&mut self.printed, true) { "\n" } else { "" };
            let write = if is_document { Format::document } else { Format::render };
            return self
                .bar
                .suspend(|| print(&format!("{gap}{}", write(self.format(), report, &self.style()))));
        }
        match (self.rows.as_mut().and_then(|rows| rows.sheets.first_mut()), report.sheets.first()) {
            (Some(rows), Some(more)) => rows.rows.extend(more.rows.iter().cloned()),
            (_, first) => {
                self.rows = Some(Report { sheets: first.into_iter().cloned().collect(), ..Report::default() })
            }
        }
        Ok(())
    }
}

impl Frontend for Console<'_> {
    fn preview(&mut self, answer: Answer) {
        let report = answer.report.worded(&model::message::plain);
        self.bar.set_prefix(printable(&report.finding));
        self.preview = Some(report.into());
    }

    fn reserve(&mut self, folder: &str) -> Result<()> {
        self.folders
            .insert(folder.into(), Folder::prepare(&self.out().join(file_name(folder))).map_err(plain)?);
        Ok(())
    }

    fn folder_of(&self, file: &Path) -> Option<String> {
        let (file, out) = (file.canonicalize().ok()?, self.out().canonicalize().ok()?);
        let folder = file.parent().filter(|folder| folder.parent() == Some(&out))?;
        Some(folder.file_name()?.to_string_lossy().into())
    }

    fn deliver(
        &mut self,
        Answer { report, folder, is_unmet, is_document, verbatim, to_save, spec, .. }: Answer,
    ) -> Result<()> {
        if let Some(text) = verbatim {
            return self.bar.suspend(|| print(&text));
        }
        // A terminal shows a path as it is typed. What may be printed has the designer's words.
        let worded =
            |is_all| labels::printed(report.clone(), spec.as_ref(), is_all).worded(&model::message::plain);
        let report = worded(true);
        self.met &= !is_unmet;
        self.show(&worded(self.format() != Format::Table), is_document)?;
        let Some((name, folder)) = folder.and_then(|name| self.folders.remove_entry(&name)) else {
            return Ok(());
        };
        let files = report.files(&self.output.style(), self.output.xlsx).map_err(plain)?;
        for kept in folder.replace(&files).map_err(plain)? {
            self.bar.suspend(|| {
                note(&format!(
                    "A file of yours was in the way, and is now {}",
                    folder.path().join(&kept).display()
                ))
            });
        }
        self.stored.push((report.title, report.finding, file_name(&name)));
        self.tell(&format!(
            "The files are in {}. Open report.html there to see the charts.",
            folder.path().display()
        ))?;
        self.saves_under.map_or(Ok(()), |under| self.save(&to_save, under))
    }
}

fn plain(message: String) -> Diagnostics {
    Diagnostics::plain(message, "")
}

fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// A closed pipe, as after `| head`, is not an error: the files are still worth writing.
pub fn print(text: &str) -> Result<()> {
    // `has_colour` has decided on the escapes. This makes Windows' older console understand them.
    let mut stdout = AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostics::plain(
            format!("cannot print the answer: {error}"),
            "send it somewhere that has room",
        )),
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn complain(diagnostics: &Diagnostics) {
    if !diagnostics.0.is_empty() {
        _ = writeln!(AutoStream::always(io::stderr()), "{}\n", diagnostics.render(has_colour(&io::stderr())));
    }
}
