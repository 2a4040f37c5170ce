//! Taking values away, tables that merge, files read as written, and the warnings that results carry.

use crate::common::Project;

const SQUADS: &str = "run scenarios/squads.toml --trials 200";

fn input(project: &Project, folder: &str) -> serde_json::Value {
    stored(project, folder)["input"].take()
}

fn stored(project: &Project, folder: &str) -> serde_json::Value {
    serde_json::from_str(&project.read(&format!("output/{folder}/result.json"))).unwrap()
}

#[test]
fn a_flag_and_a_file_take_a_value_away() {
    let project = Project::new();
    project.write("mob.toml", "include = 'scenarios/squads.toml'\nunset = ['a.leader', 'a.tactic']");
    let mob = project.csv("run mob.toml --trials 200");
    assert!(input(&project, "mob")["a"]["leader"].is_null());
    assert_eq!(project.csv(&format!("{SQUADS} --unset a.leader --unset a.tactic")), mob);
    assert_ne!(project.csv(SQUADS), mob);
    project.refuses(&format!("{SQUADS} --unset a.leadr"), &["did you mean `leader`?"]);
    project.write("typo.toml", "include = 'scenarios/squads.toml'\nunset = ['a.leadr']");
    project.refuses("run typo.toml", &["typo.toml:2", "did you mean `leader`?"]);
    project.write("change.toml", "unset = ['units.sentinel.equipment.kevlar_vest']");
    let compare = |change: &str| project.csv(&format!("compare scenarios/duel.toml {change}"));
    assert_eq!(
        compare("--change-file change.toml"),
        compare("--change units.sentinel.equipment=[assault_rifle]")
    );
}

#[test]
fn toml_is_read_as_it_is_written() {
    let project = Project::new();
    project.write(
        "決闘１.toml",
        "include = 'scenarios/duel.toml'\nname = '決闘　１'\nunits.'兵１'.like = 'sentinel'",
    );
    project.write("outer.toml", "include = ['決闘１.toml']").ok("run outer.toml --trials 200");
    assert_eq!(input(&project, "outer")["name"], "決闘　１");
    assert!(input(&project, "outer")["units"]["兵１"].is_object());
    // What is valid only once it is tidied still opens.
    for pasted in ["seed\u{a0}=\u{a0}１２", "seed = 12\nb.cover = 'ｈｅａｖｙ'"] {
        project.write("pasted.toml", format!("include = 'scenarios/duel.toml'\n{pasted}"));
        assert!(project.run("run pasted.toml --trials 200").stderr.contains("read as plain ones"));
        assert_eq!(stored(&project, "pasted")["seed"], 12);
    }
}

#[test]
fn results_carry_the_warnings_of_their_own_input() {
    let project = Project::new();
    project.write("extra.csv", "Name,Tier,<b>Lore\nExtra,1,old");
    project.write("noisy.toml", "include = ['scenarios/duel.toml', 'extra.csv']\nunits.sentinel.dodge = 2");
    project.ok("run noisy.toml scenarios/duel.toml --trials 200");
    project.ok("sweep noisy.toml --vary rules.dr.attack=3-4 --trials 200");
    project.ok("run output/noisy/result.json --out again");
    for page in ["output/noisy", "output/noisy.sweep", "again/noisy"] {
        let page = project.read(&format!("{page}/report.html"));
        assert!(page.contains("&lt;b&gt;Lore") && page.matches("add up to 14").count() == 1, "{page}");
    }
    let warnings = stored(&project, "noisy")["warnings"].to_string();
    assert!(warnings.contains("extra.csv") && warnings.contains("add up to 14"), "{warnings}");
    assert_eq!(stored(&project, "duel")["warnings"], serde_json::json!([]));
}
