use super::Files;
use std::fs;

#[test]
fn a_map_is_read_from_beside_the_file_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("maps")).unwrap();
    fs::write(path("maps/yard.txt"), "\u{feff}a..b\r\na##b").unwrap();
    fs::write(path("maps/yard.toml"), "map.grid = 'yard.txt'").unwrap();
    fs::write(path("raid.toml"), "include = 'maps/yard.toml'").unwrap();
    fs::write(path("lost.toml"), "map.grid = 'yard.txt'").unwrap();
    let mut files = Files::default();
    let draft = files.load(&path("raid.toml"), &[]).unwrap();
    let grid = draft.tree.at("map.grid").unwrap();
    assert_eq!(grid.text(), Some("a..b\na##b\n"));
    assert!(grid.place.within("a..b\na##b\n", 6..7).describe().unwrap().ends_with("yard.txt, line 2"));
    assert!(files.touched.contains(&path("maps/yard.txt")));
    let error = files.load(&path("lost.toml"), &[]).unwrap_err().to_string();
    assert!(error.contains("lost.toml:1") && error.contains("no such file"), "{error}");
}
