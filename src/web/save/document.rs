//! A TOML file that is being changed by its dotted paths.

use super::outline::Step;
use super::splice::{Toml, with};
use crate::folder::Folder;
use crate::paths::slashed;
use crate::writes::{self, Write};
use model::{Diagnostics, Node, Result, Value};
use std::path::{Path, PathBuf};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    pub path: PathBuf,
    before: String,
    toml: Toml,
}

impl Document {
    pub fn open(folder: &Folder, path: &Path) -> Result<Self> {
        let text = String::from_utf8(writes::read(folder, path)?);
        text.ok().and_then(|text| Self::new(path, text)).ok_or_else(|| {
            let message = format!("{} is not plain TOML in UTF-8, so it cannot be updated", slashed(path));
            Diagnostics::plain(message, "save it as UTF-8 in a text editor, or use \"Save as\"")
        })
    }

    fn new(path: &Path, before: String) -> Option<Self> {
        Some(Self {
            path: path.into(),
            toml: Toml::parse(before.trim_start_matches(BYTE_ORDER_MARK).into())?,
            before,
        })
    }

    /// With what an earlier write of it has changed.
    pub fn after(self, write: Option<Write>) -> Self {
        let text = write.and_then(|write| String::from_utf8(write.after?).ok());
        match text.and_then(|text| Self::new(&self.path, text)) {
            Some(written) => Self { toml: written.toml, ..self },
            None => self,
        }
    }

    pub fn text(&self) -> String {
        let mark = if self.before.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        format!("{mark}{}", self.toml.text)
    }

    pub fn write(&self) -> Write {
        Write {
            path: self.path.clone(),
            before: Some(self.before.clone().into()),
            after: Some(self.text().into()),
        }
    }

    /// A value, as it is written here.
    pub fn value(&self, path: &str) -> Option<Node> {
        self.toml.value(&self.steps(path))
    }

    /// Sets a value, or takes it away.
    pub fn change(&mut self, path: &str, value: &Value) {
        self.toml.set(&self.steps(path), value);
    }

    /// Swaps an element of a list with the one before it.
    pub fn move_up(&mut self, path: &str) -> Option<()> {
        let lower = self.steps(path);
        let [list @ .., Step::Index(index)] = &lower[..] else { return None };
        self.toml.swap(&with(list, Step::Index(index.checked_sub(1)?)), &lower)
    }

    /// The texts of `include` or `unset`, which may be one text or a list of them.
    pub fn texts(&self, path: &str) -> Vec<String> {
        let node = self.value(path).unwrap_or_default();
        node.items().iter().chain([&node]).filter_map(Node::text).map(String::from).collect()
    }

    /// Adds a text to those.
    pub fn list(&mut self, path: &str, text: &str) {
        let texts = self.texts(path);
        if texts.iter().all(|known| known != text) {
            let texts = texts.into_iter().chain([text.into()]);
            self.change(path, &Value::List(texts.map(|text| Value::Text(text).into()).collect()));
        }
    }

    /// A path calls an element of a list by its name. One that is not there is the next.
    fn steps(&self, path: &str) -> Vec<Step> {
        path.split('.').fold(Vec::new(), |steps, step| {
            let is_list = matches!(self.toml.children(&steps).first(), Some(Step::Index(_)));
            let list = is_list.then(|| self.toml.value(&steps)).flatten();
            let index = list.map(|list| list.item_names().take_while(|name| name != step).count());
            with(&steps, index.map_or(Step::Key(step.into()), Step::Index))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each change is `PATH=VALUE`, or a path to take away. Windows' line ends and mark must be kept too.
    #[track_caller]
    fn assert_saves(before: &str, changes: &[&str], after: &str) {
        let windows = |text: &str| format!("{BYTE_ORDER_MARK}{}", text.replace('\n', "\r\n"));
        for (before, after) in [(before.into(), after.into()), (windows(before), windows(after))] {
            let mut document = Document::new(Path::new(""), before).unwrap();
            for change in changes {
                match change.split_once('=') {
                    Some((path, value)) => {
                        document.change(path, &input::value(value, &Default::default()).value)
                    }
                    None => document.change(change, &Value::Unset),
                }
            }
            assert_eq!(document.text(), after);
        }
    }

    #[test]
    fn a_list_of_several_lines_keeps_its_comments() {
        let before = "gear = [\n  # Arms\n  'gun', # loud\n  'axe', # heavy\n  'vest' # warm\n]\n";
        assert_saves(
            before,
            &["gear=[gun,vest,hat]"],
            "gear = [\n  # Arms\n  'gun', # loud\n  'vest', # warm\n  \"hat\"\n]\n",
        );
        assert_saves("x = [1, 2, 3] # c\n", &["x=[0,1,3]", "x=[1,4]"], "x = [1, 4] # c\n");
    }

    #[test]
    fn a_comment_goes_only_from_the_line_that_goes() {
        assert_saves(
            "#:schema s.json\n# Notes\nseed = 3 # lucky\nkind = 'check'\n",
            &["seed"],
            "#:schema s.json\n# Notes\nkind = 'check'\n",
        );
        assert_saves("# A\n[units.a]\n# Why\ntier = 1\n[units.b]\n", &["units.a"], "# A\n# Why\n[units.b]\n");
    }

    #[test]
    fn dotted_keys_stay_in_their_order() {
        let before = "a.cover = 'light'\nb.cover = 'none'\na.morale = false\nseed = 1\n";
        let after = "a.cover = \"heavy\"\nb.cover = 'none'\nb.medkits = 2\na.morale = false\nseed = 1\n";
        assert_saves(before, &["a.cover=heavy", "b.medkits=2"], after);
    }

    #[test]
    fn a_table_on_one_line_stays_there() {
        assert_saves("a = { x = 1, y.z = 2 } # c\n", &["a.x", "a.w=3"], "a = { y.z = 2, w = 3 } # c\n");
        assert_saves("a = { x = 1 }\n", &["a.x", "a.y=2"], "a = { y = 2 }\n");
    }

    #[test]
    fn a_new_thing_gets_a_header_beside_its_kind() {
        let before = "[units.a]\ntier = 1\n\n# Stages\n[[stages]]\nname = 'one'\n[stages.b]\nx = 1\n";
        let changes = [
            "units.b={tier=2,name=B}",
            "stages.one.b.x=2",
            "stages.two={name=two}",
            "rules.dr.attack=5",
            "seed=2",
        ];
        let after = "seed = 2\n[units.a]\ntier = 1\n\n[units.b]\nname = \"B\"\ntier = 2\n\n# Stages\n[[stages]]\nname = 'one'\n\
            [stages.b]\nx = 2\n\n[[stages]]\nname = \"two\"\n\n[rules.dr]\nattack = 5\n";
        assert_saves(before, &changes, after);
    }
}
