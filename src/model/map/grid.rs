//! The squares of a map, as a designer draws them.

use crate::spec::Cover;
use crate::{Advice, Diagnostics, Place, Result, limits};
use std::fmt;

/// Counted from 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub y: u8,
    pub x: u8,
}

impl Square {
    pub fn new(x: usize, y: usize) -> Self {
        Self { x: x as u8, y: y as u8 }
    }

    /// The square that a fighter's place stands for.
    #[inline(always)]
    pub fn at(place: i32) -> Self {
        Self { x: place as u8, y: (place >> 8) as u8 }
    }

    #[inline(always)]
    pub fn place(self) -> i32 {
        i32::from(self.y) << 8 | i32::from(self.x)
    }

    /// How far the other is across and down.
    #[inline(always)]
    pub fn offset(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// The one of the eight steps that leads most nearly to the other.
    pub fn direction(self, other: Self) -> (i32, i32) {
        let (across, down) = self.offset(other);
        // It counts if it is over tan 22.5°, which is √2 - 1, of the other way.
        let counts = |own: i32, other: i32| (own.abs() + other.abs()).pow(2) > 2 * other * other;
        (across.signum() * i32::from(counts(across, down)), down.signum() * i32::from(counts(down, across)))
    }

    /// The steps to the other over open ground.
    #[inline(always)]
    pub fn distance(self, other: Self) -> i32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    #[inline(always)]
    pub fn gap(self, other: Self) -> i32 {
        (self.distance(other) - 1).max(0)
    }

    /// The square of the straight distance, which ranks as the distance does.
    #[inline(always)]
    pub fn straight(self, other: Self) -> i32 {
        let (across, down) = self.offset(other);
        across * across + down * down
    }

    /// Whether two squares are a right angle or more apart, as seen from this one.
    #[inline(always)]
    pub fn is_between(self, one: Self, other: Self) -> bool {
        let (one, other) = (self.offset(one), self.offset(other));
        one.0 * other.0 + one.1 * other.1 <= 0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.y + 1, self.x + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Open,
    LowWall,
    Barricade,
    Water,
    Wall,
}

impl Terrain {
    pub const ALL: [Self; 5] = [Self::Open, Self::LowWall, Self::Barricade, Self::Water, Self::Wall];

    fn of(sign: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|terrain| terrain.sign() == sign)
            .or(sign.is_alphanumeric().then_some(Self::Open))
    }

    pub fn sign(self) -> char {
        ['.', '-', '=', '~', '#'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["open", "light cover", "heavy cover", "water", "wall"][self as usize]
    }

    pub fn can_be_entered(self) -> bool {
        !matches!(self, Self::Water | Self::Wall)
    }

    pub fn cover(self) -> Cover {
        match self {
            Self::Open | Self::Water => Cover::None,
            Self::LowWall => Cover::Light,
            Self::Barricade | Self::Wall => Cover::Heavy,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// In reading order.
    signs: Vec<char>,
    /// By [`Self::index`]. It has a border of wall, so that a square's neighbours need no test.
    terrain: Vec<Terrain>,
}

impl Grid {
    /// Reads the rows of `text`, which was written at `place`.
    pub fn parse(text: &str, place: &Place) -> Result<Self> {
        let rows: Vec<_> = text.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let (width, height) = (usual_length(&rows), rows.len());
        let mut errors = Diagnostics::default();
        if rows.is_empty() {
            errors.error(place, "the map has no squares", "draw at least one row, such as \"a....b\"");
        } else if width.max(height) > limits::MAP {
            let message = format!("the map is {width} squares across and {height} down");
            errors.error(
                &place.within(text, 0..text.ceil_char_boundary(1)),
                message,
                format!("a map has at most {0} x {0} squares; crop it", limits::MAP),
            );
        } else {
            for (y, row) in rows.iter().enumerate() {
                let start = row.as_ptr().addr() - text.as_ptr().addr();
                check_row(
                    row,
                    y,
                    width,
                    |from, to| place.within(text, start + from..start + to),
                    &mut errors,
                );
            }
        }
        errors.clone().or(())?;
        let first_column = Vec::from_iter(rows.iter().filter_map(|row| row.chars().next()));
        let rulers = rows.iter().position(|row| is_ruler(&Vec::from_iter(row.chars())));
        let ruler =
            rulers.map(|y| format!("row {}", y + 1)).or(is_ruler(&first_column).then(|| "column 1".into()));
        if let Some(ruler) = ruler {
            let start = rows[rulers.unwrap_or(0)].as_ptr().addr() - text.as_ptr().addr();
            let message = format!(
                "{ruler} of the map counts along like a ruler, and each of its signs would be a zone"
            );
            errors.error(
                &place.within(text, start..text.ceil_char_boundary(start + 1)),
                message,
                "take it out",
            );
        }
        errors.or(())?;
        let signs = rows.iter().flat_map(|row| row.chars()).collect();
        let mut grid = Self { width, height, signs, terrain: Vec::new() };
        grid.terrain = vec![Terrain::Wall; grid.stride() * (height + 2)];
        for square in grid.squares() {
            let index = grid.index(square);
            grid.terrain[index] = Terrain::of(grid.sign(square)).expect("the signs were checked");
        }
        Ok(grid)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// In reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// The squares that are at most this gap from one.
    pub fn within(&self, square: Square, gap: i32) -> impl Iterator<Item = Square> + use<> {
        let span = |at: u8, size: usize| {
            usize::from(at).saturating_sub(gap as usize + 1)..size.min(usize::from(at) + gap as usize + 2)
        };
        let columns = span(square.x, self.width);
        span(square.y, self.height).flat_map(move |y| columns.clone().map(move |x| Square::new(x, y)))
    }

    /// A square's place in reading order.
    #[inline(always)]
    pub fn number(&self, square: Square) -> usize {
        usize::from(square.y) * self.width + usize::from(square.x)
    }

    #[inline(always)]
    pub fn sign(&self, square: Square) -> char {
        self.signs[self.number(square)]
    }

    pub fn terrain(&self, square: Square) -> Terrain {
        self.terrain[self.index(square)]
    }

    /// Where a step leads, if it can be made. It cannot cut a corner.
    pub fn step(&self, from: Square, (across, down): (i32, i32)) -> Option<Square> {
        let open = |across: i32, down: i32| {
            let x = usize::try_from(i32::from(from.x) + across).ok().filter(|x| *x < self.width())?;
            let y = usize::try_from(i32::from(from.y) + down).ok().filter(|y| *y < self.height())?;
            Some(Square::new(x, y)).filter(|square| self.terrain(*square).can_be_entered())
        };
        open(across, 0).and(open(0, down)).and(open(across, down))
    }

    pub fn zone_at(&self, square: Square) -> Option<char> {
        Some(self.sign(square)).filter(|sign| sign.is_alphanumeric())
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.signs.chunks(self.width).map(String::from_iter)
    }

    /// From one row to the next, by [`Self::index`]. Rows are padded to whole patches of bits.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.width.next_multiple_of(16) + 2
    }

    /// A square's place in the tables that have a border.
    #[inline(always)]
    pub(super) fn index(&self, square: Square) -> usize {
        (usize::from(square.y) + 1) * self.stride() + usize::from(square.x) + 1
    }

    #[inline(always)]
    pub(super) fn bordered(&self) -> &[Terrain] {
        &self.terrain
    }
}

/// Whether five signs running count up, as in `12345`, `78901` or `ABCDE`.
fn is_ruler(signs: &[char]) -> bool {
    let follows = |[a, b]: &[char; 2]| {
        a.is_ascii_alphanumeric() && (*a as u32 + 1 == *b as u32 || [*a, *b] == ['9', '0'])
    };
    signs.windows(5).any(|run| run.array_windows().all(follows))
}

/// The length that most rows have, so that the odd one out gets the blame. The earlier row wins a tie.
fn usual_length(rows: &[&str]) -> usize {
    let lengths: Vec<_> = rows.iter().take(limits::MAP).map(|row| row.chars().count()).collect();
    let rows_of = |length: &&usize| lengths.iter().filter(|other| other == length).count();
    lengths.iter().rev().max_by_key(rows_of).copied().unwrap_or(0)
}

/// Reports a row's first fault. `place` gives the place of a stretch of its bytes.
fn check_row(
    row: &str,
    y: usize,
    width: usize,
    place: impl Fn(usize, usize) -> Place,
    errors: &mut Diagnostics,
) {
    let length = row.chars().count();
    if let Some((x, (at, sign))) =
        row.char_indices().enumerate().find(|(_, (_, sign))| Terrain::of(*sign).is_none())
    {
        let what = if sign.is_whitespace() { "a space".into() } else { format!("the unknown sign `{sign}`") };
        errors.error(
            &place(at, at + sign.len_utf8()),
            format!("the map has {what} at row {}, column {}", y + 1, x + 1),
            Advice::Repaint.or("use `.` open, `-` light cover, `=` heavy cover, `~` water, `#` wall, or a letter or digit for a zone"),
        );
    } else if length != width {
        let column = length.min(width) + 1;
        let (at, _) = row.char_indices().nth(column.min(length) - 1).expect("the row is that long");
        let (fault, mend) =
            if length < width { ("is missing", "add") } else { ("is one too many", "remove") };
        errors.error(
            &place(at, row.len()),
            format!(
                "the map's rows have {width} squares, but row {} has {length}: column {column} {fault}",
                y + 1
            ),
            format!("all rows must be equally long; {mend} {}", length.abs_diff(width)),
        );
    }
}
