//! Bad input: each fault has its place, its line and its mend.

use crate::common::Project;

#[test]
fn every_error_of_a_file_comes_in_one_go() {
    let project = Project::new();
    let lines = [
        "kind = 'battle'",
        "include = ['scenarios/library/roster.toml']",
        "rules.dr.atack = 5",
        "rules.formulas.health = 'bdy + 2'",
        "units.vanguard.mind = 5",
        "units.raider.combat = 4.5",
        "a = { units = { vanguard = 1 }, cover = 'heavvy' }",
        "b = { units = { sentinal = 1 } }",
    ];
    project.write("bad.toml", lines.join("\n"));
    let said = project.refuses(
        "run bad.toml",
        &[
            "`atack` is not a setting\n --> bad.toml:3:10\n  |\n3 | rules.dr.atack = 5\n  |          ^^^^^\n",
            "did you mean `attack`?",
            "bad.toml:4:26",
            "did you mean `body`?",
            "vanguard's attributes add up to 13, and the budget is 12",
            "error: a talent must be a whole number, and this is `4.5`",
            "did you mean `heavy`?",
            "did you mean `sentinel`?",
        ],
    );
    assert_eq!([said.matches("error: ").count(), said.matches("= help: ").count()], [6, 6], "{said}");
    assert!(!project.path("output").exists());
}

#[test]
fn a_file_that_is_no_scenario_says_what_it_lacks() {
    let project = Project::new();
    project.write("empty.toml", "").write("broken.toml", "kind = battle\n[a\n").write("other.json", "{}");
    project.write("curly.toml", "kind = “battle”").write("newer.toml", "format = 2\nsquads = 1");
    project.refuses("run missing.toml", &["missing.toml", "no such file"]);
    project.refuses("run empty.toml", &["no `kind`"]);
    project.refuses("run broken.toml", &["broken.toml:1:"]);
    project.refuses("run curly.toml", &["curly quotes"]);
    project.refuses("run other.json", &["not a stored result"]);
    project.refuses("run newer.toml", &["install a newer ifsim"]);
}

#[test]
fn a_bad_option_is_named() {
    let project = Project::new();
    for (option, words) in [
        ("--set a.covr=heavy", "did you mean `cover`?"),
        ("--set units.vangard.body=4", "did you mean `vanguard`?"),
        ("--set rules.dr.attack=9", "--> --set rules.dr.attack=9"),
        ("--set check.dr=4", "kind = \"check\""),
        ("--set a.cover", "PATH=VALUE"),
        ("--trials 0", "from 1 to"),
        ("--precision 5", "0.001 is a tenth"),
        ("--trials 9 --precision 0.1", "cannot be used with"),
    ] {
        project.refuses(&format!("run scenarios/duel.toml {option}"), &[words]);
    }
}

#[test]
fn an_infiltration_that_cannot_be_played_points_at_the_place() {
    let project = Project::new();
    let file = "kind = 'infiltration'
[[infiltrators]]
stealth = 9
initiative = '9+2d6'
act.physical = 8
[[targets]]
initiative = '8+1d6'
sensors = [{ plane = 'physical', pool = 5 }, { plane = 'matrix', pool = 5 }]
objectives = [{ plane = 'physical' }]";
    for (from, to, message, line) in [
        ("9+2d6", "9+d", "is not an initiative", 4),
        ("stealth = 9", "", "has no `stealth`", 2),
        ("stealth = 9", "enters = false", "nobody enters", 2),
        ("= 8", "= 'mind'", "none is named", 5),
        ("pool = 5", "pool = 5, count = 0", "nothing watches", 6),
        ("'physical' }]", "'astral' }]", "covers the plane `astral`", 9),
        ("'physical' }]", "'matrix' }]", "nobody can lead against the objective", 9),
        (
            "objectives = [{ plane = 'physical' }]",
            "loud = 'cases/check-attack.toml'",
            "must name a battle",
            9,
        ),
    ] {
        project.write("run.toml", file.replace(from, to));
        project.refuses("run run.toml", &[message, &format!("run.toml:{line}:")]);
    }
    project.write("run.toml", file.replace("act.physical", "act.astral").replace("objectives", "#"));
    project.refuses(
        "run run.toml",
        &["nobody can lead against the target", "run.toml:6:", "matrix or physical"],
    );
}

#[test]
fn what_is_only_doubtful_is_played_with_a_warning() {
    let project = Project::new();
    for (line, warning) in [
        ("duel.toml --set units.vanguard.combat=3", "talents add up to 14"),
        ("heist.toml --set infiltrators.seer.enters=false", "seer does not enter"),
    ] {
        let outcome = project.run(&format!("trace scenarios/{line}"));
        assert!(outcome.status == 0 && outcome.stderr.starts_with("warning: "), "{outcome:?}");
        assert!(outcome.stderr.contains(warning), "{outcome:?}");
    }
}

#[test]
fn only_validate_checks_the_units_that_are_not_fielded() {
    let project = Project::new();
    project.ok("trace scenarios/duel.toml --set units.raider.body=9");
    project.refuses("validate scenarios/duel.toml --set units.raider.body=9", &["raider's body is 9"]);
}
