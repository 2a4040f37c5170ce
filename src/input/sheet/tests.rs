use crate::{Draft, Files};
use model::Result;
use std::fs;
use std::path::Path;

fn fixture(name: &str) -> Draft {
    Files::default().load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(name), &[]).unwrap()
}

/// Loads the last file over the others.
fn load(files: &[(&str, &str)]) -> Result<Draft> {
    let folder = tempfile::tempdir().unwrap();
    let mut paths: Vec<_> = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    paths.iter().zip(files).for_each(|(path, (_, text))| fs::write(path, text).unwrap());
    Files::default().load(&paths.pop().unwrap(), &paths)
}

fn at(draft: &Draft, path: &str) -> String {
    draft.tree.at(path).map_or("nothing".into(), |node| node.value.to_string())
}

#[test]
fn an_armory_sheet_equals_its_toml() {
    let (sheet, toml) = (fixture("rosters/armory.csv"), fixture("cases/library/armory.toml"));
    for list in ["equipment", "abilities"] {
        let mut items = sheet.tree.get(list).unwrap().clone();
        items.table_mut().unwrap().values_mut().for_each(|item| drop(item.remove("name")));
        assert_eq!(items.to_json(), toml.tree.get(list).unwrap().to_json());
    }
}

#[test]
fn zeros_make_no_weapon_and_no_aura() {
    let armory = "Name,Armour,Range,Dice,Effect,Uses,Aura Attack,Aura Radius\nVest,3,0,0,none,0,0,0";
    assert_eq!(at(&load(&[("a.csv", armory)]).unwrap(), "equipment.vest"), r#"{ armor = 3, name = "Vest" }"#);
}

#[test]
fn an_item_without_a_kind_goes_where_it_is_carried() {
    let sheet = ("a.csv", "Name,Armor\nVest,3\nHide,1\nSpare,2\nName,Equipment,Abilities\nBear,Vest,Hide");
    let draft = load(&[sheet, ("b.toml", "equipment.vest.armor = 4")]).unwrap();
    let armor = |list| ["vest", "hide", "spare"].map(|id| at(&draft, &format!("{list}.{id}.armor")));
    assert_eq!([armor("equipment"), armor("abilities")], [["4", "nothing", "2"], ["nothing", "1", "2"]]);
    let diagnostics = load(&[sheet, ("b.toml", "equipment.hide.armor = 4")]).unwrap_err();
    assert!(diagnostics.to_string().contains("units list it under abilities"), "{diagnostics}");
}

#[test]
fn lists_find_items_by_id_or_by_name() {
    let armory = "[equipment]\nAR-15 = {}\nmk2 = { name = 'Vest: Mark II' }\nclub = {}\nclub_plus = {}";
    let roster = "Name;Equipment\nA;ar 15, Vest: Mark II, Club+\nB;Club: heavy, AR-15";
    let draft = load(&[("a.toml", armory), ("b.csv", roster)]).unwrap();
    assert_eq!(at(&draft, "units.a.equipment"), r#"["AR-15", "mk2", "club_plus"]"#);
    assert_eq!(at(&draft, "units.b.equipment"), r#"["club", "AR-15"]"#);
    assert!(draft.warnings.to_string().contains("`AR-15` follows a note"));
}

#[test]
fn reads_the_scenarios_own_talents() {
    let rules = "[rules.talents]\npsi_power = { attribute = 'mind' }\ncost = { attribute = 'mind' }";
    let draft =
        load(&[("a.csv", "Name,Psi Power,Cost,Exempt\nЁж's Élite,2,1,x"), ("b.toml", rules)]).unwrap();
    let unit = ["psi_power", "cost", "exempt"].map(|key| at(&draft, &format!("units.ёжs_élite.{key}")));
    assert_eq!(unit, ["2", "1", "true"]);
}
