//! A tuning's answer, in a few sentences.

use crate::model::list;
use crate::report::studies::stalemate;
use crate::study::Verdict;
use crate::study::tune::{Candidate, Tuned, Tuning};

impl Tuned {
    pub(super) fn finding(&self) -> String {
        let Tuning { candidates, goals } = &self.tuning;
        let Some(best) = self.tuning.best() else {
            if candidates.iter().any(|candidate| candidate.breach.is_none()) {
                return "No point can be recommended: at each, most fights run out of rounds, which is no even fight.".into();
            }
            let breach = candidates.iter().find_map(|candidate| candidate.breach.clone()).unwrap_or_default();
            return format!(
                "Every point makes a build illegal, so none can be recommended: {breach}. --respend may mend that."
            );
        };
        let (name, worst) = (self.grid.name(best.point), self.worst(best));
        let all = if goals.len() == 1 { "the goal".into() } else { format!("all {} goals", goals.len()) };
        let there = format!(
            "{} is {}{}, and should be {}",
            self.name(worst),
            self.value(best, worst),
            stalemate::aside(best.readings[worst].out_of_rounds),
            self.span(worst)
        );
        if best.meets() {
            let others = match candidates.iter().filter(|candidate| candidate.meets()).count() - 1 {
                0 => String::new(),
                1 => " So does one other point.".into(),
                others => format!(" So do {others} other points."),
            };
            let closest = if goals.len() == 1 { "" } else { "in the closest call, " };
            return format!("{name} meets {all}: {closest}{there}.{others}");
        }
        match self.tuning.either_side() {
            Some((goal, sides)) => {
                let nearest = sides
                    .iter()
                    .flatten()
                    .map(|c| format!("{} ({})", self.grid.name(c.point), self.value(c, goal)));
                let nearest = match (sides, list(nearest, "and")) {
                    ([Some(_), Some(_)], both) => format!("The nearest on either side are {both}."),
                    ([None, None], _) => "No legal point has that figure.".into(),

                    (_, one) => format!("The nearest is {one}; a wider range may reach it."),
                };
                let legal =
                    if candidates.iter().any(|candidate| candidate.breach.is_some()) { "legal " } else { "" };
                let ending =
                    if candidates.iter().any(Candidate::is_stalemate) { " where fights end" } else { "" };
                format!("No {legal}point{ending} gives {} {}. {nearest}", self.name(goal), self.span(goal))
            }
            None if best.verdict() == Verdict::Undecided => {
                format!(
                    "{name} comes nearest, but is too close to call: {there}. More --trials or a wider goal would decide it."
                )
            }
            None => format!("No point meets {all} at once. {name} comes nearest: {there}."),
        }
    }

    /// Names the points that were ruled out as stalemates, or else says how often the best one stalls.
    pub(super) fn stalemates(&self) -> String {
        let ruled_out: Vec<_> = self.tuning.candidates.iter().filter(|point| point.is_stalemate()).collect();
        let first = ruled_out.iter().copied().min_by_key(|candidate| candidate.point);
        let Some(candidate) = first.or(self.tuning.best()) else { return String::new() };
        let (case, share) = self.most_stalled(candidate);
        let place =
            if self.cases.len() > 1 { format!(" in {}", self.cases[case].name()) } else { String::new() };
        let lead = match (ruled_out.len(), self.grid.name(candidate.point)) {
            (0, name) => format!("At {name}{place}, "),
            (1, name) => format!("{name} is ruled out as a stalemate{place}, since "),
            (many, name) => format!("{many} points are ruled out as stalemates. At {name}{place}, "),
        };
        let variant = &self.variants[candidate.point * self.cases.len() + case];
        stalemate::sentence(&lead, share, || variant.stalemate_cause(&self.cases[case]))
    }
}
