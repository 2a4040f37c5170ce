//! What a price list says of the fights between one kind of unit and another.

use crate::studies::cells::bounds;
use crate::studies::wording::{count, even};
use crate::studies::{roster, stalemate};
use crate::{Axis, Block, Categories, Cell, Plot, Sheet, Style, Table};
use model::list;
use stats::Estimate;
use study::Roster;
use study::price::{Check, Even, Matchup, Prices};

/// A matchup is unfair where the even count and the count that the points buy differ by this factor.
const UNFAIR: f64 = 1.25;
const ROWS_SHOWN: usize = 10;

pub struct Matchups<'a> {
    roster: &'a Roster,
    prices: &'a Prices,
    /// The units that have a cost, the dearest first.
    pub priced: Vec<(usize, Estimate)>,
    /// Each matchup of the fit with its even count and the count that the points buy, the worst miss first.
    fitted: Vec<(&'a Matchup, f64, f64)>,
}

impl<'a> Matchups<'a> {
    pub fn new(roster: &'a Roster, prices: &'a Prices) -> Self {
        let mut priced: Vec<_> =
            prices.costs.iter().enumerate().filter_map(|(unit, cost)| Some((unit, (*cost)?))).collect();
        stats::rank(&mut priced, |it| it.1.value);
        let fitted = prices.matchups.iter().filter_map(|matchup| match matchup.even {
            Even::At { count, .. } => Some((matchup, count, prices.affordable(matchup)?)),
            _ => None,
        });
        let mut fitted: Vec<_> = fitted.collect();
        stats::rank(&mut fitted, miss);
        Self { roster, prices, priced, fitted }
    }

    pub fn blocks(&self) -> Vec<Block> {
        let scores = self.prices.checks.iter().map(|check| &check.score);
        let method = (!self.prices.checks.is_empty()).then(|| roster::method(self.roster, scores));
        self.unfair().into_iter().chain(self.left_out()).chain(self.checks()).chain(method).collect()
    }

    pub fn stalemates(&self) -> String {
        let stalled: Vec<_> = self.prices.matchups.iter().filter(|it| it.even == Even::Stalemate).collect();
        let Some(first) = stalled.first() else { return String::new() };
        let forces = [first.stronger, first.other].map(|unit| (&*self.roster.ids[unit], first.count));
        let cause = self.roster.battlefield.stalemate_cause(forces).map(|cause| format!(": {cause}"));
        format!(
            " The fit leaves out {} where most fights run out of rounds, such as {} against {}{}.",
            count(stalled.len(), "matchup"),
            self.name(first.stronger),
            self.name(first.other),
            cause.unwrap_or_default()
        )
    }

    fn unfair(&self) -> Option<Block> {
        let unfair: Vec<_> = self.fitted.iter().filter(|fitted| miss(fitted) >= UNFAIR).collect();
        let rows = unfair.iter().take(ROWS_SHOWN).map(|(matchup, even, bought)| {
            let [force, other] =
                [self.force((matchup.stronger, matchup.count)), self.name(matchup.other).into()];
            let favoured = self.name(if even > bought { matchup.stronger } else { matchup.other });
            [force, other, format!("{even:.1}"), format!("{bought:.1}"), favoured.into()]
                .map(Cell::Text)
                .to_vec()
        });
        let columns = ["Force", "Against", "Even at", "Points buy", "Bargain"];
        let table = Table::new("Matchups that no single price makes fair", columns, rows);
        (!unfair.is_empty()).then(|| abridged(table, unfair.len(), "matchups").into())
    }

    fn limit(&self) -> &'static str {
        if self.prices.most == self.roster.battlefield.room() {
            ", and the map's zones hold no more"
        } else {
            ""
        }
    }

    fn left_out(&self) -> Vec<Block> {
        let pairs = self.prices.matchups.chunk_by(|a, b| (a.stronger, a.other) == (b.stronger, b.other));
        let reasons = pairs.flat_map(|pair| [Even::TooMany, Even::Stalemate].map(|why| (pair, why)));
        let lines = reasons.filter_map(|(pair, why)| {
            let counts: Vec<_> =
                pair.iter().filter(|matchup| matchup.even == why).map(|matchup| matchup.count).collect();
            let (force, other) = (
                format!("{} × {}", list(&counts, "or"), self.name(pair[0].stronger)),
                self.name(pair[0].other),
            );
            (!counts.is_empty()).then(|| match why {
                Even::TooMany => {
                    format!("{force}: it takes more than {} × {other}{}", self.prices.most, self.limit())
                }
                _ => format!("{force}: most fights against {other} run out of rounds"),
            })
        });
        let unpriced = self
            .unpriced()
            .map(|unit| format!("{} has no cost: no even fight links it to the anchor", self.name(unit)));
        let lines: Vec<_> = unpriced.chain(lines).collect();
        if lines.is_empty() {
            Vec::new()
        } else {
            vec![Block::Text("Left out of the fit:".into()), Block::List(lines)]
        }
    }

    fn checks(&self) -> Option<Block> {
        let mut checks: Vec<_> = self.prices.checks.iter().collect();
        stats::rank(&mut checks, |it| (it.score.value - 0.5).abs());
        let rows = checks.iter().take(ROWS_SHOWN).map(|Check { forces, score, .. }| {
            let cells = forces.iter().flat_map(|force| [self.force(*force), tidy(self.points(*force))]);
            cells.map(Cell::Text).chain([Cell::Chance(score.estimate())]).collect()
        });
        let middle = checks.get(checks.len() / 2).map(|check| 0.5 + (check.score.value - 0.5).abs())?;
        let middle =
            Cell::Chance(Estimate::exact(middle)).display(&Style { digits: Some(0), ..Style::default() });
        let caption = format!("Fights at equal points: in a typical one, the better side scores {middle}");
        let table = Table::new(caption, ["Force", "Points", "Against", "Points", "Score"], rows);
        let shares = checks.iter().take(ROWS_SHOWN).map(|check| check.out_of_rounds);
        Some(stalemate::with_column(abridged(table, checks.len(), "checks"), 5, shares).into())
    }

    /// Each with its name and its title.
    pub fn charts(&self) -> [(&'static str, &'static str, Plot); 2] {
        let points = self.fitted.iter().enumerate().map(|(place, fitted @ &(matchup, even, bought))| {
            let label =
                format!("{} v {}", self.force((matchup.stronger, matchup.count)), self.name(matchup.other));
            (
                bought,
                even,
                if place < ROWS_SHOWN / 2 && miss(fitted) >= UNFAIR { label } else { String::new() },
            )
        });
        let fit = Plot::Fit {
            x: "Opponents that the same points buy".into(),
            y: "Opponents that make an even fight".into(),
            points: points.collect(),
        };
        let score = |unit: usize, other: usize| {
            let scores =
                self.prices.checks.iter().find_map(|check| match check.forces.map(|(unit, _)| unit) {
                    pair if pair == [unit, other] => Some(check.score),
                    pair => (pair == [other, unit]).then(|| check.score.complement()),
                });
            scores.map_or(Estimate::exact(f64::NAN), |score| score.estimate())
        };
        let units = || self.priced.iter().map(|(unit, _)| *unit);
        let names = |label| Categories::new(label, units().map(|unit| self.name(unit)));
        let checks = Plot::Heat {
            x: names("Opponent"),
            y: names("Unit, the dearest first"),
            scale: Axis::chance("The unit's score"),
            cells: units().map(|unit| units().map(|other| score(unit, other)).collect()).collect(),
            mark: Some(even()),
        };
        [("fit", "How well the costs fit each matchup", fit), ("checks", "Fights at equal points", checks)]
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        let id = |unit: usize| Cell::from(self.roster.ids[unit].as_str());
        let matchups = self.prices.matchups.iter().map(|matchup| {
            let even = if let Even::At { count, .. } = matchup.even { count.into() } else { Cell::Empty };
            let bought = self.prices.affordable(matchup).map_or(Cell::Empty, Cell::from);
            vec![id(matchup.stronger), matchup.count.into(), id(matchup.other), even, bought]
        });
        let checks = self.prices.checks.iter().map(|Check { forces, score, out_of_rounds }| {
            let forces = forces.iter().flat_map(|&(unit, count)| [id(unit), count.into()]);
            forces.chain(bounds(score.estimate())).chain([out_of_rounds.value.into()]).collect()
        });
        vec![
            Sheet::new("matchups", ["unit", "count", "opponent", "even_at", "points_buy"], matchups),
            Sheet::new(
                "checks",
                ["unit", "count", "opponent", "opponents", "score", "low", "high", "out_of_rounds"],
                checks,
            ),
        ]
    }

    pub fn unpriced(&self) -> impl Iterator<Item = usize> {
        (0..self.prices.costs.len()).filter(|unit| self.prices.costs[*unit].is_none())
    }

    fn name(&self, unit: usize) -> &str {
        self.roster.name(unit)
    }

    fn force(&self, (unit, count): (usize, i32)) -> String {
        format!("{count} × {}", self.name(unit))
    }

    fn points(&self, (unit, count): (usize, i32)) -> f64 {
        self.prices.costs[unit].map_or(f64::NAN, |cost| cost.value * f64::from(count))
    }
}

/// The factor by which the points miss an even fight.
fn miss((_, even, bought): &(&Matchup, f64, f64)) -> f64 {
    (even / bought).max(bought / even)
}

/// To a tenth of a point, or finer where that would be too coarse.
pub fn tidy(cost: f64) -> String {
    if cost >= 1.0 { format!("{cost:.1}") } else { Cell::Number(cost).display(&Style::default()) }
}

fn abridged(table: Table, rows: usize, sheet: &str) -> Table {
    if rows <= ROWS_SHOWN {
        return table;
    }
    table.note(format!("These are the {ROWS_SHOWN} most uneven of {rows}. All are in {sheet}.csv."))
}
