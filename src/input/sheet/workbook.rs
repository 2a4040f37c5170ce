//! The zip archive that holds an `.xlsx` or an `.ods` workbook.

use super::cell::Flaw;
use super::grid::{Load, Sheet, damaged};
use super::{ods, xlsx};
use model::{Diagnostic, Place, Result, limits};
use std::io::{self, BufReader, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use zip::ZipArchive;

pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut load = Load::default();
    // A damaged file can make a library panic, which must not end `--watch`.
    let sheets = catch_unwind(AssertUnwindSafe(|| unpack(name, bytes, &mut load)));
    let mut sheets = sheets.unwrap_or_else(|_| Err(damaged(name, "its parts do not fit")))?;
    if load.formulas_hold_zero == Some(true) {
        let cells = sheets
            .iter_mut()
            .flat_map(|sheet| sheet.rows.values_mut())
            .flat_map(|row| row.cells.values_mut());
        cells.filter(|cell| cell.is_formula).for_each(|cell| cell.flaw = Some(Flaw::AllZero));
    }
    Ok(sheets)
}

fn unpack(name: &str, bytes: &[u8], load: &mut Load) -> Result<Vec<Sheet>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    if !fits(&mut archive).map_err(|error| damaged(name, error))? {
        let message =
            format!("this workbook unpacks to more than the limit of {} MB", limits::UNPACKED >> 20);
        return Err(
            Diagnostic::error(&Place::named(name), message, "copy its tables into a new workbook").into()
        );
    }
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::read(name, BufReader::new(content), load);
    }
    // A script that writes formulas leaves 0 for their results, and asks for them to be worked out.
    let part = archive.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
    let stale =
        |part: String| part.contains("fullCalcOnLoad=\"1\"") || part.contains("fullCalcOnLoad=\"true\"");
    xlsx::read(name, bytes, part.is_some_and(stale), load)
}

/// The sizes that an archive states refuse it at once, but they may be false.
fn fits(archive: &mut ZipArchive<Cursor<&[u8]>>) -> io::Result<bool> {
    let mut room = limits::UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let size = if part.size() > room {
            part.size()
        } else {
            io::copy(&mut part.take(room + 1), &mut io::sink())?
        };
        let Some(left) = room.checked_sub(size) else { return Ok(false) };
        room = left;
    }
    Ok(true)
}
