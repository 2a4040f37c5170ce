//! Quoting, so that a command line can be pasted into this system's shell.

pub fn quoted(word: &str) -> String {
    if cfg!(windows) { for_windows(word) } else { for_posix(word) }
}

/// In double quotes where they are safe, since Windows' shells read those too.
fn for_posix(word: &str) -> String {
    if is_bare(word, ",@") {
        word.into()
    } else if word.contains(['"', '$', '`', '!', '\\']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

/// For both PowerShell and the Command Prompt. Where no spelling suits both, PowerShell wins.
fn for_windows(word: &str) -> String {
    // PowerShell takes `-a.b` for a parameter, and splits it at the dot.
    if is_bare(word, "\\") && (!word.starts_with('-') || word.starts_with("--")) {
        word.into()
    } else if word.contains(['$', '`', '“', '”', '„']) || word.contains("\\\"") {
        // Curly quotes count as quotes there.
        let doubled = |c: char| c.to_string().repeat(if "'‘’‚‛".contains(c) { 2 } else { 1 });
        format!("'{}'", word.chars().map(doubled).collect::<String>())
    } else {
        // The backslash that ends a folder's name would escape the closing quote, unless it is doubled.
        let backslashes = &word[word.trim_end_matches('\\').len()..];
        format!("\"{}{backslashes}\"", word.replace('"', "\"\""))
    }
}

/// Whether a word needs no quotes, in a shell that also leaves the `safe` signs alone.
fn is_bare(word: &str, safe: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=.:/".contains(c) || safe.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word, and its spelling on Windows.
    const WORDS: [(&str, &str); 10] = [
        ("--set=b.units.raider=2..6:2", "--set=b.units.raider=2..6:2"),
        (r"games\duel.toml", r"games\duel.toml"),
        (r"my games\", r#""my games\\""#),
        ("a.cover=light,heavy", r#""a.cover=light,heavy""#),
        ("@duel.toml", r#""@duel.toml""#),
        ("-x.toml", r#""-x.toml""#),
        ("name=Tom's & Co, 60%!", r#""name=Tom's & Co, 60%!""#),
        (r#"equipment=["rifle"]"#, r#""equipment=[""rifle""]""#),
        ("name=Tom's $5 “bet”", "'name=Tom''s $5 “bet”'"),
        ("", r#""""#),
    ];

    #[test]
    fn windows_gets_its_own_spelling() {
        for (word, spelling) in WORDS {
            assert_eq!(for_windows(word), spelling);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_posix_shell_reads_each_word_back() {
        for (word, _) in WORDS {
            let script = format!("printf '<%s>' {}", for_posix(word));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("<{word}>"));
        }
    }
}
