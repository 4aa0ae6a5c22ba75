//! The workbench's server: whom it lets in, what it may touch, and that it loses no work.
//! Its page is tested in a browser, from `crates/workbench/checks`.

mod editing;
mod forms;
mod packs;
mod page;

use crate::support::Desk;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

const MINE: &str = "# My notes.\nextends = \"sittang\"\n\n[energy]\nstart = 19  # Too kind?\n";

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(desk: &Desk, place: &str) -> Self {
        let mut command = desk.command(&format!("open {place} --no-browser"));
        command
            .env("HOME", desk.path("home"))
            .env("USERPROFILE", desk.path("home"));
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut address)
            .unwrap();
        let parts: Vec<_> = address.split('/').map(str::to_owned).collect();
        Self {
            child,
            host: parts[2].clone(),
            token: parts[3].clone(),
        }
    }

    /// The status and the rest. HTTP 1.0 has no chunks to join.
    fn send(&self, request: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let headers: String = headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut reply = Vec::new();
        let kind = format!(
            "Content-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // A refusal may close the connection before all is sent.
        drop(write!(
            stream,
            "{request} HTTP/1.0\r\n{headers}{kind}\r\n\r\n{body}"
        ));
        drop(stream.read_to_end(&mut reply));
        let reply = String::from_utf8_lossy(&reply);
        (
            reply[9..12].parse().unwrap(),
            reply.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    fn post(&self, body: &str) -> (u16, String) {
        let origin = format!("http://{}", self.host);
        self.send(
            &format!("POST /{}/call", self.token),
            &[("Host", &self.host), ("Origin", &origin)],
            body,
        )
    }

    /// The last line of the answer.
    fn call(&self, call: Value) -> Value {
        let (status, text) = self.post(&call.to_string());
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    fn reply(&self, call: Value) -> Value {
        reply_in(self.call(call))
    }

    /// The last line of a long job.
    fn work(&self, work: Value) -> Value {
        self.reply(json!({ "call": "start", "draft": "mine.toml", "ticket": "", "mailbox": "", "number": 1, "work": work }));
        loop {
            let letters = self.reply(json!({ "call": "collect", "mailbox": "" }));
            let mut lines = letters.as_array().unwrap().iter().map(|it| &it["line"]);
            let is_last = |line: &&Value| line["done"].is_object() || line["refused"].is_array();
            if let Some(last) = lines.find(is_last) {
                return last.clone();
            }
        }
    }

    fn view(&self) -> Value {
        self.reply(json!({ "call": "view", "draft": "mine.toml" }))
    }

    fn status(&self) -> Value {
        self.reply(json!({ "call": "status", "draft": "mine.toml" }))
    }

    fn change_from(&self, revision: &Value, change: Value) -> Value {
        self.call(json!({ "call": "change", "draft": "mine.toml", "revision": revision, "change": change }))
    }

    fn change(&self, change: Value) -> Value {
        self.change_from(&self.status()["revision"], change)
    }

    /// The view after the edits.
    fn edit(&self, edits: Value) -> Value {
        reply_in(self.change(json!({ "edit": { "edits": edits } })))
    }

    fn set(&self, key: &str, value: i64) {
        self.edit(json!([{ "set": { "key": key, "value": value } }]));
    }
}

fn reply_in(mut line: Value) -> Value {
    assert!(line["done"].is_object(), "{line}");
    line["done"]["reply"].take()
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// Where [`leave_a_draft`] leaves it.
pub(crate) const DRAFT: &str = "work/.playtest-drafts/mine.toml.json";

pub(crate) fn leave_a_draft(desk: &Desk) {
    desk.write("work/mine.toml", MINE);
    Server::start(desk, "work").set("energy.start", 17);
}

/// The text that the workbench shows for that draft.
pub(crate) fn reopened_draft(desk: &Desk) -> Value {
    Server::start(desk, "work").view()["text"].take()
}

fn serving_mine() -> (Desk, Server) {
    let desk = Desk::new();
    desk.write("work/mine.toml", MINE);
    let server = Server::start(&desk, "work");
    (desk, server)
}

#[test]
fn only_its_own_page_is_let_in() {
    let (desk, server) = serving_mine();
    let host = server.host.as_str();
    let token = server.token.as_str();
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    assert_ne!(token, Server::start(&desk, "guru").token);
    let ours = format!("http://{host}");
    let wrong = "0".repeat(32);
    let page = format!("GET /{token}/");
    let call = format!("POST /{token}/call");
    for (request, headers, status) in [
        (page.as_str(), &[("Host", host)][..], 200),
        (&call, &[("Host", host), ("Origin", &ours)], 200),
        ("GET /", &[("Host", host)], 403),
        (&format!("GET /{wrong}/main.js"), &[("Host", host)], 403),
        (
            &format!("POST /{wrong}/call"),
            &[("Host", host), ("Origin", &ours)],
            403,
        ),
        (&page, &[], 403),
        (&page, &[("Host", "other.example")], 403),
        (
            &page,
            &[("Host", host), ("Origin", "http://other.example")],
            403,
        ),
        (&call, &[("Host", host)], 403),
        (&call, &[("Host", host), ("Origin", "null")], 403),
        (
            &call,
            &[("Host", host), ("Origin", "http://127.0.0.1:1")],
            403,
        ),
        (
            &format!("GET /{token}/..%2Fmine.toml"),
            &[("Host", host)],
            404,
        ),
    ] {
        assert_eq!(
            server.send(request, headers, r#"{"call": "contents"}"#).0,
            status,
            "{request} {headers:?}"
        );
    }
}

#[test]
fn what_is_too_large_or_malformed_is_refused() {
    let (_desk, server) = serving_mine();
    assert_eq!(
        server.post(&format!("\"{}\"", "x".repeat(2_500_000))).0,
        413
    );
    assert_eq!(server.post("{").0, 400);
    let refusal =
        server.change(json!({ "edit": { "edits": [{ "text": "#".repeat(1_000_001) }] } }));
    assert!(refusal["refused"].to_string().contains("1 MB"));
    assert_eq!(server.view()["text"], MINE);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let (desk, server) = serving_mine();
    desk.write("away/other.toml", "extends = 'sittang'\ntitle = 'Private'");
    for (target, link) in [
        ("away/other.toml", "link.toml"),
        ("away", "door"),
        ("away", "playtest-out"),
    ] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(&format!("work/{link}"))).unwrap();
    }
    let whole = desk.path("away/other.toml").display().to_string();
    for name in ["../away/other.toml", "link.toml", "door/other.toml", &whole] {
        assert!(
            server.call(json!({ "call": "view", "draft": name }))["refused"].is_array(),
            "{name}"
        );
        let question = json!({ "ask": "compare", "rival": name, "players": {}, "metric": "" });
        let asked = server.work(json!({ "call": "ask", "question": question, "games": 10 }));
        assert!(
            asked["refused"].to_string().contains("outside"),
            "{name}: {asked}"
        );
        let view = server.edit(json!([{ "text": format!("extends = '{name}'") }]));
        assert!(view["mistake"].to_string().contains("outside"), "{name}");
        assert!(!view.to_string().contains("Private"));
    }
    server.edit(json!([{ "text": MINE }]));
    let packed = server.work(json!({ "call": "pack", "games": 4 }));
    assert!(packed["refused"].to_string().contains("outside"));
    assert_eq!(desk.files("away").len(), 1);
}

#[test]
fn the_files_of_a_pack_are_served_and_no_others() {
    let (desk, server) = serving_mine();
    desk.write("work/playtest-out/mine-report/run/a.csv", "1,2");
    let get = |file: &str| {
        server.send(
            &format!("GET /{}/pack/mine.toml/{file}", server.token),
            &[("Host", &server.host)],
            "",
        )
    };
    assert_eq!(get("run/a.csv"), (200, "1,2".to_owned()));
    for file in ["run", "run/b.csv", "../../mine.toml", "..%2F..%2Fmine.toml"] {
        assert_eq!(get(file).0, 404, "{file}");
    }
}

#[test]
fn saving_writes_what_the_author_could_have_typed() {
    let (desk, server) = serving_mine();
    desk.write(
        "work/mine.toml",
        format!("\u{feff}{}", MINE.replace('\n', "\r\n")),
    );
    server.set("energy.start", 17);
    server.set("hazards.chaung.air", 50);
    server.change(json!("undo"));
    server.change(json!("redo"));
    assert!(desk.read("work/mine.toml").contains("19"));
    server.change(json!({ "save": {} }));
    let expected = MINE.replace("19", "17") + "\n[hazards.chaung]\nair = 50\n";
    let mut files = desk.files("work");
    files.retain(|name, _| !name.ends_with("/address") && !name.ends_with("/running"));
    assert_eq!(
        files,
        [(
            "mine.toml".into(),
            format!("\u{feff}{}", expected.replace('\n', "\r\n")).into()
        )]
        .into()
    );
}

#[test]
fn unsaved_work_outlives_the_server() {
    let (desk, server) = serving_mine();
    server.set("energy.start", 17);
    drop(server);
    let server = Server::start(&desk, "work");
    assert_eq!(server.view()["text"], MINE.replace("19", "17"));
    assert_eq!(reply_in(server.change(json!("undo")))["text"], MINE);
    assert_eq!(
        desk.read("work/mine-unsaved.toml"),
        MINE.replace("19", "17")
    );
}

#[test]
fn a_second_workbench_on_a_folder_gives_the_address_of_the_first() {
    let (desk, server) = serving_mine();
    server.set("energy.start", 17);
    let before = desk.files("work");
    let address = format!("http://{}/{}/", server.host, server.token);
    assert_eq!(desk.ok("open work --no-browser"), format!("{address}\n"));
    assert_eq!(
        desk.ok("open work/mine --no-browser"),
        format!("{address}#mine%2Etoml\n")
    );
    assert!(desk.files("work") == before);
}

#[test]
fn unsaved_work_from_another_computer_is_not_written_over() {
    let (desk, server) = serving_mine();
    server.view();
    let theirs = MINE.replace("19", "12");
    desk.write(
        "work/.playtest-drafts/mine.toml.json",
        json!({ "saved": [MINE, null], "now": [theirs, null] }).to_string(),
    );
    server.set("energy.start", 17);
    assert_eq!(desk.read("work/mine-unsaved.toml"), theirs);
}

#[test]
fn choosing_the_files_version_and_undoing_that_loses_neither() {
    let (desk, server) = serving_mine();
    let [mine, theirs] = ["17", "16"].map(|start| MINE.replace("19", start));
    server.set("energy.start", 17);
    desk.write("work/mine.toml", &theirs);
    assert_eq!(reply_in(server.change(json!("takeTheirs")))["text"], theirs);
    assert_eq!(desk.read("work/mine-unsaved.toml"), mine);
    server.change(json!("undo"));
    drop(server);
    Server::start(&desk, "work").change(json!({ "save": {} }));
    assert_eq!(
        [
            desk.read("work/mine.toml"),
            desk.read("work/mine-replaced.toml")
        ],
        [mine, theirs]
    );
}

#[test]
fn an_outside_edit_is_copied_if_it_is_undone_and_not_if_it_is_built_on() {
    let (desk, server) = serving_mine();
    server.view();
    desk.write("work/mine.toml", MINE.replace("19", "16"));
    server.set("energy.start", 15);
    server.change(json!({ "save": {} }));
    assert!(!desk.path("work/mine-replaced.toml").exists());
    for change in [json!("undo"), json!("undo"), json!({ "save": {} })] {
        server.change(change);
    }
    assert_eq!(
        [
            desk.read("work/mine.toml"),
            desk.read("work/mine-replaced.toml")
        ],
        [MINE, &MINE.replace("19", "15")]
    );
}

#[test]
fn a_file_changed_outside_is_taken_up_or_else_never_written_over_unasked() {
    let (desk, server) = serving_mine();
    let [second, third] = ["18", "16"].map(|start| MINE.replace("19", start));
    server.view();
    desk.write("work/mine.toml", &second);
    assert_eq!(server.view()["text"], second);

    server.set("energy.start", 17);
    desk.write("work/mine.toml", &third);
    assert!(server.change(json!({ "save": {} }))["refused"].is_array());
    assert_eq!(desk.read("work/mine.toml"), third);
    server.change(json!({ "save": { "over": server.status()["clash"] } }));
    assert_eq!(desk.read("work/mine.toml"), MINE.replace("19", "17"));
    assert_eq!(desk.read("work/mine-replaced.toml"), third);
}

#[test]
fn a_tab_that_has_fallen_behind_loses_neither_its_edit_nor_the_other() {
    let (desk, server) = serving_mine();
    let behind = server.view()["status"]["revision"].take();
    let late = |change: Value| reply_in(server.change_from(&behind, change))["text"].take();
    server.set("energy.start", 17);
    assert_eq!(late(json!("undo")), MINE.replace("19", "17"));
    let both = MINE.replace("19", "17") + "\n[hazards.chaung]\nair = 50\n";
    assert_eq!(
        late(
            json!({ "edit": { "edits": [{ "set": { "key": "hazards.chaung.air", "value": 50 } }] } })
        ),
        both
    );
    assert_eq!(
        late(json!({ "edit": { "edits": [{ "text": "extends = 'guru'" }] } })),
        "extends = 'guru'"
    );
    assert_eq!(desk.read("work/mine-replaced.toml"), both);
}

#[test]
fn a_change_to_a_file_that_the_draft_extends_outdates_its_results() {
    let (desk, server) = serving_mine();
    desk.write("work/under.toml", MINE);
    desk.write("work/mine.toml", "extends = 'under.toml'");
    let before = server.view()["status"].take();
    desk.write("work/under.toml", MINE.replace("19", "12"));
    let after = server.view()["status"].take();
    assert!(before["rules"] != after["rules"] && before["revision"] != after["revision"]);
}

#[test]
fn a_log_that_is_brought_in_replaces_nothing() {
    let (desk, server) = serving_mine();
    desk.write("work/club.csv", "mine");
    let bring = |name: &str| {
        server
            .post(&json!({ "call": "addLog", "name": name, "base64": "V29u" }).to_string())
            .1
    };
    assert!(bring("club.csv").contains("club-2.csv"));
    assert!(
        ["../club.csv", "mine.toml"]
            .iter()
            .all(|name| bring(name).contains("refused"))
    );
    assert_eq!(
        [desk.read("work/club.csv"), desk.read("work/club-2.csv")],
        ["mine", "Won"]
    );
}

#[test]
fn with_no_folder_named_it_uses_its_own() {
    let desk = Desk::new();
    let server = Server::start(&desk, "guru");
    server.reply(json!({ "call": "change", "draft": "my-guru.toml", "revision": 0, "change": { "save": {} } }));
    assert!(
        desk.read("home/Playtest/my-guru.toml")
            .contains("extends = \"guru\"")
    );
    desk.refuses("open gurru --no-browser", &["gurru", "guru"]);
    let port = server.host.split(':').nth(1).unwrap();
    desk.refuses(
        &format!("open home --port {port} --no-browser"),
        &["cannot listen", port],
    );
}

#[test]
fn an_authors_file_with_a_built_in_name_is_the_one_opened() {
    let desk = Desk::new();
    desk.write("monsoon.toml", MINE);
    let _own = Server::start(&desk, "monsoon");
    assert!(!desk.path("home/Playtest").exists());
    let _ours = Server::start(&desk, "built_in_monsoon");
    assert!(desk.path("home/Playtest").exists());
}
