//! An equilibrium that does not follow noise. Choices that the trials cannot tell apart share their weight.

use super::difference::ROUNDING;
use super::equilibrium;
use model::Result;
use stats::{Measure, z_for};

/// The chance that noise alone makes a choice look beaten, or unlike another.
const RISK: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Mix {
    /// One for each choice.
    pub weights: Vec<f64>,
    /// The choices that have weight, the heaviest group first. Within a group, any one will do.
    pub groups: Vec<Vec<usize>>,
}

impl Mix {
    /// `scores` has each choice's score against each.
    pub fn solve(scores: &[Vec<Measure>]) -> Result<Self> {
        let z = z_for(RISK / 2.0 / scores.len() as f64);
        let is_unbeaten =
            |own: &usize| scores[*own].iter().all(|score| score.interval(z).high >= 0.5 - ROUNDING);
        let unbeaten: Vec<_> = (0..scores.len()).filter(is_unbeaten).collect();
        let mut groups = if unbeaten.is_empty() { mixed(scores, z)? } else { vec![(unbeaten, 1.0)] };
        groups.retain(|(_, weight)| *weight > 0.0);
        stats::rank(&mut groups, |it| it.1);
        let mut weights = vec![0.0; scores.len()];
        for (group, weight) in &groups {
            group.iter().for_each(|choice| weights[*choice] = weight / group.len() as f64);
        }
        Ok(Self { weights, groups: groups.into_iter().map(|(group, _)| group).collect() })
    }

    /// The choices without weight that may do as well against the mix as those in it.
    pub fn near_misses(&self, scores: &[Vec<Measure>]) -> Vec<usize> {
        let z = z_for(RISK / 2.0);
        let is_near = |own: &usize| {
            let parts = self.weights.iter().copied().zip(scores[*own].iter().copied());
            Measure::blend(parts.filter(|(weight, _)| *weight > 0.0)).interval(z).high >= 0.5 - ROUNDING
        };
        (0..scores.len()).filter(|own| self.weights[*own] == 0.0).filter(is_near).collect()
    }
}

/// Whether two independent scores differ by no more than noise.
pub fn are_tied(a: Measure, b: Measure, z: f64) -> bool {
    let gap = a.interval(z).minus(b.interval(z));
    gap.low <= ROUNDING && gap.high >= -ROUNDING
}

/// Groups the choices that score alike against every opponent, and solves the game among the groups.
fn mixed(scores: &[Vec<Measure>], z: f64) -> Result<Vec<(Vec<usize>, f64)>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (own, row) in scores.iter().enumerate() {
        let is_like = |other: &usize| row.iter().zip(&scores[*other]).all(|(a, b)| are_tied(*a, *b, z));
        match groups.iter_mut().find(|group| group.iter().all(is_like)) {
            Some(group) => group.push(own),
            None => groups.push(vec![own]),
        }
    }
    let mean = |own: &[usize], other: &[usize]| {
        let sum: f64 = own.iter().flat_map(|a| other.iter().map(|b| scores[*a][*b].value)).sum();
        sum / (own.len() * other.len()) as f64
    };
    let game: Vec<Vec<_>> =
        groups.iter().map(|own| groups.iter().map(|other| mean(own, other)).collect()).collect();
    Ok(groups.into_iter().zip(equilibrium::solve(&game)?).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game of 10,000 trials a pair, from the scores above its diagonal.
    fn game(upper: &[&[f64]]) -> Vec<Vec<Measure>> {
        let score = |own: usize, other: usize| match own.cmp(&other) {
            std::cmp::Ordering::Less => Measure::share(upper[own][other - own - 1], 10_000),
            std::cmp::Ordering::Equal => Measure::exact(0.5, true),
            std::cmp::Ordering::Greater => Measure::share(1.0 - upper[other][own - other - 1], 10_000),
        };
        (0..=upper.len()).map(|own| (0..=upper.len()).map(|other| score(own, other)).collect()).collect()
    }

    #[test]
    fn a_lead_within_noise_takes_no_more_weight() {
        for lead in [0.495, 0.5, 0.505] {
            assert_eq!(Mix::solve(&game(&[&[lead, 0.9], &[0.7]])).unwrap().weights, [0.5, 0.5, 0.0]);
        }
        assert_eq!(Mix::solve(&game(&[&[0.53, 0.7], &[0.9]])).unwrap().weights, [1.0, 0.0, 0.0]);
    }

    #[test]
    fn near_copies_share_their_place_in_a_cycle() {
        let mix = Mix::solve(&game(&[&[0.504, 0.803, 0.198], &[0.797, 0.202], &[0.8]])).unwrap();
        let sixths = mix.weights.iter().map(|weight| (weight * 6e3).round());
        assert_eq!(sixths.collect::<Vec<_>>(), [1e3, 1e3, 2e3, 2e3]);
        assert!(mix.groups.contains(&vec![0, 1]));
    }
}
