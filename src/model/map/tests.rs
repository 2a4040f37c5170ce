//! The tables and the bits, held against the rules as they are written, on random maps.

use super::memory::Budget;
use super::*;
use crate::spec::Cover;
use crate::{Place, Source};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use std::collections::BTreeMap;

static PLENTY: Budget = Budget::new(usize::MAX);
static NOTHING: Budget = Budget::new(0);

fn grid(text: &str) -> Grid {
    Grid::parse(text, &Place::default()).unwrap()
}

fn random_grid(rng: &mut Rng, most: usize) -> Grid {
    let (width, height) = (rng.random_range(1..=most), rng.random_range(1..=most));
    let clutter = [0.03, 0.15, 0.45][rng.random_range(0..3)];
    let mut sign =
        || if rng.random_bool(clutter) { b"####~-=X"[rng.random_range(0..8)] as char } else { '.' };
    grid(
        &(0..height)
            .map(|_| (0..width).map(|_| sign()).chain(['\n']).collect::<String>())
            .collect::<String>(),
    )
}

fn open_squares(grid: &Grid) -> Vec<Square> {
    grid.squares().filter(|&square| grid.terrain(square).can_be_entered()).collect()
}

fn terrain(grid: &Grid, from: Square, (x, y): (i32, i32)) -> Terrain {
    let (x, y) = ((i32::from(from.x) + x) as usize, (i32::from(from.y) + y) as usize);
    if x < grid.width() && y < grid.height() { grid.terrain(Square::new(x, y)) } else { Terrain::Wall }
}

/// Sight and cover, from how far each square between the two lies off the line.
fn look(grid: &Grid, from: Square, to: Square) -> (bool, Cover) {
    let (across, down) = from.offset(to);
    let (width, height) = (across.abs(), down.abs());
    let at = |x: i32, y: i32| terrain(grid, from, (x * across.signum(), y * down.signum()));
    let (mut in_sight, mut cover) = (true, Cover::None);
    for (x, y) in (0..=width).flat_map(|x| (0..=height).map(move |y| (x, y))) {
        let off = 2 * (x * height - y * width);
        let (crosses, grazes) = (off.abs() < width + height, off.abs() == width + height);
        let is_pinched = grazes && off > 0 && at(x - 1, y + 1) == Terrain::Wall;
        in_sight &= !(at(x, y) == Terrain::Wall && (crosses || is_pinched));
        if (crosses || grazes) && x.max(y) == 1 && from.gap(to) > 0 {
            cover = cover.max(at(x, y).cover());
        }
    }
    (in_sight, cover)
}

fn exposure(grid: &Grid, square: Square, enemy: Square) -> i32 {
    let (in_sight, cover) = look(grid, square, enemy);
    i32::from(in_sight) * (3 - cover as i32)
}

fn steps_from(grid: &Grid, from: Square, most: i32, barred: &[Square]) -> BTreeMap<Square, i32> {
    let (mut steps, mut front) = (BTreeMap::from([(from, 0)]), vec![from]);
    for count in 1..=most {
        for at in std::mem::take(&mut front) {
            for (x, y) in (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))) {
                let next = Square { x: at.x.wrapping_add(x as u8), y: at.y.wrapping_add(y as u8) };
                let is_open =
                    [(x, y), (x, 0), (0, y)].iter().all(|&step| terrain(grid, at, step).can_be_entered());
                if is_open && !barred.contains(&next) && !steps.contains_key(&next) {
                    steps.insert(next, count);
                    front.push(next);
                }
            }
        }
    }
    steps
}

#[test]
fn sight_is_symmetric_and_follows_the_line() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..60 {
        let grid = random_grid(&mut rng, 20);
        let maps = [&PLENTY, &NOTHING].map(|budget| Map::new(grid.clone(), budget, budget));
        let open = open_squares(&grid);
        for (&one, &other) in open.iter().flat_map(|one| open.iter().map(move |other| (one, other))) {
            let wanted = exposure(&grid, one, other);
            for map in &maps {
                assert_eq!(map.sight(other).exposure(one), wanted, "{one} against {other} on {map:#?}");
                assert_eq!(map.sight(one).exposure_to(other), wanted);
                assert_eq!(map.in_sight(one, other), wanted > 0);
                let gap = map.sight(other).gaps().map(|gap_to| gap_to(one).min(1_000_000));
                assert!(gap.is_none_or(|gap| gap == if wanted > 0 { one.gap(other) } else { 1_000_000 }));
                assert!(wanted == 0 || 3 - map.cover(one, other) as i32 == wanted);
            }
        }
    }
}

#[test]
fn a_line_may_graze_walls_but_not_two_at_one_corner() {
    let sees = |text: &str| {
        let map = Map::shared(grid(text));
        map.in_sight(map.zone('a').unwrap().squares[0], map.zone('b').unwrap().squares[0])
    };
    assert!(sees("a#\n.b") && sees("a#.\n...\n.#b") && sees("a~~b") && sees("a.#.\n...b"));
    assert!(!sees("a#\n#b") && !sees("a.#.\n.#.b") && !sees("a#b"));
}

#[test]
fn options_are_narrowed_as_the_rules_say() {
    let mut rng = Rng::seed_from_u64(2);
    for round in 0..500 {
        let grid = random_grid(&mut rng, 40);
        let budget = if round % 3 == 0 { &NOTHING } else { &PLENTY };
        let (map, mut open) = (Map::new(grid.clone(), budget, budget), open_squares(&grid));
        open.shuffle(&mut rng);
        let Some((allies, enemies)) = open.get(..4 + rng.random_range(1..14)).map(|all| all.split_at(4))
        else {
            continue;
        };
        let (from, speed, reach) =
            (allies[0], [0, 1, 3, 5, 7, 7, 8, 19, 1000][round % 9], rng.random_range(0..12));
        let mut steps = steps_from(&grid, from, speed, enemies);
        steps.retain(|square, _| !allies[1..].contains(square));
        let options = Options::new(&map, from, speed, allies, enemies);
        let check = |what: &str, narrow: &dyn Fn(&mut Options), key: &dyn Fn(Square) -> i32| {
            let mut narrowed = options.clone();
            narrow(&mut narrowed);
            let (mut kept, least): (Vec<_>, _) =
                (narrowed.iter().collect(), steps.keys().map(|&at| key(at)).min());
            kept.sort();
            let wanted: Vec<_> = steps.keys().copied().filter(|&at| Some(key(at)) == least).collect();
            assert_eq!(
                kept, wanted,
                "{what} at speed {speed} for {allies:?} against {enemies:?} on {map:#?}"
            );
        };
        let walk_to = |targets: &[Square]| {
            let walks: Vec<_> =
                targets.iter().map(|&target| (target, steps_from(&grid, target, 2000, &[]))).collect();
            move |at: Square| {
                walks
                    .iter()
                    .map(|(target, walks)| *walks.get(&at).unwrap_or(&(10_000 + at.gap(*target))))
                    .min()
                    .unwrap()
            }
        };
        let reaches =
            |at: Square, enemy: Square, reach: i32| at.gap(enemy) <= reach && look(&grid, at, enemy).0;
        let exposed = |at: Square| enemies.iter().map(|&enemy| exposure(&grid, at, enemy)).sum::<i32>();
        let flanks = |at: Square, enemy: Square| {
            allies[1..].iter().any(|&ally| reaches(ally, enemy, 9) && enemy.is_between(at, ally))
        };
        let none = |holds: &dyn Fn(Square) -> bool| i32::from(!enemies.iter().any(|&enemy| holds(enemy)));
        check("options", &|_| (), &|_| 0);
        assert!(steps.keys().all(|&at| options.contains(at)));
        check("firing", &|all| _ = all.keep_firing(reach), &|at| none(&|enemy| reaches(at, enemy, reach)));
        check(
            "flanking",
            &|all| _ = all.keep_flanking(reach, &Vec::from_iter(allies[1..].iter().map(|&ally| (ally, 9)))),
            &|at| none(&|enemy| reaches(at, enemy, reach) && flanks(at, enemy)),
        );
        let safest = |at| if none(&|enemy| reaches(at, enemy, reach)) == 0 { exposed(at) } else { i32::MAX };
        check("safest firing", &|all| _ = all.keep_safest_firing(reach), &safest);
        check("least exposed", &|all| all.keep_least_exposed(), &exposed);
        let own = exposed(from);
        check("less exposed", &|all| _ = all.keep_less_exposed(own), &|at| i32::from(exposed(at) >= own));
        check("closing in", &|all| all.keep_nearest_to_enemies(), &walk_to(enemies));
        let fire = |all: &mut Options| {
            all.keep_firing(reach);
            all.keep_fewest_steps();
        };
        check("fewest steps", &fire, &|at| 10_000 * none(&|enemy| reaches(at, enemy, reach)) + steps[&at]);
        let score = |scores: &mut Scores| {
            for (&enemy, number) in enemies.iter().zip(1..) {
                let near = scores.near(enemy, reach);
                for (seen, cover) in scores.seen_by(enemy).into_iter().zip(0..) {
                    scores.add(seen & near, number * (cover - 3));
                }
            }
            scores.add(scores.square(from), 2);
            scores.add_for_steps_to(enemies[0], -1);
        };
        let walks = steps_from(&grid, enemies[0], 2000, &[]);
        check("scores", &|all| all.keep_best(score), &|at| {
            let near = enemies.iter().zip(1..).filter(|(enemy, _)| at.gap(**enemy) <= reach);
            let danger: i32 = near.map(|(&enemy, number)| number * exposure(&grid, at, enemy)).sum();
            danger - 2 * i32::from(at == from) + walks.get(&at).unwrap_or(&0)
        });
        if let Some(&walk) = walks.get(&from) {
            assert_eq!(walks[&map.toward(from, enemies[0], speed)], (walk - speed.min(7)).max(0));
        }
        if let Some(zone) = map.zone('X').filter(|zone| zone.squares.len() < 12) {
            check("going", &|all| all.keep_nearest_to(zone), &walk_to(&zone.squares));
        }
    }
}

#[test]
fn a_grid_that_is_read_again_shares_its_tables() {
    let map = Map::shared(grid("a.=.b"));
    assert!(std::sync::Arc::ptr_eq(&map, &Map::shared(grid("\n  a.=.b  \n\n"))));
    assert_ne!(map, Map::shared(grid("a.-.b")));
}

#[test]
fn errors_point_at_the_row_and_column() {
    let error = |text: &str| {
        let file = Source::file("yard.toml", format!("grid = \"\"\"\n{text}\"\"\""));
        Grid::parse(text, &file.at(7..file.text().len())).unwrap_err().to_string()
    };
    for (text, wanted) in [
        ("a...\n\n  ..?b\n", ["unknown sign `?` at row 2, column 3", "yard.toml:4:5"]),
        ("a. b", ["a space at row 1, column 3", "yard.toml:2:3"]),
        ("a..\n....\n...b", ["row 1 has 3: column 4 is missing", "yard.toml:2:3"]),
        ("a...\n.....b", ["row 2 has 6: column 5 is one too many", "yard.toml:3:5"]),
        (" \n", ["no squares", "yard.toml:1:8"]),
        (&".".repeat(201), ["201 squares across and 1 down", "at most 200 x 200"]),
    ] {
        assert!(wanted.iter().all(|part| error(text).contains(part)), "{}", error(text));
    }
}
