//! How every report says that fights ran out of rounds. Each function adds nothing where few did.

use crate::{Cell, Table, percent};
use stats::{Estimate, Measure};
use study::stalemate::is_notable;

pub const HEADING: &str = "Out of rounds";

/// "97.0% of fights run out of rounds", and the cause after a colon.
pub fn clause(share: Measure, cause: Option<String>) -> String {
    let Estimate { value, low, high } = share.estimate();
    let share =
        if value < 1.0 { percent(Estimate::exact(value)) } else { percent(Estimate { value, low, high }) };
    format!(
        "{share} of fights run out of rounds{}",
        cause.map_or(String::new(), |cause| format!(": {cause}"))
    )
}

/// The clause in brackets, to follow a score.
pub fn aside(share: Measure) -> String {
    if is_notable(share) { format!(" ({})", clause(share, None)) } else { String::new() }
}

/// The clause as a sentence, to follow another. It starts with `lead`, such as "There, ".
pub fn sentence(lead: &str, share: Measure, cause: impl FnOnce() -> Option<String>) -> String {
    if is_notable(share) { format!(" {lead}{}.", clause(share, cause())) } else { String::new() }
}

pub fn cell(share: Measure) -> Cell {
    if is_notable(share) { Cell::Chance(share.estimate()) } else { Cell::Empty }
}

/// The table with a column of shares, one for each row, in front of the column numbered `at`.
pub fn with_column(mut table: Table, at: usize, shares: impl IntoIterator<Item = Measure>) -> Table {
    let cells: Vec<_> = shares.into_iter().map(cell).collect();
    if cells.iter().all(|cell| *cell == Cell::Empty) {
        return table;
    }
    let is_explained = table.columns.iter().any(|column| column == HEADING);
    table.columns.insert(at, HEADING.into());
    table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(at, cell));
    let note = format!(
        "{HEADING}: the share of fights that nobody won in time, where it is over 5%. Each scores a half."
    );
    let note =
        table.note.take().into_iter().chain((!is_explained).then_some(note)).collect::<Vec<_>>().join(" ");
    table.note(note.trim_start())
}
