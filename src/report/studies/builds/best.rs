//! The report on a search against the scenario's own opponents.

use super::gear;
use super::parts::{self, about};
use crate::studies::stalemate;
use crate::{Block, Report, percent, points, thousands};
use model::list;
use study::builds::{Findings, Own, Search};

pub fn report(search: &Search, Findings { survey, worths, own }: &Findings) -> Report {
    let (name, winner) = (&parts::unit(search).name, &survey.top[0]);
    let (count, score) = (thousands(survey.builds), percent(winner.score.estimate()));
    let mut finding = match (survey.builds, survey.kinds) {
        _ if !survey.is_complete => format!(
            "The best build that was found scores {score}, with {}. Your own scores {}.",
            parts::describe(search, &winner.build, worths),
            percent(own.score.estimate())
        ),
        (1, _) => format!("{name} has only one legal build, which scores {score}."),
        (_, 1) => format!("All {count} legal builds of {name} play alike here, and score {score}."),
        _ => format!(
            "The best of {count} legal builds scores {score}, with {}. Your own scores {}{}.",
            parts::describe(search, &winner.build, worths),
            percent(own.score.estimate()),
            stalemate::aside(own.out_of_rounds)
        ),
    };
    finding += &gear::completeness(search, survey);
    finding += &match survey.level_with(winner.score).count().saturating_sub(1) {
        0 => String::new(),
        1 => " One other listed build cannot be told from the best, so either will do.".into(),
        others => {
            format!(" {others} other listed builds cannot be told from the best, so any of them will do.")
        }
    };
    finding += &stalemate::sentence("With the best build, ", winner.out_of_rounds, || {
        survey.stalemate_cause.clone()
    });
    let table =
        parts::table("The best builds", &["Rank", "Score"], parts::ranked(&survey.top), search, worths);
    let mut body = vec![table.into(), Block::Text(standing(search, own, survey.builds))];
    body.extend(parts::lessons(
        search,
        survey,
        worths,
        survey.leaders(),
        "every listed build within two percentage points of the best",
    ));
    body.extend([
        Block::Text("The winner, to paste into a file:".into()),
        parts::toml(search, &winner.build),
    ]);
    body.push(Block::Text(format!("{} {}", parts::meaning(search), parts::method(search, survey))));
    body.extend(parts::chart(search, worths, "Mean score"));
    let main = parts::sheet(search, survey.top.iter().map(|entry| (entry, None)));
    Report {
        title: format!("Builds of {name} in {}", parts::scenarios(search.cases)),
        finding,
        body,
        sheets: vec![main, parts::means_sheet(search, worths)],
        ..Report::default()
    }
}

/// Where the designer's own build ranks, and the best one-point change to it.
fn standing(search: &Search, own: &Own, builds: u64) -> String {
    let build = search.own_build();
    let rank = match own.betters {
        0 => "No build was found that beats your own.".into(),
        _ if !search.space.is_complete() => "Your own build is not the best.".into(),
        betters => format!(
            "Your own build ranks about {} of {}: {} of all builds do better.",
            thousands(two_digits(betters + 1).min(builds)),
            thousands(builds),
            about(betters as f64 / builds as f64)
        ),
    };
    let outside = match search.space.number(&build) {
        Some(_) => "",
        None => " It is not one of those that were searched.",
    };
    let step = own.step.as_ref().map_or(String::new(), |(next, score)| {
        let stats = search.space.stats.iter().zip(&build).zip(next).filter(|((_, from), to)| from != to);
        let change = list(stats.map(|((name, from), to)| format!("{name} from {from} to {to}")), "and");
        match own.sure_gain() {
            Some(gain) => format!(
                " The best one-point change is {change}, which scores {} ({} percentage points).",
                percent(score.estimate()),
                points(gain)
            ),
            None => " No one-point change is sure to improve it.".into(),
        }
    });
    format!("{rank}{outside}{step}")
}

/// A rank among builds that had few trials each is good to no more.
fn two_digits(rank: u64) -> u64 {
    let step = 10_u64.pow(rank.ilog10().saturating_sub(1));
    (rank + step / 2) / step * step
}
