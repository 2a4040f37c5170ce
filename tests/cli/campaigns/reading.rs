//! How a campaign's files merge, and what is said of its faults.

use super::{END, campaign, thorn, value};

const HERO: &str = "party.units.hero = 1";

#[test]
fn keys_merge_in_their_order() {
    let fight = "kind = 'battle'\ninclude = ['sure.toml']\na.units.squire = 9\nb.units.thorn = 1\n";
    let health = |top: &str, file: &str, own: &str, flags: &str| {
        let project =
            campaign(&format!("{HERO}\n{top}"), &[&format!("name = 'one', include = 'fight.toml'{own}")]);
        project.write("fight.toml", format!("{fight}{file}"));
        let health = value(&project.csv(&format!("run c.toml {flags}")), "health_left.one");
        // The stored result stands alone.
        project.ok(&format!("run c.toml {flags}"));
        project.write("fight.toml", "").write("sure.toml", "");
        assert_eq!(value(&project.csv("run output/c/result.json"), "health_left.one"), health);
        health
    };
    let [of_file, of_campaign, of_stage] = [20, 30, 40].map(|health| format!("units.hero.health = {health}"));
    assert_eq!(health("", &of_file, "", ""), 20.0);
    assert_eq!(health(&of_campaign, &of_file, "", ""), 30.0);
    assert_eq!(health("", &of_file, "", "--set units.hero.health=35"), 35.0);
    assert_eq!(health(&of_campaign, &of_file, &format!(", {of_stage}"), "--set units.hero.health=35"), 40.0);
    assert_eq!(health(&of_campaign, "", "", "--set stages.one.units.hero.health=45"), 45.0);
}

#[test]
fn a_library_that_both_include_undoes_the_changes_of_neither() {
    let project = campaign(HERO, &["name = 'one', include = 'fight.toml'", END]);
    project.write("c.toml", project.read("c.toml").replace("'sure.toml'", "'sure.toml', 'tough.toml'"));
    project.write("tough.toml", "units.hero.health = 20");
    project.write(
        "fight.toml",
        "kind = 'battle'\ninclude = 'sure.toml'\nb.units.thorn = 1\nunits.hero.armor = 1",
    );
    assert_eq!(value(&project.csv("run c.toml"), "health_left.end"), 18.0);
}

#[test]
fn paths_reach_stages_and_what_only_their_files_have() {
    let project =
        campaign(HERO, &[END, "name = 'one', include = 'in/fight.toml'", &END.replace("end", "last")]);
    project
        .write("in/fight.toml", "kind = 'battle'\nvars.many = 1\nb.units.thorn = 'many'\nb.leader = 'thorn'");
    let health = |flags: &str| {
        value(&project.csv(&format!("run c.toml --unset stages.one.b.leader {flags}")), "health_left.last")
    };
    assert_eq!(health("--set stages.one.b.units.thorn=2"), 4.0);
    assert_eq!(health("--set vars.many=3"), 1.0);
    assert_eq!(health("--set stages.one.abilities.burst.triggers.1.damage=5"), 5.0);
    assert_eq!(health("--set party.units.squire=2"), 9.0);
    project.refuses("run c.toml --set stages.on.b.units.thorn=2", &["did you mean `one`?"]);
    project.refuses("run c.toml --set stages.one.b.units.thron=2", &["did you mean `thorn`?"]);
    project.refuses("run c.toml --set vars.mony=2", &["did you mean `many`?"]);
    project.refuses("run c.toml --set stages.one.a.units.hero=2", &["party.units"]);
    project.refuses("run c.toml --set b.units.thorn=2", &["stages.NAME.b.units.thorn"]);
}

#[test]
fn faults_are_reported_with_their_lines() {
    let faults = [
        (thorn("two", "next.win = 'one'"), "backwards"),
        (thorn("two", "next.win = 'two'"), "back to itself"),
        (thorn("two", "next.win = 'ned'"), "did you mean `end`?"),
        (thorn("two", "next.goal = 'end'"), "`goal` is not an ending of the battle"),
        (thorn("two", "rest.heel = 1"), "did you mean `heal`?"),
        (thorn("two", "nxet.win = 'end'"), "did you mean `next`?"),
        (thorn("two", "trials = 5"), "belongs to the campaign"),
        (thorn("one", ""), "two stages are named `one`"),
        (thorn("success", ""), "cannot be named `success`"),
        ("name = 'two'".into(), "has no `kind`"),
        ("name = 'two', kind = 'battle'".into(), "side b has no units (in the stage `two`)"),
        ("name = 'two', include = 'c.toml'".into(), "is a campaign"),
        ("name = 'two', include = 'gone.toml'".into(), "no such file"),
    ];
    for (stage, words) in faults {
        let said = campaign(HERO, &[&thorn("one", ""), &stage, END])
            .refuses("validate c.toml", &[words, "c.toml:6:"]);
        assert_eq!(said.matches("error: ").count(), 1, "{said}");
    }
    campaign(HERO, &[]).refuses("run c.toml", &["has no stages"]);
    campaign("", &[&thorn("one", "")]).refuses("run c.toml", &["the party has no units"]);
    campaign("party.units.heor = 1", &[END]).refuses("run c.toml", &["did you mean `hero`?"]);
    campaign(HERO, &[END; 101]).refuses("run c.toml", &["100 stages at most"]);
}

#[test]
fn a_stage_that_nothing_leads_to_is_reported_with_its_line() {
    let project = campaign(HERO, &[&thorn("one", "next.win = 'end'"), &thorn("two", ""), END]);
    let outcome = project.run("run c.toml --format csv");
    assert!(
        outcome.stderr.contains("nothing leads to the stage `two`") && outcome.stderr.contains("c.toml:6:")
    );
    assert!(outcome.stdout.contains("reached,two,0,0,0,"), "{outcome:?}");
}
