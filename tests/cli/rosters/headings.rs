//! Rosters and armories whose headings are not the manual's, and columns that override a formula.

use crate::common::{Project, figure, number};

const ARMORY: &str = "equipment.assault_rifle.weapon = { range = 24, dice = 1, damage = 1 }\n\
    equipment.kevlar_vest.armor = 3\nequipment.pistol.weapon.range = 8\n";
const STATS: [&str; 3] = [
    "Name,Tier,Mind,Body,Spirit,Combat,Endurance,Perception,Leadership,Hacking,Charisma,Dodge,Defense",
    "Vanguard,3,4,5,3,4,3,2,3,2,1,0,0",
    "Sentinel,3,4,4,4,3,2,1,1,1,1,3,3",
];
const KIT: &str = "\"Assault Rifle, Kevlar Vest\"";
const RUN: &str = "run duel.toml --engine exact";
const CLEAN: f64 = 0.644_683;

/// The two units' stats, and more columns.
fn bare(more: [&str; 3]) -> String {
    STATS.iter().zip(more).map(|(stats, more)| format!("{stats},{more}\n")).collect()
}

/// The same with the book's equipment.
fn with([headings, first, second]: [&str; 3]) -> String {
    bare([&format!("Equipment,{headings}"), &format!("{KIT},{first}"), &format!("{KIT},{second}")])
}

fn clean() -> String {
    bare(["Equipment", KIT, KIT])
}

fn duel(roster: &str, more: &str) -> Project {
    let scenario = format!(
        "kind = 'battle'\ninclude = ['armory.toml', 'roster.csv']\na.units.vanguard = 1\nb.units.sentinel = 1\n{more}"
    );
    let project = Project::new();
    project.write("armory.toml", ARMORY).write("roster.csv", roster).write("duel.toml", scenario);
    project
}

fn win(project: &Project, flags: &str) -> f64 {
    number(figure(&project.csv(&format!("{RUN} {flags}")), "win.a"), "value")
}

#[track_caller]
fn gives(roster: &str, more: &str, expected: f64) {
    let win = win(&duel(roster, more), "");
    assert!((win - expected).abs() < 1e-6, "{win}, not {expected}:\n{roster}{more}");
}

fn transposed(roster: &str) -> String {
    let rows: Vec<Vec<_>> = roster.lines().map(|line| line.splitn(14, ',').collect()).collect();
    (0..14).map(|at| format!("{},{},{}\n", rows[0][at], rows[1][at], rows[2][at])).collect()
}

#[test]
fn reads_the_headings_that_rosters_use() {
    gives(&clean(), "", CLEAN);
    gives(&clean().replace("Tier", "Level").replace("Vanguard,3", "Vanguard,2"), "", 0.208_726);
    gives(&clean().replace("Name", "Model"), "", CLEAN);
    gives(&with(["ID", "1", "2"]), "", CLEAN);
    gives(&with(["Level,Rank", "12,Major", "9,Private"]), "columns.Level = 'ignore'", CLEAN);
    let doubtful = with(["Wounds,Initiative,Attacks", "0,+2,3", "3,-1,3"]);
    duel(&doubtful, "").refuses(RUN, &["`Wounds` are not read", "`Initiative`", "`Attacks`"]);
    gives(&doubtful, "columns = { Wounds = 'ignore', Initiative = 'ignore', Attacks = 'ignore' }", CLEAN);
    let skills = format!(
        "Name,Tier,Mind,Body,Spirit,Skills,Equipment\n\
        Vanguard,3,4,5,3,\"Combat: 4, Endurance: 3, Perception: 2, Leadership: 3, Hacking: 2, Charisma: 1\",{KIT}\n\
        Sentinel,3,4,4,4,Combat 3; Endurance 2; Perception 1; Leadership 1; Hacking 1; Charisma 1; Dodge 3; Defense 3,{KIT}"
    );
    gives(&skills, "", CLEAN);
}

#[test]
fn row_numbers_stay_ids_where_a_scenario_uses_them() {
    let project = duel(&with(["ID", "1", "2"]), "");
    project.write("duel.toml", project.read("duel.toml").replace("vanguard", "1").replace("sentinel", "2"));
    assert!((win(&project, "") - CLEAN).abs() < 1e-6);
}

#[test]
fn reads_a_column_for_each_unit() {
    let sheet = transposed(&clean());
    for corner in ["Name", "", "Stat"] {
        gives(&sheet.replace("Name", corner), "", CLEAN);
    }
    gives(&format!("# Draft\nThe duel\n{}", sheet.replace(',', ";").replace("; ", ", ")), "", CLEAN);
    duel(&sheet.replace("Body,5,4", "Body,5,x"), "").refuses(RUN, &["row 4, column C"]);
}

#[test]
fn reads_gear_from_any_column_that_names_items() {
    let slots = ",Kevlar Vest,Assault Rifle";
    for headings in [
        "Equipment,Armor,Weapon",
        "Equipment,Gear,Equipment",
        "Notes,Worn,Right hand",
        "Item 1,Item 2,Item 3",
    ] {
        gives(&bare([headings, slots, slots]), "", CLEAN);
    }
    gives(
        &bare(["Weapon,Armor", "Assault Rifle,Kevlar Vest", "Assault Rifle,Kevlar Vest"])
            .replace("Name", "Model"),
        "",
        CLEAN,
    );
    // These only repeat or remark.
    gives(
        &with(["Armor,Weapon,Loot", "Kevlar Vest,Fists,Pistol", "Kevlar Vest,Assault Rifle,Pistol"]),
        "",
        CLEAN,
    );
    duel(&bare(["Weapon", "Asault Rifle", "Asault Rifle"]), "")
        .refuses(RUN, &["did you mean `assault_rifle`?", "column N"]);
}

#[test]
fn an_inch_is_a_pace() {
    for range in ["\"24\"\"\"", "24\"", "24 in", "24”"] {
        let project = duel(&clean(), "");
        let armory = format!("Name,Range,Dice,Damage,Armor\nAssault Rifle,{range},1,1,\nKevlar Vest,,,,3\n");
        project.write("armory.csv", armory).write("armory.toml", "include = 'armory.csv'");
        assert!((win(&project, "") - CLEAN).abs() < 1e-6, "{range}");
    }
}

#[test]
fn numbers_that_are_not_read_are_an_error() {
    let short = with(["Age", "1", "2"]).replace("Dodge,Defense", "Ddg,Df");
    duel(&short, "").refuses(RUN, &["`Ddg`", "`Df`", "row 1, column L", "columns = {"]);
    gives(&short, "columns = { Ddg = 'dodge', df = 'Defense' }", CLEAN);
    gives(&short, "columns = { Ddg = 'ignore', Df = 'ignore' }", 0.882_119);
    duel(&short, "columns.Ddg = 'dodeg'").refuses(RUN, &["did you mean `dodge`?", "duel.toml"]);
}

#[test]
fn a_scenario_says_what_any_heading_means() {
    let roster =
        bare(["Zeug,Health", &format!("{KIT},1"), &format!("{KIT},2")]).replace("Name,Tier", "Wer,St.");
    gives(&roster, "columns = { Wer = 'name', 'St.' = 'tier', Zeug = 'gear', Health = 'ignore' }", CLEAN);
}

#[test]
fn a_unit_has_its_own_health_and_armor() {
    gives(&with(["Health", "8", "12"]), "", 0.356_221);
    gives(&with(["HP", "8 HP", "-"]), "", 0.356_221);
    gives(&bare(["Equipment,Armor", "Assault Rifle,3", "Assault Rifle,3"]), "", CLEAN);
    gives(&bare(["Equipment,Armor", "Assault Rifle,3", "Assault Rifle,Kevlar Vest"]), "", CLEAN);
    duel(&with(["Health", "8", "lots"]), "").refuses(RUN, &["`lots` is not a whole number"]);
    duel(&with(["Health", "8", "0"]), "").refuses(RUN, &["0 health", "row 3"]);
    duel(&with(["Helth", "8", "12"]), "").refuses(RUN, &["did you mean `Health`?"]);
    let stderr = duel(&with(["Armor", "5", "3"]), "").run(RUN).stderr;
    assert!(stderr.contains("vanguard's armor of 5 adds to the 3 of its items"), "{stderr}");
    // The Sentinel's 12 is its formula's, and not the 8 of the unit that it is like.
    gives(&with(["Health,Like", "8,", "12,Vanguard"]), "", 0.356_221);
}

#[test]
fn cells_that_repeat_the_formulas_pin_nothing() {
    let shown = with(["Health,Armor,AP,Attack,Morale,Speed", "14,3,3,10,high,5", "12,3,3,8,low,5"]);
    let changes = [
        ("", "--set units.sentinel.endurance=4 --set units.sentinel.dodge=1"),
        ("", "--set equipment.kevlar_vest.armor=1"),
        ("units.sentinel = { endurance = 4, dodge = 1 }", ""),
        ("equipment.kevlar_vest.armor = 5", ""),
        ("rules.formulas.health = 'body * 2'", ""),
    ];
    for (more, flags) in changes {
        assert_eq!(win(&duel(&shown, more), flags), win(&duel(&clean(), more), flags), "{more}{flags}");
    }
}

#[test]
fn costs_and_limits_are_read_and_words_there_still_open() {
    let project =
        duel(&with(["Points,Most,Tags", "\"12,5\",2,\"Heavy Infantry, Stealth\"", "12 pts,any,"]), "");
    let stderr = project.run(RUN).stderr;
    assert!(stderr.contains("rows whose cost is no number: 3") && stderr.contains("`stealth`"), "{stderr}");
    let stored: serde_json::Value = serde_json::from_str(&project.read("output/duel/result.json")).unwrap();
    let [vanguard, sentinel] = ["vanguard", "sentinel"].map(|id| &stored["input"]["units"][id]);
    assert_eq!(
        [&vanguard["cost"], &vanguard["most"], &sentinel["cost"]].map(|it| it.to_string()),
        ["12.5", "2", "\"12 pts\""]
    );
    assert_eq!(vanguard["tags"], serde_json::json!(["heavy_infantry"]));
}

#[test]
fn an_armory_sheet_holds_modifiers() {
    let sheet = "Name,Kind,If,Attack,Defense,Damage,Pierce,Range,Dice,Targets,Radius\n\
        Berserk,ability,Wounds × 2 ≥ Health,+2,-1,Tier / 3,,,,,\n\
        Assault Rifle,weapon,,0,0,1,1,24,1,2,1\n";
    let toml = "abilities.berserk.modifiers = [{ if = 'wounds * 2 >= health', attack = 2, defense = -1, damage = 'tier / 3' }]\n\
        equipment.assault_rifle = { weapon = { targets = 2, radius = 1 }, modifiers = [{ pierce = 1 }] }\n";
    let [by_sheet, by_toml] = [("more.csv", sheet), ("more.toml", toml)].map(|(name, text)| {
        let project = duel(&with(["Abilities", "Berserk", ""]), "");
        let scenario = project.read("duel.toml").replace("'roster.csv'", &format!("'{name}', 'roster.csv'"));
        win(project.write(name, text).write("duel.toml", scenario), "")
    });
    assert!(by_sheet == by_toml && (by_sheet - CLEAN).abs() > 0.001, "{by_sheet} {by_toml}");
}
