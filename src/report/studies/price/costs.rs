//! How the price lists of units and of items speak of a cost.

use crate::studies::cells::bounds;
use crate::studies::wording::pasted;
use crate::{Axis, Bar, Block, Cell, Plot, Sheet, Style, Table, ThemeColour};
use model::list;
use stats::Estimate;
use study::price::{Deal, Listed, PriceList, step};

/// A unit or an item that has a price.
pub struct Row<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub cost: Estimate,
    /// The same, with only the doubt about the best single cost.
    pub best: Estimate,
    pub listed: Option<Listed>,
}

impl Row<'_> {
    /// The cost and its bounds, to its step. The bounds are rounded outwards.
    pub fn rounded(&self) -> [String; 3] {
        let Estimate { value, low, high } = self.cost;
        let Some((step, digits)) = step(self.best) else { return [(); 3].map(|()| value.to_string()) };
        // The cost is no coarser than the whole number that is advised.
        let fine = step.min(1.0);
        [(value / fine).round() * fine, (low / step).floor() * step, (high / step).ceil() * step]
            .map(|figure| format!("{:.digits$}", figure + 0.0))
    }

    /// Some other figure, to the same step.
    pub fn like(&self, figure: f64) -> String {
        match step(self.best) {
            Some((step, digits)) => format!("{:.digits$}", (figure / step).round() * step + 0.0),
            None => Cell::Number(figure).display(&Style::default()),
        }
    }
}

/// `more` are further columns, with each row's cells for them.
pub fn table(thing: &str, rows: &[Row], more: &[&str], cells: impl Iterator<Item = Vec<Cell>>) -> Table {
    let has_listed = rows.iter().any(|row| row.listed.is_some());
    let listed_columns = ["Listed", "Verdict"].into_iter().filter(|_| has_listed);
    let columns =
        [thing, "Cost", "Low", "High"].into_iter().chain(more.iter().copied()).chain(listed_columns);
    let rows = rows.iter().zip(cells).map(|(row, more)| {
        let listed =
            row.listed.map_or([Cell::Empty, Cell::Empty], |it| [it.cost.into(), word(it.deal).into()]);
        let listed = listed.into_iter().filter(|_| has_listed);
        [row.name.into()].into_iter().chain(row.rounded().map(Cell::Text)).chain(more).chain(listed).collect()
    });
    Table::new("Costs", columns, rows)
}

/// The costs, to paste.
pub fn toml(list: &PriceList) -> [Block; 2] {
    let lead = match list.items {
        Some(_) => "To paste at the top of a file that includes this one:",
        None => {
            "To paste at the top of a file that includes this one. A unit's own cost leaves out its items:"
        }
    };
    [Block::Text(lead.into()), pasted(&list.proposal())]
}

/// To follow another sentence.
pub fn deals(rows: &[Row], scale: f64) -> String {
    let named = |deal| {
        list(rows.iter().filter(|it| it.listed.is_some_and(|it| it.deal == deal)).map(|it| it.name), "and")
    };
    let deals =
        [("Bargains at their listed costs", named(Deal::Bargain)), ("Overpriced", named(Deal::Overpriced))];
    let deals = deals.into_iter().filter(|(_, names)| !names.is_empty());
    let deals: String = deals.map(|(lead, names)| format!(" {lead}: {names}.")).collect();
    let scaled = match (scale - 1.0).abs() > 1e-6 {
        true => format!(
            " The anchor is listed at {scale:.2} times its cost here, and the verdicts allow for that."
        ),
        false => String::new(),
    };
    match rows.iter().any(|row| row.listed.is_some()) {
        false => String::new(),
        true if deals.is_empty() => format!(" No listed cost is surely more than 10% off.{scaled}"),
        true => deals + &scaled,
    }
}

pub fn bars(rows: &[Row]) -> Plot {
    let kinds = [(Deal::Bargain, ThemeColour::Nth(2)), (Deal::Overpriced, ThemeColour::Nth(1))];
    let colour = |row: &Row| {
        kinds.iter().find(|(deal, _)| row.listed.is_some_and(|it| it.deal == *deal)).map(|it| it.1)
    };
    let bars = rows.iter().map(|row| Bar {
        label: row.listed.map_or(row.name.into(), |listed| format!("{} (listed {})", row.name, listed.cost)),
        value: row.cost,
        colour: colour(row).unwrap_or(ThemeColour::Nth(0)),
    });
    let legend = kinds.into_iter().filter(|(_, kind)| rows.iter().any(|row| colour(row) == Some(*kind)));
    let legend = legend.map(|(deal, colour)| (format!("Listed cost: {}", word(deal)), colour)).collect();
    Plot::Bars { axis: Axis::number("Points"), bars: bars.collect(), legend, mark: None }
}

/// The main sheet, and one of the listed costs if there are any.
pub fn sheets<'a>(thing: &str, rows: &[Row], unpriced: impl Iterator<Item = &'a str>) -> Vec<Sheet> {
    let costs = rows.iter().map(|row| [&[row.id.into()][..], &bounds(row.cost)].concat());
    let listed = rows
        .iter()
        .filter_map(|row| row.listed.map(|it| vec![row.id.into(), it.cost.into(), word(it.deal).into()]));
    let listed = Sheet::new("listed", [thing, "listed", "verdict"], listed);
    let main =
        Sheet::new("price", [thing, "cost", "low", "high"], costs.chain(unpriced.map(|id| vec![id.into()])));
    [main].into_iter().chain((!listed.rows.is_empty()).then_some(listed)).collect()
}

fn word(deal: Deal) -> &'static str {
    match deal {
        Deal::Bargain => "bargain",
        Deal::Fair => "fair",
        Deal::Overpriced => "overpriced",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_has_no_more_decimals_than_are_known() {
        let say = |value, low, high| {
            let cost = Estimate { value, low, high };
            Row { id: "", name: "", cost, best: cost, listed: None }.rounded().join(" ")
        };
        assert_eq!(say(102.8, 84.5, 125.1), "103 80 130");
        assert_eq!(say(33.7, 27.8, 40.8), "34 27 41");
        assert_eq!(say(2.64, 2.21, 3.13), "2.6 2.2 3.2");
        assert_eq!(say(-0.01, -0.32, 0.31), "0.0 -0.4 0.4");
        assert_eq!(say(10.25, 10.25, 10.25), "10.25 10.25 10.25");
    }
}
