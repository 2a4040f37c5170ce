//! Every key of a scenario file is described once, beside the field that holds it. Reading, paths,
//! `ifsim rules`, the JSON Schema, `sensitivity` and the workbench all go by that description.

mod fields;
mod macros;
mod names;
mod reader;

use super::{Node, Value, limits};
pub use fields::Field;
pub(super) use macros::{choice, table};
pub use names::Names;
pub use reader::Reader;

#[derive(Clone, Debug, Default)]
pub struct Key {
    pub name: &'static str,
    pub help: &'static str,
    pub shape: Shape,
    pub default: Option<Node>,
    /// Of a number, or of each number in a list or a map.
    pub bounds: (i64, i64),
    pub scope: Scope,
    /// Only the rules' settings have one.
    pub origin: Option<Origin>,
    pub required: bool,
    /// The key beside it that says the same in another way. A table has only one of the two.
    pub alternative: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    /// A whole number, or a formula of the vars.
    Whole,
    Fraction,
    Flag,
    #[default]
    Text,
    Choice(&'static [&'static str]),
    Formula,
    List(Box<Shape>),
    /// Known keys, and the shape of any others where the file may choose them.
    Table(fn() -> &'static [Key], Option<Box<Shape>>),
    /// A short form, and the table that says the same at length.
    Either(Box<Shape>, Box<Shape>),
}

/// The names that a formula may use. Each scope takes in those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    #[default]
    Vars,
    Tier,
    Stats,
    /// The results of the rules' own formulas too.
    Profile,
    /// And all that changes during a battle.
    Play,
    /// And what a plan decides by.
    Plan,
}

/// Where a setting's default comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A source text states it.
    Book,
    /// It is one of several ways to read the text.
    Reading,
    /// The texts leave it open.
    Assumed,
    /// The infiltration rule takes it over from that game.
    Shadowrun,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Book => "book",
            Self::Reading => "reading",
            Self::Assumed => "assumed",
            Self::Shadowrun => "Shadowrun",
        }
    }
}

pub fn key() -> Key {
    Key::default()
}

pub fn whole(least: i32, most: i32) -> Key {
    Key { bounds: (least.into(), most.into()), ..key() }
}

/// A formula, which as a plain number may not exceed `most`.
pub fn formula(scope: Scope, most: i32) -> Key {
    Key { scope, ..whole(0, most) }
}

pub fn dice() -> Key {
    whole(0, limits::DICE)
}

pub fn pool() -> Key {
    formula(Scope::Profile, limits::DICE)
}

pub fn dr() -> Key {
    Key { scope: Scope::Profile, ..whole(2, 6) }
}

impl Key {
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into().into()), ..self }
    }

    pub fn from(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn instead_of(self, other: &'static str) -> Self {
        Self { alternative: Some(other), ..self }
    }

    pub fn describing(self, name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { name: name.trim_start_matches("r#"), shape, help: help.trim(), ..self }
    }
}

impl Shape {
    pub fn map_of(shape: Shape) -> Self {
        Self::Table(|| &[], Some(Box::new(shape)))
    }

    /// The known keys of a table, in either form.
    pub fn keys(&self) -> &'static [Key] {
        match self {
            Self::Table(keys, _) => keys(),
            Self::Either(_, long) => long.keys(),
            _ => &[],
        }
    }
}
