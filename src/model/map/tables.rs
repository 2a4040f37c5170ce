//! A grid with the tables that answer questions about it.

use super::bits::{Patch, Window};
use super::grid::{Grid, Square};
use super::memory::{Budget, Rows};
use super::planes::Planes;
use super::sight;
use super::walk::{self, PATCH_STEPS, Rings, Steps};
use crate::spec::Cover;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

static SIGHT_MEMORY: Budget = Budget::new(140 << 20);
static WALK_MEMORY: Budget = Budget::new(220 << 20);

pub struct Map {
    grid: Grid,
    zones: Vec<Zone>,
    pub(super) steps: Steps,
    /// 1 for the squares that can be entered.
    open: Planes,
    /// These go by [`Grid::number`].
    exposures: Rows,
    walks: Rows,
    rings: Box<[OnceLock<Box<Rings>>]>,
}

pub struct Zone {
    pub name: char,
    /// In reading order.
    pub squares: Vec<Square>,
    walks: OnceLock<Planes>,
}

/// What can be seen from one square.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    grid: &'a Grid,
    from: Square,
    row: Option<&'a Planes>,
    /// The row's, and the grid's width, where they are at hand.
    numbers: &'a [u16],
    width: usize,
}

impl Map {
    /// The map of a grid. The points of a study, which each read the grid anew, get the same one.
    pub fn shared(grid: Grid) -> Arc<Self> {
        /// Maps that nothing uses are kept in case they come back, if they are few and small.
        const KEPT: (usize, usize) = (8, 8 << 20);
        static RECENT: Mutex<Vec<Arc<Map>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(map) = recent.iter().find(|map| map.grid == grid) {
            return map.clone();
        }
        let mut age = 0;
        recent.retain(|map| {
            age += 1;
            Arc::strong_count(map) > 1 || age < KEPT.0 && map.exposures.size() + map.walks.size() < KEPT.1
        });
        recent.insert(0, Arc::new(Self::new(grid, &SIGHT_MEMORY, &WALK_MEMORY)));
        recent[0].clone()
    }

    pub(super) fn new(grid: Grid, sight_memory: &'static Budget, walk_memory: &'static Budget) -> Self {
        let squares = grid.width() * grid.height();
        let open: Vec<_> =
            grid.bordered().iter().map(|terrain| u16::from(terrain.can_be_entered())).collect();
        let mut zones = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (name, square) in grid.squares().filter_map(|square| Some((grid.zone_at(square)?, square))) {
            zones.entry(name).or_default().push(square);
        }
        Self {
            zones: zones
                .into_iter()
                .map(|(name, squares)| Zone { name, squares, walks: OnceLock::new() })
                .collect(),
            steps: Steps::new(&grid),
            open: Planes::new(&grid, 1, &open),
            exposures: Rows::new(squares, sight_memory),
            walks: Rows::new(squares, walk_memory),
            rings: (0..squares).map(|_| OnceLock::new()).collect(),
            grid,
        }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Sorted by name.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    pub fn zone(&self, name: char) -> Option<&Zone> {
        self.zones.binary_search_by_key(&name, |zone| zone.name).ok().map(|index| &self.zones[index])
    }

    #[inline(always)]
    pub fn sight(&self, from: Square) -> Sight<'_> {
        let row = self.exposures.get(self.grid.number(from), || sight::exposures(&self.grid, from));
        Sight {
            grid: &self.grid,
            from,
            row,
            numbers: row.map_or(&[], Planes::numbers),
            width: self.grid.width(),
        }
    }

    #[inline(always)]
    pub fn in_sight(&self, one: Square, other: Square) -> bool {
        self.sight(one).sees(other)
    }

    /// The cover of a unit on `square` against an enemy.
    #[inline(always)]
    pub fn cover(&self, square: Square, enemy: Square) -> Cover {
        match self.sight(enemy).exposure(square) {
            // A blast can strike those whom its attacker does not see.
            0 => sight::cover(&self.grid, square, enemy),
            exposure => [Cover::None, Cover::Heavy, Cover::Light, Cover::None][exposure as usize & 3],
        }
    }

    /// Whether there is a way between two squares that can be entered.
    #[inline]
    pub fn connects(&self, one: Square, other: Square) -> bool {
        self.steps.connects(&self.grid, one, other)
    }

    /// The walks from a square to those that it [connects](Self::connects) with, if there is room to keep them.
    #[inline]
    pub(super) fn walks_from(&self, square: Square) -> Option<&Planes> {
        self.walks.get(self.grid.number(square), || self.steps.walks(&self.grid, &[square]))
    }

    /// The same, worked out anew where there is no room.
    #[inline(always)]
    pub(super) fn with_walks_from<T>(&self, square: Square, read: impl FnOnce(&Planes) -> T) -> T {
        match self.walks_from(square) {
            Some(walks) => read(walks),
            None => read(&self.steps.walks(&self.grid, &[square])),
        }
    }

    pub(super) fn walks_to<'a>(&self, zone: &'a Zone) -> &'a Planes {
        zone.walks.get_or_init(|| self.steps.walks(&self.grid, &zone.squares))
    }

    /// Where steps from a square lead, within the window around it, if nobody is in the way.
    #[inline(always)]
    pub(super) fn rings(&self, from: Square) -> &Rings {
        self.rings[self.grid.number(from)]
            .get_or_init(|| Box::new(self.flood(from, Patch::EMPTY, PATCH_STEPS)))
    }

    /// The same, when the `barred` squares cannot be passed.
    pub(super) fn flood(&self, from: Square, barred: Patch, speed: usize) -> Rings {
        let window = Window::around(&self.grid, from);
        walk::flood(window.patch([from]), self.open.patch(0, window), barred, speed)
    }
}

impl<'a> Sight<'a> {
    /// Where there is a table of them: the gap to each square, or more than any reach if it is out of sight.
    #[inline(always)]
    pub fn gaps(self) -> Option<impl Fn(Square) -> i32> {
        let gap = move |square| (u32::from(self.numbers[self.index(square)]).wrapping_sub(1) >> 4) as i32;
        (!self.numbers.is_empty()).then_some(gap)
    }

    #[inline(always)]
    fn index(self, square: Square) -> usize {
        usize::from(square.y).wrapping_mul(self.width).wrapping_add(square.x.into())
    }

    #[inline(always)]
    pub fn sees(self, square: Square) -> bool {
        self.exposure(square) != 0
    }

    /// What an enemy here adds to the exposure of a square: 3 if it has no cover, down to 0 out of sight.
    #[inline(always)]
    pub fn exposure(self, square: Square) -> i32 {
        match self.numbers.get(self.index(square)) {
            Some(&number) => i32::from(number & 3),
            None => self.row.map_or_else(|| self.trace(square), |row| row.at(square)),
        }
    }

    /// The other way round: what an enemy there adds to the exposure of a unit here.
    #[inline(always)]
    pub fn exposure_to(self, enemy: Square) -> i32 {
        match self.numbers.get(self.index(enemy)) {
            Some(&number) => i32::from(number >> 2 & 3),
            None if self.sees(enemy) => sight::exposure(sight::cover(self.grid, self.from, enemy)).into(),
            None => 0,
        }
    }

    /// The two binary digits of [`Self::exposure`], for the `wanted` squares of a window at least. They are
    /// put in `spare` if no table has them ready.
    #[inline(always)]
    pub(super) fn exposures<'b>(
        self,
        window: Window,
        wanted: Patch,
        spare: &'b mut Option<[Patch; 2]>,
    ) -> &'b [Patch; 2]
    where
        'a: 'b,
    {
        match self.row.and_then(|row| row.pair(window)) {
            Some(pair) => pair,
            None => spare.insert(self.work_out(window, wanted)),
        }
    }

    #[cold]
    fn trace(self, square: Square) -> i32 {
        let exposure = sight::exposure(sight::cover(self.grid, square, self.from));
        if sight::in_sight(self.grid, square, self.from) { exposure.into() } else { 0 }
    }

    #[inline(never)]
    fn work_out(self, window: Window, wanted: Patch) -> [Patch; 2] {
        if let Some(row) = self.row {
            return [row.patch(0, window), row.patch(1, window)];
        }
        window.squares(wanted).fold([Patch::EMPTY; 2], |digits, square| {
            let exposure = self.trace(square);
            [0, 1].map(|digit| digits[digit] | window.patch((exposure >> digit & 1 == 1).then_some(square)))
        })
    }
}

// A map is its grid. The tables only save time.

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.grid == other.grid
    }
}

impl Eq for Map {}

impl Hash for Map {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.grid.width(), self.grid.height()).hash(hasher);
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.grid.rows()).finish()
    }
}
