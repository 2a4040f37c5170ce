//! The scenario reference is held to the program, so that it cannot go stale.

use crate::common::{Project, source};
use crate::manual::assert_holds;
use serde_json::Value as Json;
use std::collections::BTreeSet;

fn page(name: &str) -> String {
    std::fs::read_to_string(source(&format!("docs/{name}.md"))).unwrap().replace('\r', "")
}

#[test]
fn it_is_what_the_program_lists() {
    let page = page("reference");
    let (opening, _) = page.split_once("```\n\n").unwrap();
    let listed = Project::new().ok("rules --format markdown");
    assert_holds(&source("docs/reference.md"), &format!("{opening}```\n\n{listed}"));
}

#[test]
fn the_limits_are_those_of_the_program() {
    let mut page = page("limits").split_once("\n## ").unwrap().0.to_string();
    for (section, limits) in model::limits::ALL {
        page += &format!("\n## {section}\n\n| | Limit |\n| --- | --- |\n");
        for &(what, most, unit) in *limits {
            let most = model::thousands(if unit == "MB" { most >> 20 } else { most });
            page += &format!("| {what} | {} |\n", format!("{most} {unit}").trim());
        }
    }
    assert_holds(&source("docs/limits.md"), &page);
}

#[test]
fn it_names_every_key_and_choice_of_the_schema() {
    fn check(schema: &Json, words: &BTreeSet<&str>) {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            assert!(words.contains(key.as_str()), "the reference lacks the key `{key}`");
            check(inner, words);
        }
        for word in schema["enum"].as_array().into_iter().flatten().filter_map(Json::as_str) {
            assert!(words.contains(word), "the reference lacks the choice `{word}`");
        }
        let inner = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
        inner.chain(schema["anyOf"].as_array().into_iter().flatten()).for_each(|inner| check(inner, words));
    }
    let project = Project::new();
    let listed = project.ok("rules --format markdown").replace('\\', "");
    let words = listed.split([' ', ',', '.', '[', ']']).collect();
    check(&serde_json::from_str(&project.ok("schema")).unwrap(), &words);
}

#[test]
fn the_whole_examples_of_scenarios_are_valid() {
    let (project, page) = (Project::new(), page("scenarios"));
    let examples = page.split("```toml\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    let whole: Vec<_> = examples.filter(|example| example.starts_with("kind = ")).collect();
    assert_eq!(whole.len(), 3);
    for example in whole {
        let outcome = project.write("scenarios/example.toml", example).run("validate scenarios/example.toml");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{example}");
    }
}
