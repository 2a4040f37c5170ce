//! Users' text, made harmless and broken into lines.

use unicode_width::UnicodeWidthStr;

/// One line that cannot move a terminal's cursor, reverse the text after it, or spoil XML.
pub fn printable(text: &str) -> String {
    model::message::plain(text)
        .chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
            c if c.is_control() => '\u{fffd}',
            c => c,
        })
        .collect()
}

/// The same for code, which keeps its lines.
pub(super) fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Lines of at most `width` terminal cells.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    wrap_by(text, |line| line.width() <= width)
}

/// Lines that `fit`, broken at spaces where possible and within a word where not.
pub(super) fn wrap_by(text: &str, fit: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !fit(rest) {
        let ends = rest.char_indices().map(|(at, c)| at + c.len_utf8());
        // A line takes one character even if that is too wide.
        let longest = ends.enumerate().take_while(|&(n, end)| n == 0 || fit(&rest[..end])).last();
        let Some((_, end)) = longest.filter(|&(_, end)| end < rest.len()) else { break };
        let spaces = (1..=end).rev().filter(|&at| rest.as_bytes()[at] == b' ');
        let space = spaces.clone().find(|&at| !is_glued(&rest[..at], &rest[at + 1..])).or(spaces.max());
        let (line, tail) = rest.split_at(space.unwrap_or(end));
        lines.push(line.trim_end().to_owned());
        rest = tail.trim_start();
    }
    lines.push(rest.to_owned());
    lines
}

/// Whether a space is inside "3.45 ± 0.02", or inside one entry of "mind 4, body 5".
fn is_glued(before: &str, after: &str) -> bool {
    let past_number = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '+');
    let ends_an_entry = past_number != after && (past_number.is_empty() || past_number.starts_with(", "));
    before.ends_with('±') || after.starts_with('±') || ends_an_entry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_replaced() {
        assert_eq!(printable("é\x1b[2J\n\u{9b}\u{202e}Ж"), "é�[2J ��Ж");
    }

    #[test]
    fn a_number_stays_with_its_margin_and_its_name() {
        assert_eq!(wrap("about 3.4 ± 0.1 boxes", 12), ["about", "3.4 ± 0.1", "boxes"]);
        assert_eq!(wrap("mind 4, body 5, spirit 3", 14), ["mind 4,", "body 5,", "spirit 3"]);
    }

    #[test]
    fn wrapping_prefers_spaces_and_always_ends() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("ééééé", 2), ["éé", "éé", "é"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
        assert_eq!(wrap_by("", |_| false), [""]);
    }
}
