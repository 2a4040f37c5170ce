//! The figures of the rulebook's appendix of odds.

use super::league::League;
use super::table::{self, Difficulty, Odds};
use super::{Case, Context, Roster};
use engine::{Engine, Result, Summary, parallel};
use input::Draft;
use model::{Diagnostics, Node, Spec, limits};
use request::{Options, Section};

pub struct Book {
    /// The file that has the book's rules, as it was written.
    pub tree: Node,
    pub spec: Spec,
    /// Which of the sections that need no playing are wanted.
    pub has_rules: bool,
    pub has_units: bool,
    pub ladder: Vec<Difficulty>,
    pub tables: Vec<Odds>,
    pub casts: Vec<Cast>,
    pub encounters: Vec<(Case, Summary)>,
}

/// The units of one file.
pub struct Cast {
    pub spec: Spec,
    /// It takes two units.
    pub league: Option<(Roster, League)>,
}

pub fn run(request: &request::Book, context: &mut Context) -> Result<Book> {
    let (mut options, control) = (request.options.clone(), context.control);
    // A file that holds rules and nothing to play is the whole book's.
    for draft in context.files.load_all(&request.files, &options.input.rules)? {
        let is_rules = !is_scenario(&draft) && draft.tree.get("rules").is_some();
        options.input.rules.extend(is_rules.then_some(draft.path));
    }
    let drafts = context.drafts(&request.files, &options.input.rules, &options.changes()?)?;
    let (scenarios, libraries): (Vec<_>, Vec<_>) = drafts.into_iter().partition(is_scenario);
    let mut cases = context.check(&scenarios, &options, Engine::Auto)?;
    let sources = sources(&libraries, &scenarios);
    let first = sources.first().ok_or(Diagnostics::plain("there is nothing to print", "name a file"))?;
    let spec = read(first)?;
    if request.sections.contains(&Section::Ladder) && request.ladder.is_empty() {
        return Err(Diagnostics::plain(
            "the ladder has no difficulties",
            "name some: --ladder Easy=3,Hard=5",
        )
        .into());
    }
    let mut ladder = table::ladder(&request.ladder, &spec.rules, control)?;
    ladder.retain(|_| request.has(Section::Ladder));
    cases.retain(|_| request.has(Section::Encounters));
    let rosters = casts(context, &sources, &options, request.has(Section::League))?;

    let (tables, mut casts) = (table::usual(request, &spec, control)?, Vec::new());
    for (spec, mut roster) in rosters {
        let league = roster.as_mut().map(|roster| League::of(roster, 1, &options, control));
        casts.push(Cast { spec, league: roster.zip(league.transpose()?) });
    }
    control.steps.plan(cases.len() as u64);
    let play = |case: Case| {
        let summary = engine::play(&case.scenario, case.method(), control)?;
        control.steps.advance(1);
        control.check().map(|()| (case, summary))
    };
    let encounters = parallel::try_map(cases, play)?;
    let [has_rules, has_units] = [Section::Rules, Section::Units].map(|section| request.has(section));
    Ok(Book { tree: first.tree.clone(), spec, has_rules, has_units, ladder, tables, casts, encounters })
}

fn is_scenario(draft: &Draft) -> bool {
    draft.tree.get("kind").is_some()
}

fn read(draft: &Draft) -> model::Result<Spec> {
    let (spec, diagnostics) = Spec::read(&draft.tree);
    diagnostics.or(spec)
}

/// The files that give the book its units, and the first its rules: those that are no scenario, and
/// where they have no units, the scenario with the most among those that play by the commonest rules.
fn sources<'a>(libraries: &'a [Draft], scenarios: &'a [Draft]) -> Vec<&'a Draft> {
    let units = |draft: &Draft| draft.tree.get("units").map_or(0, |units| units.entries().count());
    let alike = |draft: &Draft| {
        scenarios.iter().filter(|other| other.tree.get("rules") == draft.tree.get("rules")).count()
    };
    let typical = scenarios.iter().rev().max_by_key(|draft| (alike(draft), units(draft)));
    libraries.iter().chain(typical.filter(|_| libraries.iter().all(|library| units(library) == 0))).collect()
}

/// The units of each file that has some, and their roster where there are enough for a league.
fn casts(
    context: &mut Context,
    sources: &[&Draft],
    options: &Options,
    has_leagues: bool,
) -> model::Result<Vec<(Spec, Option<Roster>)>> {
    let mut casts: Vec<(Spec, _)> = Vec::new();
    for draft in sources {
        let spec = read(draft)?;
        let ids: Vec<_> = spec.units.0.keys().cloned().collect();
        if ids.is_empty() || casts.iter().any(|(earlier, _)| earlier.units.0.keys().eq(&ids)) {
            continue;
        }
        let mut roster = (has_leagues && ids.len() > 1)
            .then(|| Roster::of(context, (*draft).clone(), &ids, limits::LEAGUE, options))
            .transpose()?;
        // A scenario's ground and cover belong to that one encounter.
        if let Some(roster) = roster.as_mut().filter(|_| is_scenario(draft)) {
            roster.move_to(roster.battlefield.clone().levelled());
        }
        casts.push((spec, roster));
    }
    Ok(casts)
}
