//! The controls of a scenario, as the page gets them.

use super::{Choice, Notice};

wire! { Serialize:
    /// A file that cannot be read has no form, but has a stamp, to tell when it is mended.
    pub struct StampedForm {
        pub stamp: String,
        pub form: Option<Form>,
    }

    pub struct Form {
        pub name: String,
        pub kind: Option<String>,
        pub trials: f64,
        pub seed: String,
        pub expects: bool,
        pub main_figure: Option<&'static str>,
        pub figures: Vec<Choice>,
        /// Those that take part, and all.
        pub units: Vec<Choice>,
        pub roster: Vec<Choice>,
        pub factions: Vec<Choice>,
        /// By unit, with its gear.
        pub costs: Vec<Choice>,
        pub enemy_cost: Option<String>,
        pub cards: Vec<Card>,
        /// Each one's group is its section.
        pub offers: Vec<Offer>,
        /// For each scope, the names that a formula may use.
        pub names: [Vec<String>; 6],
        pub recipes: Vec<Recipe>,
        pub includes: Vec<String>,
        pub maps: Vec<Battlefield>,
    }

    pub struct Battlefield {
        pub path: String,
        pub stage: String,
        pub rows: Option<Vec<String>>,
    }

    #[derive(Default)]
    pub struct Card {
        pub path: String,
        /// The path of the card that it lies in.
        pub parent: String,
        pub section: &'static str,
        pub title: String,
        /// What it is: "Sensor".
        pub note: String,
        /// Its title in full.
        pub owner: String,
        /// What an item or a condition does.
        pub sentence: Option<String>,
        pub controls: Vec<Control>,
        pub offers: Vec<Offer>,
        /// Which of "move up", "rename", "copy" and "remove" can be done to it.
        pub actions: Vec<&'static str>,
        /// Whether it fields units, and the path of the count of each that it could add.
        pub counts: bool,
        pub recruits: Vec<Choice>,
        pub budgets: Vec<Budget>,
        pub breaches: Vec<Notice>,
    }

    /// An ability or equipment that a new one can start from.
    pub struct Recipe {
        pub path: String,
        pub name: String,
        pub sentence: String,
    }

    /// What can be added.
    #[derive(Default)]
    pub struct Offer {
        pub path: String,
        pub label: String,
        pub help: &'static str,
        pub group: String,
        /// It needs a name.
        pub asks: bool,
        /// What it starts as, unless that is left to the server.
        pub value: Option<String>,
    }

    pub struct Control {
        pub kind: ControlKind,
        pub path: String,
        pub label: String,
        pub help: &'static str,
        /// Only a rule's setting has one.
        pub origin: Option<&'static str>,
        /// A list's is JSON.
        pub value: String,
        pub unchanged: String,
        /// Its unit is like another, and has it from that one.
        pub inherits: bool,
        /// What a sweep of it tries.
        pub range: String,
        pub is_optional: bool,
        pub is_removable: bool,
        /// Of texts or numbers that are typed.
        pub is_list: bool,
        /// What it stands for without a value.
        pub absent: &'static str,
        /// Which of the form's `names` its formula may use.
        pub scope: usize,
        pub error: Option<String>,
        /// Of its slider.
        pub ends: Option<(i32, i32)>,
        pub choices: Vec<Choice>,
        /// For an `if`, the usual formulas and their words.
        pub tests: Vec<Choice>,
    }

    pub enum ControlKind { Number, Flag, Choice, List, Text }

    pub struct Budget {
        pub name: String,
        pub points: i32,
        pub spent: i32,
        /// The path of the control that it starts at.
        pub first: String,
    }
}
