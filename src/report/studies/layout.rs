//! Figures over a grid, laid out as the tables and charts of two axes at a time.

use crate::{Axis, Categories, Cell, Chart, Mark, Panel, Plot, Series, Table, ThemeColour};
use stats::Estimate;
use study::coordinates;

const MOST_PANELS: usize = 12;
/// As many as the theme has colours.
const MOST_CURVES: usize = 7;

/// The first axis that varies runs down a table and the next across it. The others make more tables.
pub struct Layout {
    axes: Vec<Categories>,
    down: usize,
    across: Option<usize>,
}

impl Layout {
    pub fn new(axes: Vec<Categories>) -> Self {
        let mut varying = (0..axes.len()).filter(|axis| axes[*axis].names.len() > 1);
        let (down, across) = (varying.next().unwrap_or(0), varying.next());
        Self { axes, down, across }
    }

    pub fn is_flat(&self) -> bool {
        self.across.is_none()
    }

    /// Tables with a cell for each point.
    pub fn grids(&self, caption: &str, cell: impl Fn(usize) -> Cell) -> Vec<Table> {
        let across = self.categories_across();
        let row = |start: usize| self.along(self.across, start).map(&cell).collect();
        let tables = self.tables(caption, self.across, &across.names, row);
        tables.into_iter().map(|table| table.across(&across.label)).collect()
    }

    /// Tables with a row for each point.
    pub fn lists(&self, caption: &str, columns: &[String], row: impl Fn(usize) -> Vec<Cell>) -> Vec<Table> {
        self.tables(caption, None, columns, row)
    }

    pub fn heat(&self, scale: &Axis, mark: Option<&Mark>, value: impl Fn(usize) -> Estimate) -> Vec<Panel> {
        self.panels(|start| {
            let rows = self.along(Some(self.down), start);
            let mut cells: Vec<Vec<_>> =
                rows.map(|row| self.along(self.across, row).map(&value).collect()).collect();
            let (mut x, mut y) = (self.categories_across(), self.axes[self.down].clone());
            if self.is_flat() {
                (cells, x, y) = (vec![cells.concat()], y, x);
            }
            Plot::Heat { x, y, scale: scale.clone(), cells, mark: mark.cloned() }
        })
    }

    pub fn curves(&self, y: &Axis, mark: Option<&Mark>, value: impl Fn(usize) -> Estimate) -> Vec<Panel> {
        let Categories { label, names } = self.categories_across();
        self.panels(|start| {
            let columns =
                self.along(self.across, start).zip(&names).step_by(names.len().div_ceil(MOST_CURVES));
            let series = columns.enumerate().map(|(nth, (top, name))| Series {
                name: if self.is_flat() { String::new() } else { format!("{label} {name}") },
                colour: ThemeColour::Nth(nth),
                values: self.along(Some(self.down), top).map(&value).collect(),
            });
            let x = self.axes[self.down].clone();
            Plot::Curves { x, y: y.clone(), series: series.collect(), mark: mark.cloned() }
        })
    }

    pub fn chart(&self, name: &str, title: &str, subtitle: &str, mut panels: Vec<Panel>) -> Chart {
        let mut subtitle = subtitle.to_string();
        match (self.slices(self.across).len(), &mut panels[..]) {
            (_, [only]) if !only.title.is_empty() => {
                subtitle += &format!(" · {}", std::mem::take(&mut only.title))
            }
            (all, shown) if all > shown.len() => {
                subtitle += &format!(" · the first {} of {all} panels", shown.len())
            }
            _ => {}
        }
        Chart { name: name.into(), title: title.into(), subtitle, panels }
    }

    fn tables(
        &self,
        caption: &str,
        across: Option<usize>,
        columns: &[String],
        row: impl Fn(usize) -> Vec<Cell>,
    ) -> Vec<Table> {
        let down = &self.axes[self.down];
        let table = |(title, start): (String, usize)| {
            let rows = self.along(Some(self.down), start).zip(&down.names).map(|(point, name)| {
                [vec![name.parse().map_or(name.as_str().into(), Cell::Whole)], row(point)].concat()
            });
            let caption = if title.is_empty() { caption.into() } else { format!("{caption} ({title})") };
            Table::new(caption, std::iter::once(&down.label).chain(columns), rows)
        };
        self.slices(across).into_iter().map(table).collect()
    }

    fn panels(&self, plot: impl Fn(usize) -> Plot) -> Vec<Panel> {
        let slices = self.slices(self.across).into_iter().take(MOST_PANELS);
        slices.map(|(title, start)| Panel { title, plot: plot(start) }).collect()
    }

    /// The title and the first point of each combination of the axes that a table does not show.
    fn slices(&self, across: Option<usize>) -> Vec<(String, usize)> {
        let others: Vec<_> =
            (0..self.axes.len()).filter(|axis| *axis != self.down && Some(*axis) != across).collect();
        let sizes: Vec<_> = others.iter().map(|axis| self.axes[*axis].names.len()).collect();
        let slice = |slice: usize| {
            let places = others.iter().copied().zip(coordinates(slice, &sizes));
            let name = |(axis, at): (usize, usize)| {
                format!("{} {}", self.axes[axis].label, self.axes[axis].names[at])
            };
            let title = places.clone().map(name).collect::<Vec<_>>().join(", ");
            (title, places.map(|(axis, at)| at * self.stride(axis)).sum())
        };
        (0..sizes.iter().product()).map(slice).collect()
    }

    /// The points from `start` along an axis. Along none, there is only the start.
    fn along(&self, axis: Option<usize>, start: usize) -> impl Iterator<Item = usize> + use<> {
        let (count, stride) = axis.map_or((1, 1), |axis| (self.axes[axis].names.len(), self.stride(axis)));
        (start..).step_by(stride).take(count)
    }

    fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(|later| later.names.len()).product()
    }

    fn categories_across(&self) -> Categories {
        self.across.map_or(Categories::new("", [""]), |axis| self.axes[axis].clone())
    }
}
