//! How the studies speak of a figure.

use crate::{Axis, Block, Cell, Mark, Style, thousands};
use engine::Effort;
use model::spec::Unit;
use model::{Change, Part, Value, list};
use stats::{Estimate, Measure};
use study::Case;

/// Whether a figure is read as a percentage or as a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    Chance,
    Mean,
}

impl FigureKind {
    pub fn of<'a>(measures: impl IntoIterator<Item = &'a Measure>) -> Self {
        if measures.into_iter().any(|measure| measure.is_fraction) { Self::Chance } else { Self::Mean }
    }

    pub fn cell(self, estimate: Estimate) -> Cell {
        if self == Self::Chance { Cell::Chance(estimate) } else { Cell::Mean(estimate) }
    }

    pub fn shift(self, difference: Estimate) -> Cell {
        if self == Self::Chance { Cell::Shift(difference) } else { Cell::Mean(difference) }
    }

    pub fn say(self, estimate: Estimate) -> String {
        self.cell(estimate).display(&Style::default())
    }

    pub fn say_shift(self, difference: Estimate) -> String {
        self.shift(difference).display(&Style::default())
            + if self == Self::Chance { " percentage points" } else { "" }
    }

    /// A number that the designer gave, with all its digits.
    pub fn say_given(self, number: f64) -> String {
        let tidy = |number: f64| (number * 1e10).round() / 1e10;
        if self == Self::Chance { format!("{}%", tidy(100.0 * number)) } else { tidy(number).to_string() }
    }

    pub fn axis(self, label: &str) -> Axis {
        if self == Self::Chance { Axis::chance(label) } else { Axis::number(label) }
    }

    pub fn shift_axis(self, label: &str) -> Axis {
        match self {
            Self::Chance => Axis::shift(format!("Change in {label}, in percentage points")),
            Self::Mean => Axis::number(format!("Change in {label}")),
        }
    }
}

/// A side's figure says whose it is: "score.a (Juggernaut)". It gives no counts, which a study may vary.
pub fn label(case: &Case, figure: &str) -> String {
    let side = match figure.split_once('.').filter(|_| case.spec.campaign.is_none()) {
        Some((_, "a")) => &case.spec.a,
        Some((_, "b")) => &case.spec.b,
        _ => return Part::Figure(figure).to_string(),
    };
    let units: Vec<_> = side
        .listed_squads()
        .flat_map(|squad| squad.units.keys())
        .filter_map(|id| case.spec.units.0.get(id))
        .collect();
    match (&side.name, &units[..]) {
        (Some(name), _) | (_, [Unit { name, .. }]) => Part::Figure(&format!("{figure} ({name})")).to_string(),
        _ => Part::Figure(figure).to_string(),
    }
}

pub fn even() -> Mark {
    Mark { label: "Even".into(), at: 0.5 }
}

/// The line of an even fight, for a figure that has one.
pub fn mark(figure: &str) -> Option<Mark> {
    figure.starts_with("score.").then(even)
}

/// "1 scenario", "3 scenarios"
pub fn count(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

pub fn toml_text(text: &str) -> String {
    Value::from(text).to_toml().to_string()
}

pub fn toml_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { key.into() } else { toml_text(key) }
}

/// Changes as the lines of a file.
pub fn pasted(changes: &[Change]) -> Block {
    let line = |Change { path, node }: &Change| {
        format!("{} = {}", Vec::from_iter(path.split('.').map(toml_key)).join("."), node.value.to_toml())
    };
    Block::Code(Vec::from_iter(changes.iter().map(line)).join("\n"))
}

pub fn marked(cell: Cell, is_marked: bool) -> Cell {
    if is_marked { Cell::Marked(Box::new(cell)) } else { cell }
}

/// How a study's figures were come by.
pub fn method(cases: &[Case], is_sampled: bool) -> Block {
    let efforts = cases.iter().map(|case| match case.method().effort {
        Effort::Trials(trials) => format!("{} trials", thousands(trials)),
        Effort::Precision(precision) => format!("runs to a precision of {precision}"),
    });
    let efforts = list(efforts.collect::<indexmap::IndexSet<_>>(), "or");
    Block::Text(match is_sampled {
        true => format!("A figure with a ± (its 95% interval) is from {efforts}."),
        false => "These figures are exact.".into(),
    })
}
