//! Brings in a map that another program exported.

use super::Context;
use input::vtt;
use model::{Diagnostic, Place, Result, list};

const DEFAULT_PACES: usize = 2;

pub fn run(request: &request::Map, context: &mut Context) -> Result<vtt::Import> {
    let (name, paces) =
        (request.file.display().to_string(), request.paces.map_or(DEFAULT_PACES, |paces| paces.0 as usize));
    let import = vtt::parse(&name, &context.files.bytes(&request.file, vtt::LARGEST_FILE)?, paces)?;
    let mut warn = |message: String, help: &str| {
        context.warn(&Diagnostic::warning(&Place::named(&name), message, help).into())
    };
    if import.is_bare {
        let help = "only walls and objects that block light are exported; draw the rest into the grid";
        warn("this file has no walls or objects within its bounds".into(), help);
    }
    let blocked: Vec<_> = import.openings.iter().filter(|opening| opening.is_blocked).collect();
    if !blocked.is_empty() {
        let squares = list(blocked.iter().map(|opening| format!("({})", opening.square)), "and");
        let help = format!("use --paces {}, or clear the way in the grid", paces + 1);
        warn(format!("at this scale, walls block the door or window at {squares}"), &help);
    }
    Ok(import)
}
