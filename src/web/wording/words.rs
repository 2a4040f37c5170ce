//! Keys as words.

use model::SideId;
/// "max_rounds" reads "Max rounds".
pub fn words(key: &str) -> String {
    if SideId::named(key).is_some() {
        return format!("Side {key}");
    }
    let word = |word: &str| if matches!(word, "dr" | "ap") { word.to_uppercase() } else { word.into() };
    capitalised(&key.split(['_', '.']).map(word).collect::<Vec<_>>().join(" "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
