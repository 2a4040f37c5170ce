//! Where on its map a battle happens.

use super::charts::Charts;
use crate::chart::{MapHeat, MapPlot, Symbol};
use crate::studies::map;
use crate::{Axis, Cell, Chart, Panel, Plot, Sheet, Table, percent};
use engine::Heat;
use model::SideId;
use model::map::Map;
use stats::Estimate;
use std::sync::Arc;
use study::Case;

/// For each of a side's [`Heat::layers`]: its column, its chart's title, and what it counts.
const LAYERS: [(&str, &str, &str); 3] = [
    ("turns", "Where each side stands", "Turns begun on the square, in an average fight"),
    ("downs", "Where units go down", "Units that go down on the square, in an average fight"),
    ("damage", "Where damage is dealt from", "Armor and health removed from the square, in an average fight"),
];

pub fn charts(case: &Case, map: &Arc<Map>, charts: &Charts) -> Vec<Chart> {
    let (names, mut plot) = (case.spec.side_names(), map::plot(&case.spec, map));
    let subtitle = format!("{} · {} x {} squares", case.name(), map.grid().width(), map.grid().height());
    let mut all = vec![Chart::new("map", "The map", subtitle, Plot::Map(plot.clone()))];
    plot.legend.retain(|(_, symbol)| matches!(symbol, Symbol::Terrain(_)));
    for (layer, (column, title, counted)) in LAYERS.into_iter().enumerate() {
        let panels = SideId::each(&charts.summary.heat).map(|(side, heat)| {
            let heat =
                Some(MapHeat { axis: Axis::number(counted), side, values: heat.layers()[layer].into() });
            Panel { title: names[side].clone(), plot: Plot::Map(MapPlot { heat, ..plot.clone() }) }
        });
        let (name, subtitle) = (format!("heat_{column}"), charts.subtitle.clone());
        all.push(Chart { name, title: title.into(), subtitle, panels: panels.collect() });
    }
    all
}

/// The hottest square of each layer, for those who do not see the pictures.
pub fn table(case: &Case, map: &Map, heat: &[Heat]) -> Table {
    let hottest = |values: &[f64]| {
        let most = values.iter().copied().fold(0.0, f64::max);
        let square = map.grid().squares().zip(values).find(|(_, value)| **value == most && most > 0.0);
        let share = percent(Estimate::exact(most / values.iter().sum::<f64>()));
        square.map_or("nowhere".into(), |(square, _)| {
            Cell::Text(format!("{}, {} ({share})", square.y + 1, square.x + 1))
        })
    };
    let rows = heat.iter().zip(case.spec.side_names());
    let rows =
        rows.map(|(heat, name)| std::iter::once(name.into()).chain(heat.layers().map(hottest)).collect());
    Table::new("The busiest squares", ["Side", "Stands on", "Goes down on", "Deals damage from"], rows)
        .note("Row and column, and that square's share of the side's total. The report has the whole map.")
}

/// A row for each side and square where anything happened.
pub fn sheet(map: &Map, heat: &[Heat]) -> Sheet {
    let rows = heat.iter().zip(SideId::BOTH.map(SideId::key)).flat_map(|(heat, side)| {
        map.grid().squares().enumerate().filter_map(move |(number, square)| {
            let values = heat.layers().map(|layer| layer[number]);
            let place = [side.into(), (i32::from(square.y) + 1).into(), (i32::from(square.x) + 1).into()];
            (values != [0.0; 3]).then(|| place.into_iter().chain(values.map(Cell::Number)).collect())
        })
    });
    Sheet::new("heat", ["side", "row", "column"].into_iter().chain(LAYERS.map(|(column, ..)| column)), rows)
}
