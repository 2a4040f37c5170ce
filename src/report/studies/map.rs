//! A map with its legend, as a picture and as text.

use crate::chart::{MapPlot, Symbol};
use crate::{Block, ThemeColour};
use model::map::{Map, Terrain};
use model::{SideId, Spec, list};
use std::sync::Arc;

/// What a scenario does with one of its map's zones.
struct Role {
    zone: char,
    colour: ThemeColour,
    /// Empty for a zone that nothing names.
    meaning: String,
    is_aim: bool,
}

fn roles(spec: &Spec, map: &Map) -> Vec<Role> {
    let names = spec.side_names();
    let role = |zone: char| {
        let is_named = |name: &str| name.trim().chars().eq([zone]);
        let (mut parts, mut starts, mut is_aim) = (Vec::new(), [false; 2], false);
        for (index, (side, key)) in spec.sides().into_iter().zip(SideId::BOTH.map(SideId::key)).enumerate() {
            let here = side.fielded_squads().filter(|squad| is_named(squad.at.map_or(key, |at| at)));
            for squad in here {
                let who = squad.name.unwrap_or(&names[index]);
                parts.push(squad.arrives.map_or(format!("start of {who}"), |round| {
                    format!("arrival of {who} in round {}", **round)
                }));
                starts[index] = true;
            }
            let takes = side.goal.take.as_ref().is_some_and(|name| is_named(name));
            let goes = side.fielded_squads().any(|squad| squad.goes_to.is_some_and(|name| is_named(name)));
            parts.extend((takes || goes).then(|| {
                format!("{} {}", if takes { "to be taken by" } else { "destination of" }, names[index])
            }));
            is_aim |= takes || goes;
        }
        let colour = match starts {
            [true, false] => ThemeColour::Nth(0),
            [false, true] => ThemeColour::Nth(1),
            _ if parts.is_empty() => ThemeColour::Muted,
            _ => ThemeColour::Nth(3),
        };
        Role { zone, colour, meaning: list(parts, "and"), is_aim }
    };
    map.zones().iter().map(|zone| role(zone.name)).collect()
}

fn terrains(map: &Map) -> impl Iterator<Item = Terrain> {
    let grid = map.grid();
    Terrain::ALL.into_iter().filter(|&terrain| {
        terrain != Terrain::Open && grid.squares().any(|square| grid.terrain(square) == terrain)
    })
}

/// The map alone, with all of its zones explained.
pub fn plot(spec: &Spec, map: &Arc<Map>) -> MapPlot {
    let roles = roles(spec, map);
    let terrains = terrains(map).map(|terrain| (terrain.name().into(), Symbol::Terrain(terrain)));
    let zones = roles.iter().map(|role| match role.meaning.as_str() {
        "" => ("unused zone".into(), Symbol::Zone(role.colour)),
        meaning => (format!("{}: {meaning}", role.zone), Symbol::Zone(role.colour)),
    });
    MapPlot {
        map: map.clone(),
        zones: roles.iter().map(|role| (role.zone, role.colour)).collect(),
        heat: None,
        arrows: Vec::new(),
        pieces: Vec::new(),
        legend: terrains.chain(zones).collect(),
    }
}

/// The zones that a side makes for, which are the only ones that matter once a battle has begun.
pub fn aims(spec: &Spec, map: &Map) -> Vec<char> {
    roles(spec, map).into_iter().filter(|role| role.is_aim).map(|role| role.zone).collect()
}

/// The map as a background for units.
pub fn backdrop(spec: &Spec, map: &Arc<Map>) -> MapPlot {
    let (mut plot, aims) = (plot(spec, map), aims(spec, map));
    plot.zones.retain(|(zone, _)| aims.contains(zone));
    plot.legend.retain(|(_, symbol)| matches!(symbol, Symbol::Terrain(_)));
    plot
}

/// Rows of squares, each `width` characters wide, with the numbers of the rows and columns.
pub fn numbered(map: &Map, rows: impl Iterator<Item = String>, width: usize) -> Block {
    let gutter = map.grid().height().to_string().len() + 1;
    let mut ruler = String::new();
    for column in (1..=map.grid().width()).filter(|column| *column == 1 || column % 5 == 0) {
        ruler = format!("{ruler:0$}{column}", gutter + (column - 1) * width);
    }
    let rows = rows.zip(1..).map(|(row, number)| format!("{number:>0$} {1}", gutter - 1, row.trim_end()));
    Block::Code(std::iter::once(ruler).chain(rows).collect::<Vec<_>>().join("\n"))
}

pub fn text(spec: &Spec, map: &Map) -> Vec<Block> {
    let grid = map.grid();
    let terrains = terrains(map).map(|terrain| format!("{} {}", terrain.sign(), terrain.name()));
    let zones = roles(spec, map).into_iter().zip(map.zones()).map(|(role, zone)| {
        let meaning = if role.meaning.is_empty() { "nothing names it" } else { &role.meaning };
        format!("Zone {}, {}: {meaning}", role.zone, super::wording::count(zone.squares.len(), "square"))
    });
    let signs = list(std::iter::once(". open".to_string()).chain(terrains), "and");
    vec![
        Block::Text(format!(
            "The map is {} squares across and {} down: {signs}.",
            grid.width(),
            grid.height()
        )),
        numbered(map, grid.rows(), 1),
        Block::List(zones.collect()),
    ]
}
