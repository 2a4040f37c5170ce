//! Brings in a map that another program exported.

use super::Context;
use input::vtt;
use model::{Diagnostic, Place, Result, limits};

const DEFAULT_PACES: usize = 2;

pub fn run(request: &request::Map, context: &mut Context) -> Result<vtt::Import> {
    let (name, paces) =
        (request.file.display().to_string(), request.paces.map_or(DEFAULT_PACES, |paces| paces.0 as usize));
    let import = vtt::parse(&name, &context.files.bytes(&request.file, limits::VTT_FILE)?, paces)?;
    if import.is_bare {
        let message = "this file has no walls or objects within its bounds";
        let help = "only walls and objects that block light are exported; draw the rest into the grid";
        context.warn(&Diagnostic::warning(&Place::named(&name), message, help).into());
    }
    Ok(import)
}
