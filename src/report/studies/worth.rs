//! The report on what each item is worth.

use super::cells::bounds;
use super::wording::{self, FigureKind, marked};
use super::{background, stalemate};
use crate::{Axis, Bar, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
use model::{Scenario, SideId, list};
use study::worth::{Needed, Worth, Worths};

/// More bars than this could not be read.
const ITEMS_DRAWN: usize = 30;

pub fn report(found: &Worths, command: &str) -> Report {
    let (case, items, cases) = (&found.case, &found.items, std::slice::from_ref(&found.case));
    let side = |item: &Worth| item.side.map_or("", |side| side.key());
    let rows = items.iter().map(|item| {
        let holders = format!(
            "{}{}",
            item.side.map(|side| format!("{}: ", side.key())).unwrap_or_default(),
            item.holders.join(", ")
        );
        let loss = marked(Cell::Shift(item.loss.estimate()), !item.is_real && !item.loss.is_zero());
        vec![item.name.as_str().into(), holders.into(), Cell::Chance(item.loss.before.estimate()), loss]
    });
    let has_sides = matches!(case.scenario, Scenario::Battle(_));
    let figure = if has_sides { "its own side's score" } else { case.scenario.main_figure_name() };
    let note = format!(
        "Worth: the percentage points of {figure} that are lost when all who carry it go without. Worths do not add up. † Within noise."
    );
    let table =
        Table::new("What each is worth", ["Item", "Carried by", "Without it", "Worth"], rows).note(note);
    let bars = items.iter().take(ITEMS_DRAWN).map(|item| Bar {
        label: item.name.clone(),
        value: item.loss.estimate(),
        colour: ThemeColour::of(item.side.unwrap_or(SideId::A)),
    });
    let sides = case.spec.side_names().into_iter().zip([0, 1].map(ThemeColour::Nth));
    let legend = sides.filter(|_| has_sides).collect();
    let plot = Plot::Bars {
        axis: Axis::shift(format!("Percentage points of {figure} lost without it")),
        bars: bars.collect(),
        legend,
        mark: None,
    };
    let rows = items.iter().map(|item| {
        let lead = [
            item.id.as_str().into(),
            side(item).into(),
            item.figure.as_str().into(),
            item.loss.before.value.into(),
        ];
        [&lead[..], &bounds(item.loss.estimate()), &[item.is_real.into(), item.out_of_rounds.value.into()]]
            .concat()
    });
    let needed = found
        .needed
        .iter()
        .map(|it| vec![it.id.as_str().into(), it.side.map_or("", |side| side.key()).into()]);
    let columns =
        ["item", "side", "figure", "without", "worth", "low", "high", "beyond_noise", "out_of_rounds"];
    let mut table = stalemate::with_column(table, 4, items.iter().map(|item| item.out_of_rounds));
    table.rows.extend(
        found.needed.iter().map(|it| vec![it.name.as_str().into(), Cell::Empty, "cannot be played".into()]),
    );
    Report {
        title: format!("The worth of the items in {}", case.name()),
        finding: finding(found),
        body: vec![
            table.into(),
            wording::method(cases, found.base.trials > 0 || items.iter().any(|item| item.loss.is_sampled())),
            Chart::new("worth", "What each item is worth", case.name(), plot).into(),
        ],
        background: background::of(cases, command),
        sheets: vec![Sheet::new("worth", columns, rows.chain(needed))],
        ..Report::default()
    }
}

fn finding(Worths { case, base, out_of_rounds, items, needed }: &Worths) -> String {
    let names = case.spec.side_names();
    let name = |item: &Worth| {
        format!("{}{}", item.name, item.side.map(|side| format!(" ({})", names[side])).unwrap_or_default())
    };
    let points = |item: &Worth| {
        FigureKind::Chance.say_shift(item.loss.estimate()) + &stalemate::aside(item.out_of_rounds)
    };
    let real =
        |sign: f64| items.iter().filter(move |item| item.is_real && sign * item.loss.estimate().value > 0.0);
    let label = wording::label(case, case.scenario.main_figure_name());
    let stands = format!("{label} is {}", percent(base.estimate()));
    let mut finding = match real(1.0).next() {
        Some(best) => {
            format!("In this scenario, where {stands}, {} is worth most: {}.", name(best), points(best))
        }
        None if !needed.is_empty() => format!(
            "In this scenario, where {stands}, no item that can be left out is worth more than noise."
        ),
        None => format!("In this scenario, where {stands}, no item is worth more than noise."),
    };
    finding += &stalemate::sentence("", *out_of_rounds, || case.stalemate_cause());
    if let Some(worst) = real(-1.0).next_back() {
        finding += &format!(
            " Its holders do better without {}: {}. That may be how it is played, and not the item.",
            name(worst),
            points(worst)
        );
    }
    let idle: Vec<_> = items.iter().filter(|item| item.loss.is_zero()).map(name).collect();
    if (1..=5).contains(&idle.len()) {
        finding += &format!(" Nothing changes without {}.", list(idle, "or"));
    }
    for Needed { name, reason, .. } in needed {
        finding +=
            &format!(" {name} has no figure, since the scenario cannot be played without it: {reason}.");
    }
    finding
}
