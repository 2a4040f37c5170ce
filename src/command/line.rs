//! Command lines, written so that they can be pasted into a shell.

/// The line that repeats these arguments, less those that change no result. Reports carry it, and
/// must not differ by the number of threads or by where they are kept.
pub fn repeatable(arguments: impl IntoIterator<Item = String>) -> String {
    let (mut words, mut arguments) = (vec!["ifsim".to_string()], arguments.into_iter());
    while let Some(argument) = arguments.next() {
        match argument.split('=').next().unwrap_or_default() {
            "--open" | "--watch" => {}
            "--threads" | "--out" if argument.contains('=') => {}
            "--threads" | "--out" => _ = arguments.next(),
            _ => words.push(quoted(&argument)),
        }
    }
    words.join(" ")
}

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

#[cfg(test)]
mod tests {
    #[test]
    fn keeps_only_what_changes_a_result() {
        let arguments = ["run", "my duel.toml", "--threads", "2", "--out=x", "--set", "name=$5", "--open"];
        assert_eq!(
            super::repeatable(arguments.map(String::from)),
            "ifsim run \"my duel.toml\" --set 'name=$5'"
        );
    }
}
