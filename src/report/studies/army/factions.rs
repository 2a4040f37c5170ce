//! The report on factions that meet one another.

use super::parts;
use crate::studies::cells::bounds;
use crate::studies::stalemate;
use crate::studies::wording::even;
use crate::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
use model::list;
use stats::Estimate;
use study::army::tournament::Tournament;
use study::army::{Armies, Member};
use study::balance::verdict;
use study::{Roster, Verdict};

pub const METHOD: &str = "Quick fights choose the lists, so a better one may have been missed. The scores are from fresh \
    trials, and each ± is a 95% interval that also covers the luck of the search for plans.";

pub fn report(armies: &Armies, tournament: &Tournament) -> Report {
    let (roster, factions) = (&armies.roster, armies.roster.factions().0);
    let sides = tournament
        .meetings
        .iter()
        .flat_map(|it| [0, 1].map(|side| (&it.mixes[side], [it.pair[side], it.pair[1 - side]])));
    let members = Vec::from_iter(sides.flat_map(|(mix, pair)| mix.iter().map(move |member| (member, pair))));
    let rows = members.iter().map(|(Member { entry, weight, .. }, [own, other])| {
        let names = [own, other].map(|faction| factions[*faction].name.as_str().into());
        let list = [
            Cell::Chance(Estimate::exact(*weight)),
            parts::points(armies, &entry.list),
            parts::brief(roster, &entry.list).into(),
        ];
        names.into_iter().chain(list).collect()
    });
    let mixes = Table::new(
        "The lists that each would field",
        ["Faction", "Against", "Weight", "Points", "List"],
        rows,
    )
    .note("Weight: how often a player who wants to win would field it against that faction.");
    let lists = members.iter().map(|(member, pair)| {
        let ids = pair.map(|faction| factions[faction].id.as_str().into());
        (&member.entry, [member.weight.into()].into_iter().chain(ids).collect())
    });
    let units = armies.lists.units();
    let rows = units.iter().map(|unit| {
        vec![
            roster.name(*unit).into(),
            armies.lists.offers[*unit].cost.value().into(),
            best_score(tournament, *unit),
        ]
    });
    let mut rows = Vec::from_iter(units.iter().zip(rows));
    rows.sort_by_key(|(unit, _)| {
        (armies.lists.offers[**unit].faction, std::cmp::Reverse(armies.lists.offers[**unit].cost))
    });
    let units_table =
        Table::new("The units", ["Unit", "Cost", "Its best list scores"], rows.into_iter().map(|it| it.1))
            .note("Cost is with gear. The score is against the mix of the faction that suits the unit best.");
    let subtitle = parts::subtitle(armies);
    Report {
        title: format!("A tournament at {} points in {}", armies.lists.budget, roster.battlefield.spec.name),
        finding: standing(roster, tournament) + &unfielded(armies, tournament),
        body: vec![
            table(roster, &[("Score", tournament)]).into(),
            mixes.into(),
            units_table.into(),
            Block::Text(format!("A score is wins plus half the draws. {METHOD}")),
            chart(roster, &[("", tournament)], &subtitle).into(),
        ],
        sheets: vec![
            parts::sheet(armies, "army", &["weight", "faction", "opponent"], lists),
            sheet(roster, tournament),
            units_sheet(roster, tournament, &units, &|unit| armies.lists.offers[unit].cost.value()),
        ],
        ..Report::default()
    }
}

/// The most uneven pair, in a sentence.
pub fn standing(roster: &Roster, tournament: &Tournament) -> String {
    let (factions, scores) = (roster.factions().0, tournament.scores());
    let Some(([own, other], outcome)) =
        scores.iter().max_by(|a, b| a.1.score.value.total_cmp(&b.1.score.value))
    else {
        return String::new();
    };
    let lead = match verdict(outcome.score.complement()) {
        _ if study::stalemate::is_stalemate(outcome.out_of_rounds) => "The factions stall",
        Verdict::Pass => "The factions are even",
        Verdict::Undecided => "The factions are close to even",
        Verdict::Fail => "The factions are not even",
    };
    format!(
        "{lead}: {}the score of {} against {} is {}.{}",
        if factions.len() > 2 { "in the widest gap, " } else { "" },
        factions[*own].name,
        factions[*other].name,
        percent(outcome.score.estimate()),
        stalemate::sentence("", outcome.out_of_rounds, || None)
    )
}

/// A unit is held against its own faction's best, or a weak faction would have no good unit.
fn unfielded(armies: &Armies, tournament: &Tournament) -> String {
    let is_fielded = |unit: usize| {
        tournament.meetings.iter().any(|meeting| {
            let held = [meeting.outcome.score.value, 1.0 - meeting.outcome.score.value];
            let entries = meeting
                .entries
                .iter()
                .zip(held)
                .flat_map(|(entries, held)| entries.iter().map(move |it| (it, held)));
            entries.filter(|(it, _)| it.list.counts[unit] > 0).any(|(it, held)| {
                verdict(stats::Measure { value: it.score.value - held + 0.5, ..it.score }) != Verdict::Fail
            })
        })
    };
    let names = armies
        .lists
        .units()
        .into_iter()
        .filter(|unit| !is_fielded(*unit))
        .map(|unit| armies.roster.name(unit));
    match list(names, "or") {
        names if names.is_empty() => {
            " Every unit has a place in a list that is about as good as its faction's best.".into()
        }
        names => format!(" Against another faction, nobody would field {names}."),
    }
}

pub fn best_score(tournament: &Tournament, unit: usize) -> Cell {
    tournament.best_with(unit).map_or("too dear".into(), |(best, _)| Cell::Chance(best.score.estimate()))
}

/// Each pair once, with a column for each tournament.
pub fn table(roster: &Roster, tournaments: &[(&str, &Tournament)]) -> Table {
    let (factions, scores) =
        (roster.factions().0, Vec::from_iter(tournaments.iter().map(|(_, it)| it.scores())));
    let pairs = Vec::from_iter(scores[0].iter().enumerate().filter(|(_, ([own, other], _))| own < other));
    let rows = pairs.iter().map(|(at, (pair, _))| {
        let names = pair.map(|faction| factions[faction].name.as_str().into());
        names.into_iter().chain(scores.iter().map(|all| Cell::Chance(all[*at].1.score.estimate()))).collect()
    });
    let columns = ["Faction", "Against"].into_iter().chain(tournaments.iter().map(|it| it.0));
    let shares = pairs.iter().map(|(at, _)| scores[scores.len() - 1][*at].1.out_of_rounds);
    stalemate::with_column(Table::new("The factions", columns, rows), 2 + tournaments.len(), shares)
}

pub fn chart(roster: &Roster, tournaments: &[(&str, &Tournament)], subtitle: &str) -> Chart {
    let factions = roster.factions().0;
    let colour =
        |at: usize| if at + 1 == tournaments.len() { ThemeColour::Nth(0) } else { ThemeColour::Muted };
    let mut bars = Vec::new();
    for (at, (_, tournament)) in tournaments.iter().enumerate() {
        bars.extend(tournament.scores().into_iter().map(|(pair, outcome)| {
            let label = format!("{} against {}", factions[pair[0]].name, factions[pair[1]].name);
            (pair, Bar { label, value: outcome.score.estimate(), colour: colour(at) })
        }));
    }
    bars.sort_by_key(|(pair, _)| *pair);
    let legend = tournaments
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.0.is_empty())
        .map(|(at, it)| (it.0.into(), colour(at)));
    let bars = bars.into_iter().map(|(_, bar)| bar).collect();
    let plot = Plot::Bars {
        axis: Axis::chance("Score, with the best lists"),
        bars,
        legend: legend.collect(),
        mark: Some(even()),
    };
    Chart::new("factions", "How the factions fare", subtitle, plot)
}

pub fn sheet(roster: &Roster, tournament: &Tournament) -> Sheet {
    let factions = roster.factions().0;
    let rows = tournament.scores().into_iter().map(|(pair, outcome)| {
        pair.map(|faction| factions[faction].id.as_str().into())
            .into_iter()
            .chain(bounds(outcome.score.estimate()))
            .collect()
    });
    Sheet::new("factions", ["faction", "opponent", "score", "low", "high"], rows)
}

/// Shares and copies are means over the factions that a unit meets.
pub fn units_sheet(
    roster: &Roster,
    tournament: &Tournament,
    units: &[usize],
    cost: &dyn Fn(usize) -> f64,
) -> Sheet {
    let factions = roster.factions();
    let rows = units.iter().map(|&unit| {
        let sides = tournament.meetings.iter().flat_map(|it| it.mixes.iter().zip(it.pair));
        let mixes = Vec::from_iter(
            sides.filter(|(_, faction)| factions.number(roster.unit(unit)).is_none_or(|own| own == *faction)),
        );
        let mean = |of: fn(i32) -> i32| {
            let members = mixes.iter().flat_map(|(mix, _)| mix.iter());
            members.fold(0.0, |sum, it| sum + it.weight * f64::from(of(it.entry.list.counts[unit])))
                / mixes.len() as f64
        };
        let figures = [cost(unit), mean(|count| count.min(1)), mean(|count| count)].map(Cell::from);
        let best = tournament.best_with(unit).into_iter();
        let best = best.flat_map(|(best, _)| {
            bounds(best.score.estimate()).into_iter().chain([best.out_of_rounds.value.into()])
        });
        [roster.ids[unit].as_str().into()].into_iter().chain(figures).chain(best).collect()
    });
    Sheet::new("units", ["unit", "cost", "share", "copies", "score", "low", "high", "out_of_rounds"], rows)
}
