//! Whether a tournament shows a balanced game.

use crate::army::lists::Lists;
use crate::army::tournament::{Pair, Tournament};
use crate::{Outcome, Verdict, stalemate};
use stats::Measure;

/// The least that a faction scores against another, and a unit's best list against some faction's mix.
const LEAST: f64 = 0.45;
/// A score that falls shorter than this has failed, however wide its interval.
const DOUBT: f64 = 0.02;

pub struct Judgement {
    pub tournament: Tournament,
    pub lists: Lists,
}

pub fn verdict(score: Measure) -> Verdict {
    match score.value {
        LEAST.. => Verdict::Pass,
        _ if score.estimate().high.min(score.value + DOUBT) >= LEAST => Verdict::Undecided,
        _ => Verdict::Fail,
    }
}

impl Judgement {
    /// The weaker of each pair of factions that is not plainly even, the weakest first.
    pub fn weak_factions(&self) -> Vec<(Pair, Outcome, Verdict)> {
        let all = self.tournament.scores().into_iter().map(|(pair, it)| {
            let is_stalled = stalemate::is_stalemate(it.out_of_rounds) && pair[0] < pair[1];
            (pair, it, if is_stalled { Verdict::Fail } else { verdict(it.score) })
        });
        let mut weak = Vec::from_iter(all.filter(|(.., verdict)| *verdict != Verdict::Pass));
        stats::rank(&mut weak, |(_, it, _)| -it.score.value);
        weak
    }

    /// The units that are not plainly worth fielding. One that no list can pay for has no score.
    pub fn weak_units(&self) -> Vec<(usize, Option<Measure>, Verdict)> {
        let all = self.lists.units().into_iter().map(|unit| {
            let score = self.tournament.best_with(unit).map(|(best, _)| best.score);
            (unit, score, score.map_or(Verdict::Fail, verdict))
        });
        all.filter(|(.., verdict)| *verdict != Verdict::Pass).collect()
    }

    pub fn verdict(&self) -> Verdict {
        let factions = self.weak_factions().into_iter().map(|it| it.2);
        factions.chain(self.weak_units().into_iter().map(|it| it.2)).max().unwrap_or(Verdict::Pass)
    }

    /// By how much the goals are missed together. The factions count for more.
    pub(super) fn shortfall(&self) -> f64 {
        let factions =
            self.weak_factions().into_iter().map(|(_, it, _)| 3.0 * (LEAST - it.score.value).abs());
        factions
            .chain(self.weak_units().into_iter().map(|(_, it, _)| LEAST - it.unwrap_or_default().value))
            .sum()
    }
}
