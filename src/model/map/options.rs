//! The squares that a move can end on, and ways to narrow them down.

use super::bits::{Patch, Planes, SIDE, Window};
use super::grid::Square;
use super::tables::{Map, Zone};
use super::walk::{NO_WAY, PATCH_STEPS, Rings, UNREACHED};
use smallvec::{SmallVec, smallvec};

/// Where the units of a side stand.
pub type Squares = SmallVec<[Square; 64]>;

/// A unit's options. Each `keep_` method keeps at least one of them.
#[derive(Clone)]
pub struct Options<'a> {
    map: &'a Map,
    from: Square,
    speed: i32,
    enemies: &'a [Square],
    /// One is enough for all but the fastest units.
    areas: SmallVec<[Area; 1]>,
    steps: StepCounts,
}

#[derive(Clone, Copy)]
struct Area {
    window: Window,
    squares: Patch,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the large one is the common one, and must not allocate")]
enum StepCounts {
    Near(Rings),
    /// By the grid's index.
    Far(Vec<u16>),
}

/// The exposure of each square of a patch, as binary digits. There are enough for the largest side.
struct Exposure([Patch; 13]);

impl<'a> Options<'a> {
    /// The free squares that a unit can get to, and its own.
    #[inline]
    pub fn new(map: &'a Map, from: Square, speed: i32, allies: &[Square], enemies: &'a [Square]) -> Self {
        if speed as usize > PATCH_STEPS {
            return Self::far(map, from, speed, allies, enemies);
        }
        let window = Window::around(map.grid(), from);
        let barred = window.patch(enemies.iter().copied());
        let rings = map.rings(from, speed as usize, barred);
        let squares = rings[speed as usize] & !(barred | window.patch(allies.iter().copied())) | rings[0];
        Self {
            map,
            from,
            speed,
            enemies,
            areas: smallvec![Area { window, squares }],
            steps: StepCounts::Near(rings),
        }
    }

    /// The same for a move that may not fit in one patch.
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
        let mut areas: SmallVec<[_; 1]> =
            (0..across * down).map(|index| Area { window: window(index), squares: Patch::EMPTY }).collect();
        for at in reached.into_iter().map(usize::from).filter(|&at| steps[at] != UNREACHED) {
            let (x, y) = (at % grid.stride() - 1, at / grid.stride() - 1);
            let area = &mut areas[(y - top) / SIDE * across + (x - left) / SIDE];
            area.squares = area.squares | area.window.patch([Square::new(x, y)]);
        }
        areas.retain(|area| !area.squares.is_empty());
        Self { map, from, speed, enemies, areas, steps: StepCounts::Far(steps) }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        self.areas.iter().flat_map(|area| area.window.squares(area.squares))
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.areas.iter().any(|area| area.window.holds(area.squares, square))
    }

    /// The steps that it takes to get to an option.
    pub fn steps(&self, square: Square) -> i32 {
        match &self.steps {
            StepCounts::Near(rings) => {
                rings.iter().take_while(|ring| !self.areas[0].window.holds(**ring, square)).count() as i32
            }
            StepCounts::Far(steps) => steps[self.map.grid().index(square)].into(),
        }
    }

    /// Keeps the squares with the least of a number, and returns it. `least` does that for one area.
    #[inline(always)]
    fn keep_least(&mut self, mut least: impl FnMut(Area) -> (i32, Patch)) -> i32 {
        let (mut best, mut kept) = (i32::MAX, 0);
        let areas = self.areas.as_mut_slice();
        for index in 0..areas.len() {
            let (value, squares) = least(areas[index]);
            if value < best {
                (best, kept) = (value, 0);
            }
            if value == best {
                areas[kept] = Area { squares, ..areas[index] };
                kept += 1;
            }
        }
        self.areas.truncate(kept);
        best
    }

    /// Keeps the chosen squares if there are any, and says whether there are.
    #[inline(always)]
    fn prefer(&mut self, mut chosen: impl FnMut(Area) -> Patch) -> bool {
        let least = |area: Area| {
            Some(chosen(area) & area.squares)
                .filter(|some| !some.is_empty())
                .map_or((1, area.squares), |some| (0, some))
        };
        self.keep_least(least) == 0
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

    /// Keeps the options that have an enemy within reach, if any has.
    pub fn keep_firing(&mut self, reach: i32) -> bool {
        let (map, enemies, from, range) = (self.map, self.enemies, self.from, reach + self.speed);
        self.prefer(|area| {
            let near = enemies.iter().filter(|enemy| enemy.gap(from) <= range);
            near.fold(Patch::EMPTY, |firing, &enemy| firing | area.reaching(map, enemy, reach))
        })
    }

    /// Keeps the options that flank an enemy within reach, if any does. `allies` gives the square and
    /// the reach of each.
    pub fn keep_flanking(&mut self, reach: i32, allies: impl Iterator<Item = (Square, i32)> + Clone) -> bool {
        let (map, enemies, from, range) = (self.map, self.enemies, self.from, reach + self.speed);
        self.prefer(|area| {
            let mut flanking = Patch::EMPTY;
            for &enemy in enemies.iter().filter(|enemy| enemy.gap(from) <= range) {
                for (ally, _) in allies.clone().filter(|&(ally, reach)| ally.gap(enemy) <= reach) {
                    let flanks = |square: &Square| enemy.is_between(ally, *square);
                    // The squares that flank are one side of a straight line, so a window with any has a corner there.
                    if area.window.corners().iter().any(flanks) && map.in_sight(enemy, ally) {
                        let reaching = area.reaching(map, enemy, reach) & !flanking;
                        flanking = flanking | area.window.patch(area.window.squares(reaching).filter(flanks));
                    }
                }
            }
            flanking
        })
    }

    /// Keeps the options that have less exposure than this, if any has.
    pub fn keep_less_exposed(&mut self, limit: i32) -> bool {
        let (map, enemies, digits) = (self.map, self.enemies, self.exposure_digits());
        self.prefer(|area| {
            // From the lowest digit up, a digit that differs from the limit's overrules those before it.
            let digits = area.exposure(map, enemies).0.into_iter().take(digits).enumerate();
            digits.fold(
                Patch::EMPTY,
                |less, (digit, ones)| if limit >> digit & 1 == 1 { less | !ones } else { less & !ones },
            )
        })
    }

    /// Returns the least exposure.
    pub fn keep_least_exposed(&mut self) -> i32 {
        let (map, enemies, digits) = (self.map, self.enemies, self.exposure_digits());
        self.keep_least(|area| {
            let exposure = area.exposure(map, enemies);
            area.squares.least(digits, |digit| exposure.0[digit])
        })
    }

    fn exposure_digits(&self) -> usize {
        (usize::BITS - (3 * self.enemies.len()).leading_zeros()) as usize
    }

    pub fn keep_fewest_steps(&mut self) {
        if let StepCounts::Near(rings) = &self.steps {
            let squares = &mut self.areas[0].squares;
            let short =
                rings[..self.speed as usize].iter().filter(|ring| (**ring & *squares).is_empty()).count();
            *squares = *squares & rings[short];
        } else {
            let all = self.clone();
            self.keep_least_by(|square| all.steps(square));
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
        let (before, mut lacks_row) = (self.areas.clone(), false);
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
            self.areas = before;
            self.search_for_nearest(enemies);
        }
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

impl Area {
    /// Its squares that have this enemy within reach.
    #[inline(always)]
    fn reaching(self, map: &Map, enemy: Square, reach: i32) -> Patch {
        let near = self.window.near(enemy, reach) & self.squares;
        let [odd, high] = map.sight(enemy).exposures(self.window, near);
        near & (odd | high)
    }

    #[inline(always)]
    fn nearest(self, walks: &Planes) -> (i32, Patch) {
        self.squares.least(walks.digits(), |digit| walks.patch(digit, self.window))
    }

    /// Adds up the enemies' rows as an adder circuit would, for all squares at once.
    #[inline(always)]
    fn exposure(self, map: &Map, enemies: &[Square]) -> Exposure {
        let mut sum = [Patch::EMPTY; 13];
        let digits = (usize::BITS - (3 * enemies.len()).leading_zeros()) as usize;
        for &enemy in enemies {
            let [ones, twos] = map.sight(enemy).exposures(self.window, self.squares);
            let (carry, either) = (sum[0] & ones, sum[1] ^ twos);
            let mut carry_up = sum[1] & twos | either & carry;
            (sum[0], sum[1]) = (sum[0] ^ ones, either ^ carry);
            for digit in &mut sum[2..digits] {
                (*digit, carry_up) = (*digit ^ carry_up, *digit & carry_up);
            }
        }
        Exposure(sum)
    }
}
