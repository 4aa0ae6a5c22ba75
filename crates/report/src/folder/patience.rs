//! On Windows a virus scanner or an indexer opens each new file for a moment, and meanwhile it cannot be moved.

use std::io;
use std::time::Duration;

/// In milliseconds. A file that is held for longer is open in some program, and the author is told.
const PAUSES: [u64; 8] = [10, 20, 40, 80, 150, 300, 600, 800];
/// Windows's numbers for access denied, a sharing violation and a lock violation.
const IN_USE: [i32; 3] = [5, 32, 33];

/// Renames or removes a file by `attempt`, which is made again for two seconds if Windows says that the file is in use.
pub fn patiently(attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    retry(
        if cfg!(windows) { &IN_USE } else { &[] },
        std::thread::sleep,
        attempt,
    )
}

fn retry(
    passing: &[i32],
    mut wait: impl FnMut(Duration),
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(cause)
                if cause
                    .raw_os_error()
                    .is_some_and(|code| passing.contains(&code)) =>
            {
                wait(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

#[test]
fn only_a_file_in_use_is_waited_for_and_not_for_ever() {
    let outcome = |code: i32, held_ms: u128| {
        let waited = std::cell::Cell::new(0);
        let attempt = || {
            if waited.get() < held_ms {
                Err(io::Error::from_raw_os_error(code))
            } else {
                Ok(())
            }
        };
        let moved = retry(
            &IN_USE,
            |pause| waited.set(waited.get() + pause.as_millis()),
            attempt,
        )
        .is_ok();
        (moved, waited.get())
    };
    assert_eq!(outcome(32, 0), (true, 0));
    assert_eq!(outcome(32, 25), (true, 30));
    assert_eq!(outcome(5, 2000), (true, 2000));
    assert_eq!(outcome(32, 2001), (false, 2000));
    assert_eq!(outcome(2, 25), (false, 0));
}
