//! `init`, `schema`, help and completions.

use crate::common::{Outcome, Project};
use serde_json::{Value as Json, json};

/// Says whether a TOML text fits a schema, by a validator that knows nothing of ifsim.
fn validator(schema: &str) -> impl Fn(&str) -> Result<(), String> + use<> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:ifsim", serde_json::from_str(schema).unwrap()).unwrap();
    let index = compiler.compile("urn:ifsim", &mut schemas).unwrap();
    move |text| {
        schemas.validate(&toml::from_str::<Json>(text).unwrap(), index).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_command_that_init_suggests_works() {
    let project = Project::new();
    let printed = project.ok("init 'my game'");
    let lines: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  ifsim ")).collect();
    assert!(lines.len() >= 5, "{printed}");
    for line in lines {
        let outcome = project.run(line);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{line}\n{}", outcome.stdout);
    }
}

#[test]
fn init_writes_here_by_default_and_overwrites_nothing() {
    let project = Project::new();
    assert!(project.ok("init").contains("  ifsim run battle.toml\n"));
    project.write("mine/roster.csv", "my own");
    project.refuses("init mine", &["already has roster.csv", "nothing was written"]);
    assert_eq!(project.files("mine"), [("roster.csv".into(), b"my own".into())].into());
    project.refuses("init mine/roster.csv", &["cannot write to"]);
}

#[test]
fn inits_files_name_the_schema_and_the_shipped_files_fit_it() {
    let project = Project::new();
    project.ok("init new");
    let schema = project.read("new/ifsim.schema.json");
    assert_eq!(schema, project.ok("schema"));
    let validate = validator(&schema);
    for folder in ["new", "scenarios", "scenarios/library", "cases", "cases/library", "cases/large"] {
        let names: Vec<_> =
            project.files(folder).into_keys().filter(|name| name.ends_with(".toml")).collect();
        assert!(!names.is_empty());
        for name in names {
            let text = project.read(&format!("{folder}/{name}"));
            assert_eq!(validate(&text), Ok(()), "{folder}/{name}");
            assert!(folder != "new" || text.starts_with("#:schema ./ifsim.schema.json\n"), "{name}");
        }
    }
}

#[test]
fn the_schema_refuses_slips() {
    let validate = validator(&Project::new().ok("schema"));
    for (right, wrong) in [
        ("rules.dr.attack = 5", "rules.dr.atack = 5"),
        ("trials = 5", "trails = 5"),
        ("rules.dr.attack = 'tier'", "rules.dr.attack = 7"),
        ("a.cover = 'heavy'", "a.cover = 'heavvy'"),
        ("units.x.body = 4", "units.x.body = -1"),
        ("rules.formulas.ap = [1, 2, 2, 3, 4]", "rules.formulas.ap = [1, 2]"),
        ("equipment.x.weapon.dice = -1", "equipment.x.weapon.damage = -1"),
        ("infiltrators = [{ initiative = '9+2d6' }]", "infiltrators = [{ name = 'x' }]"),
        (
            "targets = [{ initiative = 9, sensors = [], loud.a.medkits = 1 }]",
            "targets = [{ initiative = 9, sensors = [], loud.a.medkit = 1 }]",
        ),
    ] {
        assert_eq!(validate(right), Ok(()), "{right}");
        assert!(validate(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn the_schema_takes_the_spellings_that_ifsim_takes() {
    let project = Project::new();
    let validate = validator(&project.ok("schema"));
    for (line, is_right) in [
        ("a.cover = 'Heavy'", true),
        ("kind = ' BATTLE '", true),
        ("rules.dice.botch = 'Most-Ones'", true),
        ("units.sentinel.exempt = 'True'", true),
        ("name = 2049", true),
        ("a.cover = 'heavy cover'", false),
        ("a.cover = 'unheavy'", false),
        ("units.sentinel.exempt = 'truer'", false),
    ] {
        project.write("spelt.toml", format!("include = ['scenarios/duel.toml']\n{line}"));
        assert_eq!(project.run("validate spelt.toml").status == 0, is_right, "ifsim: {line}");
        assert_eq!(validate(line).is_ok(), is_right, "the schema: {line}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_nothing_half_done() {
    let project = Project::new();
    // As on a full disk, the small files fit and a larger one does not.
    let cramped = |line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        let outcome = Outcome::of(
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_ifsim")]).current_dir(project.path("")),
        );
        assert!(outcome.status == 2 && outcome.stderr.contains("cannot write to"), "{outcome:?}");
    };
    cramped("init games/new");
    assert!(!project.path("games").exists());

    project.ok("run scenarios/negotiation.toml");
    let before = project.files("output/negotiation");
    cramped("run scenarios/negotiation.toml --set check.dr=6");
    assert!(project.files("output/negotiation") == before);
}

#[test]
fn colour_is_for_terminals_unless_it_is_forced() {
    let project = Project::new();
    let coloured = |line: &str, variables: &[&str]| {
        let mut command = project.command(line);
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")));
        let outcome = Outcome::of(&mut command);
        (outcome.stdout + &outcome.stderr).contains('\x1b')
    };
    for line in ["run scenarios/negotiation.toml --engine exact", "run missing.toml"] {
        assert!(coloured(line, &["CLICOLOR_FORCE"]));
        assert!(!coloured(line, &[]) && !coloured(line, &["CLICOLOR_FORCE", "NO_COLOR"]));
    }
}

#[test]
fn the_schema_explains_keys() {
    let schema: Json = serde_json::from_str(&Project::new().ok("schema")).unwrap();
    let at = |path: &str| path.split('.').fold(&schema, |schema, key| &schema["properties"][key]);
    assert_eq!(
        *at("rules.cover.heavy"),
        json!({
            "description": "The bonus of heavy cover. Origin: book.",
            "default": 2,
            "type": ["integer", "string"],
            "minimum": 0,
            "maximum": 500,
        })
    );
    assert_eq!(at("b.stance")["anyOf"][0]["enum"], json!(["advance", "hold", "charge", "cautious", "rush"]));
    assert!(at("units")["additionalProperties"]["properties"]["willpower"]["description"].is_string());
}

#[test]
fn every_command_has_an_example_and_completes() {
    let project = Project::new();
    let (help, script) = (project.ok("--help"), project.ok("completions bash"));
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = commands.filter(|command| !command.is_empty()).collect();
    assert!(commands.contains(&"init") && commands.contains(&"run"), "{help}");
    for command in commands {
        assert!(
            project.ok(&format!("{command} --help")).contains(&format!("\n  ifsim {command}")),
            "{command}"
        );
        assert!(script.contains(&format!("ifsim,{command})")), "{command}");
    }
}
