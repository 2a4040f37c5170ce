//! Runs the binary as a user would, in a folder of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A CSV row, by column.
pub type Row = BTreeMap<String, String>;

impl Project {
    /// It starts with the shipped scenarios in `scenarios/`, and the reference cases in `cases/`.
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        copy(&source("scenarios"), &project.path("scenarios"));
        copy(&source("tests/cases"), &project.path("cases"));
        project
    }

    /// It starts with the files of one of this project's folders.
    pub fn copy_of(folder: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        copy(&source(folder), project.0.path());
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Every file in a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        files
            .map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap()))
            .collect()
    }

    /// The arguments are split at spaces, except between quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ifsim"));
        command.args(words(line)).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    /// What a command prints, which must succeed.
    pub fn ok(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 0, "ifsim {line}\n{}\n{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }

    /// The main CSV of a command, which must succeed.
    pub fn csv(&self, line: &str) -> Vec<Row> {
        rows(&self.ok(&format!("{line} --format csv")))
    }

    /// Asserts that a command is refused as bad input, with all of these words in its message.
    pub fn refuses(&self, line: &str, words: &[&str]) -> String {
        let Outcome { status, stderr, .. } = self.run(line);
        assert_eq!(status, 2, "ifsim {line}\n{stderr}");
        for word in words {
            assert!(stderr.contains(word), "ifsim {line} does not say `{word}`:\n{stderr}");
        }
        stderr
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

/// A file of the project itself.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

/// The first row of a figure such as `win.a`.
pub fn figure<'a>(rows: &'a [Row], name: &str) -> &'a Row {
    let (metric, subject) = name.split_once('.').unwrap_or((name, ""));
    rows.iter()
        .find(|row| row["metric"] == metric && row["subject"] == subject)
        .unwrap_or_else(|| panic!("no {name}"))
}

fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in line.chars() {
        match (c, quote) {
            ('"' | '\'', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match to.join(entry.file_name()) {
            to if entry.path().is_dir() => copy(&entry.path(), &to),
            to => _ = std::fs::copy(entry.path(), to).unwrap(),
        }
    }
}
