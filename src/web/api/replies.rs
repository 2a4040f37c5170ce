//! What the page is told.

use super::Choice;

wire! { Serialize:
    #[derive(PartialEq)]
    pub struct Notice {
        pub severe: bool,
        pub message: String,
        pub mend: String,
        /// The line that it is about, as a terminal shows it.
        pub source: String,
        pub file: Option<String>,
        /// Of the control or the card that it is about.
        pub path: Option<String>,
        pub label: Option<String>,
        /// A spreadsheet's heading that is not understood, and what it could mean.
        pub heading: Option<(String, Vec<String>)>,
    }

    pub struct Listing {
        pub name: String,
        pub scenarios: Vec<Listed>,
        pub partial: bool,
        pub libraries: Vec<String>,
        pub removed: Vec<String>,
        /// The stored results.
        pub results: Vec<String>,
        pub kinds: Vec<String>,
    }

    pub struct Listed {
        pub file: String,
        pub name: String,
        /// A file with errors has none.
        pub kind: Option<String>,
        pub blurb: String,
    }

    /// All changes to a scenario once something is done, and the path or the label of that.
    pub struct Changes {
        pub unset: Vec<String>,
        pub set: Vec<Choice>,
        pub about: String,
    }

    pub struct SavePlan {
        /// Each file, and the values that change in it.
        pub files: Vec<(String, Vec<SavedValue>)>,
        /// The names of the other scenarios that change.
        pub others: Vec<String>,
        pub here: bool,
        pub stamp: String,
    }

    pub struct SavedValue {
        pub path: String,
        pub before: Option<String>,
        pub after: Option<String>,
    }

    pub struct Written {
        pub file: String,
        /// The stamp that undoes it.
        pub undo: String,
    }

    /// Without `undo`, nothing is written yet, and the user is to be asked.
    pub struct Imported {
        pub file: String,
        pub undo: Option<String>,
        pub exists: bool,
        pub overrides: Vec<Override>,
    }

    /// A value of a TOML file that wins over another in a sheet.
    pub struct Override {
        pub file: String,
        pub path: String,
        pub own: String,
        pub sheet: String,
    }

    /// One line of the answer to a question.
    pub enum Event {
        Command(String),
        Notices(Vec<Notice>),
        Scoreboard(Scoreboard),
        Progress { done: f64, planned: f64, trials: f64 },
        Suggestions(Vec<Changes>),
        /// The best so far, in a sentence.
        Partial(String),
        Report { html: String, files: Vec<Download>, tables: Vec<Pasted>, replays: Vec<Replay> },
        /// The last, which says whether there was an answer.
        Done(bool),
    }

    pub struct Scoreboard {
        pub figures: Vec<Headline>,
        pub trials: String,
        pub legal: bool,
        pub stalemate: String,
        /// After the path of each map: by side, layer and square, in hundredths of the hottest.
        pub heat: Vec<(String, Vec<[Vec<u8>; 3]>)>,
    }

    pub struct Headline {
        pub name: String,
        pub label: String,
        /// A way to end has a colour, which the stylesheet knows.
        pub ink: Option<&'static str>,
        pub now: Reading,
        pub before: Option<Reading>,
        /// Its value is its sign, or 0 where it may be noise.
        pub difference: Option<Reading>,
    }

    pub struct Reading {
        pub value: f64,
        pub text: String,
    }

    /// See [`report::Replay`]. A side is 0 or 1, and a square is a column and a row.
    pub struct Replay {
        pub stage: String,
        pub rows: Vec<String>,
        pub pieces: Vec<(String, usize)>,
        pub steps: Vec<Step>,
    }

    pub struct Step {
        pub round: i32,
        pub lines: Vec<String>,
        pub places: Vec<(usize, Option<[usize; 2]>)>,
        pub arrows: Vec<(usize, [[usize; 2]; 2], &'static str)>,
    }

    pub struct Download {
        pub name: String,
        /// Files with one label are one thing in several formats.
        pub label: String,
        pub url: String,
    }

    pub struct Pasted {
        pub caption: String,
        /// A wide table is shown in several.
        pub parts: usize,
        /// The table in each format, after that format's name.
        pub formats: Vec<Choice>,
    }
}

impl Event {
    pub fn line(&self) -> String {
        format!("{}\n", serde_json::json!(self))
    }
}
