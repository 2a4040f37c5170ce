//! A tuning's answer, in a few sentences.

use super::{goal_name, goal_span, goal_value, most_stalled, name_of, worst};
use crate::studies::{stalemate, varying};
use model::{Part, list};
use study::Verdict;
use study::tune::{Candidate, Tuned, Tuning, Way};

pub(super) fn finding(tuned: &Tuned) -> String {
    let Tuning { candidates, goals } = &tuned.tuning;
    let value = varying::point(&tuned.space.grid);
    let Some(best) = tuned.tuning.best() else {
        if candidates.iter().any(|candidate| candidate.breach.is_none() && !candidate.is_gap) {
            return format!(
                "No {value} can be recommended: at each, most fights run out of rounds, which is no even fight."
            );
        }
        let breach = candidates.iter().find_map(|candidate| candidate.breach.clone()).unwrap_or_default();
        return format!(
            "Every {value} makes a build illegal, so none can be recommended: {breach}. {} may mend that.",
            Part::Flag("--respend")
        );
    };
    let (name, worst) = (name_of(tuned, best), worst(tuned, best));
    let all = if goals.len() == 1 { "the goal".into() } else { format!("all {} goals", goals.len()) };
    let there = format!(
        "{} is {}{}, and should be {}",
        goal_name(tuned, worst),
        goal_value(tuned, best, worst),
        stalemate::aside(best.readings[worst].out_of_rounds),
        goal_span(tuned, worst)
    );
    let closest = if goals.len() == 1 { "" } else { "in the closest call, " };
    if best.meets() && best.size.0 == 0 {
        return format!("Nothing needs to change, since the values meet {all} already: {closest}{there}.");
    } else if tuned.way != Way::Grid {
        return of_a_search(
            tuned,
            best,
            &all,
            &format!("{}{there}", if best.meets() { closest } else { "" }),
        );
    } else if best.meets() {
        let others = match candidates.iter().filter(|candidate| candidate.meets()).count() - 1 {
            0 => String::new(),
            1 => format!(" So does one other {value}, with no less change."),
            others => format!(" So do {others} other {value}s, with no less change."),
        };
        return format!("{name} meets {all}: {closest}{there}.{others}");
    }
    match tuned.tuning.either_side() {
        Some((goal, sides)) => {
            let nearest = sides
                .iter()
                .flatten()
                .map(|c| format!("{} ({})", name_of(tuned, c), goal_value(tuned, c, goal)));
            let nearest = match (sides, list(nearest, "and")) {
                ([Some(_), Some(_)], both) => format!("The nearest on either side are {both}."),
                ([None, None], _) => format!("No legal {value} has that figure."),
                (_, one) => format!("The nearest is {one}; a wider range may reach it."),
            };
            let legal =
                if candidates.iter().any(|candidate| candidate.breach.is_some()) { "legal " } else { "" };
            let ending =
                if candidates.iter().any(Candidate::is_stalemate) { " where fights end" } else { "" };
            format!(
                "No {legal}{value}{ending} gives {} {}. {nearest}",
                goal_name(tuned, goal),
                goal_span(tuned, goal)
            )
        }
        None if best.verdict() == Verdict::Undecided => {
            format!(
                "{name} comes nearest, but is too close to call: {there}. More {} or a wider goal would decide it.",
                Part::Flag("--trials")
            )
        }
        None => format!("No {value} meets {all} at once. {name} comes nearest: {there}."),
    }
}

/// `there` says how the best point fares.
fn of_a_search(tuned: &Tuned, best: &Candidate, all: &str, there: &str) -> String {
    let name = name_of(tuned, best);
    let others = list(tuned.answers().iter().skip(1).map(|it| name_of(tuned, it)), "or");
    match (tuned.way, best.meets()) {
        (Way::Search, true) => format!(
            "{name} meets {all}: {there}. There are too many combinations to play all, so this is the least change that a search found."
        ),
        (Way::Search, false) => format!(
            "A search found no values that meet {all}, among too many combinations to play all. The nearest is {name}: {there}. \
            Wider ranges, or other values, may reach it."
        ),
        (_, true) if others.is_empty() => format!("{name} meets {all}: {there}."),
        (_, true) => format!("{name} meets {all}: {there}. So would {others}."),
        (_, false) => format!(
            "No change of one number was found that meets {all}. The nearest is {name}: {there}. With {}, several can change together.",
            Part::Flag("--vary")
        ),
    }
}

/// Names the points that were ruled out as stalemates, or else says how often the best one stalls.
pub(super) fn stalemates(tuned: &Tuned) -> String {
    let ruled_out: Vec<_> = tuned.tuning.candidates.iter().filter(|point| point.is_stalemate()).collect();
    let first = ruled_out.iter().copied().min_by_key(|candidate| candidate.point);
    let Some(candidate) = first.or(tuned.tuning.best()) else { return String::new() };
    let (case, share) = most_stalled(tuned, candidate);
    let place =
        if tuned.cases.len() > 1 { format!(" in {}", tuned.cases[case].name()) } else { String::new() };
    let lead = match (ruled_out.len(), name_of(tuned, candidate)) {
        (0, name) => format!("At {name}{place}, "),
        (1, name) => format!("{name} is ruled out as a stalemate{place}, since "),
        (many, name) => {
            format!(
                "{} are ruled out as stalemates. At {name}{place}, ",
                varying::count(&tuned.space.grid, many)
            )
        }
    };
    let variant = &tuned.variants[candidate.point * tuned.cases.len() + case];
    stalemate::sentence(&lead, share, || variant.stalemate_cause(&tuned.cases[case]))
}
