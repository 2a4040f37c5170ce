//! The reports on army lists.

mod best;
pub(super) mod factions;
mod meta;
pub(super) mod parts;

use super::{finals, roster};
use crate::{Block, Report};
use study::army::{Armies, Found, ScoredList};
use study::finals::Finalist;

pub fn report(armies: &Armies, command: &str) -> Report {
    let report = match &armies.found {
        Found::Best { best, stalemate_cause } => best::report(armies, best, stalemate_cause),
        Found::Meta(meta) => meta::report(armies, meta),
        Found::Factions(tournament) => factions::report(armies, tournament),
    };
    let report = Report { background: roster::background(&armies.roster, command), ..report };
    match &armies.finalists {
        Some(finalists) => with_finalists(armies, finalists, report),
        None => report,
    }
}

fn with_finalists(armies: &Armies, finalists: &[Finalist<ScoredList>], screening: Report) -> Report {
    let told = finals::told(finalists, |entry| (parts::brief(&armies.roster, &entry.list), entry.score));
    let finding = finals::finding(armies.roster.plays, &told, "list") + &finals::caveat("list");
    let mut body = Vec::from(finals::blocks(&told, "List", &parts::subtitle(armies)));
    body.extend([
        Block::Text("The first, to paste in place of side a's:".into()),
        parts::toml(armies, &finalists[0].entry.list),
    ]);
    let entries: Vec<_> = finalists
        .iter()
        .map(|it| ScoredList {
            score: it.replayed.score,
            out_of_rounds: it.replayed.out_of_rounds,
            ..it.entry.clone()
        })
        .collect();
    let rows =
        entries.iter().zip(finalists).map(|(entry, it)| (entry, Vec::from_iter(it.weight.map(Into::into))));
    let sheet = parts::sheet(armies, "army", finalists[0].weight.map(|_| "weight").as_slice(), rows);
    finals::over(screening, armies.roster.plays, finding, body, vec![sheet])
}
