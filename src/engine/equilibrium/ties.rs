//! An equilibrium that does not follow noise. Choices that the trials cannot tell apart share their weight.

use super::minimax;
use model::Result;
use stats::{Measure, ROUNDING, z_for};

/// The chance that noise alone makes a choice look beaten, or unlike another.
const RISK: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub struct Equilibrium {
    /// One for each choice.
    pub weights: Vec<f64>,
    /// The choices that have weight, the heaviest group first. Within a group, any one will do.
    pub groups: Vec<Vec<usize>>,
}

impl Equilibrium {
    /// Where both players have the same choices. `scores` has each one's score against each.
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

    /// Where each player has choices of its own. It is one each if some pair is stable to within the tolerance,
    /// since noise alone would make a mix of choices that are as good.
    pub fn solve_each(scores: &[Vec<Measure>], tolerance: f64) -> Result<[Self; 2]> {
        let scores = Vec::from_iter(scores.iter().map(|row| Vec::from_iter(row.iter().map(|it| it.value))));
        let only = |choice: usize, count: usize| Vec::from_iter((0..count).map(|it| f64::from(it == choice)));
        let [rows, columns] = [scores.len(), scores[0].len()];
        let pairs = (0..rows * columns).map(|at| [only(at / columns, rows), only(at % columns, columns)]);
        let pairs = pairs.map(|pair| (minimax::exploitability(&scores, &pair), pair));
        let mixes = match pairs.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((gain, pair)) if gain <= tolerance => pair,
            _ => minimax::solve(&scores)?,
        };
        Ok(mixes.map(|weights| {
            let mut members = Vec::from_iter((0..weights.len()).filter(|it| weights[*it] > 0.0));
            stats::rank(&mut members, |it| weights[*it]);
            Self { groups: members.into_iter().map(|it| vec![it]).collect(), weights }
        }))
    }

    /// The choices that have weight, with it, the heaviest group first.
    pub fn members(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.groups.iter().flatten().map(|choice| (*choice, self.weights[*choice]))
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
pub fn are_tied(a: Measure, b: Measure) -> bool {
    are_within(a, b, z_for(RISK / 2.0))
}

fn are_within(a: Measure, b: Measure, z: f64) -> bool {
    let gap = a.interval(z).minus(b.interval(z));
    gap.low <= ROUNDING && gap.high >= -ROUNDING
}

/// Groups the choices that score alike against every opponent, and solves the game among the groups.
fn mixed(scores: &[Vec<Measure>], z: f64) -> Result<Vec<(Vec<usize>, f64)>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (own, row) in scores.iter().enumerate() {
        let is_like = |other: &usize| row.iter().zip(&scores[*other]).all(|(a, b)| are_within(*a, *b, z));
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
    let [_, weights] = minimax::solve(&game)?;
    Ok(groups.into_iter().zip(weights).collect())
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
            assert_eq!(Equilibrium::solve(&game(&[&[lead, 0.9], &[0.7]])).unwrap().weights, [0.5, 0.5, 0.0]);
        }
        assert_eq!(Equilibrium::solve(&game(&[&[0.53, 0.7], &[0.9]])).unwrap().weights, [1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_pair_that_is_all_but_stable_is_not_mixed() {
        let scores = [[0.6, 0.5], [0.595, 0.505]].map(|row| row.map(|it| Measure::share(it, 100)).to_vec());
        assert_eq!(Equilibrium::solve_each(&scores, 0.01).unwrap().map(|it| it.groups.len()), [1, 1]);
    }

    #[test]
    fn near_copies_share_their_place_in_a_cycle() {
        let mix = Equilibrium::solve(&game(&[&[0.504, 0.803, 0.198], &[0.797, 0.202], &[0.8]])).unwrap();
        let sixths = mix.weights.iter().map(|weight| (weight * 6e3).round());
        assert_eq!(sixths.collect::<Vec<_>>(), [1e3, 1e3, 2e3, 2e3]);
        assert!(mix.groups.contains(&vec![0, 1]));
    }
}
