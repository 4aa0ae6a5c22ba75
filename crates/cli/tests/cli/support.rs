//! Runs the real program in an empty folder.

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// A study whose searches are short. `--games` scales down all else.
pub(crate) fn scaled_study(text: &str) -> String {
    let scale = |line: &str| match line.strip_suffix('"') {
        Some(ask)
            if ["\"tune ", "\"optimise "]
                .iter()
                .any(|search| ask.contains(search)) =>
        {
            format!("{} --effort 1k\"\n", ask.split(" --effort").next().unwrap())
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(scale).collect()
}

/// An empty working folder. Command lines are split as a shell would: `run 'my file.toml' --games 1k`.
pub(crate) struct Desk(TempDir, PathBuf);

impl Desk {
    pub(crate) fn new() -> Self {
        Self::with_program(env!("CARGO_BIN_EXE_playtest"))
    }

    pub(crate) fn with_program(program: &str) -> Self {
        Self(TempDir::new().unwrap(), program.into())
    }

    /// Copies all that is under `from`, which is a full path, into `folder`.
    pub(crate) fn copy(&self, from: &Path, folder: &str) {
        for (name, bytes) in self.files(from.to_str().unwrap()) {
            self.write(&format!("{folder}/{name}"), bytes);
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A file's text, without any byte-order mark.
    pub(crate) fn read(&self, name: &str) -> String {
        let text =
            fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        text.trim_start_matches('\u{feff}').to_owned()
    }

    /// Every file under `folder`, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn gather(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if entry.path().is_dir() {
                    gather(&entry.path(), &format!("{name}/"), files);
                } else {
                    files.insert(name, fs::read(entry.path()).unwrap());
                }
            }
        }
        let mut files = BTreeMap::new();
        gather(&self.path(folder), "", &mut files);
        files
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.1);
        command
            .current_dir(self.0.path())
            .args(shlex::split(line).unwrap());
        command
    }

    /// Standard output and standard error of a command that must end with `code`.
    pub(crate) fn ends(&self, code: i32, line: &str) -> (String, String) {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            status.code(),
            Some(code),
            "playtest {line}\n{stdout}\n{stderr}"
        );
        (stdout, stderr)
    }

    /// What a successful command prints.
    pub(crate) fn ok(&self, line: &str) -> String {
        self.ends(0, line).0
    }

    /// The document that `line` prints with `--json`.
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Presses Ctrl-C once `line` has announced a long job, and gives what it then prints.
    #[cfg(unix)]
    pub(crate) fn interrupt(&self, line: &str) -> String {
        self.signal(line, "kill -INT $0")
    }

    /// The same, with a shell command that is given its process as `$0`.
    #[cfg(unix)]
    pub(crate) fn signal(&self, line: &str, kill: &str) -> String {
        use std::io::{BufRead, BufReader};
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // Under `nohup` the program would rightly ignore a hang-up, and play on for hours.
        let mut command = self.command(line);
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut chatter = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(
            chatter.any(|line| line.unwrap().contains("Ctrl-C")),
            "playtest {line}"
        );
        assert!(
            Command::new("sh")
                .args(["-c", kill, &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "playtest {line}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks that `line` is refused as bad input, with no result and a message that holds all of `words`.
    pub(crate) fn refuses(&self, line: &str, words: &[&str]) {
        let (stdout, stderr) = self.ends(2, line);
        assert_eq!(stdout, "", "playtest {line}");
        for word in words {
            assert!(
                stderr.contains(word),
                "playtest {line} does not say {word:?}:\n{stderr}"
            );
        }
    }
}
