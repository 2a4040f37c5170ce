//! What the page asks.

wire! { Deserialize:
    pub struct Nothing {}

    /// A scenario in the folder, with the page's changes.
    #[derive(Default)]
    #[serde(default)]
    pub struct Subject {
        pub file: String,
        /// Each as it would follow `--set`, or `--unset`.
        pub set: Vec<String>,
        pub unset: Vec<String>,
    }

    pub struct Question {
        #[serde(flatten)]
        pub subject: Subject,
        pub command: String,
        pub flags: Vec<request::Flag>,
        /// It is of every scenario in the folder.
        #[serde(default)]
        pub all: bool,
    }

    pub struct Edit {
        #[serde(flatten)]
        pub subject: Subject,
        pub command: Action,
        pub path: String,
        #[serde(default)]
        pub name: String,
        /// The first value of a key, or the kind of a stage.
        #[serde(default)]
        pub content: String,
    }

    pub enum Action { Add, Copy, Rename, Remove, TakeBack }

    pub struct Save {
        #[serde(flatten)]
        pub subject: Subject,
        /// Included files are left alone. By default, that is so for a variant.
        pub here: Option<bool>,
        /// That of the writes which the user has agreed to.
        #[serde(default)]
        pub stamp: String,
    }

    pub struct SaveAs {
        #[serde(flatten)]
        pub subject: Subject,
        pub name: String,
    }

    /// `path` is a library's, or for a stage a scenario's, or for a move a stage's.
    #[serde(tag = "command")]
    pub enum FileAction {
        Create { name: String, kind: String, #[serde(default)] path: String },
        Copy { file: String, name: String },
        Remove { file: String },
        Restore { file: String },
        Include { file: String, path: String },
        Exclude { file: String, path: String },
        Column { file: String, heading: String, meaning: String },
        Stage { #[serde(flatten)] subject: Subject, path: String, name: String },
        MoveUp { #[serde(flatten)] subject: Subject, path: String },
    }

    /// The `content` of a dropped file has a character for each byte.
    pub struct DroppedSheet {
        pub file: String,
        pub name: String,
        pub content: String,
        /// Once the user has agreed: whether the sheet's values are to win over those of TOML files.
        pub wins: Option<bool>,
    }

    pub struct DroppedMap {
        pub name: String,
        pub content: String,
        pub paces: usize,
    }

    pub struct Look {
        pub rows: String,
        /// A column and a row, from 0.
        pub square: (usize, usize),
    }

    pub struct Undo {
        pub stamp: String,
    }
}
