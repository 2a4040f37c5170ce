//! Quoting, so that a command line can be pasted into a shell.

/// In double quotes where they are safe, since every common shell reads those.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+=.,:/@".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.contains(['"', '$', '`', '!']) || !cfg!(windows) && word.contains('\\') {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
