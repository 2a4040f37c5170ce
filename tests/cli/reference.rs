//! The scenario reference is held to the program, so that it cannot go stale.

use crate::common::{Project, source};
use serde_json::Value as Json;

fn page() -> String {
    std::fs::read_to_string(source("docs/scenarios.md")).unwrap().replace('\r', "")
}

#[test]
fn it_ends_with_the_settings_as_the_program_lists_them() {
    let listed = Project::new().ok("rules --format markdown");
    assert!(
        page().ends_with(&listed),
        "end docs/scenarios.md with the output of `ifsim rules --format markdown`"
    );
}

#[test]
fn it_names_every_other_key_and_choice() {
    fn check(schema: &Json, page: &str) {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            assert!(page.contains(&format!("`{key}`")), "the manual lacks the key `{key}`");
            if !["rules", "bonus"].contains(&key.as_str()) {
                check(inner, page);
            }
        }
        for word in schema["enum"].as_array().into_iter().flatten().filter_map(Json::as_str) {
            assert!(page.contains(&format!("`{word}`")), "the manual lacks the choice `{word}`");
        }
        let inner = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
        inner.chain(schema["anyOf"].as_array().into_iter().flatten()).for_each(|inner| check(inner, page));
    }
    let linked = ["abilities", "maps", "smart-play", "campaigns", "armies"]
        .map(|name| source(&format!("docs/{name}.md")));
    let pages: Vec<_> =
        linked.iter().map(|path| std::fs::read_to_string(path).unwrap()).chain([page()]).collect();
    check(&serde_json::from_str(&Project::new().ok("schema")).unwrap(), &pages.concat());
}

#[test]
fn its_whole_examples_are_valid() {
    let (project, page) = (Project::new(), page());
    let examples = page.split("```toml\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    let whole: Vec<_> = examples.filter(|example| example.starts_with("kind = ")).collect();
    assert_eq!(whole.len(), 3);
    for example in whole {
        let outcome = project.write("scenarios/example.toml", example).run("validate scenarios/example.toml");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{example}");
    }
}
