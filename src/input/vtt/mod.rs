//! Reads the Universal VTT files that Dungeondraft and other map makers export.

mod bitmap;
mod raster;
#[cfg(test)]
mod tests;
mod ways;

use bitmap::Bitmap;
use model::map::{Grid, Square, Terrain};
use model::{Advice, Diagnostic, Diagnostics, Part, Place, Result, limits, thousands};
use raster::{Point, Raster};
use serde::Deserialize;
use ways::Drawing;

/// The finer drawing has at least this many pixels to a cell. A gap of half a cell is then a way, and a crack is none.
const PIXELS: usize = 8;

pub struct Import {
    pub grid: Grid,
    /// The doors and windows, in reading order.
    pub openings: Vec<(Square, Opening)>,
    /// The file has no wall and no object within its bounds.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    Door,
    Window,
    /// The file calls it a window, but it is the only way to part of the map.
    OnlyWay,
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
    /// A door is closed, and a window is not.
    closed: Option<bool>,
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
    let size = file.resolution.map_size;
    if size.x <= 0.0 || size.y <= 0.0 {
        return Err(error(
            format!("its `map_size` is {} x {} cells", size.x, size.y),
            "export a larger part of the map",
        ));
    }
    let (width, height) = file.squares(paces);
    if width.max(height) > limits::MAP {
        let mend = match (limits::MAP as f64 / size.x.max(size.y)) as usize {
            0 => "export a smaller part of it".into(),
            fitting => {
                Advice::ExportLess.or(format!("use --paces {fitting}, or export a smaller part of it"))
            }
        };
        let message =
            format!("{} x {} cells at {paces} paces each are {width} x {height} squares", size.x, size.y);
        return Err(error(message, &format!("a map has at most {0} x {0}; {mend}", limits::MAP)));
    }
    let (points, length) = file.extent(paces);
    if points > limits::VTT_POINTS || length > limits::VTT_LENGTH as f64 {
        let [points, length] = [limits::VTT_POINTS, limits::VTT_LENGTH].map(|most| thousands(most as u64));
        let message = format!(
            "its walls, objects and doors have more than {points} points, or are over {length} paces long"
        );
        return Err(error(message, "export a smaller part of the map"));
    }
    let (raster, mut grid) = file.grid(paces).map_err(|square| {
        let mut finer =
            (paces + 1..=paces + 4).take_while(|it| size.x.max(size.y) * *it as f64 <= limits::MAP as f64);
        let help = match finer.find(|paces| file.grid(*paces).is_ok()) {
            Some(paces) => format!("use {} {paces}", Part::Flag("--paces")),
            None => format!(
                "widen it, or export a smaller part of the map and use a higher {}",
                Part::Flag("--paces")
            ),
        };
        error(
            format!("at {paces} paces to a cell, the way to the part at {square} is too narrow to stay open"),
            &help,
        )
    })?;

    let (walls, mut openings, mut windows) = (grid.clone(), Vec::new(), Vec::new());
    let square = |index: usize| Square::new(index % width, index / width);
    for portal in file.portals.iter().flatten() {
        let mut squares = raster.squares_of(portal.bounds.map(|point| file.scaled(point, paces)));
        squares.retain(|square| !walls.blocked[*square]);
        match (squares.first(), portal.closed) {
            (None, _) => {}
            (Some(_), Some(false)) => windows.push(squares),
            (Some(first), _) => openings.push((square(*first), Opening::Door)),
        }
    }
    for (squares, is_glazed) in windows.iter().zip(ways::glaze(&mut grid, &windows)) {
        openings.push((square(squares[0]), if is_glazed { Opening::Window } else { Opening::OnlyWay }));
    }
    openings.sort();
    let terrain = |index: usize| match (walls.blocked[index], grid.blocked[index]) {
        (true, _) => Terrain::Wall,
        (false, true) => Terrain::Water,
        (false, false) => Terrain::Open,
    };
    let row = |y: usize| (0..width).map(move |x| terrain(y * width + x).sign()).chain(['\n']);
    let text = String::from_iter((0..height).flat_map(row));
    Ok(Import { is_bare: !walls.blocked.contains(&true), grid: Grid::parse(&text, &place)?, openings })
}

impl File {
    fn squares(&self, paces: usize) -> (usize, usize) {
        let squares = |cells: f64| ((cells * paces as f64 - raster::SNAP).ceil() as usize).max(1);
        (squares(self.resolution.map_size.x), squares(self.resolution.map_size.y))
    }

    fn scaled(&self, point: Point, scale: usize) -> Point {
        let origin = self.resolution.map_origin;
        Point { x: (point.x - origin.x) * scale as f64, y: (point.y - origin.y) * scale as f64 }
    }

    /// The points of all that it draws, and about how many paces of that lie on the map.
    fn extent(&self, paces: usize) -> (usize, f64) {
        let outlines = [&self.line_of_sight, &self.objects_line_of_sight].into_iter().flatten().flatten();
        let lines = outlines.map(Vec::as_slice).chain(self.portals.iter().flatten().map(|it| &it.bounds[..]));
        let size = self.resolution.map_size;
        let length = |[from, to]: &[Point; 2]| {
            (to.x - from.x).abs().min(size.x).max((to.y - from.y).abs().min(size.y))
        };
        let cells: f64 = lines.clone().flat_map(<[_]>::array_windows).map(length).sum();
        (lines.map(<[_]>::len).sum(), cells * paces as f64)
    }

    /// With each square as `pixels` x `pixels`.
    fn draw(&self, paces: usize, pixels: usize) -> Raster {
        let ((width, height), scale) = (self.squares(paces), paces * pixels);
        let scaled = |line: &Vec<Point>| Vec::from_iter(line.iter().map(|point| self.scaled(*point, scale)));
        let mut raster = Raster::new(width * pixels, height * pixels);
        for outline in self.objects_line_of_sight.iter().flatten() {
            raster.draw_object(&scaled(outline), scale as f64 / 2.0);
        }
        self.line_of_sight.iter().flatten().for_each(|line| raster.draw_wall(&scaled(line)));
        self.portals
            .iter()
            .flatten()
            .for_each(|it| raster.open(it.bounds.map(|point| self.scaled(point, scale))));
        raster
    }

    /// Its walls and objects. The error is a square that they would cut off.
    fn grid(&self, paces: usize) -> std::result::Result<(Raster, Bitmap), Square> {
        let per_square = PIXELS.div_ceil(paces);
        let drawing = Drawing { pixels: self.draw(paces, per_square).bitmap().dilated(), per_square };
        let raster = self.draw(paces, 1);
        let mut grid = raster.bitmap();
        drawing.open_gaps(&mut grid);
        match drawing.cut_off(&grid, 2 * paces * paces) {
            Some(index) => Err(Square::new(index % grid.width, index / grid.width)),
            None => Ok((raster, grid)),
        }
    }
}
