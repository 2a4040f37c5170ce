//! `ifsim serve`: each test starts a server of its own, over a copy of the shipped scenarios.

mod answers;
mod browser;
mod buttons;
mod limits;
mod making;
mod refusals;
mod saving;
#[path = "../../../benches/workbench/server.rs"]
mod server;

use crate::common::Project;
use serde_json::{Value as Json, json};
use server::{Response, Server};
use std::io::Read;

fn serve(project: &Project) -> Server {
    Server::start(&mut project.command("serve scenarios --port 0"))
}

/// `flags` are as on a command line, without their dashes: "trials=100 meta".
fn query(command: &str, file: &str, set: &[&str], flags: &str) -> Json {
    let flags =
        flags.split_whitespace().map(|flag| flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b))));
    json!({ "command": command, "file": file, "set": set, "flags": flags.collect::<Vec<_>>() })
}

impl Server {
    fn get(&self, path: &str) -> Response {
        let token = if path.starts_with("/download") { &self.token } else { "" };
        self.send(&format!("GET {path}{token}"), &[&self.host()], "")
    }

    fn json(&self, name: &str, query: &Json) -> Json {
        let response = self.post(name, query);
        let (status, text) = (response.status, response.text());
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }

    /// The last event of each kind, as one object.
    fn ask(&self, query: &Json) -> Json {
        let text = self.post("ask", query).text();
        let events = text.lines().map(|line| serde_json::from_str::<serde_json::Map<_, _>>(line).unwrap());
        Json::Object(events.flatten().collect())
    }
}

impl Response {
    fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    fn says(self, status: u16, words: &str) -> String {
        let (found, text) = (self.status, self.text());
        assert!(found == status && text.contains(words), "not {status} and `{words}`, but {found}: {text}");
        text
    }
}
