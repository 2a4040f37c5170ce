//! The wording that the reports on armies share.

use crate::studies::cells::bounds;
use crate::studies::wording::{count, toml_key, toml_text};
use crate::studies::{roster, stalemate};
use crate::{Block, Cell, Sheet, Table};
use model::list;
use model::spec::Tactic;
use study::army::{Armies, Best, ScoredList};
use study::{List, Roster};

const COLUMNS: [&str; 7] = ["rank", "score", "low", "high", "points", "leader", "tactic"];

/// The leader first, and then the most numerous.
fn fielded(list: &List) -> Vec<(usize, i32)> {
    let mut fielded: Vec<_> =
        list.counts.iter().copied().enumerate().filter(|(_, count)| *count > 0).collect();
    fielded.sort_by_key(|&(unit, count)| (list.leader != Some(unit), -count));
    fielded
}

/// "1 × Warlord and 5 × Raider, led by Warlord (assault)"
pub fn describe(roster: &Roster, army: &List) -> String {
    let led = army.leader.map(|leader| match army.tactic {
        Tactic::None => format!(", led by {}", roster.name(leader)),
        tactic => format!(", led by {} ({tactic})", roster.name(leader)),
    });
    list(models(roster, army), "and") + &led.unwrap_or_default()
}

fn models(roster: &Roster, list: &List) -> impl Iterator<Item = String> {
    fielded(list).into_iter().map(|(unit, count)| format!("{count} × {}", roster.name(unit)))
}

/// "Warlord (leads, assault), 5 × Raider"
pub fn brief(roster: &Roster, list: &List) -> String {
    let mut members = list.clone();
    let leader = list.leader.map(|leader| {
        members.counts[leader] -= 1;
        match list.tactic {
            Tactic::None => format!("{} (leads)", roster.name(leader)),
            tactic => format!("{} (leads, {tactic})", roster.name(leader)),
        }
    });
    leader.into_iter().chain(models(roster, &members)).collect::<Vec<_>>().join(", ")
}

pub(super) fn points(armies: &Armies, list: &List) -> Cell {
    Cell::Number(armies.lists.cost(&list.counts).value())
}

pub(super) fn table(armies: &Armies, caption: &str, entries: &[ScoredList]) -> Table {
    let rows = entries.iter().zip(1..).map(|(ScoredList { list, score, .. }, rank)| {
        vec![
            Cell::Whole(rank),
            Cell::Chance(score.estimate()),
            points(armies, list),
            brief(&armies.roster, list).into(),
        ]
    });
    let table = Table::new(caption, ["Rank", "Score", "Points", "List"], rows);
    stalemate::with_column(table, 2, entries.iter().map(|entry| entry.out_of_rounds))
}

/// `more` names the columns after the counts, and each row has its cells for them.
pub(super) fn sheet<'a>(
    armies: &Armies,
    name: &str,
    more: &[&str],
    rows: impl Iterator<Item = (&'a ScoredList, Vec<Cell>)>,
) -> Sheet {
    let rows = rows.zip(1..).map(|((ScoredList { list, score, out_of_rounds }, more), rank)| {
        let leader = list.leader.map_or(Cell::Empty, |leader| armies.roster.ids[leader].as_str().into());
        let command = [points(armies, list), leader, list.tactic.to_string().into()];
        let counts = list.counts.iter().map(|count| Cell::from(*count));
        [Cell::Whole(rank)]
            .into_iter()
            .chain(bounds(score.estimate()))
            .chain(command)
            .chain(counts)
            .chain(more)
            .chain([out_of_rounds.value.into()])
            .collect()
    });
    // A unit may well be called `leader`, and two columns must not share a name.
    let more = [more, &["out_of_rounds"]].concat();
    let is_taken = |id: &str| COLUMNS.contains(&id) || more.contains(&id);
    let units =
        armies.roster.ids.iter().map(|id| if is_taken(id) { format!("units.{id}") } else { id.clone() });
    let columns =
        COLUMNS.map(String::from).into_iter().chain(units).chain(more.iter().map(|it| it.to_string()));
    Sheet::new(name, columns, rows)
}

pub(super) fn toml(armies: &Armies, list: &List) -> Block {
    let id = |unit: usize| &armies.roster.ids[unit];
    let units = fielded(list).into_iter().map(|(unit, count)| format!("{} = {count}", toml_key(id(unit))));
    let command = list
        .leader
        .map(|leader| format!("\nleader = {}\ntactic = \"{}\"", toml_text(id(leader)), list.tactic));
    Block::Code(format!(
        "[a]\nunits = {{ {} }}{}",
        units.collect::<Vec<_>>().join(", "),
        command.unwrap_or_default()
    ))
}

pub(super) fn subtitle(armies: &Armies) -> String {
    format!("{} · {} points", roster::subtitle(&armies.roster), armies.lists.budget)
}

/// How far the search went, and how its scores were come by.
pub(super) fn method(armies: &Armies, best: &Best, scores: &str) -> Block {
    let tried = count(best.tried, "list");
    let search = match best.is_complete {
        true => format!("The search was complete: it tried {tried}, with every leader and tactic."),
        false => format!(
            "There are too many lists to try all. The search tried {tried}, and may have missed a better one."
        ),
    };
    let room = match armies.lists.room {
        i32::MAX => String::new(),
        room => format!(" The map has room for lists of {}.", count(room as usize, "model")),
    };
    let source = match best.top.iter().all(|entry| entry.score.trials == 0) {
        true => "The scores are exact.".into(),
        false => format!(
            "The scores are from trials that the search did not see, seed {}; each ± is a 95% interval.",
            armies.roster.battlefield.method.seed
        ),
    };
    Block::Text(format!("{search}{room} A score is wins plus half the draws{scores}. {source}"))
}
