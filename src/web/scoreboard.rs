//! The few figures that a designer watches while dragging a slider, each beside its unchanged value.

use engine::{Figure, Summary};
use model::Scenario;
use model::scenario::Next;
use report::studies::stalemate::sentence;
use report::studies::wording::FigureKind;
use report::thousands;
use serde_json::{Value as Json, json};
use study::{Case, Difference, stalemate};

type Played<'a> = (&'a Case, &'a Summary);

/// A figure's name and label. A way to end has a colour, which the stylesheet knows.
type Headline = (String, String, Option<&'static str>);

pub fn of((case, summary): Played, unchanged: Option<Played>, wording: &dyn Fn(&str) -> String) -> Json {
    let stalled = |lead, (case, summary): Played| {
        sentence(lead, stalemate::share(&summary.figures), || case.stalemate_cause())
    };
    let stalling =
        stalled("", (case, summary)) + &unchanged.map(|it| stalled("Unchanged, ", it)).unwrap_or_default();
    let (stalling, headlines) = (stalling.trim_start(), headlines(case));
    let figures = headlines.iter().filter_map(|(name, label, colour)| {
        let now = Figure::named(&summary.figures, name)?;
        let kind = FigureKind::of([&now.measure]);
        let reading =
            |figure: &Figure| json!({ "value": figure.measure.value, "text": kind.say(figure.estimate()) });
        let before = unchanged.and_then(|(was, played)| {
            let before = Figure::named(&played.figures, name)?;
            // Each run has the seed of `ifsim run`, so that both figures can be repeated with it.
            let untouched = (&was.scenario, was.method()) == (&case.scenario, case.method());
            Some((before, Difference::new(before, now, untouched).on_shared_dice()))
        });
        let difference = before.map(|(_, difference)| {
            let (estimate, is_real) = (difference.estimate(), difference.is_real(headlines.len()));
            let sign = if is_real { estimate.value.signum() } else { 0.0 };
            let plus = if kind == FigureKind::Mean && estimate.value >= 0.005 { "+" } else { "" };
            json!({ "text": format!("{plus}{}", kind.say_shift(estimate)), "sign": sign })
        });
        Some(json!({
            "name": name,
            "label": label,
            "ink": colour,
            "now": reading(now),
            "before": before.map(|(before, _)| reading(before)),
            "difference": difference,
        }))
    });
    json!({
        "figures": figures.collect::<Json>(),
        "trials": thousands(summary.trials),
        "legal": !case.breaches.has_errors(),
        "stalemate": wording(stalling),
        "heat": summary.heat.iter().map(|side| json!(side.layers().map(shades))).collect::<Json>(),
    })
}

/// Each square's share of the hottest, in whole hundredths, rounded up so that no visit is lost.
fn shades(values: &[f64]) -> Vec<u8> {
    let most = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter().map(|value| (value / most * 100.0).ceil() as u8).collect()
}

/// The main figure comes first.
fn headlines(case: &Case) -> Vec<Headline> {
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
