//! The best lists that some points buy: against side `b`, or where both players choose.

mod checks;
mod lists;
mod meta;
mod search;

pub use meta::{Member, Meta};
pub use search::{Best, Entry};

use super::{Battlefield, Context, Roster};
use crate::engine::{Effort, Result};
use crate::model::Spec;
use crate::model::spec::Points;
use crate::request;
use lists::Lists;
use search::{Search, THOROUGH};

const MOST_UNITS: usize = 50;

/// How many lists are shown, unless the designer says otherwise.
const PLACES: usize = 10;

/// Gives a score to half a percentage point, which is as close as a search can tell lists apart.
const TRIALS: u64 = 40_000;

/// Units are numbered as in the roster.
pub struct Armies {
    pub roster: Roster,
    pub lists: Lists,
    pub found: Found,
}

pub enum Found {
    Best { best: Best, stalemate_cause: Option<String> },
    Meta(Meta),
}

pub fn run(request: &request::Army, context: &mut Context) -> Result<Armies> {
    let request::Army { file, points, units, top, meta, options } = request;
    let draft = context.draft(file, options)?;
    let spec = Spec::read(&draft.tree).0;
    let protected = spec.a.goal.protect.as_ref().filter(|_| !meta);
    let protected =
        protected.map(|id| spec.unit(id, &id.place).map(|unit| unit.id.to_string())).transpose()?;
    let mut roster = Roster::within(context, draft, units, 1..=MOST_UNITS, options)?;
    roster.ids.extend(protected.clone().filter(|id| !roster.ids.contains(id)));
    roster.limit_trials(TRIALS, options);
    let method = &mut roster.battlefield.method;
    method.effort = Effort::Trials(method.effort.most_trials());
    let room = if *meta {
        roster.battlefield.room()
    } else {
        roster.battlefield = Battlefield::against_b(&spec, roster.battlefield.method);
        checks::opponent(&roster.battlefield.spec, context)?;
        roster.battlefield.room_beside_b()
    };
    let lists = checks::lists(&roster, Points::new(points.0), room, protected.as_deref(), context)?;
    let (battlefield, places) = (roster.battlefield.clone(), top.map_or(PLACES, |top| top.0 as usize));
    let search = Search { battlefield, ids: &roster.ids, lists: lists.clone(), opponents: Vec::new() };
    let found = if *meta {
        Found::Meta(search.meta(places, context.control)?)
    } else {
        let best = search.best(places, THOROUGH, &[], roster.battlefield.method, context.control)?;
        Found::Best { stalemate_cause: search.stalemate_cause(&best.top[0].list), best }
    };
    Ok(Armies { roster, lists, found })
}
