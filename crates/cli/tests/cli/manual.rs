//! Every command that the README and the manual show is run, and every file is loaded, page by page and
//! in order, with few games.

use crate::support::{Desk, scaled_study};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

/// Commands that build or check the project. The scripts in `.ci` run them, and a test cannot.
const BUILDS: [&str; 7] = [
    "cargo run --release -p tibet --example train",
    "cargo build",
    "cargo test",
    "cargo install",
    "cargo bench",
    ".ci/",
    "benches/",
];
/// What stands in for each word in capitals.
const BLANKS: [(&str, &str); 3] = [("SCENARIO", "sittang"), ("COMMAND", "run"), ("N", "1")];
/// Files that a page supposes its reader to have, and the command that makes each.
const SUPPOSED: [(&str, &str); 1] = [(
    "old-pack/manifest.json",
    "report supposed.toml --out old-pack",
)];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A reader who types along in an empty folder, but for a copy of `configs` and a record of two games.
struct Reader {
    desk: Desk,
    tried: usize,
}

impl Reader {
    fn new() -> Self {
        let desk = Desk::new();
        desk.copy(&root().join("configs"), "configs");
        for (name, _) in desk.files("configs/studies") {
            let study = format!("configs/studies/{name}");
            desk.write(&study, scaled_study(&desk.read(&study)));
        }
        desk.write("my-games.csv", "survival,win\n82%,yes\n64%,no\n");
        desk.write(
            "supposed.toml",
            "scenarios = ['sittang']\nquestions.play.ask = 'run sittang'",
        );
        Self { desk, tried: 0 }
    }

    fn shell(&mut self, line: &str) {
        let playtest = ["playtest ", "cargo run --release -- "]
            .iter()
            .find_map(|start| line.strip_prefix(start));
        match playtest {
            Some(line) => self.playtest(line),
            None => assert!(
                BUILDS.iter().any(|build| line.starts_with(build)),
                "nothing runs `{line}`"
            ),
        }
    }

    fn playtest(&mut self, line: &str) {
        assert!(
            !line.contains(" '"),
            "cmd.exe has no single quotes: `{line}`"
        );
        let fill = |word: String| {
            BLANKS
                .iter()
                .find(|blank| blank.0 == word)
                .map_or(word, |blank| blank.1.into())
        };
        let mut words: Vec<_> = shlex::split(line).unwrap().into_iter().map(fill).collect();
        for (_, command) in SUPPOSED.iter().filter(|(file, _)| line.contains(file)) {
            self.playtest(command);
        }
        let has = |flag: &str| words.iter().any(|word| word == flag);
        let scale = match words[0].as_str() {
            _ if has("--help") || has("--template") => "",
            "list" | "init" | "params" | "completions" => "",
            // A command named in passing, or one that would wait for a browser.
            _ if words.len() == 1 || words[0] == "open" => "--help",
            "tune" | "optimise" => "--games 200 --effort 2k",
            "levels" | "replay" => "--games 200",
            "report" if !has("--out") => "--games 4 --json",
            "report" | "audit" | "sensitivity" => "--games 4",
            _ => "--games 20",
        };
        let draws = (has("--out") && words[0] != "params") || (words[0] == "run" && !has("--json"));
        let narrow = if draws && !has("--width") && scale != "--help" {
            "--width 60"
        } else {
            ""
        };
        for flag in ["--games", "--effort"] {
            words
                .iter()
                .position(|word| word == flag)
                .map(|at| words.drain(at..at + 2).count());
        }
        self.desk.ok(&format!(
            "{} {scale} {narrow}",
            shlex::try_join(words.iter().map(String::as_str)).unwrap()
        ));
        self.tried += 1;
    }

    /// Plays `file` as the study, scenario, policy or plan that it is.
    fn load(&mut self, file: &str) {
        let text = self.desk.read(file);
        if text
            .parse::<toml_edit::DocumentMut>()
            .unwrap()
            .contains_key("scenarios")
        {
            self.desk.write(file, scaled_study(&text));
            return self.playtest(&format!("report {file}"));
        }
        let mut refusals = String::new();
        for part in ["", "sittang --policy", "guru --british", "guru --tibetan"] {
            let output = self
                .desk
                .command(&format!("run {part} {file} --games 20 --json"))
                .output()
                .unwrap();
            if output.status.success() {
                return self.tried += 1;
            }
            refusals += &String::from_utf8_lossy(&output.stderr);
        }
        panic!("{file} does not load:\n{refusals}");
    }

    fn block(&mut self, language: &str, text: &str, saved_as: Option<String>) {
        match language {
            "sh" | "" => text
                .lines()
                .filter(|line| !line.is_empty())
                .for_each(|line| self.shell(line)),
            "toml" => {
                let file = saved_as.unwrap_or("shown.toml".to_owned());
                self.desk.write(&file, text);
                self.load(&file);
            }
            "json" => drop(serde_json::from_str::<serde_json::Value>(text).unwrap()),
            "csv" => self.desk.write(&saved_as.unwrap(), text),
            // What the program prints, or a diagram.
            "text" => assert!(
                !text.starts_with("playtest ") && !text.contains(" = "),
                "mark as sh or toml:\n{text}"
            ),
            _ => panic!("nothing checks a block of {language}"),
        }
    }

    fn follow(&mut self, page: &Path) {
        let text = fs::read_to_string(root().join(page)).unwrap();
        let mut events = Parser::new(&text);
        let mut prose = String::new();
        let mut saved_as = None;
        while let Some(event) = events.next() {
            match event {
                Event::Text(words) => prose = words.to_lowercase(),
                Event::Code(code) if code.starts_with("playtest ") => self.shell(&code),
                Event::Code(file) if prose.ends_with("save this as ") => {
                    saved_as = Some(file.to_string())
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    let inside = events
                        .by_ref()
                        .take_while(|event| *event != Event::End(TagEnd::CodeBlock));
                    let text = inside.map(|event| {
                        if let Event::Text(text) = event {
                            text
                        } else {
                            "".into()
                        }
                    });
                    let text: String = text.map(|text| text.to_string()).collect();
                    let language = if let CodeBlockKind::Fenced(language) = kind {
                        language
                    } else {
                        "".into()
                    };
                    self.block(&language, &text, saved_as.take());
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.contains(':') =>
                {
                    let file = page.with_file_name(dest_url.split('#').next().unwrap());
                    assert!(
                        root().join(&file).exists(),
                        "{} links to {dest_url}",
                        page.display()
                    );
                    // Shared rules are only a part of each scenario that extends them.
                    if dest_url.ends_with(".toml") && !dest_url.contains("configs/rules/") {
                        self.load(dest_url.trim_start_matches("../"));
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_command_runs_and_every_file_loads() {
    let pages = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|page| Path::new("docs").join(page.unwrap().file_name()));
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    // A thread for each, so that a failure carries its page's name and hides no other.
    let read = |page: PathBuf| {
        let thread = std::thread::Builder::new().name(page.display().to_string());
        thread.spawn(move || {
            let mut reader = Reader::new();
            reader.follow(&page);
            reader.tried
        })
    };
    let readers: Vec<_> = pages
        .chain(["README.md".into()])
        .map(|page| read(page).unwrap())
        .collect();
    let tried: Vec<_> = readers
        .into_iter()
        .map(|reader| reader.join().ok())
        .collect();
    assert!(
        tried
            .into_iter()
            .sum::<Option<usize>>()
            .expect("a page is wrong")
            > 50
    );
}
