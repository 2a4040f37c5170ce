//! The figures of the rulebook's own pages.

use super::budget::{self, Budgets};
use super::league::League;
use super::table::{self, Ladder, Odds};
use super::{Case, Context, Roster};
use engine::{Engine, Result, Summary, parallel};
use input::Draft;
use model::{Diagnostics, Node, Part, Spec, limits};
use request::{Options, Section};

pub struct Book {
    /// The file that has the book's rules, as it was written.
    pub tree: Node,
    pub spec: Spec,
    /// Those that were asked for, if not all.
    sections: Vec<Section>,
    pub ladder: Option<Ladder>,
    pub budgets: Option<Budgets>,
    pub tables: Vec<Odds>,
    pub casts: Vec<Cast>,
    pub encounters: Vec<(Case, Summary)>,
}

impl Book {
    pub fn has(&self, section: Section) -> bool {
        self.is_whole() || self.sections.contains(&section)
    }

    pub fn is_whole(&self) -> bool {
        self.sections.is_empty()
    }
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
    let is_wanted =
        |section, is_given: bool| request.sections.contains(&section) || request.has(section) && is_given;
    // The rungs are chosen as `table ladder` would choose them, and a single die could spoil their order.
    let pools = Vec::from_iter(if request.rungs.typical.is_some() { 2 } else { 1 }..=12);
    let ladder = is_wanted(Section::Ladder, !request.rungs.ladder.is_empty())
        .then(|| table::ladder(&request.rungs, pools, &spec.rules, false, control))
        .transpose()?;
    let asked = &request.encounters;
    let is_given = request.party.is_some()
        || asked.faction.is_some()
        || asked.difficulty.len() + asked.vary.len() + asked.units.len() > 0;
    let budgets = match (is_wanted(Section::Budgets, is_given), &request.party) {
        (false, _) => None,
        (true, Some(party)) => Some(budget::run(party, asked, &options, context)?),
        (true, None) => {
            let help = format!("name a battle that has it as side a, with {}", Part::Flag("--party"));
            return Err(Diagnostics::plain("the budgets have no party", help).into());
        }
    };
    control.steps.reset();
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
    let (tree, sections) = (first.tree.clone(), request.sections.clone());
    Ok(Book { tree, spec, sections, ladder, budgets, tables, casts, encounters })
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
