//! The few figures that a designer watches while dragging a slider, each beside its unchanged value.

use super::api::{Headline, Reading, Scoreboard};
use engine::{Figure, Summary};
use model::Scenario;
use model::scenario::Next;
use report::studies::stalemate::sentence;
use report::studies::wording::FigureKind;
use report::thousands;
use study::live::Estimates;
use study::{Case, stalemate};

pub fn of(estimates: &Estimates, wording: &dyn Fn(&str) -> String) -> Scoreboard {
    let (case, summary) = estimates.now;
    let stalled = |lead, (case, summary): (&Case, &Summary)| {
        sentence(lead, stalemate::share(&summary.figures), || case.stalemate_cause())
    };
    let stalling = stalled("", estimates.now)
        + &estimates.unchanged.map(|it| stalled("Unchanged, ", it)).unwrap_or_default();
    let headlines = headlines(case);
    let figures = headlines.iter().cloned().filter_map(|(name, label, ink)| {
        let now = Figure::named(&summary.figures, &name)?;
        let kind = FigureKind::of([&now.measure]);
        let reading =
            |figure: &Figure| Reading { value: figure.measure.value, text: kind.say(figure.estimate()) };
        let (before, difference) = estimates.change(now).unzip();
        let difference = difference.map(|difference| {
            let estimate = difference.estimate();
            let plus = if kind == FigureKind::Mean && estimate.value >= 0.005 { "+" } else { "" };
            let sign = if difference.is_real(headlines.len()) { estimate.value.signum() } else { 0.0 };
            Reading { value: sign, text: format!("{plus}{}", kind.say_shift(estimate)) }
        });
        Some(Headline { name, label, ink, now: reading(now), before: before.map(reading), difference })
    });
    let stages = estimates.stages.iter().map(|(name, summary)| (format!("stages.{name}.map"), summary));
    let maps = stages.chain([("map".into(), summary)]);
    Scoreboard {
        figures: figures.collect(),
        trials: thousands(summary.trials),
        legal: !case.breaches.has_errors(),
        stalemate: wording(stalling.trim_start()),
        heat: maps
            .map(|(path, it)| (path, it.heat.iter().map(|side| side.layers().map(shades)).collect()))
            .collect(),
    }
}

/// Each square's share of the hottest, in whole hundredths, rounded up so that no visit is lost.
fn shades(values: &[f64]) -> Vec<u8> {
    let most = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter().map(|value| (value / most * 100.0).ceil() as u8).collect()
}

/// Each figure's name, label and colour. The main one comes first.
fn headlines(case: &Case) -> Vec<(String, String, Option<&'static str>)> {
    let ending = |name: &str, label: &str, colour| (name.to_string(), label.to_string(), Some(colour));
    let other = |name: &str, label: &str| (name.to_string(), label.to_string(), None);
    match &case.scenario {
        Scenario::Battle(_) => {
            let [a, b] = case.spec.side_names();
            vec![
                other("score.a", &format!("{a}: score")),
                ending("win.a", &format!("Win for {a}"), "first"),
                ending("draw", "Draw", "muted"),
                ending("win.b", &format!("Win for {b}"), "second"),
                other("rounds", "Rounds"),
            ]
        }
        Scenario::Check(_) => vec![
            other("success", "The check succeeds"),
            ending("enhanced_success", "Enhanced success", "first"),
            ending("basic_success", "Basic success", "pale-first"),
            ending("partial_failure", "Partial failure", "pale-second"),
            ending("critical_failure", "Critical failure", "second"),
        ],
        Scenario::Infiltration(_) => vec![
            ending("goal", "The team reaches the goal", "first"),
            ending("retreat", "Retreats", "third"),
            ending("stalemate", "Stalemate", "muted"),
            ending("loud", "Goes loud", "second"),
            other("mission", "Goal, or the fight won"),
            other("rounds", "Rounds"),
        ],
        Scenario::Campaign(campaign) => {
            let deadly = campaign.stages.iter().filter(|stage| stage.leads_to(Next::Failure));
            let failures =
                deadly.zip(["second", "pale-second"].into_iter().cycle()).map(|(stage, colour)| {
                    ending(&format!("failed.{}", stage.name), &format!("Fails at {}", stage.name), colour)
                });
            let success = ending("success", &format!("Success for {}", case.spec.party_name()), "first");
            [success].into_iter().chain(failures).chain([other("casualty", "Somebody goes down")]).collect()
        }
    }
}
