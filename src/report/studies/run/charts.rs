//! The parts that the charts of every kind of run are made from.

use crate::{Axis, Bar, Categories, Chart, Plot, Series, ThemeColour, thousands};
use engine::{Distribution, Engine, Figure, Summary};
use stats::{Estimate, Measure};
use study::Case;

/// More columns than this would be a comb, so they are drawn in bands.
const MOST_COLUMNS: usize = 40;

pub struct Charts<'a> {
    pub summary: &'a Summary,
    pub subtitle: String,
}

impl<'a> Charts<'a> {
    pub fn new(case: &Case, summary: &'a Summary) -> Self {
        let method = match summary.engine {
            Engine::Exact => "exact".into(),
            _ => format!("{} trials", thousands(summary.trials)),
        };
        Self { summary, subtitle: format!("{} · {method}", case.name()) }
    }

    pub fn chart(&self, name: &str, title: &str, plot: Plot) -> Chart {
        Chart::new(name, title, &self.subtitle, plot)
    }

    /// A bar for each label and figure.
    pub fn bars(&self, axis: Axis, bars: impl IntoIterator<Item = (String, String, ThemeColour)>) -> Plot {
        let bars = bars.into_iter().map(|(label, figure, colour)| Bar {
            label,
            value: self.summary.get(&figure),
            colour,
        });
        Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: None }
    }

    /// The chance of any one of some figures that exclude each other.
    pub fn either(&self, names: &[String]) -> Estimate {
        let figures = names.iter().filter_map(|name| Figure::named(&self.summary.figures, name));
        either(&figures.map(|figure| figure.measure).collect::<Vec<_>>()).estimate()
    }

    /// A distribution of means, for its first `length` numbers.
    pub fn curves(
        &self,
        name: &str,
        labels: [&str; 2],
        names: &[(String, ThemeColour)],
        length: usize,
    ) -> Plot {
        let Distribution { numbers, series, .. } = self.distribution(name);
        let series = series.iter().zip(names).map(|((_, measures), (name, colour))| Series {
            name: name.clone(),
            colour: *colour,
            values: measures.iter().take(length).map(|measure| measure.estimate()).collect(),
        });
        let x = Categories::new(labels[0], numbers.iter().take(length));
        Plot::Curves { x, y: Axis::number(labels[1]), series: series.collect(), mark: None }
    }

    /// A distribution of chances, with its series under these names, less what is too rare to see.
    pub fn columns(&self, name: &str, labels: [&str; 2], names: &[(String, ThemeColour)]) -> Plot {
        let distribution @ Distribution { numbers, series, .. } = self.distribution(name);
        let (shown, visible) = visible(distribution);
        let band = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|band| shown.len() <= band * MOST_COLUMNS);
        let band = band.unwrap_or(250);
        let shown = shown.start / band * band..shown.end;
        let series = series.iter().zip(names).map(|((_, measures), (name, colour))| Series {
            name: name.clone(),
            colour: *colour,
            values: measures[shown.clone()].chunks(band).map(|band| either(band).estimate()).collect(),
        });
        let series = series.filter(|series| series.values.iter().any(|chance| chance.value > visible / 10.0));
        // A number may itself stand for several, as health does in a large battle.
        let label = match numbers[..] {
            [first, second, ..] if band > 1 || second - first > 1 => {
                format!("{}, in bands of {}", labels[0], band as i32 * (second - first))
            }
            _ => labels[0].into(),
        };
        let x = Categories::new(label, numbers[shown.clone()].iter().step_by(band));
        Plot::Columns { x, y: Axis::chance(labels[1]), series: series.collect() }
    }

    /// The same, for only the series of one colour.
    pub fn columns_of(
        &self,
        name: &str,
        labels: [&str; 2],
        colours: [ThemeColour; 2],
        colour: ThemeColour,
    ) -> Plot {
        let mut plot = self.columns(name, labels, &colours.map(|colour| (String::new(), colour)));
        if let Plot::Columns { series, .. } = &mut plot {
            series.retain(|series| series.colour == colour);
        }
        plot
    }

    /// How many of a distribution's numbers there are before its tail is too thin to see.
    pub fn length(&self, name: &str) -> usize {
        visible(self.distribution(name)).0.end
    }

    fn distribution(&self, name: &str) -> &Distribution {
        let found = self.summary.distributions.iter().find(|distribution| distribution.name == name);
        found.expect("each kind of run draws only its own distributions")
    }
}

/// The stretch of a distribution between its thin tails, and the least chance that can be seen.
fn visible(Distribution { numbers, series, .. }: &Distribution) -> (std::ops::Range<usize>, f64) {
    let height = |at: usize| series.iter().map(|(_, measures)| measures[at].value).sum::<f64>();
    let least = (0..numbers.len()).map(height).fold(0.0, f64::max) / 500.0;
    let mut seen = (0..numbers.len()).filter(|at| height(*at) > least);
    (seen.clone().next().unwrap_or(0)..seen.next_back().map_or(0, |last| last + 1), least)
}

/// The chance of any one of some outcomes that exclude each other.
fn either(chances: &[Measure]) -> Measure {
    let value = chances.iter().map(|chance| chance.value).sum::<f64>().min(1.0);
    Measure::share(value, chances[0].trials)
}
