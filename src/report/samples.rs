//! Reports for the tests of every format.

use super::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour};
use stats::Estimate;

const NAMES: [&str; 8] = [
    "R&D_50%",
    "a|b <b> #x$",
    "\"q\" \\ *x* ~ ^ {y}",
    "[Élite] Wałęsa",
    "=1+1",
    "<script>alert(1)</script>",
    "bell\x07 \x1b[2J",
    "--set",
];

/// A grid such as a rulebook prints.
pub fn odds(rows: i32, columns: i32) -> Table {
    let chance = |a: i32, b: i32| Cell::Chance(Estimate::exact(1.0 / (1.0 + (f64::from(b - a) / 3.0).exp())));
    let header = ["Your dice".to_owned()].into_iter().chain((1..=columns).map(|b| b.to_string()));
    let row = |a: i32| [a.into()].into_iter().chain((1..=columns).map(|b| chance(a, b))).collect();
    Table::new("Opposed rolls", header, (1..=rows).map(row)).across("Opponent's dice").note("Ties are lost.")
}

/// Awkward names in every kind of block.
pub fn report() -> Report {
    let chance = Estimate { value: 0.645, low: 0.644, high: 0.646 };
    let rows = NAMES.map(|name| vec![name.into(), Cell::Marked(Box::new(Cell::Chance(chance)))]);
    let bars =
        NAMES.map(|name| Bar { label: name.into(), value: chance, colour: ThemeColour::Nth(0) }).into();
    let plot = Plot::Bars { axis: Axis::chance("Wins"), bars, legend: Vec::new(), mark: None };
    let all = NAMES.join(" ");
    Report {
        warnings: Default::default(),
        title: all.clone(),
        finding: all.clone(),
        body: vec![
            Table::new(&all, ["Unit", NAMES[0]], rows.clone()).note(&all).into(),
            Chart::new("outcomes", &all, &all, plot).into(),
        ],
        background: vec![
            Block::Heading(all.clone()),
            Block::Text(all),
            Block::List(NAMES.map(String::from).into()),
            Block::Code(NAMES.join("\n")),
        ],
        sheets: vec![Sheet::new("summary", ["unit", "win"], rows)],
        attachments: vec![("result.json".into(), "{}".into())],
    }
}
