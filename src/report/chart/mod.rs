//! Charts, described as data and drawn in one theme.

mod axes;
mod bars;
mod canvas;
mod card;
mod columns;
mod curves;
mod fit;
mod flow;
mod font;
mod heat;
mod layout;
mod legend;
mod map;
mod ruler;
mod symbols;
#[cfg(test)]
mod tests;
mod theme;

use model::SideId;
use model::map::{Map, Square, Terrain};
use model::scenario::Next;
use stats::Estimate;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Chart {
    /// The file's stem.
    pub name: String,
    pub title: String,
    pub subtitle: String,
    /// Several panels share the chart as a grid.
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
pub struct Panel {
    /// Empty where the chart's own title is enough.
    pub title: String,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub enum Plot {
    /// A labelled bar on each row, from zero, with its interval and its value. Values may be negative.
    Bars {
        axis: Axis,
        bars: Vec<Bar>,
        legend: Vec<(String, ThemeColour)>,
        mark: Option<Mark>,
    },
    /// A distribution: the series stacked in a column for each category.
    Columns {
        x: Categories,
        y: Axis,
        series: Vec<Series>,
    },
    /// A line for each series, in the band of its intervals. A value that is not a number is a gap.
    Curves {
        x: Categories,
        y: Axis,
        series: Vec<Series>,
        mark: Option<Mark>,
    },
    /// A colour for each cell, `cells[y][x]`, the first row on top. A mark is drawn as a contour.
    Heat {
        x: Categories,
        y: Categories,
        scale: Axis,
        cells: Vec<Vec<Estimate>>,
        mark: Option<Mark>,
    },
    /// Observed against predicted values, on logarithmic axes, about the diagonal. Labels may be empty.
    Fit {
        x: String,
        y: String,
        points: Vec<(f64, f64, String)>,
    },
    Map(MapPlot),
    /// The ways that a campaign's runs take from stage to stage.
    Flow {
        stages: Vec<FlowStage>,
        success: Estimate,
    },
}

/// All its numbers are shares of all runs.
#[derive(Clone, Debug)]
pub struct FlowStage {
    pub name: String,
    pub reached: Estimate,
    pub failed: Estimate,
    /// Each ending, its share, and where it leads.
    pub exits: Vec<(String, f64, Next)>,
}

/// A battle's map, and what lies over it.
#[derive(Clone, Debug)]
pub struct MapPlot {
    pub map: Arc<Map>,
    /// The zones to draw.
    pub zones: Vec<(char, ThemeColour)>,
    pub heat: Option<MapHeat>,
    /// From one square to another.
    pub arrows: Vec<(Square, Square, Symbol)>,
    /// Units, each with a label of a few characters.
    pub pieces: Vec<(Square, Symbol, String)>,
    pub legend: Vec<(String, Symbol)>,
}

impl MapPlot {
    /// The legend of a map that is set in type, where each square has its sign.
    pub fn key(&self) -> Vec<String> {
        let said = self.legend.iter().map(|(name, symbol)| match symbol {
            Symbol::Terrain(terrain) => format!("{} {name}", terrain.sign()),
            _ => name.clone(),
        });
        said.map(|it| crate::printable(&it)).collect()
    }
}

#[derive(Clone, Debug)]
pub struct MapHeat {
    pub axis: Axis,
    pub side: SideId,
    /// For each square, in reading order.
    pub values: Vec<f64>,
}

/// What can be drawn on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Terrain(Terrain),
    Zone(ThemeColour),
    Unit(SideId),
    /// Where a unit left the fight.
    Out(SideId),
    Move(SideId),
    Hit(SideId),
    Miss(SideId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: String,
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Fractions, shown as percentages.
    Chance,
    /// Differences of fractions, shown as signed percentage points.
    Shift,
    Number,
}

/// An axis of named places. Where all names are numbers, curves space them by value.
#[derive(Clone, Debug)]
pub struct Categories {
    pub label: String,
    pub names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    pub value: Estimate,
    pub colour: ThemeColour,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub colour: ThemeColour,
    /// One for each category.
    pub values: Vec<Estimate>,
}

/// A level worth a line of its own, such as an even fight.
#[derive(Clone, Debug)]
pub struct Mark {
    pub label: String,
    pub at: f64,
}

/// A colour of the theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeColour {
    /// The first is side `a`'s and the team's, the second side `b`'s and the target's. They repeat.
    Nth(usize),
    /// For draws, and for what is only noise.
    Muted,
}

impl ThemeColour {
    pub fn of(side: SideId) -> Self {
        Self::Nth(side.index())
    }
}

impl Chart {
    /// A chart of one panel.
    pub fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        subtitle: impl Into<String>,
        plot: Plot,
    ) -> Self {
        let panels = vec![Panel { title: String::new(), plot }];
        Self { name: name.into(), title: title.into(), subtitle: subtitle.into(), panels }
    }

    pub fn svg(&self) -> String {
        layout::draw(self, layout::WIDE).svg()
    }

    pub fn png(&self) -> Vec<u8> {
        layout::draw(self, layout::WIDE).png()
    }

    pub(super) fn narrow_svg(&self) -> String {
        layout::draw(self, layout::NARROW).svg()
    }

    /// What a screen reader says in place of the picture.
    pub(super) fn description(&self) -> String {
        format!("{}. {}", self.title, self.subtitle)
    }
}

impl Axis {
    pub fn chance(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Chance }
    }

    pub fn shift(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Shift }
    }

    pub fn number(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Number }
    }
}

impl Categories {
    pub fn new(label: impl Into<String>, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { label: label.into(), names: names.into_iter().map(|name| name.to_string()).collect() }
    }

    /// The names as numbers, if all of them are.
    fn numbers(&self) -> Option<Vec<f64>> {
        self.names.iter().map(|name| name.parse().ok().filter(|x: &f64| x.is_finite())).collect()
    }
}
