//! The report on a search in which both players choose.

use super::{gear, parts};
use crate::studies::stalemate;
use crate::{Block, Cell, Report, Sheet, percent};
use stats::{Estimate, Measure};
use study::builds::{Meta, ScoredBuild, Search, at_most};

pub const MEANING: &str = "The unit meets a copy that differs only in its build, one against one, from both sides' places. \
    A score is wins plus half the draws, against the mix.";

pub fn report(search: &Search, meta: &Meta) -> Report {
    let (Meta { mix, survey, worths, own, margin, is_pure, stalemate_cause }, name) =
        (meta, &parts::unit(search).name);
    let is_in_the_mix = |entry: &&ScoredBuild| mix.iter().any(|(member, _)| member.build == entry.build);
    let equals =
        mix.len() + survey.level_with(Measure::exact(0.5, true)).filter(|it| !is_in_the_mix(it)).count();
    let stalling = stalemate::sentence("With it, ", mix[0].0.out_of_rounds, || stalemate_cause.clone());
    let verdict = match &mix[..] {
        _ if survey.kinds == 1 => "All builds play alike here".into(),
        [(first, _), ..] if *is_pure && equals > 1 => format!(
            "{equals} builds or more cannot be told apart at the top, so {} will do. One has {}",
            if equals == 2 { "either" } else { "any of them" },
            parts::describe(search, &first.build, worths)
        ),
        [(only, _)] => format!("One build rules the game: {}", parts::describe(search, &only.build, worths)),
        _ => format!(
            "{} builds share the game, and the most played has {}",
            mix.len(),
            percent(Estimate::exact(mix[0].1))
        ),
    };
    let weights = mix.iter().map(|(entry, weight)| (vec![Cell::Chance(Estimate::exact(*weight))], entry));
    let answers = parts::ranked(&survey.top);
    let mut body = vec![
        parts::table(
            "The mix that a player who wants to win would field",
            &["Weight"],
            weights,
            search,
            worths,
        )
        .into(),
        parts::table("The best answers to it", &["Rank", "Score"], answers, search, worths).into(),
        Block::Text(format!("Your own build scores {} against it.", percent(own.estimate()))),
    ];
    let members: Vec<_> = mix.iter().map(|(entry, _)| entry.clone()).collect();
    body.extend(parts::lessons(search, survey, worths, &members, "every build of the mix"));
    body.push(Block::Text("The most played build, to paste into a file:".into()));
    body.push(parts::toml(search, &mix[0].0.build));
    body.push(Block::Text(format!("{MEANING} {}", parts::method(search, survey))));
    body.extend(parts::chart(search, worths, "Mean score against the mix"));
    let answers = Sheet {
        name: "answers".into(),
        ..parts::sheet(search, survey.top.iter().map(|entry| (entry, None)))
    };
    Report {
        title: format!("{name} against its mirror, on the field of {}", parts::scenarios(search.cases)),
        finding: format!(
            "{verdict}. No build{} gains more than {} on an even score against that.{}{stalling}",
            if survey.is_complete { "" } else { " that was tried" },
            at_most(*margin),
            gear::completeness(search, survey)
        ),
        body,
        sheets: vec![sheet(search, mix), answers, parts::means_sheet(search, worths)],
        ..Report::default()
    }
}

pub fn sheet(search: &Search, mix: &[(ScoredBuild, f64)]) -> Sheet {
    parts::sheet(search, mix.iter().map(|(entry, weight)| (entry, Some(*weight))))
}
