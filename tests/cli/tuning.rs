//! `sweep`, `tune`, `compare`, `sensitivity` and `test`.

use crate::common::{Outcome, Project, Row, figure, number, rows};

const HACK: &str = "scenarios/terminal-hack.toml";
const TALK: &str = "scenarios/negotiation.toml";

fn column<'a>(rows: impl IntoIterator<Item = &'a Row>, name: &str) -> Vec<&'a str> {
    rows.into_iter().map(|row| row[name].as_str()).collect()
}

fn of<'a>(rows: &'a [Row], metric: &'a str) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(move |row| row["metric"] == metric)
}

/// What a command printed, with its lines joined, and its exit status.
fn said(project: &Project, line: &str) -> (String, i32) {
    let Outcome { status, stdout, stderr } = project.run(line);
    ((stdout + &stderr).replace('\n', " "), status)
}

#[test]
fn each_study_has_its_columns_and_the_same_bytes_on_any_threads() {
    let project = Project::new();
    for (command, flags, header) in [
        ("sweep", "--vary b.cover=none,heavy", "b.cover,legal,metric,subject,value,low,high,trials,engine"),
        (
            "tune",
            "--vary field.distance=5,30",
            "field.distance,meets,scenario,metric,subject,value,low,high,out_of_rounds",
        ),
        (
            "compare",
            "--change rules.build.talent_points=16 --respend all",
            "scenario,metric,subject,before,after,difference,low,high",
        ),
        ("sensitivity", "--unit sentinel", "path,from,to,difference,low,high,out_of_rounds"),
        ("test", "", "scenario,figure,value,low,high,least,most,verdict,out_of_rounds"),
    ] {
        let [one, three] = [1, 3].map(|threads| {
            let line =
                format!("{command} scenarios/duel.toml {flags} --trials 9000 --engine fast --format csv");
            let printed = project.ok(&format!("{line} --threads {threads}"));
            (printed, project.files(&format!("output/duel.{command}")))
        });
        assert_eq!(one.0.lines().next(), Some(header));
        assert!(one == three && one.1[&format!("{command}.csv")] == one.0.as_bytes(), "{command}");
    }
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let project = Project::new();
    for (line, word) in [
        ("sweep scenarios/duel.toml --vary rules.dr.atack=3..5", "`attack`"),
        ("sweep scenarios/duel.toml --vary rules.dr.attack=7..8", "at rules.dr.attack=7"),
        ("sweep scenarios/duel.toml --vary a.medkits=0..999 --vary b.medkits=0..999", "limit is 20000"),
        ("sweep scenarios/duel.toml --vary a.medkits=0,1 --vary a.medkits=2", "twice"),
        ("sweep scenarios/duel.toml --vary a.medkits=0,1 --figure scor.a", "`score.a`"),
        ("sweep scenarios/duel.toml --vary a.medkits=0,1 --respend vangard", "`vanguard`"),
        ("tune scenarios --vary check.dr=2..6 --goal sucess=0.5", "`success`"),
        ("tune scenarios --vary check.dr=2..6 --goal success=high", "not a goal"),
        ("tune cases/duel.toml --vary a.medkits=0,1", "no goal"),
        ("compare scenarios --change check.ned=2", "`need`"),
        ("sensitivity scenarios/duel.toml --unit raider", "takes part"),
        ("test cases/duel.toml", "nothing to test"),
    ] {
        project.refuses(line, &[word]);
    }
    assert!(!project.path("output").exists());
}

#[test]
fn a_sweep_gives_what_runs_give_and_marks_illegal_points() {
    let project = Project::new();
    let swept = project.csv(&format!("sweep {TALK} --vary units.warlord.spirit=1..6 --vary check.dr=4,5"));
    let legal: Vec<_> = of(&swept, "success").filter(|row| row["legal"] == "true").collect();
    assert_eq!(column(legal.iter().copied(), "check.dr"), ["4", "5"]);
    let run = project.csv(&format!("run {TALK} --set check.dr=5 --engine exact"));
    assert_eq!(legal[1]["value"], figure(&run, "success")["value"]);

    let line = "sweep scenarios/duel.toml --vary b.units.raider=0,1 --figure survival.b.raider --trials 100";
    assert!(project.ok(line).contains("n/a"));
}

#[test]
fn tune_gives_the_boss_ten_raiders() {
    let (project, line) =
        (Project::new(), "tune cases/boss.toml --play simple --vary b.units.raider=4..16 --trials 30000");
    assert!(project.ok(&format!("{line} --goal score.a=0.32")).contains("--set b.units.raider=10\n"));
    let tuned = rows(&project.read("output/boss.tune/tune.csv"));
    assert_eq!(column(&tuned[..2], "meets"), ["true", "false"]);

    let (words, status) = said(&project, &format!("{line} --goal score.a=0.45"));
    assert!(
        status == 1 && words.contains("either side are b.units.raider=10") && words.contains("raider=9 ("),
        "{words}"
    );
}

#[test]
fn tune_finds_a_goal_on_a_figure_that_rises_and_falls() {
    // Exactly three successes are likeliest with five or six dice.
    let line = format!(
        "tune {HACK} --set check.need=3 --vary check.pool=3..12 --goal basic_success=31.25% --tolerance 0"
    );
    let tuned = Project::new().csv(&line);
    let mut meeting = column(tuned.iter().filter(|row| row["meets"] == "true"), "check.pool");
    meeting.sort_unstable();
    assert_eq!(meeting, ["5", "6"]);
}

#[test]
fn tune_warns_of_a_path_that_touches_only_files_without_a_goal() {
    let line = format!("tune cases/boss.toml {HACK} --vary b.units.raider=4..6 --goal success=0.5");
    let warnings = Project::new().run(&line).stderr;
    assert!(warnings.contains("`b.units.raider` makes no difference"), "{warnings}");
}

#[test]
fn tune_weighs_the_largest_miss_over_all_files() {
    let project = Project::new();
    for (name, pool) in [("few", 1), ("many", 3)] {
        project.write(
            &format!("checks/{name}.toml"),
            format!("kind = 'check'\ncheck = {{ pool = {pool}, dr = 4 }}"),
        );
    }
    let line = "tune checks scenarios/heist.toml --vary check.dr=2..6 --goal success=0.55 --tolerance 0.25";
    let tuned = project.csv(line);
    assert_eq!(column(&tuned[..4], "check.dr"), ["5", "5", "4", "4"]);
    assert_eq!(column(&tuned[..4], "meets"), ["true", "true", "false", "false"]);
}

#[test]
fn tune_recommends_no_build_that_it_made_illegal() {
    let project = Project::new();
    let line = format!("tune {TALK} --vary units.vanguard.perception=1..3 --goal success=0.4");
    assert_eq!(project.run(&line).status, 1);
    assert_eq!(rows(&project.read("output/negotiation.tune/tune.csv"))[0]["units.vanguard.perception"], "2");
    // Respending pays for the point elsewhere, and the line that it ends with says where.
    let answer = project.ok(&format!("{line} --respend vanguard"));
    let set = answer.lines().find(|line| line.contains("--set units.vanguard.perception=3 --set")).unwrap();
    let run = project.csv(&format!("run {TALK} --engine exact {set}"));
    assert!((number(figure(&run, "success"), "value") - 0.4).abs() <= 0.02);
    // Points that the file itself leaves unspent are no fault of the tuning.
    project
        .ok(&format!("tune {TALK} --set units.vanguard.hacking=1 --vary check.need=1..3 --goal success=0.5"));
}

#[test]
fn respending_serves_each_side_and_keeps_requirements() {
    let project = Project::new();
    let line = format!("sweep {TALK} --vary rules.build.talent_points=9,16");
    assert!(project.run(&line).stderr.contains("--respend"));
    assert!(project.csv(&format!("{line} --respend all")).iter().all(|row| row["legal"] == "true"));
    let builds = rows(&project.read("output/negotiation.sweep/builds.csv"));
    let moved = |points: &str, unit: &str, stat: &str| {
        let is_it = |row: &&Row| {
            [&row["rules.build.talent_points"], &row["unit"], &row["stat"]] == [points, unit, stat]
        };
        builds.iter().find(is_it).map(|row| number(row, "after") - number(row, "before")).unwrap()
    };
    assert_eq!([moved("16", "warlord", "charisma"), moved("16", "vanguard", "perception")], [1.0, 1.0]);
    // The shield wall requires its leadership, and the check its perception.
    assert_eq!([moved("9", "vanguard", "leadership"), moved("9", "vanguard", "perception")], [0.0, 0.0]);
}

#[test]
fn respending_leaves_a_copy_of_the_unit_as_it_was() {
    let project = Project::new();
    let twin = "--set units.twin.like=vanguard --set check.unit=twin --set check.talent=perception";
    let compared = project
        .csv(&format!("compare {TALK} {twin} --change rules.build.talent_points=16 --respend vanguard"));
    assert!(number(figure(&compared, "success"), "difference") < -0.05);
}

#[test]
fn compare_gives_exactly_nothing_where_a_change_cannot_reach() {
    let project = Project::new();
    project.write(
        "change.toml",
        "equipment.lance.weapon = { range = 30, damage = 6 }\nunits.sentinel.equipment = ['lance']",
    );
    let files = "scenarios/duel.toml scenarios/cover.toml scenarios/heist.toml";
    let compared = project.csv(&format!("compare {files} {HACK} --change-file change.toml --trials 2000"));
    let (duel, others): (Vec<_>, Vec<_>) =
        compared.into_iter().partition(|row| row["scenario"].contains("Sentinel"));
    assert!(number(figure(&duel, "score.a"), "high") < 0.0);
    assert!(others.iter().all(|row| [&row["difference"], &row["low"], &row["high"]] == ["0"; 3]));
    let (words, _) = said(&project, "compare scenarios/duel.toml --change seed=2 --trials 2000");
    assert!(words.contains("no difference that stands out from the noise"), "{words}");
}

#[test]
fn sensitivity_ranks_steps_and_names_the_assumptions() {
    let project = Project::new();
    let steps = project.csv(&format!("sensitivity {HACK}"));
    let sizes: Vec<_> = steps.iter().map(|row| number(row, "difference").abs()).collect();
    assert!(sizes.is_sorted_by(|a, b| a >= b));
    assert_eq!([&steps[0]["path"], &steps[0]["from"], &steps[0]["to"]], ["check.need", "1", "2"]);
    assert!((sizes[0] - 7.0 / 128.0).abs() < 1e-12);

    let (words, _) = said(&project, &format!("sensitivity {HACK} --figure critical_failure"));
    assert!(words.contains("leans most on rules.dice.botch=most-ones"), "{words}");
    let (words, _) = said(&project, "sensitivity scenarios/duel.toml --trials 3000 --engine fast");
    let (scenario, rules) = words.split_once("Other ways to read the books").unwrap();
    assert!(!scenario.split_once("The units, their gear").unwrap().1.contains("rules."), "{words}");
    let (readings, assumed) = rules.split_once("The rules that we assumed").unwrap();
    assert!(readings.contains("rules.combat.armor") && assumed.contains("damage_per_hit"), "{words}");
    let (words, _) = said(&project, "sensitivity scenarios/duel.toml --unit vanguard --trials 3000");
    assert!(words.contains("most in body") && words.contains("kevlar_vest"), "{words}");
}

#[test]
#[ignore = "slow"]
fn the_shipped_scenarios_meet_their_expectations() {
    let verdicts = Project::new().csv("test scenarios");
    assert!(verdicts.len() > 16 && verdicts.iter().all(|row| row["verdict"] == "pass"));
}

#[test]
fn test_fails_or_stays_undecided() {
    let project = Project::new();
    let verdict = |between: &str, flags: &str| {
        let expect = format!("expect = [{{ figure = 'success', between = [{between}] }}]");
        project.write("third.toml", format!("kind = 'check'\ncheck = {{ pool = 2, dr = 5 }}\n{expect}"));
        let Outcome { status, stdout, .. } = project.run(&format!("test third.toml --format csv {flags}"));
        format!("{} {status}", rows(&stdout)[0]["verdict"])
    };
    assert_eq!(verdict("0.5555555555555556, 0.6", ""), "pass 0");
    assert_eq!(verdict("0.5556, 0.6", ""), "fail 1");
    assert_eq!(verdict("0.5556, 0.6", "--engine fast --trials 50000"), "undecided 1");
    assert_eq!(verdict("0.6, 0.7", "--engine fast"), "fail 1");
}

#[test]
fn a_misspelt_path_is_blamed_on_a_file_that_could_have_had_it() {
    let project = Project::new();
    for flags in ["--set b.cuver=light --change seed=2", "--change b.cuver=light"] {
        project.refuses(&format!("compare {HACK} scenarios/duel.toml {flags}"), &["did you mean `cover`"]);
    }
    project.refuses(&format!("compare {HACK} scenarios/duel.toml --change b.xyzzy=1"), &["`b` has no"]);
}

#[test]
fn scenarios_of_one_name_are_pointed_out() {
    let project = Project::new();
    let check = "kind = 'check'\ncheck = { pool = 2, dr = 5 }";
    project.write("acts/one/lock.toml", check).write("acts/two/lock.toml", check);
    let (words, status) = said(&project, "compare acts --change check.dr=4");
    assert!(status == 0 && words.contains("share the name `lock`"), "{words}");
}

#[test]
fn folders_that_differ_after_a_dot_keep_their_own_results() {
    let project = Project::new();
    for folder in ["v1.1", "v1.2"] {
        project.write(&format!("{folder}/lock.toml"), "kind = 'check'\ncheck = { pool = 2, dr = 5 }");
        project.ok(&format!("compare {folder} --change check.dr=4"));
        assert!(project.path(&format!("output/{folder}.compare/compare.csv")).is_file());
    }
}
