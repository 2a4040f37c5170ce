//! The best lists that some points buy: against side `b`, or where both players choose.

pub(crate) mod checks;
pub(crate) mod lists;
mod meta;
mod search;
pub mod tournament;

use super::finals::{self, Finalist};
use super::so_far::{Show, SoFar};
use super::{Battlefield, Context, List, Roster};
use engine::{Control, Effort, Result};
use lists::Lists;
pub use meta::{Member, Meta};
use model::spec::{Play, Points};
use model::{Change, Node, Spec, Value, limits};
use request::Options;
pub use search::{Best, ScoredList};
use search::{Search, THOROUGH};
use tournament::{Arena, Tournament};

/// How many lists are shown, unless the designer says otherwise.
const PLACES: usize = 10;

/// Gives a score to half a percentage point, which is as close as a search can tell lists apart.
const TRIALS: u64 = 40_000;

/// Units are numbered as in the roster.
pub struct Armies {
    pub roster: Roster,
    pub lists: Lists,
    /// Under plans that all lists share.
    pub found: Found,
    /// The best lists played again with plans of their own, where that matters.
    pub finalists: Option<Vec<Finalist<ScoredList>>>,
}

pub enum Found {
    Best { best: Best, stalemate_cause: Option<String> },
    Meta(Meta),
    Factions(Tournament),
}

impl Armies {
    /// For each listed army, the best first, the changes that make it side `a`. A tournament has none.
    pub fn proposals(&self) -> Vec<Vec<Change>> {
        let entries: Vec<&ScoredList> = match (&self.found, &self.finalists) {
            (Found::Meta(_) | Found::Factions(_), _) => Vec::new(),
            (_, Some(finalists)) => finalists.iter().map(|it| &it.entry).collect(),
            (Found::Best { best, .. }, None) => best.top.iter().collect(),
        };
        entries
            .into_iter()
            .map(|entry| vec![Change { path: "a".into(), node: self.side(&entry.list) }])
            .collect()
    }

    /// Side `a` with this list, on the ground that the search gave it.
    fn side(&self, list: &List) -> Node {
        let Roster { tree, ids, battlefield, .. } = &self.roster;
        let mut side = tree
            .get("a")
            .cloned()
            .unwrap_or_default()
            .only(|key| !["squads", "leader", "tactic"].contains(&key));
        let counts = ids.iter().zip(&list.counts).filter(|(_, count)| **count > 0);
        side.insert(
            "units",
            Value::Table(counts.map(|(id, count)| (id.clone(), Value::from(*count).into())).collect()).into(),
        );
        let words = [
            ("leader", list.leader.map(|leader| ids[leader].clone())),
            ("tactic", list.leader.map(|_| list.tactic.to_string())),
            ("at", battlefield.spec.a.at.as_deref().cloned()),
            ("goes_to", battlefield.spec.a.goes_to.as_deref().cloned()),
            ("play", battlefield.spec.a.play.as_deref().map(Play::to_string)),
        ];
        for (key, word) in words {
            word.into_iter().for_each(|word| side.insert(key, Value::Text(word).into()));
        }
        side
    }
}

pub fn run(request: &request::Army, context: &mut Context, show: Show) -> Result<Armies> {
    let request::Army { file, points, units, faction, top, meta, options } = request;
    let draft = context.draft(file, options)?;
    let spec = Spec::read(&draft.tree).0;
    let protected = spec.a.goal.protect.as_ref().filter(|_| !meta);
    let protected =
        protected.map(|id| spec.unit(id, &id.place).map(|unit| unit.id.to_string())).transpose()?;
    let mut roster = Roster::within(context, draft, units, 1..=limits::ARMY, options)?;
    faction.iter().try_for_each(|name| roster.keep_faction(name))?;
    roster.ids.extend(protected.clone().filter(|id| !roster.ids.contains(id)));
    limit_trials(&mut roster, options);
    let room = if *meta {
        roster.battlefield.room()
    } else {
        roster.move_to(Battlefield::against_b(&spec, roster.battlefield.method));
        checks::opponent(&roster.battlefield.spec, context)?;
        roster.battlefield.room_for(model::SideId::A)
    };
    let lists = checks::lists(&roster, Points::new(points.0), room, protected.as_deref(), context)?;
    let show = |lists| show(SoFar::Lists(&roster, lists));
    if *meta && roster.factions().0.len() > 1 {
        if roster.is_smart() {
            context.warn_of_screening("the factions meet");
        }
        let found = Found::Factions(Arena::new(&roster, context.control).tournament(&lists, &show)?);
        return Ok(Armies { roster, lists, found, finalists: None });
    }
    let (battlefield, places) = (roster.battlefield.clone(), top.map_or(PLACES, |top| top.0 as usize));
    let search = Search { battlefield, ids: &roster.ids, lists: lists.clone(), opponents: Vec::new() };
    let search = search.with_shared_plans(*meta, context.control)?;
    let found = if *meta {
        Found::Meta(search.meta(places, &show, context.control)?)
    } else {
        let best = search.best_shown(
            places,
            THOROUGH,
            &[],
            roster.battlefield.method,
            &|list| show(vec![list.clone()]),
            context.control,
        )?;
        Found::Best { stalemate_cause: search.stalemate_cause(&best.top[0].list), best }
    };
    let finalists = finalists(&search, &found, &roster, options, context.control)?;
    if roster.is_smart() {
        context.warn_of_screening("the finalists were chosen");
    }
    Ok(Armies { roster, lists, found, finalists })
}

pub(crate) fn limit_trials(roster: &mut Roster, options: &Options) {
    roster.limit_trials(TRIALS, options);
    let method = &mut roster.battlefield.method;
    method.effort = Effort::Trials(method.effort.most_trials());
}

fn finalists(
    search: &Search,
    found: &Found,
    roster: &Roster,
    options: &Options,
    control: &Control,
) -> Result<Option<Vec<Finalist<ScoredList>>>> {
    let (entries, pairings) = match found {
        Found::Factions(_) => return Ok(None),
        Found::Best { best, .. } => (best.top.clone(), best.top.len()),
        Found::Meta(Meta { mix, answers, .. }) => {
            let others =
                answers.top.iter().filter(|it| mix.iter().all(|member| member.entry.list != it.list));
            let entries = mix.iter().map(|member| &member.entry).chain(others).take(finals::MOST_RIVALS);
            (Vec::from_iter(entries.clone().cloned()), finals::pairs(entries.count()))
        }
    };
    if roster.plays == [Play::Simple; 2] {
        return Ok(None);
    }
    let battlefield = roster.battlefield.clone().for_finals(pairings, options);
    let (method, search) = (battlefield.method, Search { battlefield, ..search.clone() });
    let play = |own: &ScoredList, rival: Option<&ScoredList>, stream| {
        let method = method.part(stream);
        let opponents = Vec::from_iter(rival.map(|rival| (rival.list.clone(), 1.0)));
        search.against(opponents).play(&own.list, method, true, control)
    };
    let finalists = match found {
        Found::Best { .. } => finals::rank(entries, |own, stream| play(own, None, stream), control)?,
        _ => finals::tournament(entries, |[own, rival], stream| play(own, Some(rival), stream), control)?,
    };
    Ok(finals::matter(&finalists, roster.plays, |it| it.score).then_some(finalists))
}
