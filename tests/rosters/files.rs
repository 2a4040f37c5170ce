//! The spreadsheets that the tests read.

#[path = "faulty.rs"]
pub mod faulty;
#[path = "saved.rs"]
pub mod saved;

use std::{fs, path::Path};

/// A name and its bytes.
pub type File = (&'static str, Vec<u8>);

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rosters").join(name)).unwrap()
}

/// Git may have checked the file out with either line end.
pub fn text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap().replace("\r\n", "\n")
}

/// Writes the book's duel into a folder, with `file` laid over an armory, and returns its path.
pub fn duel(folder: &Path, (name, bytes): &File) -> std::path::PathBuf {
    let scenario = format!(
        "kind = 'battle'\ninclude = ['base.csv', '{name}']\n\
         a.units.vanguard_guard = 1\nb.units.sentinel_unit = 1\n"
    );
    fs::write(folder.join("base.csv"), fixture("armory.csv")).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    fs::write(folder.join("duel.toml"), scenario).unwrap();
    folder.join("duel.toml")
}
