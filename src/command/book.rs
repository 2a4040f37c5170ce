//! `ifsim book`: the rulebook's appendix of odds, as one document.

use super::cells::FIGURE_COLUMNS;
use super::roster::Roster;
use super::wording::count;
use super::{Answer, Ask, Context, Options, Output, background, league, run, table};
use crate::engine::{self, Engine, Result};
use crate::input::Draft;
use crate::model::{self, Node, Spec, list};
use crate::report::{Block, Format, Report, Sheet, Style};
use crate::study::Case;
use crate::study::league::{League, MOST_UNITS};
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// House rules, rosters, and the scenarios or folders of scenarios whose odds to print
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let options = &self.options;
        // A file that holds rules and nothing to play is the whole book's.
        let mut under = options.input.rules.clone();
        for draft in context.files.load_all(&self.files, &under)? {
            under.extend((!is_scenario(&draft) && draft.tree.get("rules").is_some()).then_some(draft.path));
        }
        let options =
            &Options { input: super::Input { rules: under, ..options.input.clone() }, ..options.clone() };
        let drafts = context.drafts(&self.files, &options.input.rules, &options.changes()?)?;
        let (scenarios, libraries): (Vec<_>, Vec<_>) = drafts.into_iter().partition(is_scenario);
        let cases = context.check(&scenarios, options, Engine::Auto)?;
        let sources = sources(&libraries, &scenarios);
        let Some(first) = sources.first() else { return Ok(()) };
        let (rules, casts) = (read(first)?, casts(context, &sources, options)?);
        let folder = context.study_folder(&self.files[0], "book")?;

        let mut body = vec![Block::Heading("House rules".into()), background::house_rules(&first.tree)];
        for odds in table::usual(&rules, context.control)? {
            let page = table::report(&odds, &rules.rules);
            body.push(Block::Heading(page.title));
            body.extend(with_one_chart(page.body));
        }
        for (spec, roster) in &casts {
            body.extend(units(spec, roster.as_ref(), casts.len() > 1, context)?);
        }
        let (encounters, summary) = encounters(&cases, &first.tree, context.control)?;
        body.extend(encounters);
        let units = casts.iter().map(|(spec, _)| spec.units.0.len()).sum();
        let parts = [(units, "unit"), (cases.len(), "encounter")].into_iter().filter(|(many, _)| *many > 0);
        let parts = ["checks", "attacks", "morale"]
            .map(String::from)
            .into_iter()
            .chain(parts.map(|(n, what)| count(n, what)));
        let mut report = Report {
            title: "Appendix: the odds".into(),
            finding: format!("These are the odds of {}, under the rules below.", list(parts, "and")),
            body,
            background: background::repeat(&context.command, cases.iter().map(|case| case.spec.seed)),
            sheets: vec![summary],
            ..Report::default()
        };
        let style = Style { digits: options.output.digits.map(usize::from), ..Style::default() };
        let document =
            |format: Format| (format!("book.{}", format.extension()), format.document(&report, &style));
        report.attachments = [Format::Markdown, Format::Latex, Format::Typst].map(document).into();
        Ok(context.frontend.deliver(Answer { is_document: true, ..Answer::stored(report, folder) })?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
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
) -> model::Result<Vec<(Spec, Option<Roster>)>> {
    let mut casts: Vec<(Spec, _)> = Vec::new();
    for draft in sources {
        let spec = read(draft)?;
        let ids: Vec<_> = spec.units.0.keys().cloned().collect();
        if ids.is_empty() || casts.iter().any(|(earlier, _)| earlier.units.0.keys().eq(&ids)) {
            continue;
        }
        let mut roster = (ids.len() > 1)
            .then(|| Roster::of(context, (*draft).clone(), &ids, MOST_UNITS, options))
            .transpose()?;
        // A scenario's ground and cover belong to that one encounter.
        roster.iter_mut().filter(|_| is_scenario(draft)).for_each(|roster| roster.arena.level());
        casts.push((spec, roster));
    }
    Ok(casts)
}

fn units(
    spec: &Spec,
    roster: Option<&Roster>,
    is_one_of_several: bool,
    context: &Context,
) -> Result<Vec<Block>> {
    let heading = |what: &str| {
        Block::Heading(if is_one_of_several { format!("{what}: {}", spec.name) } else { what.into() })
    };
    let mut blocks =
        [vec![heading("Units")], background::profiles(spec, &Vec::from_iter(spec.units.0.values()))].concat();
    if let Some(roster) = roster {
        let played = League::play(&roster.arena, &roster.ids, 1, context.control)?;
        blocks.extend([
            heading("League"),
            Block::Text(league::finding(&played)),
            league::ranking(&played).into(),
        ]);
        blocks.extend([league::matrix(&played).into(), roster.method(played.scores.iter().flatten())]);
        blocks.push(league::heat_map(&played, "One against one").into());
    }
    Ok(blocks)
}

/// A section for each, and the figures of all. `book` is the tree that has the book's rules.
fn encounters(cases: &[Case], book: &Node, control: &engine::Control) -> Result<(Vec<Block>, Sheet)> {
    control.steps.plan(cases.len() as u64);
    let play = |case: &Case| {
        let summary = engine::play(&case.scenario, case.method(), control)?;
        control.steps.advance(1);
        control.check().map(|()| run::report(case, &summary))
    };
    let reports: Vec<_> = cases.par_iter().with_max_len(1).map(play).collect();
    let (mut blocks, mut rows) = (Vec::new(), Vec::new());
    for (case, report) in cases.iter().zip(reports) {
        let Report { title, finding, body, sheets, .. } = report?;
        blocks.extend([Block::Heading(format!("Encounter: {title}")), Block::Text(finding)]);
        if case.tree.get("rules") != book.get("rules") {
            blocks.push(Block::Text("This encounter does not play by the rules of the tables.".into()));
            blocks.push(background::house_rules(&case.tree));
        }
        blocks.extend(with_one_chart(body));
        rows.extend(sheets.into_iter().take(1).flat_map(|sheet| sheet.rows));
    }
    Ok((blocks, Sheet::new("book", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows)))
}

/// A section has room for only one chart.
fn with_one_chart(mut blocks: Vec<Block>) -> Vec<Block> {
    let mut seen = false;
    blocks.retain(|block| !matches!(block, Block::Chart(_)) || !std::mem::replace(&mut seen, true));
    blocks
}
