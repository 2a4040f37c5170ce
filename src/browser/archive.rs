//! A project as a zip, which a link holds too.

use model::{Diagnostics, Result, limits};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Each with its path.
type Files = Vec<(String, Vec<u8>)>;

pub fn pack(files: Files) -> Result<Vec<u8>> {
    let pack = || -> zip::result::ZipResult<_> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            archive.start_file(path, SimpleFileOptions::DEFAULT)?;
            archive.write_all(&bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    pack().map_err(|error| Diagnostics::plain(format!("cannot make the zip: {error}"), ""))
}

pub fn unpack(bytes: Vec<u8>) -> Result<Files> {
    let damaged = |_| Diagnostics::plain("this is damaged, or has been cut short", "ask for it again, whole");
    let too_large = || {
        let most = limits::PROJECT >> 20;
        let message = format!("a project is at most {most} MB, in {} files", limits::PROJECT_FILES);
        Diagnostics::plain(message, "leave out its results and its pictures")
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > limits::PROJECT_FILES {
        return Err(too_large());
    }
    let (mut files, mut left) = (Vec::new(), limits::PROJECT);
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(damaged)?;
        let Some(path) = file.enclosed_name().filter(|_| file.is_file()) else { continue };
        let mut bytes = Vec::new();
        file.by_ref().take(left + 1).read_to_end(&mut bytes).map_err(|error| damaged(error.into()))?;
        left = left.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.push((path.to_string_lossy().into(), bytes));
    }
    Ok(files)
}
