//! A model of how two lists fare against each other, fitted to all fights so far. No cost has a part in it, so it stays
//! true while costs move.

use crate::List;
use crate::fingerprint::fingerprint;
use crate::regression::{Features, Regression, logit, logit_variance};
use model::spec::Tactic;
use stats::Measure;

/// What may add to the log-odds of a list. The numbers are units'.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Copies(usize),
    Present(usize),
    Together(usize, usize),
    Leader(usize),
    Order(usize, Tactic),
    Follows(Tactic, usize),
    /// The first unit among one's own, and the second among the enemy's.
    Against(usize, usize),
    /// What the rest does not explain, by the fingerprint of a list or of its counts.
    Itself(u64),
    /// What plans of its own add to borrowed ones.
    PlannedPresent(usize),
    PlannedCopies(usize),
    PlannedItself(u64),
}

#[derive(Clone, Default)]
pub struct Strength(Regression<Term>);

impl Strength {
    pub fn observe(&mut self, lists: [&List; 2], score: Measure, has_own_plans: bool) {
        self.0.observe(&features(lists, has_own_plans), logit(score.value), logit_variance(score));
    }

    pub fn fit(&mut self) {
        self.0.fit();
    }

    /// The first list's log-odds, with plans of their own.
    pub fn odds(&self, lists: [&List; 2]) -> f64 {
        self.0.predict(&features(lists, true))
    }

    pub fn against(&self, list: &List, mix: &[(List, f64)]) -> f64 {
        mix.iter().map(|(other, weight)| weight * self.odds([list, other])).sum()
    }
}

fn features([own, other]: [&List; 2], has_own_plans: bool) -> Features<Term> {
    let mut features = Vec::with_capacity(96);
    add_terms(&mut features, own, 1.0, has_own_plans);
    add_terms(&mut features, other, -1.0, has_own_plans);
    let sizes = f64::from(own.size() * other.size());
    for (a, of_a) in fielded(own) {
        for (b, of_b) in fielded(other).filter(|(b, _)| *b != a) {
            features.push((
                Term::Against(a.min(b), a.max(b)),
                if a < b { 1.0 } else { -1.0 } * of_a * of_b / sizes,
            ));
        }
    }
    features
}

fn add_terms(features: &mut Features<Term>, list: &List, sign: f64, has_own_plans: bool) {
    let mut add = |term, amount: f64| features.push((term, sign * amount));
    let (size, print) = (f64::from(list.size()), fingerprint(list) as u64);
    for (unit, count) in fielded(list) {
        add(Term::Copies(unit), 3.0 * count);
        add(Term::Present(unit), 0.5);
        for (other, others) in fielded(list).filter(|(other, _)| *other >= unit) {
            add(Term::Together(unit, other), 0.1 * count * others);
        }
        if list.leader.is_some() {
            add(Term::Follows(list.tactic, unit), 0.3 * count / size.sqrt());
        }
        if has_own_plans {
            add(Term::PlannedPresent(unit), 0.15);
            add(Term::PlannedCopies(unit), 0.15 * count / size.sqrt());
        }
    }
    if let Some(leader) = list.leader {
        add(Term::Leader(leader), 1.0);
        add(Term::Order(leader, list.tactic), 0.5);
    }
    add(Term::Itself(print), 0.08);
    add(Term::Itself(fingerprint(&list.counts) as u64), 0.1);
    if has_own_plans {
        add(Term::PlannedItself(print), 0.15);
    }
}

fn fielded(list: &List) -> impl Iterator<Item = (usize, f64)> {
    list.counts
        .iter()
        .enumerate()
        .filter(|(_, count)| **count > 0)
        .map(|(unit, count)| (unit, f64::from(*count)))
}
