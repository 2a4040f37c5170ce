//! Reads the Universal VTT files that Dungeondraft and other map makers export.

mod raster;
#[cfg(test)]
mod tests;

use model::map::{Grid, Square};
use model::{Diagnostic, Diagnostics, Place, Result, limits};
use raster::{Point, Raster};
use serde::Deserialize;

/// Nearly all of a file is its picture, which is skipped.
pub const LARGEST_FILE: u64 = 256 << 20;
const MOST_POINTS: usize = 200_000;

pub struct Import {
    pub grid: Grid,
    /// The doors and windows, in reading order.
    pub openings: Vec<Opening>,
    /// The file has no wall and no object within its bounds.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    pub square: Square,
    /// At this scale, the walls beside it leave no way through.
    pub is_blocked: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a map")]
struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
}

/// Turns each cell of the file into `paces` x `paces` squares.
pub fn parse(name: &str, bytes: &[u8], paces: usize) -> Result<Import> {
    let place = Place::named(name);
    let error = |message: String, help: &str| Diagnostics::from(Diagnostic::error(&place, message, help));
    let file: File = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|fault| {
        let what =
            if fault.is_eof() { "this file ends too soon" } else { "this is not a Universal VTT file" };
        error(format!("{what}: {fault}"), "export the map again as Universal VTT (.dd2vtt, .uvtt or .df2vtt)")
    })?;
    let Resolution { map_origin: origin, map_size: size } = file.resolution;
    if size.x <= 0.0 || size.y <= 0.0 {
        return Err(error(
            format!("its `map_size` is {} x {} cells", size.x, size.y),
            "export a larger part of the map",
        ));
    }
    let squares = |cells: f64| ((cells * paces as f64 - raster::SNAP).ceil() as usize).max(1);
    let (width, height) = (squares(size.x), squares(size.y));
    if width.max(height) > limits::MAP {
        let mend = match (limits::MAP as f64 / size.x.max(size.y)) as usize {
            0 => "export a smaller part of it".into(),
            fitting => format!("use --paces {fitting}, or export a smaller part of it"),
        };
        let message =
            format!("{} x {} cells at {paces} paces each are {width} x {height} squares", size.x, size.y);
        return Err(error(message, &format!("a map has at most {0} x {0}; {mend}", limits::MAP)));
    }
    let (walls, objects) =
        (file.line_of_sight.unwrap_or_default(), file.objects_line_of_sight.unwrap_or_default());
    let portals = file.portals.unwrap_or_default();
    if walls.iter().chain(&objects).map(Vec::len).sum::<usize>() + 2 * portals.len() > MOST_POINTS {
        let message = format!("its walls, objects and doors have more than {MOST_POINTS} points");
        return Err(error(message, "export a smaller part of the map"));
    }
    let scale = |point: &Point| Point {
        x: (point.x - origin.x) * paces as f64,
        y: (point.y - origin.y) * paces as f64,
    };
    let scaled = |line: &Vec<Point>| line.iter().map(scale).collect::<Vec<_>>();
    let mut raster = Raster::new(width, height);
    objects.iter().for_each(|outline| raster.draw_object(&scaled(outline)));
    walls.iter().for_each(|line| raster.draw_wall(&scaled(line)));
    let portals: Vec<_> = portals.iter().map(|portal| portal.bounds.each_ref().map(scale)).collect();
    portals.iter().for_each(|&ends| raster.open(ends));
    let opening = |&ends| raster.opening(ends).map(|(square, is_blocked)| Opening { square, is_blocked });
    let mut openings: Vec<_> = portals.iter().filter_map(opening).collect();
    openings.sort();
    let text = raster.text();
    Ok(Import { is_bare: !text.contains(['#', '=']), grid: Grid::parse(&text, &place)?, openings })
}
