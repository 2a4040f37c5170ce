//! How many points of enemies make a fight easy, fair or deadly for a party.

mod enemies;
mod search;

use crate::army::checks;
use crate::army::lists::Lists;
use crate::fights::Fights;
use crate::regression::{Regression, logit, steady};
use crate::{Battlefield, Case, Context, Grid, List, Roster, across, gaps, respent, varying};
pub use enemies::{BANDS, Factors, band};
use enemies::{Enemies, MOST_MODELS};
use engine::{Control, Effort, Result, Stream, parallel};
use model::spec::{Kind, Points};
use model::{Advice, Diagnostic, Diagnostics, Part, Place, limits};
use request::{Encounters, NamedChance, Options};
pub use search::LISTS;
use search::Party;
use std::path::Path;

const USUAL: [(&str, f64); 3] = [("Easy", 0.95), ("Fair", 0.75), ("Deadly", 0.4)];
/// The trials against one list: on the line, and on a map.
const TRIALS: [u64; 2] = [200, 48];
/// A median that is further from its goal has missed it.
pub const TOLERANCE: f64 = 0.05;
/// A correction for numbers is tried from this power on, and kept if it leaves no more than this share of the range.
const LEAST_POWER: f64 = 0.15;
const NARROWER: f64 = 0.8;

pub struct Budgets {
    pub case: Case,
    pub grid: Grid,
    pub difficulties: Vec<NamedChance>,
    /// Its units are those that enemies are of.
    pub roster: Roster,
    /// For each point of the grid, and each difficulty.
    pub plain: Vec<Vec<Allowance>>,
    /// The same in points that are corrected for the number of enemies, where that helps much.
    pub corrected: Option<(Factors, Vec<Vec<Allowance>>)>,
}

/// The points for one party and one difficulty.
pub struct Allowance {
    pub goal: f64,
    pub points: f64,
    /// Fewer points buy nobody, or more buy no more.
    pub is_extreme: bool,
    /// Lists that the search has not seen, with the party's score against each. The hardest is first.
    pub scored: Vec<(List, f64)>,
}

impl Allowance {
    /// The party's score against the list that is harder than all but this share.
    pub fn score(&self, share: f64) -> f64 {
        self.scored[(share * (self.scored.len() - 1) as f64).round() as usize].1
    }

    /// The scores against the hardest and the easiest tenth.
    pub fn range(&self) -> [f64; 2] {
        [0.1, 0.9].map(|share| self.score(share))
    }

    pub fn misses(&self) -> bool {
        (self.score(0.5) - self.goal).abs() > TOLERANCE
    }

    /// `None` where the fewest points are too many, or the most too few.
    pub fn found(&self) -> Option<f64> {
        (!(self.is_extreme && self.misses())).then_some(self.points)
    }
}

/// The mean width of the ranges of a table.
pub fn width(table: &[Vec<Allowance>]) -> f64 {
    let widths = Vec::from_iter(table.iter().flatten().map(Allowance::range).map(|[low, high]| high - low));
    widths.iter().sum::<f64>() / widths.len() as f64
}

pub fn run(file: &Path, request: &Encounters, options: &Options, context: &mut Context) -> Result<Budgets> {
    let difficulties = match &request.difficulty[..] {
        [] => USUAL.map(|(name, chance)| NamedChance { name: name.into(), chance }).into(),
        given => given.to_vec(),
    };
    let grid = Grid::of_any_size(varying::axes(&request.vary)?)?;
    let cells = grid.points().saturating_mul(difficulties.len());
    if cells > limits::BUDGETS {
        let message = format!("this table has {cells} budgets, and the limit is {}", limits::BUDGETS);
        return Err(Diagnostics::plain(message, "narrow a range, or name fewer difficulties").into());
    }
    let mut case = party(file, options, context)?;
    context.prepare(std::slice::from_mut(&mut case), grid.all_changes())?;
    let cases = std::slice::from_ref(&case);
    let variants = across(&grid, cases, context.control)?;
    if let Some(gap) = gaps(&grid, &variants).first() {
        return Err(gap.error(&grid).into());
    }
    let ids = varying::units_to_respend(&request.respend, context, cases, &variants)?;
    let mut rows = Vec::new();
    for variant in respent(variants, cases, &ids, context.control)? {
        let roster = roster(&case.vary(&variant.changes)?, &grid, request, options)?;
        let room = roster.battlefield.room_for(model::SideId::B).min(MOST_MODELS);
        let lists = checks::offers(&roster, Points::default(), room, None)?;
        let factions = 0..roster.factions().0.len().max(1);
        rows.push((roster, Vec::from_iter(factions.map(|faction| lists.of_faction(faction)))));
    }
    if rows[0].0.is_smart() {
        context.warn_of_screening("the budgets are found");
    }
    let goals = Vec::from_iter(difficulties.iter().map(|it| it.chance));
    let (plain, corrected) = tables(&rows, &goals, context.control)?;
    Ok(Budgets { case, grid, difficulties, roster: rows.swap_remove(0).0, plain, corrected })
}

/// Side `b` is replaced, so a file may leave it empty.
fn party(file: &Path, options: &Options, context: &mut Context) -> Result<Case> {
    let mut draft = context.draft(file, options)?;
    let spec = model::Spec::read(&draft.tree).0;
    if spec.kind != Some(Kind::Battle) {
        let help = Advice::ChooseBattle.or("give a battle with the party on side a");
        return Err(Diagnostics::plain("budgets are for a battle", help).placed_at(&spec.place).into());
    }
    if let (None, Some((id, _))) = (spec.b.fielded().next(), spec.a.fielded().next()) {
        let stand_in = model::Change::new(format!("b.units.{id}"), 1);
        draft.tree.apply(&stand_in).map_err(Diagnostics::from)?;
    }
    Ok(context.check(&[draft], options, engine::Engine::Auto)?.remove(0))
}

/// The units that have a cost. One that the table's rows change is the party's, since its cost does not follow.
fn roster(case: &Case, grid: &Grid, request: &Encounters, options: &Options) -> model::Result<Roster> {
    let (spec, mut ids) = (&case.spec, Vec::new());
    for id in &request.units {
        ids.push(spec.unit(id.trim(), &Place::named("--units"))?.id.to_string());
    }
    if ids.is_empty() {
        let costed = spec.units.0.iter().filter(|(_, unit)| unit.cost.is_some() && unit.most != Some(0));
        let is_varied = |id: &str| grid.axes.iter().any(|it| it.path.starts_with(&format!("units.{id}.")));
        ids.extend(costed.map(|(id, _)| id.clone()).filter(|id| !is_varied(id)));
    }
    let usual = TRIALS[usize::from(spec.map.grid.is_some())];
    let method =
        engine::Method { effort: Effort::Trials(options.trials().unwrap_or(usual)), ..case.method() };
    let battlefield = Battlefield::against_a(spec, method);
    let mut roster = Roster { battlefield, plays: Default::default(), ids, tree: case.tree.clone() };
    roster.move_to(roster.battlefield.clone());
    request.faction.iter().try_for_each(|name| roster.keep_faction(name))?;
    if roster.ids.is_empty() {
        let help = format!("give a {} to each unit that may be an enemy", Part::Setting("cost"));
        let message =
            "there are no enemies to choose from: no unit has a cost, but for those that are varied";
        return Err(Diagnostic::error(&spec.place, message, Advice::AddCost.or(help)).into());
    }
    Ok(roster)
}

type Table = Vec<Vec<Allowance>>;

fn tables(
    rows: &[(Roster, Vec<Lists>)],
    goals: &[f64],
    control: &Control,
) -> Result<(Table, Option<(Factors, Table)>)> {
    let enemies = |row: usize, factors| {
        let (roster, factions) = &rows[row];
        Enemies { factions, factors, method: roster.battlefield.method.stream(Stream::Lots) }
    };
    control.steps.plan(2 * (rows.len() * goals.len()) as u64);
    let found = parallel::try_map(rows.iter().enumerate(), |(row, (roster, _))| {
        let mut party = Party::new(Fights::against_a(roster, control), roster.battlefield.method);
        let enemies = enemies(row, Factors::NONE);
        let mut points = 4.0 * enemies.range().start();
        for goal in goals {
            points = party.drill(enemies, *goal, points)?;
        }
        let allowances = goals.iter().map(|goal| {
            points = party.stride(enemies, *goal, points)?;
            party.allowance(enemies, *goal, points).inspect(|_| control.steps.advance(1))
        });
        Ok((allowances.collect::<Result<Vec<_>>>()?, party))
    })?;
    let (plain, parties): (Table, Vec<_>) = found.into_iter().unzip();
    let Some(factors) = factors(&plain, &parties, &rows[0].1[0]) else { return Ok((plain, None)) };
    let corrected = parallel::try_map(parties.into_iter().enumerate(), |(row, mut party)| {
        let allowances = plain[row].iter().map(|it| {
            let start = it.points * factors.of(usual_size([it]));
            party.allowance(enemies(row, factors), it.goal, start).inspect(|_| control.steps.advance(1))
        });
        allowances.collect::<Result<Vec<_>>>()
    })?;
    let helps = width(&corrected) <= NARROWER * width(&plain);
    Ok((plain, helps.then_some((factors, corrected))))
}

fn usual_size<'a>(allowances: impl IntoIterator<Item = &'a Allowance>) -> i32 {
    let mut sizes = Vec::from_iter(allowances.into_iter().flat_map(|it| &it.scored).map(|it| it.0.size()));
    sizes.sort_unstable();
    sizes[sizes.len() / 2]
}

/// Fits each party's log-odds to the logarithms of its enemies' points and of their number.
fn factors(plain: &Table, parties: &[Party], lists: &Lists) -> Option<Factors> {
    const POINTS: usize = usize::MAX;
    const NUMBER: usize = usize::MAX - 1;
    let mut regression = Regression::default();
    for (row, party) in parties.iter().enumerate() {
        for (list, score) in party.met.iter().filter(|(_, score)| (0.02..=0.98).contains(score)) {
            let [points, number] = [lists.cost(&list.counts).value().max(1.0), list.size().into()]
                .map(|it: f64| steady(it.ln()));
            regression.observe(
                &[(row, 100.0), (POINTS, 10.0 * points), (NUMBER, 10.0 * number)],
                logit(score),
                1.0,
            );
        }
    }
    regression.fit();
    let [points, number] = [POINTS, NUMBER].map(|term| regression.predict(&[(term, 1.0)]));
    let power = (number / points).clamp(-0.5, 1.0);
    // Lists of one kind of unit cannot tell their points from their number.
    let has_choice = width(plain) > 2.0 * TOLERANCE;
    (has_choice && points < 0.0 && power.abs() >= LEAST_POWER)
        .then(|| Factors::by_power(power, usual_size(plain.iter().flatten())))
}
