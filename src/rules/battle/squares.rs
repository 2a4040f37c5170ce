//! The rules of a map that go only by where units stand. The lanes ask them too, for one battle at a time.
//! `taken` are the squares of all who are in the fight, and `pick` draws one of so many lots.

use model::map::{Map, Options, Square, Squares, Zone};
use model::scenario::MapField;
use model::spec::Cover;

/// Of units, each with whether it is in the fight: the squares of those that are. `room` has one for each unit.
#[inline(always)]
pub fn of_standing(units: impl Iterator<Item = (Square, bool)>, room: &mut [Square]) -> &[Square] {
    let mut count = 0_usize;
    // Who is still in the fight cannot be foreseen, so a branch here would be slow.
    for (square, fights) in units {
        room[count] = square;
        count = count.wrapping_add(fights.into());
    }
    &room[..count]
}

/// The same as a list of its own.
#[inline(always)]
pub fn list_standing(units: impl ExactSizeIterator<Item = (Square, bool)>) -> Squares {
    let mut room = [Square::default(); 32];
    if units.len() > room.len() {
        return units.filter_map(|(square, fights)| fights.then_some(square)).collect();
    }
    let count = of_standing(units, &mut room).len();
    Squares::from_buf_and_len(room, count)
}

/// Any free square of a zone, if it has one.
pub fn free_in(
    map: &Map,
    zone: &Zone,
    taken: &[Square],
    pick: impl FnOnce(usize) -> usize,
) -> Option<Square> {
    let mut taken: Squares = taken.iter().copied().filter(|&it| map.grid().sign(it) == zone.name).collect();
    taken.sort_unstable();
    let drawn = pick(zone.squares.len().checked_sub(taken.len()).filter(|&free| free > 0)?);
    let index = taken.iter().fold(drawn, |index, &square| index + usize::from(square <= zone.squares[index]));
    Some(zone.squares[index])
}

/// One of the nearest free squares that there is a way to.
pub fn free_near(
    map: &Map,
    center: Square,
    taken: &[Square],
    pick: impl FnOnce(usize) -> usize,
) -> Option<Square> {
    let grid = map.grid();
    let is_open = |square: &Square| {
        grid.terrain(*square).can_be_entered() && map.connects(center, *square) && !taken.contains(square)
    };
    let within =
        |gap: i32| Some(Vec::from_iter(grid.within(center, gap).filter(is_open))).filter(|it| !it.is_empty());
    let mut squares = (0..=grid.width().max(grid.height()) as i32).find_map(within)?;
    // A wall may part two squares that lie close together.
    let farness = |square: &Square| (!map.in_sight(center, *square), center.straight(*square));
    let nearest = squares.iter().map(farness).min()?;
    squares.retain(|square| farness(square) == nearest);
    Some(squares[pick(squares.len())])
}

/// Where a unit ends that goes so many paces away from the holder, or below 0 towards it.
pub fn pushed(map: &Map, holder: Square, own: Square, paces: i32, taken: &[Square]) -> Square {
    let (across, down) = holder.direction(own);
    let step = (across * paces.signum(), down * paces.signum());
    let next = |square: &Square| map.grid().step(*square, step).filter(|next| !taken.contains(next));
    std::iter::successors(Some(own), next).take(1 + paces.unsigned_abs() as usize).last().unwrap_or(own)
}

/// The steps of a move.
pub fn steps(map: &Map, from: Square, to: Square, speed: i32, enemies: &[Square]) -> i32 {
    let is_enough = |steps: &i32| Options::new(map, from, *steps, &[], enemies).contains(to);
    (from.distance(to)..speed).find(is_enough).unwrap_or(speed)
}

/// That of the least covered hidden unit that an enemy could see. One that none sees has heavy cover.
pub fn least_cover(field: &MapField, hidden: &[Square], enemies: &[Square]) -> Cover {
    let pairs = hidden.iter().flat_map(|&own| enemies.iter().map(move |&enemy| (own, enemy)));
    let seen = pairs.filter(|&(own, enemy)| own.gap(enemy) <= field.sight && field.map.in_sight(enemy, own));
    seen.map(|(own, enemy)| field.map.cover(own, enemy)).min().unwrap_or(Cover::Heavy)
}
