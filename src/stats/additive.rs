//! What each of many changes adds to a result, from runs that each had a few of them.

const SWEEPS: usize = 16;
/// Each effect is drawn toward 0 as by so many runs without it, which settles those that always came together.
const RIDGE: f64 = 0.25;

/// What a change adds, and the square of the standard error of that.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub value: f64,
    pub variance: f64,
}

impl Effect {
    pub const UNKNOWN: Self = Self { value: 0.0, variance: 1.0 };

    /// Both as one, if they are independent.
    pub fn and(self, other: Self) -> Self {
        let share = self.variance / (self.variance + other.variance);
        Self { value: self.value + share * (other.value - self.value), variance: share * other.variance }
    }

    /// So many standard errors above its value.
    pub fn bound(self, z: f64) -> f64 {
        self.value + z * self.variance.sqrt()
    }
}

/// Least squares by backfitting. A run is the numbers of its changes, and its result, whose variance is at least
/// `noise`.
pub fn additive_effects(changes: usize, runs: &[(Vec<usize>, f64)], noise: f64) -> Vec<Effect> {
    let mut runs_of = vec![Vec::new(); changes];
    for (run, (own, _)) in runs.iter().enumerate() {
        own.iter().for_each(|change| runs_of[*change].push(run));
    }
    let (mut residuals, count) = (Vec::from_iter(runs.iter().map(|(_, result)| *result)), runs.len() as f64);
    let mut values = vec![0.0; changes];
    for _ in 0..SWEEPS {
        let mean = residuals.iter().sum::<f64>() / count;
        residuals.iter_mut().for_each(|residual| *residual -= mean);
        for (value, runs) in values.iter_mut().zip(&runs_of) {
            let sum: f64 = runs.iter().map(|run| residuals[*run]).sum();
            let step = (sum - RIDGE * *value) / (runs.len() as f64 + RIDGE);
            *value += step;
            runs.iter().for_each(|run| residuals[*run] -= step);
        }
    }
    let freedom = (count - runs_of.iter().filter(|runs| !runs.is_empty()).count() as f64 - 1.0).max(1.0);
    let noise = noise.max(residuals.iter().map(|it| it * it).sum::<f64>() / freedom);
    let effect = |(value, runs): (f64, &Vec<usize>)| match runs.len() as f64 {
        with if with == 0.0 || with == count => Effect::UNKNOWN,
        with => Effect { value, variance: noise * (1.0 / with + 1.0 / (count - with)) * count / freedom },
    };
    values.into_iter().zip(&runs_of).map(effect).collect()
}

#[test]
fn changes_that_come_together_are_told_apart() {
    let truth = [0.2, -0.1, 0.0, 0.05];
    let run = |bits: usize| {
        let own = Vec::from_iter((0..4).filter(|change| bits >> change & 1 != 0));
        (own.clone(), 0.4 + own.iter().map(|change| truth[*change]).sum::<f64>())
    };
    let effects = additive_effects(5, &Vec::from_iter((0..160).map(run)), 1e-4);
    assert!(
        effects.iter().zip(truth).all(|(effect, truth)| (effect.value - truth).abs() < 2e-3),
        "{effects:?}"
    );
    assert_eq!(effects[4].variance, Effect::UNKNOWN.variance);
}
