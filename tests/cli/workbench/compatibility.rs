//! The routes answer the requests of ifsim 0.1.0 with all the keys that they had then.

use super::server::Server;
use crate::compatibility::{keys, project, recorded};
use serde_json::Value as Json;

#[test]
fn every_route_has_its_old_keys() {
    let project = project();
    let server = Server::start(&mut project.command("serve --port 0"));
    for old in recorded::<Vec<Json>>("routes.json") {
        let text = server.post(old["route"].as_str().unwrap(), &old["query"]).says(200, "");
        let events: Vec<Json> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let new: Vec<_> = events.iter().flat_map(keys).collect();
        for key in old["keys"].as_str().unwrap().split(' ') {
            assert!(new.iter().any(|new| new == key), "{} {} has lost {key}", old["route"], old["query"]);
        }
        for file in events.iter().filter_map(|event| event["report"]["files"].as_array()).flatten() {
            assert_eq!(server.get(file["url"].as_str().unwrap()).status, 200, "{file}");
        }
    }
}
