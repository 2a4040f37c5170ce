//! The files of a run.

use crate::common::{Project, number, rows};

#[test]
fn each_kind_writes_its_tables_and_charts() {
    let project = Project::new();
    let printed =
        project.ok("run cases/duel.toml cases/check-opposed.toml cases/heist.toml --trials 999 --format csv");
    assert!(printed.starts_with("scenario,metric,subject,value,low,high,trials,engine\n"));
    let mut stored = Vec::new();
    for (folder, tables, charts) in [
        ("duel", "health_left rounds summary survivors", "health_left outcomes rounds survivors units"),
        ("check-opposed", "successes summary", "net_hits outcomes successes"),
        (
            "heist",
            "goal_boxes loud_boxes monitors rounds summary",
            "goal_boxes loud_boxes monitors outcomes rounds team",
        ),
    ] {
        let files = project.files(&format!("output/{folder}"));
        let stems =
            |ending| files.keys().filter_map(|name| name.strip_suffix(ending)).collect::<Vec<_>>().join(" ");
        assert_eq!(
            [".csv", ".svg", ".png", ".json", ".html"].map(stems),
            [tables, charts, charts, "result", "report"]
        );
        assert!(files["outcomes.png"].starts_with(b"\x89PNG"));
        stored.extend(rows(&project.read(&format!("output/{folder}/summary.csv"))));
    }
    assert_eq!(rows(&printed), stored);
    for whole in ["duel/rounds", "heist/rounds"] {
        let sum: f64 =
            rows(&project.read(&format!("output/{whole}.csv"))).iter().map(|row| number(row, "value")).sum();
        assert!((sum - 1.0).abs() < 1e-9, "{whole}");
    }
}

#[test]
fn a_stored_result_is_repeated_from_that_file_alone() {
    for (stem, options) in [
        ("squads", "--precision 0.02 --seed 5 --set b.units.raider=6"),
        ("heist-gone-loud", "--trials 500 --set targets.vault.loud.b.cover=heavy"),
        ("negotiation", "--engine exact"),
    ] {
        let project = Project::new();
        project.ok(&format!("run scenarios/{stem}.toml {options}"));
        std::fs::remove_dir_all(project.path("scenarios")).unwrap();
        project.ok(&format!("run output/{stem}/result.json --out again --threads 3"));
        let [mut first, mut again] = ["output", "again"].map(|out| project.files(&format!("{out}/{stem}")));
        // The page names the command that made it, and the list of files has its checksum.
        [&mut first, &mut again].into_iter().for_each(|files| _ = files.remove(".ifsim-files"));
        assert!(first.remove("report.html") != again.remove("report.html") && first == again, "{stem}");
    }
}

#[test]
fn new_results_replace_all_of_the_old_and_nothing_else() {
    let project = Project::new();
    project.ok("run scenarios/negotiation.toml --trials 9 --xlsx");
    project.write("output/negotiation/notes.txt", "mine");
    project.write("negotiation.toml", "include = ['scenarios/terminal-hack.toml']");
    project.ok("run negotiation.toml --trials 9");
    let files = project.files("output/negotiation");
    assert!(!files.contains_key("net_hits.png") && !files.contains_key("results.xlsx"));
    assert_eq!(files["notes.txt"], b"mine");
    project.refuses("run negotiation.toml --set check.dr=9", &[]);
    assert!(project.files("output/negotiation") == files);
}

#[test]
fn runs_at_once_leave_one_whole_result() {
    let project = Project::new();
    let line = |seed, out| format!("run scenarios/terminal-hack.toml --trials 99 --seed {seed} --out {out}");
    std::thread::scope(|scope| {
        (1..=3).for_each(|seed| {
            _ = scope.spawn({
                let project = &project;
                move || project.ok(&line(seed, "shared"))
            })
        })
    });
    let stored: serde_json::Value =
        serde_json::from_str(&project.read("shared/terminal-hack/result.json")).unwrap();
    project.ok(&line(stored["seed"].as_i64().unwrap(), "alone"));
    assert!(project.files("shared/terminal-hack") == project.files("alone/terminal-hack"));
}

#[test]
fn two_files_of_one_stem_get_a_folder_each() {
    let project = Project::new();
    for act in ["act1", "act2"] {
        project.write(
            &format!("{act}/boss.toml"),
            format!("kind = 'check'\nname = '{act}'\ncheck = {{ pool = 1, dr = 4 }}"),
        );
    }
    project.ok("run act1/boss.toml act2/boss.toml --trials 9");
    for act in ["act1", "act2"] {
        assert_eq!(rows(&project.read(&format!("output/{act}-boss/summary.csv")))[0]["scenario"], act);
    }
}

#[test]
fn an_unwritable_folder_is_found_before_a_run_that_would_take_hours() {
    let project = Project::new();
    project.write("taken", "a file");
    project.refuses("run scenarios/platoons.toml --trials 1e11 --out taken", &["cannot write to", "--out"]);
}

#[test]
fn a_name_stays_text_everywhere() {
    let project = Project::new();
    project.write(
        "odd.toml",
        r#"include = ["scenarios/duel.toml"]
        name = "=1+1 ../x \u001b[2J"
        a.name = "<b>&"
        units.sentinel.name = "Страж a|b""#,
    );
    let printed = project.ok("run odd.toml --trials 9") + &project.ok("trace odd.toml");
    assert!(printed.contains("Страж a|b") && !printed.contains('\x1b'));
    assert!(project.read("output/odd/summary.csv").contains("\n'=1+1 ../x "));
    for page in ["outcomes.svg", "report.html"].map(|name| project.read(&format!("output/odd/{name}"))) {
        assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>&") && !page.contains('\x1b'));
    }
    assert!(project.ok("run odd.toml --trials 9 --format markdown").contains(r"Страж a\|b"));

    project.write("moved.json", project.read("output/odd/result.json").replace(r#""odd""#, r#""../x""#));
    project.ok("run moved.json");
    assert!(project.path("output/_x").is_dir() && !project.path("x").exists());
}
