use super::*;
use model::map::Map;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

type Line<'a> = &'a [(f64, f64)];

/// A file of this many cells, cropped so that it starts at (3, 1).
fn file(size: (f64, f64), walls: &[Line], objects: &[Line], doors: &[Line]) -> Vec<u8> {
    let line =
        |line: &Line| line.iter().map(|(x, y)| json!({ "x": x + 3.0, "y": y + 1.0 })).collect::<Value>();
    let file = json!({
        "resolution": { "map_origin": { "x": 3, "y": 1 }, "map_size": { "x": size.0, "y": size.1 } },
        "line_of_sight": walls.iter().map(line).collect::<Value>(),
        "objects_line_of_sight": objects.iter().map(line).collect::<Value>(),
        "portals": doors.iter().map(|door| json!({ "bounds": line(door), "closed": true })).collect::<Value>(),
        "image": "iVBORw0KGgo=",
    });
    file.to_string().into()
}

fn rows(file: &[u8], paces: usize) -> String {
    parse("cellar.dd2vtt", file, paces).unwrap().grid.rows().collect::<Vec<_>>().join(" ")
}

#[test]
fn draws_walls_and_objects_and_leaves_a_narrow_door_open() {
    let walls: [Line; 3] =
        [&[(2.0, -9.0), (2.0, 1.1)], &[(2.0, 1.9), (2.0, 1e9)], &[(-5.0, -1.0), (9.0, -1.0)]];
    let table: Line = &[(3.0, 1.0), (4.0, 1.0), (4.0, 2.0), (3.0, 2.0), (3.0, 1.0)];
    let file = file((4.0, 3.0), &walls, &[table], &[&[(2.0, 1.1), (2.0, 1.9)], &[(9.0, 1.0), (9.0, 2.0)]]);
    assert_eq!(rows(&file, 2), "....#... ....#... ......## ......## ....#... ....#...");
    assert_eq!(rows(&[b"\xef\xbb\xbf", &file[..]].concat(), 1), "..#. ...# ..#.");
    let openings = parse("cellar.dd2vtt", &file, 2).unwrap().openings;
    assert_eq!(openings, [(Square::new(4, 2), Opening::Door)]);
}

#[test]
fn a_door_in_a_corner_makes_no_hole_in_the_other_wall() {
    let walls: [Line; 2] = [&[(0.0, 1.0), (3.0, 1.0)], &[(1.0, 2.0), (1.0, 3.0)]];
    let file = file((3.0, 3.0), &walls, &[], &[&[(1.0, 1.0), (1.0, 2.0)]]);
    assert_eq!(rows(&file, 2), "...... ...... ###### ...... ..#... ..#...");
}

#[test]
fn a_wall_at_any_angle_lets_no_step_or_sight_through() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let mut x = || f64::from(rng.random_range(8..=40)) / 8.0;
        let wall = [(x(), -1.0), (x(), x()), (x(), 7.0)];
        let map = Map::shared(parse("cave.uvtt", &file((6.0, 6.0), &[&wall], &[], &[]), 2).unwrap().grid);
        for (left, right) in (0..144).map(|pair| (Square::new(0, pair / 12), Square::new(11, pair % 12))) {
            assert!(!map.connects(left, right) && !map.in_sight(left, right), "{wall:?} {map:#?}");
        }
    }
}

#[test]
fn refuses_what_is_no_map_or_too_large() {
    let sized = |x, y| file((x, y), &[], &[], &[]);
    for (bytes, wanted) in [
        (b"\x89PNG".to_vec(), "not a Universal VTT file"),
        (b"{}".to_vec(), "missing field `resolution`"),
        (sized(4.0, 4.0)[..50].to_vec(), "ends too soon"),
        (sized(0.0, 4.0), "is 0 x 4 cells"),
        (sized(150.0, 4.0), "use --paces 1"),
        (sized(1e300, 4.0), "200 x 200; export a smaller part"),
    ] {
        let error = parse("cellar.dd2vtt", &bytes, 2).err().unwrap().to_string();
        assert!(error.contains(wanted) && error.contains("cellar.dd2vtt"), "{error}");
    }
}

#[test]
fn a_window_lets_only_sight_through_unless_it_is_the_only_way() {
    let walls: [Line; 1] = [&[(1.0, 0.0), (1.0, 3.0)]];
    let portals: [Line; 2] = [&[(1.0, 0.0), (1.0, 1.0)], &[(1.0, 2.0), (1.0, 3.0)]];
    let opened = |portals: &[Line]| {
        String::from_utf8(file((3.0, 3.0), &walls, &[], portals))
            .unwrap()
            .replacen("true", "false", 1)
            .into_bytes()
    };
    assert_eq!(rows(&opened(&portals), 1), ".~. .#. ...");
    assert_eq!(rows(&opened(&portals[..1]), 1), "... .#. .#.");
}

#[test]
fn an_object_is_solid_though_its_outline_ends_a_pixel_short() {
    let boulder: Line = &[(1.1, 1.1), (3.9, 1.1), (3.9, 3.9), (1.1, 3.9), (1.1, 1.104)];
    assert_eq!(rows(&file((5.0, 5.0), &[], &[boulder], &[]), 1), "..... .###. .###. .###. .....");
}

#[test]
fn a_gap_in_a_wall_stays_open_and_a_crack_stays_shut() {
    let joins = |top: f64, bottom: f64| {
        let file = file((8.0, 6.0), &[&[(4.0, 0.0), (4.0, top)], &[(4.0, bottom), (4.0, 6.0)]], &[], &[]);
        Map::shared(parse("arch.uvtt", &file, 2).unwrap().grid)
            .connects(Square::new(0, 0), Square::new(15, 0))
    };
    assert!(joins(2.55, 3.35) && !joins(2.7, 2.8));
}

#[test]
fn a_way_that_is_too_narrow_for_the_grid_names_the_paces_that_keep_it() {
    let walls: [Line; 2] = [
        &[(0.0, 4.0), (3.29, 4.0), (8.0, 8.71), (8.0, 12.0)],
        &[(4.0, 0.0), (4.0, 3.29), (8.71, 8.0), (12.0, 8.0)],
    ];
    let file = file((12.0, 12.0), &walls, &[], &[]);
    let error = parse("corridor.uvtt", &file, 2).err().unwrap().to_string();
    let paces: usize = error.split("use --paces ").nth(1).unwrap().trim().parse().unwrap();
    let map = Map::shared(parse("corridor.uvtt", &file, paces).unwrap().grid);
    assert!(map.connects(Square::new(1, 1), Square::new(11 * paces, 11 * paces)));
}

#[test]
fn endless_scribbles_are_refused_before_they_are_drawn() {
    let scribble = Vec::from_iter((0..5_000).map(|at| if at % 2 == 0 { (0.0, 0.0) } else { (99.0, 99.0) }));
    let error = parse("scribble.uvtt", &file((100.0, 100.0), &[], &[&scribble], &[]), 2).err().unwrap();
    assert!(error.to_string().contains("paces long"), "{error}");
}
