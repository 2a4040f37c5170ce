//! Whether scenarios still do what their designer expects.

use super::verdict::{Claim, TRIAL_CAP, examine, expects_draws};
use super::{Case, Context, Goal, Reading, Verdict};
use engine::{Control, Result};
use model::{Advice, Diagnostics};

pub const HOW_TO_EXPECT: &str =
    r#"three lines to a scenario: [[expect]], figure = "score.a" and between = [0.45, 0.55]"#;

pub struct Tested {
    pub cases: Vec<Case>,
    /// The scenarios without an `[[expect]]`.
    pub untested: Vec<Case>,
    /// For each case, each of its expectations.
    pub readings: Vec<Vec<(Goal, Reading)>>,
    /// The most trials that a case could have.
    pub cap: u64,
}

impl Tested {
    pub fn passes(&self) -> bool {
        Verdict::of(self.readings.iter().flatten().map(|(_, reading)| reading)) == Verdict::Pass
    }
}

pub fn run(request: &request::Test, context: &mut Context) -> Result<Tested> {
    let cases = context.cases(&request.paths, &request.options)?;
    let (cases, untested): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| !case.spec.expect.is_empty());
    if cases.is_empty() {
        let problem = format!(
            "there is nothing to test: no {} says what is intended",
            Advice::Expectation.or("[[expect]]")
        );
        return Err(
            Diagnostics::plain(problem, Advice::AddExpectation.or(format!("add {HOW_TO_EXPECT}"))).into()
        );
    }
    let cap = request.options.trials().unwrap_or(TRIAL_CAP);
    Ok(Tested { readings: judge(&cases, cap, context.control)?, cases, untested, cap })
}

/// Plays each case until all its expectations are decided.
pub fn judge(cases: &[Case], cap: u64, control: &Control) -> Result<Vec<Vec<(Goal, Reading)>>> {
    let goals: Vec<_> = cases.iter().map(Goal::all_of).collect();
    let claims = cases.iter().zip(&goals);
    let claims = claims.map(|(case, goals)| Claim {
        scenario: Some(&case.scenario),
        method: case.method(),
        goals,
        expects_draws: expects_draws(case, goals),
    });
    let undecided = |readings: &Vec<Reading>| readings.iter().any(|one| one.verdict == Verdict::Undecided);
    let wanted = |all: &[Vec<Reading>], _| all.iter().map(undecided).collect();
    let readings = examine(&claims.collect::<Vec<_>>(), cap, 1, wanted, control)?;
    Ok(goals
        .into_iter()
        .zip(readings)
        .map(|(goals, readings)| goals.into_iter().zip(readings).collect())
        .collect())
}
