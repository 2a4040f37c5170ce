//! Names that file systems and spreadsheet programs accept.

use super::printable;
use std::collections::HashSet;

/// Most systems allow 255 bytes, and this leaves room for prefixes and extensions.
const LONGEST: usize = 150;

/// Any text as the name of one visible file or folder, on Windows, macOS and Linux alike.
pub fn file_name(text: &str) -> String {
    let name = printable(text).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|', '\u{fffd}'], "_");
    let name = name[..name.floor_char_boundary(LONGEST)].trim_matches(['.', ' ']);
    if name.is_empty() || is_device(name) { format!("_{name}") } else { name.to_owned() }
}

/// Windows keeps these names for itself, whatever their extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port))
}

/// Hands out names that differ in more than letter case.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// The first free one of `stem`, `stem-2`, `stem-3`..., with its ending.
    pub fn claim(&mut self, stem: &str, ending: &str) -> String {
        let (mut name, mut copy) = (format!("{stem}{ending}"), 1);
        while !self.0.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}-{copy}{ending}");
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["duel.sweep", "act1-boss", "my duel", "Élite Страж", "console", "com10"] {
            assert_eq!(file_name(name), name);
        }
    }

    #[test]
    fn others_are_mended() {
        assert_eq!(
            ["../x", "CON", "lpt1.txt", "a:b", "end. .", "..", "a\x1bb"].map(file_name),
            ["_x", "_CON", "_lpt1.txt", "a_b", "end", "_", "a_b"]
        );
        assert!(file_name(&"Ж".repeat(300)).len() <= LONGEST);
    }
}
