//! Whom the server will not answer, and what it will not touch.

use super::server::Server;
use super::{query, serve};
use crate::common::{Project, source};
use serde_json::json;
use std::net::{Ipv4Addr, TcpListener};

const SECRET: &str = "kind = \"check\"\nname = \"TOP SECRET\"\ncheck = { pool = 3, dr = 4 }\n";

#[test]
fn a_foreign_host_is_refused() {
    let project = Project::new();
    let server = serve(&project);
    let port = server.port;
    for host in [format!("example.com:{port}"), format!("localhost.example.com:{port}"), "localhost:1".into()]
    {
        server.send("GET /", &[&format!("Host: {host}")], "").says(403, "Host is foreign");
    }
    server.send("GET /", &[], "").says(403, "Host is foreign");
    server.send("GET /", &[&server.host(), "Host: example.com"], "").says(403, "Host is foreign");
    server.send("GET /", &[&format!("Host: localhost:{port}")], "").says(200, "<title>");
}

#[test]
fn a_foreign_origin_is_refused_and_so_is_what_a_foreign_form_can_send() {
    let project = Project::new();
    let server = serve(&project);
    let save = |origin: &str, kind: &str| {
        let body = json!({ "file": "duel.toml", "name": "planted" }).to_string();
        let (length, kind) = (format!("Content-Length: {}", body.len()), format!("Content-Type: {kind}"));
        server.send(
            &format!("POST /api/save{}", server.token),
            &[&server.host(), &format!("Origin: {origin}"), &kind, &length],
            &body,
        )
    };
    let own = format!("http://127.0.0.1:{}", server.port);
    for origin in ["http://example.com", "null", "http://127.0.0.1:1", &format!("{own}.example.com")] {
        save(origin, "application/json").says(403, "Origin is foreign");
    }
    save(&own, "text/plain").says(415, "application/json");
    assert!(!project.path("scenarios/planted.toml").exists());
    save(&own, "application/json").says(200, "planted.toml");
}

#[test]
fn only_one_who_has_the_token_is_answered_and_it_outlasts_the_server() {
    let project = Project::new();
    let mut server = serve(&project);
    let token = std::mem::take(&mut server.token);
    assert_eq!(token, serve(&project).token);
    for wrong in ["", "?token=", &token[..token.len() - 1], &format!("{}x", &token[..token.len() - 1])] {
        server.token = wrong.into();
        server.post("save", &json!({ "file": "duel.toml", "name": "planted" })).says(401, "lacks the token");
        server.post("folder", &json!({})).says(401, "lacks the token");
        server.get("/download/0/0").says(401, "lacks the token");
    }
    server.get("/").says(200, "<title>");
}

#[test]
fn a_hidden_file_is_not_served() {
    let project = Project::new();
    project.write("scenarios/.env", "SECRET KEY\n").write("scenarios/peeks.toml", "include = ['.env']");
    project.write("scenarios/.old/secret.toml", SECRET);
    let server = serve(&project);
    keeps_secret(&server, "peeks.toml", &[], "it is hidden");
    keeps_secret(&server, ".old/secret.toml", &[], "it is hidden");
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let project = Project::new();
    let server = serve(&project);
    let sockets = std::fs::read_to_string(format!("/proc/{}/net/tcp", server.process.id())).unwrap();
    let rows = sockets.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let port = format!(":{:04X}", server.port);
    let listening: Vec<_> =
        rows.filter(|row| row[3] == "0A" && row[1].ends_with(&port)).map(|row| row[1]).collect();
    assert_eq!(listening, [format!("{:08X}{port}", u32::from_ne_bytes(Ipv4Addr::LOCALHOST.octets()))]);
}

/// Asserts that no request gets anything out of a file, and that a run says why.
#[track_caller]
fn keeps_secret(server: &Server, file: &str, set: &[&str], why: &str) {
    let mut asked = query("run", file, set, "");
    asked["name"] = "copy".into();
    for command in ["run", "trace", "league"] {
        asked["command"] = command.into();
        assert!(!server.post("ask", &asked).says(200, why).contains("SECRET"));
    }
    server.post("save", &asked).says(422, why);
    (asked["command"], asked["path"]) = ("remove".into(), "name".into());
    for name in ["plan", "write", "edit"] {
        server.post(name, &asked).says(422, why);
    }
    for name in ["form", "folder"] {
        assert!(!server.post(name, &asked).text().contains("SECRET"));
    }
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let project = Project::new();
    project.write("private/secret.toml", SECRET);
    let absolute = project.path("private/secret.toml").display().to_string();
    project.write("scenarios/climbs.toml", "include = [\"../private/secret.toml\"]");
    project.write("scenarios/jumps.toml", format!("include = ['{absolute}']"));
    let server = serve(&project);
    for file in ["../private/secret.toml", "library/../../private/secret.toml", &absolute, "../private", ""] {
        keeps_secret(&server, file, &[], "there is no scenario");
    }
    for file in ["climbs.toml", "jumps.toml"] {
        keeps_secret(&server, file, &[], "outside the folder");
    }
    keeps_secret(&server, "heist.toml", &["targets.vault.loud=../private/secret.toml"], "outside the folder");
    for path in ["/../private/secret.toml", "/%2e%2e/private/secret.toml", "/duel.toml"] {
        server.get(path).says(404, "no such page");
    }
    server.get("/download/../../private/secret.toml").says(410, "no longer kept");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    let project = Project::new();
    project
        .write("private/secret.toml", SECRET)
        .write("scenarios/through.toml", "include = [\"linked.toml\"]");
    for (target, link) in [
        ("private/secret.toml", "scenarios/linked.toml"),
        ("private", "scenarios/door"),
        ("private/planted.toml", "scenarios/trap.toml"),
        ("scenarios/plain.toml", "private/back.toml"),
    ] {
        std::os::unix::fs::symlink(project.path(target), project.path(link)).unwrap();
    }
    project.write("scenarios/plain.toml", "kind = \"check\"\ncheck = { pool = 3, dr = 4 }");
    let (server, before) = (serve(&project), project.files("private"));
    keeps_secret(&server, "linked.toml", &[], "there is no scenario");
    keeps_secret(&server, "door/secret.toml", &[], "there is no scenario");
    keeps_secret(&server, "through.toml", &[], "outside the folder");
    server.post("save", &json!({ "file": "duel.toml", "name": "trap" })).says(422, "is there already");
    server.post("save", &json!({ "file": "door/back.toml", "name": "planted" })).says(422, "leads out");
    for (route, asked) in [
        ("file", json!({ "command": "remove", "file": "door/back.toml" })),
        ("file", json!({ "command": "copy", "file": "door/back.toml", "name": "planted" })),
        ("file", json!({ "command": "restore", "file": "door/secret.toml.1.removed" })),
        ("file", json!({ "command": "include", "file": "duel.toml", "path": "../private/secret.toml" })),
        ("sheet", json!({ "file": "door/back.toml", "name": "planted.csv", "content": "Name" })),
    ] {
        server.post(route, &asked).says(422, "leads out");
    }
    assert_eq!(project.files("private"), before);
}

#[test]
fn a_name_cannot_lead_a_save_elsewhere() {
    let project = Project::new();
    let saved = serve(&project).json("save", &json!({ "file": "duel.toml", "name": "../cases\\new" }));
    assert_eq!(saved["file"], "cases-new.toml");
    assert!(project.path("scenarios/cases-new.toml").is_file());
}

#[test]
fn no_flag_that_reaches_elsewhere_can_be_given() {
    let project = Project::new();
    let server = serve(&project);
    for flag in ["out=x", "rules=x", "change-file=x", "watch", "open", "threads=1", "engine=exact", "xlsx"] {
        for command in ["run", "sweep", "table check"] {
            server.post("ask", &query(command, "duel.toml", &[], flag)).says(422, "does not take --");
        }
    }
    for command in ["map", "validate", "init", "serve", "run --out x"] {
        server.post("ask", &query(command, "duel.toml", &[], "")).says(422, "has no command");
    }
    let smuggled = query("sensitivity", "duel.toml", &["--rules=../cases/duel.toml"], "");
    server.post("ask", &smuggled).says(200, "the change to `--rules` does not fit");
    let loose = query("builds", "duel.toml", &[], "unit=vanguard meta=../cases");
    server.post("ask", &loose).says(200, "unexpected value for an argument found: ../cases");
    assert!(!project.path("output").exists());
}

#[test]
fn nonsense_gets_a_clear_answer() {
    let project = Project::new();
    let server = serve(&project);
    server.post("ask", &json!([[7]])).says(400, "cannot read this request");
    server.post("nothing", &json!({})).says(404, "no such page");
    server.send("DELETE /api/save", &[&server.host()], "").says(405, "only GET and POST");
    server.post("ask", &query("run", "duel.toml", &[], "trials=lots")).says(200, "give a whole number");
    server.post("ask", &query("run", "duel.toml", &["rules.dr.attack=9"], "")).says(200, "from 2 to 6");
    project.refuses("serve nowhere", &["nowhere is not a folder"]);
}

#[test]
fn a_busy_port_is_named_or_passed_over() {
    let project = Project::new();
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    project.refuses(&format!("serve --port {port}"), &[&format!("port {port} is busy"), "leave --port out"]);
    let [first, second] = [(); 2].map(|()| Server::start(&mut project.command("serve scenarios")));
    assert_ne!(first.port, second.port);
    second.get("/").says(200, "<title>");
}

#[test]
fn every_file_of_the_page_is_served() {
    let project = Project::new();
    let server = serve(&project);
    for entry in std::fs::read_dir(source("src/web/page"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|it| it.file_name() != "types.d.ts")
    {
        let served = server.get(&format!("/{}", entry.file_name().display())).bytes();
        assert!(served == std::fs::read(entry.path()).unwrap(), "{:?}", entry.file_name());
    }
}
