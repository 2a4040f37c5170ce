//! Finds the tables in a sheet, and tells their entries from titles, totals and remarks.

use super::cell::{Cell, id, is_dash, is_none};
use super::column::{Column, Columns, ID, Layout, NAME};
use super::grid::{Row, Sheet};
use super::header::Header;
use super::passed::Passed;

const TOTALS: [&str; 9] =
    ["total", "totals", "subtotal", "grand_total", "sum", "average", "averages", "avg", "mean"];

/// A header, and the rows below it with their numbers.
pub type Section<'a> = (Header<'a>, Vec<(usize, &'a Row)>);

pub fn split<'a>(
    sheet: &'a Sheet,
    known: &Columns<'a>,
    layout: Option<Layout>,
) -> (Vec<Section<'a>>, Passed) {
    let (mut tables, mut passed) = (Vec::<Section>::new(), Passed::default());
    for (&number, row) in &sheet.rows {
        let numbers = row.cells.values().filter(|cell| cell.is_number()).count();
        let found = || Header::find(number, row, known, layout).filter(|_| !is_comment(row));
        let Some((header, rows)) = tables.last_mut() else {
            tables.extend(found().map(|header| (header, Vec::new())));
            // A title needs no warning, but a row of numbers may be a unit.
            passed.rows.extend((tables.is_empty() && numbers > 2).then_some(number));
            continue;
        };
        // An item named Armor, of the kind item, does not start a new table.
        let is_clear = |next: &Header| next.columns.len() > 2 || next.has_plain_name(known);
        if let Some(both) = rows.is_empty().then(|| header.with_lower(number, row, known)).flatten() {
            *header = both;
        } else if let Some(next) = (numbers == 0).then(found).flatten().filter(is_clear) {
            tables.push((next, Vec::new()));
        } else {
            rows.push((number, row));
        }
    }
    (tables, passed)
}

/// A sheet with a column for each unit, turned. The corner above its headings is often empty, or says `Stat`.
pub fn transposed(sheet: &Sheet, known: &Columns) -> Sheet {
    let mut turned = sheet.transposed(is_comment);
    let count = |row: &Row| row.cells.values().filter(|cell| known.is_known(&cell.text)).count();
    let Some((&column, headings)) = turned.rows.iter_mut().find(|(_, row)| count(row) > 2) else {
        return turned;
    };
    if Header::find(column, headings, known, None).is_none() {
        let first =
            headings.cells.iter().find(|(_, cell)| known.is_heading(&cell.text)).map_or(0, |(at, _)| *at);
        let mut above = sheet.rows.range(..first).rev();
        if let Some((&names, _)) = above.find(|(_, row)| row.cells.range(column + 1..).next().is_some()) {
            headings.cells.insert(names, Cell::text("Name"));
        }
    }
    turned
}

/// `# Trooper` is a row that was commented out, but `#1` is a name.
fn is_comment(row: &Row) -> bool {
    row.cells.values().next().is_some_and(|cell| cell.text.starts_with("# ") || cell.text.starts_with("//"))
}

pub fn is_entry(header: &Header, row: &Row) -> bool {
    let cell = |column: &Column| header.columns.get(column).and_then(|at| row.cells.get(at));
    let says = |cell: &Cell| cell.flaw.is_some() || !is_none(&cell.text);
    let values = header.columns.keys().filter(|column| ![NAME, ID].contains(column));
    let values: Vec<_> =
        values.filter_map(|column| Some((column, cell(column).filter(|cell| says(cell))?))).collect();
    let label = cell(&NAME).or(cell(&ID)).or(row.cells.values().next());
    let is_total = label.is_some_and(|label| TOTALS.contains(&id(&label.text).as_str()));
    let has_words = |cell: &Cell| cell.flaw.is_none() && cell.text.contains(char::is_alphabetic);
    let is_named = [NAME, ID].iter().filter_map(cell).any(|cell| !is_dash(&cell.text));
    match values[..] {
        _ if is_comment(row) => false,
        // A unit may well be called Average, but a total carries nothing.
        _ if is_total => values.iter().any(|(column, cell)| column.is_list() && has_words(cell)) && is_named,
        // An item may have no effect, but a line with no delimiter is a remark, as is a unit with no values.
        [] => is_named && header.layout == Layout::Armory && row.fields != Some(1),
        // A footer stands in the first column, whichever that is.
        [(column, cell)] if !is_named => {
            column.is_list()
                || !has_words(cell)
                || header.columns.values().min() != header.columns.get(column)
        }
        _ => true,
    }
}

/// Where a line of text has too many or too few fields for its values to be trusted to their columns.
pub fn misfit(header: &Header, row: &Row, is_even: bool) -> Option<(usize, String, &'static str)> {
    let (fields, wanted) = (row.fields?, header.fields?);
    let message =
        || format!("this row has {fields} cells and the header has {wanted}, so values may have shifted");
    if fields > wanted {
        let has_spilled = |(column, at): (&Column, &usize)| {
            column.is_list() && header.column_at(at + 1).is_none() && row.cells.contains_key(&(at + 1))
        };
        // A delimiter at the end of every line shifts nothing.
        let is_harmless =
            is_even && row.cells.range(wanted..).next().is_none() && !header.columns.iter().any(has_spilled);
        let help = "put a cell that holds the delimiter in quotes, like \"Assault Rifle, Kevlar Vest\"";
        return (!is_harmless).then(|| (wanted, message(), help));
    }
    let lacks_value = header.columns.iter().any(|(column, at)| *at >= fields && !column.is_list());
    lacks_value.then(|| (fields, message(), "give it a delimiter for each empty cell too"))
}
