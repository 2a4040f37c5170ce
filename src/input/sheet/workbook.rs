//! The zip archive that holds an `.xlsx` or an `.ods` workbook.

use super::grid::Sheet;
use super::{SAVE_AS, ods, xlsx};
use crate::model::{Diagnostic, Diagnostics, Place, Result};
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};
use std::panic::catch_unwind;
use zip::ZipArchive;

const LARGEST_UNPACKED: u64 = 256 << 20;
const MOST_SHEETS: usize = 256;

pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    // A library's slip on a damaged file is still the file's fault, and must not end `--watch`.
    catch_unwind(|| unpack(name, bytes)).unwrap_or_else(|_| Err(damaged(name, "its parts do not fit")))
}

fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    if !fits(&mut archive).map_err(|error| damaged(name, error))? {
        let message =
            format!("this workbook unpacks to more than the limit of {} MB", LARGEST_UNPACKED >> 20);
        return Err(
            Diagnostic::error(&Place::named(name), message, "copy its tables into a new workbook").into()
        );
    }
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::read(name, BufReader::new(content));
    }
    // A script that writes formulas leaves 0 for their results, and asks for them to be worked out.
    let part = archive.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
    let stale =
        |part: String| part.contains("fullCalcOnLoad=\"1\"") || part.contains("fullCalcOnLoad=\"true\"");
    xlsx::read(name, bytes, part.is_some_and(stale))
}

/// The sizes that an archive states refuse it at once, but they may be false.
fn fits(archive: &mut ZipArchive<Cursor<&[u8]>>) -> io::Result<bool> {
    let mut room = LARGEST_UNPACKED;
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

pub fn check_sheet_count(name: &str, count: usize) -> Result<()> {
    if count <= MOST_SHEETS {
        return Ok(());
    }
    let message = format!("this workbook has more than the limit of {MOST_SHEETS} sheets");
    Err(Diagnostic::error(&Place::named(name), message, "split it").into())
}

pub fn damaged(name: &str, cause: impl Display) -> Diagnostics {
    let cause: String = cause.to_string().chars().take(200).collect();
    let message = format!("this is not a workbook, or it is damaged or has a password ({cause})");
    Diagnostic::error(&Place::named(name), message, SAVE_AS).into()
}
