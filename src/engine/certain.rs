//! An ending that cannot happen has a chance of exactly 0, however few trials say so.

use super::Figure;
use model::Scenario;
use stats::Measure;

/// Takes the intervals off the figures that cannot vary. `endings` are the figures of the ways to end.
pub fn settle(scenario: &Scenario, endings: &[&str], figures: &mut [Figure]) {
    let is_open = |figure: &Figure| figure.measure.trials > 0;
    let settle = |figure: &mut Figure| figure.measure = Measure::exact(figure.measure.value, true);
    let unseen =
        figures.iter_mut().filter(|it| is_open(it) && it.measure.is_fraction && it.measure.value == 0.0);
    unseen.filter(|figure| !scenario.can_end(&figure.name())).for_each(settle);

    // Where only one way is left, it is certain, and so is the score.
    let is_ending = |figure: &Figure| endings.iter().any(|name| figure.is(name));
    if figures.iter().filter(|it| is_ending(it) && is_open(it)).count() == 1 {
        figures.iter_mut().filter(|it| is_ending(it) || it.metric == "score").for_each(settle);
    }
    if figures.iter().filter(|it| it.metric == "ending" && is_open(it)).count() == 1 {
        figures.iter_mut().filter(|it| it.metric == "ending").for_each(settle);
    }
}
