//! The squares that a move can end on, and ways to narrow them down.

use super::area::Area;
use super::bits::{Patch, SIDE, Window};
use super::grid::Square;
use super::planes;
use super::scores::Scores;
use super::tables::{Map, Zone};
use super::walk::{NO_WAY, PATCH_STEPS, Rings, UNREACHED};
use smallvec::SmallVec;

/// Where the units of a side stand.
pub type Squares = SmallVec<[Square; 32]>;

/// A unit's options. Each `keep_` method keeps at least one of them.
#[derive(Clone)]
pub struct Options<'a> {
    map: &'a Map,
    from: Square,
    speed: i32,
    enemies: &'a [Square],
    /// One area is enough for all but the fastest units.
    first: Area,
    more: Vec<Area>,
    steps: StepCounts<'a>,
}

#[derive(Clone)]
enum StepCounts<'a> {
    Free(&'a Rings),
    /// Enemies on these squares are in the way.
    Barred(Patch),
    /// By the grid's index.
    Far(Vec<u16>),
}

impl<'a> Options<'a> {
    /// The free squares that a unit can get to, and its own.
    #[inline(always)]
    pub fn new(map: &'a Map, from: Square, speed: i32, allies: &[Square], enemies: &'a [Square]) -> Self {
        if speed as usize > PATCH_STEPS {
            return Self::far(map, from, speed, allies, enemies);
        }
        let window = Window::around(map.grid(), from);
        let (barred, rings) = (window.patch(enemies.iter().copied()), map.rings(from));
        // An enemy at the very end of a move is in nobody's way.
        let (reached, steps) = if (rings[(speed as usize).saturating_sub(1)] & barred).is_empty() {
            (rings[speed as usize], StepCounts::Free(rings))
        } else {
            (map.flood(from, barred, speed as usize)[speed as usize], StepCounts::Barred(barred))
        };
        let squares = reached & !(barred | window.patch(allies.iter().copied())) | rings[0];
        Self { map, from, speed, enemies, first: Area { window, squares }, more: Vec::new(), steps }
    }

    /// The same for a move that may not fit in one patch.
    #[inline(never)]
    fn far(map: &'a Map, from: Square, speed: i32, allies: &[Square], enemies: &'a [Square]) -> Self {
        let grid = map.grid();
        let (mut steps, mut reached) = (vec![UNREACHED; grid.bordered().len()], Vec::new());
        enemies.iter().for_each(|&enemy| steps[grid.index(enemy)] = 0);
        map.steps.search([grid.index(from)], &mut steps, &mut reached, |_, steps| i32::from(steps) >= speed);
        allies.iter().filter(|&&ally| ally != from).for_each(|&ally| steps[grid.index(ally)] = UNREACHED);
        let start = |at: u8| usize::from(at).saturating_sub(speed as usize);
        let end = |at: u8, size: usize| (usize::from(at) + speed as usize).min(size - 1);
        let (left, top) = (start(from.x), start(from.y));
        let (across, down) =
            ((end(from.x, grid.width()) - left) / SIDE + 1, (end(from.y, grid.height()) - top) / SIDE + 1);
        let window =
            |index: usize| Window::at(grid, left + index % across * SIDE, top + index / across * SIDE);
        let mut areas: Vec<_> =
            (0..across * down).map(|index| Area { window: window(index), squares: Patch::EMPTY }).collect();
        for at in reached.into_iter().map(usize::from).filter(|&at| steps[at] != UNREACHED) {
            let (x, y) = (at % grid.stride() - 1, at / grid.stride() - 1);
            let area = &mut areas[(y - top) / SIDE * across + (x - left) / SIDE];
            area.squares = area.squares | area.window.patch([Square::new(x, y)]);
        }
        areas.retain(|area| !area.squares.is_empty());
        Self { map, from, speed, enemies, first: areas.remove(0), more: areas, steps: StepCounts::Far(steps) }
    }

    #[inline(always)]
    fn areas(&self) -> impl Iterator<Item = &Area> + Clone {
        std::iter::once(&self.first).chain(&self.more)
    }

    pub fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        self.areas().flat_map(|area| area.window.squares(area.squares))
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.areas().any(|area| area.window.holds(area.squares, square))
    }

    /// The option, once only one is left.
    #[inline(always)]
    pub fn only(&self) -> Option<Square> {
        let mut squares = self.first.window.squares(self.first.squares);
        squares.next().filter(|_| self.more.is_empty() && squares.next().is_none())
    }

    /// Any one of them. `pick` draws one of so many lots.
    #[inline]
    pub fn draw(&self, pick: impl FnOnce(usize) -> usize) -> Square {
        self.only().or_else(|| self.iter().nth(pick(self.iter().count()))).expect("one is picked of so many")
    }

    /// Keeps the squares with the least of a number, and returns it. `least` does that for one area.
    #[inline(always)]
    fn keep_least(&mut self, mut least: impl FnMut(Area) -> (i32, Patch)) -> i32 {
        let best;
        (best, self.first.squares) = least(self.first);
        if self.more.is_empty() { best } else { self.keep_least_of_more(best, &mut least) }
    }

    #[cold]
    fn keep_least_of_more(&mut self, mut best: i32, least: &mut dyn FnMut(Area) -> (i32, Patch)) -> i32 {
        for area in std::mem::take(&mut self.more) {
            match least(area) {
                (value, squares) if value < best => {
                    (best, self.first, self.more) = (value, Area { squares, ..area }, Vec::new())
                }
                (value, squares) if value == best => self.more.push(Area { squares, ..area }),
                _ => {}
            }
        }
        best
    }

    /// Keeps the chosen squares if there are any, and says whether there are.
    #[inline(always)]
    fn prefer(&mut self, mut chosen: impl FnMut(Area) -> Patch) -> bool {
        let least = self.keep_least(
            #[inline(always)]
            |area| match chosen(area) & area.squares {
                some if some.is_empty() => (1, area.squares),
                some => (0, some),
            },
        );
        least == 0
    }

    /// Keeps the options with the least key, and returns it.
    #[inline]
    pub fn keep_least_by(&mut self, mut key: impl FnMut(Square) -> i32) -> i32 {
        self.keep_least(|Area { window, squares }| {
            window.squares(squares).fold((i32::MAX, Patch::EMPTY), |(least, kept), square| {
                match key(square) {
                    key if key > least => (least, kept),
                    key => (key, window.patch([square]) | if key == least { kept } else { Patch::EMPTY }),
                }
            })
        })
    }

    /// Keeps the options to which `score` gives the most.
    pub fn keep_best(&mut self, mut score: impl FnMut(&mut Scores)) {
        let (map, from, speed) = (self.map, self.from, self.speed);
        self.keep_least(|area| {
            let mut scores = Scores::new(map, area, from, speed);
            score(&mut scores);
            let (best, squares) = scores.best();
            (!best, squares)
        });
    }

    /// Keeps the options that have an enemy within reach, if any has.
    pub fn keep_firing(&mut self, reach: i32) -> bool {
        let (map, enemies, from, speed) = (self.map, self.enemies, self.from, self.speed);
        self.prefer(|area| {
            let mut firing = Patch::EMPTY;
            for &enemy in enemies {
                firing = firing | area.reaching(map, (from, speed), enemy, reach);
            }
            firing
        })
    }

    /// Keeps the options that flank an enemy within reach, if any does. `allies` gives the square and
    /// the reach of each.
    pub fn keep_flanking(&mut self, reach: i32, allies: &[(Square, i32)]) -> bool {
        let (map, enemies, from, speed) = (self.map, self.enemies, self.from, self.speed);
        self.prefer(|area| {
            let mut flanking = Patch::EMPTY;
            for &enemy in enemies {
                let reaching = area.reaching(map, (from, speed), enemy, reach) & !flanking;
                if reaching.is_empty() {
                    continue;
                }
                for &(ally, reach) in allies {
                    // The squares that flank lie beyond a straight line through the enemy, which may be out of the way.
                    let ((across, down), (x, y)) = (enemy.offset(ally), enemy.offset(from));
                    let is_near = x * across + y * down <= speed * (across.abs() + down.abs());
                    if is_near && ally.gap(enemy) <= reach && map.in_sight(enemy, ally) {
                        flanking = flanking | reaching & area.opposite(enemy, ally);
                    }
                }
            }
            flanking
        })
    }

    /// Keeps the options that have less exposure than this, if any has.
    pub fn keep_less_exposed(&mut self, limit: i32) -> bool {
        let (map, enemies) = (self.map, self.enemies);
        self.prefer(|area| area.less_exposed(map, enemies, limit))
    }

    pub fn keep_least_exposed(&mut self) {
        let (map, enemies) = (self.map, self.enemies);
        if self.only().is_none() {
            self.keep_least(|area| area.least_exposed(map, enemies, None));
        }
    }

    /// [`Self::keep_firing`] and [`Self::keep_least_exposed`] in one pass. It gives the exposure, or else `i32::MAX`
    /// and keeps all.
    pub fn keep_safest_firing(&mut self, reach: i32) -> i32 {
        let (map, enemies) = (self.map, self.enemies);
        // Exposure is cheap only where its patches are ready cut.
        let may_fire = if planes::is_small(map.grid()) {
            enemies.iter().any(|enemy| enemy.gap(self.from) - self.speed <= reach)
        } else {
            self.keep_firing(reach)
        };
        if may_fire {
            self.keep_least(|area| area.least_exposed(map, enemies, Some(reach)))
        } else {
            i32::MAX
        }
    }

    pub fn keep_fewest_steps(&mut self) {
        let (map, squares, speed) = (self.map, self.first.squares, self.speed as usize);
        let nearest = |rings: &Rings| {
            squares & rings[rings[..speed].iter().filter(|&&ring| (ring & squares).is_empty()).count()]
        };
        match &self.steps {
            _ if self.only().is_some() => {}
            StepCounts::Free(rings) => self.first.squares = nearest(rings),
            StepCounts::Barred(barred) => self.first.squares = nearest(&map.flood(self.from, *barred, speed)),
            StepCounts::Far(steps) => {
                let steps = steps.clone();
                self.keep_least_by(|square| steps[map.grid().index(square)].into());
            }
        }
    }

    /// Keeps the options with the least walk to any square of a zone.
    pub fn keep_nearest_to(&mut self, zone: &Zone) {
        let (map, from) = (self.map, self.from);
        let walks = map.walks_to(zone);
        if zone.squares.iter().any(|&square| map.connects(from, square)) && walks.at(from) < NO_WAY {
            self.keep_least(|area| area.nearest(walks));
        } else {
            self.search_for_nearest(&zone.squares);
        }
    }

    /// Keeps the options with the least walk to any enemy.
    pub fn keep_nearest_to_enemies(&mut self) {
        let (map, enemies, from, speed) = (self.map, self.enemies, self.from, self.speed);
        let connected = enemies.iter().filter(|&&enemy| map.connects(from, enemy));
        let first = connected.clone().min_by_key(|enemy| enemy.distance(from));
        let first = first.and_then(|&enemy| Some((enemy, map.walks_from(enemy)?)));
        let Some((first, first_walks)) = first.filter(|(_, walks)| walks.at(from) < NO_WAY) else {
            return self.search_for_nearest(enemies);
        };
        let (before, mut lacks_row) = ((self.first, self.more.clone()), false);
        self.keep_least(|area| {
            let (mut least, mut kept) = area.nearest(first_walks);
            // No option is nearer to an enemy than the unit is, less its speed. That rules most enemies out.
            for &enemy in connected.clone().filter(|&&enemy| enemy != first) {
                if enemy.distance(from) - speed > least {
                    continue;
                }
                let walks = map.walks_from(enemy);
                lacks_row |= walks.is_none();
                match walks.filter(|walks| walks.at(from) - speed <= least).map(|walks| area.nearest(walks)) {
                    Some((walk, squares)) if walk < least => (least, kept) = (walk, squares),
                    Some((walk, squares)) if walk == least => kept = kept | squares,
                    _ => {}
                }
            }
            (least, kept)
        });
        if lacks_row {
            (self.first, self.more) = before;
            self.search_for_nearest(enemies);
        }
    }

    /// Keeps the options with the least walk to any of the targets that passes none of the `taken` squares, and
    /// says whether there is such a walk.
    #[cold]
    pub fn keep_nearest_round(&mut self, targets: &[Square], taken: impl Iterator<Item = Square>) -> bool {
        const BARRED: u16 = UNREACHED - 1;
        let grid = self.map.grid();
        let (mut walks, mut is_option) =
            (vec![UNREACHED; grid.bordered().len()], vec![false; grid.bordered().len()]);
        taken.for_each(|square| walks[grid.index(square)] = BARRED);
        self.iter().for_each(|square| is_option[grid.index(square)] = true);
        let targets = targets.iter().map(|&target| grid.index(target));
        self.map.steps.search(targets, &mut walks, &mut Vec::new(), |at, _| is_option[at]);
        self.keep_least_by(|square| walks[grid.index(square)].into()) < BARRED.into()
    }

    /// The least walk to any of some squares, without tables.
    #[cold]
    fn search_for_nearest(&mut self, targets: &[Square]) {
        let (map, grid, from) = (self.map, self.map.grid(), self.from);
        let (connected, cut_off): (Vec<Square>, Vec<_>) =
            targets.iter().partition(|&&target| map.connects(from, target));
        let (mut walks, own) = (vec![UNREACHED; grid.bordered().len()], grid.index(from));
        // Every option is within the unit's speed of its own square, so the search can stop that far past it.
        let mut limit = UNREACHED;
        map.steps.search(
            connected.into_iter().map(|target| grid.index(target)),
            &mut walks,
            &mut Vec::new(),
            |at, walk| {
                limit =
                    if at == own { (i32::from(walk) + self.speed).min(limit.into()) as u16 } else { limit };
                walk >= limit
            },
        );
        self.keep_least_by(|square| {
            cut_off
                .iter()
                .map(|&target| NO_WAY + square.gap(target))
                .fold(walks[grid.index(square)].into(), i32::min)
        });
    }
}
