//! Ctrl-C, and the ways of being ended that should act as it does: a closed terminal, and `kill`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The exit code after any of them.
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) static STOPPED: AtomicBool = AtomicBool::new(false);

pub(crate) fn interrupted() -> bool {
    STOPPED.load(Relaxed)
}

/// Makes each of them stop play. Only Ctrl-C then stops the program too, since a terminal that
/// closes may say so twice.
pub(crate) fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if STOPPED.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    })?;
    listen_for_closing();
    Ok(())
}

#[cfg(unix)]
fn listen_for_closing() {
    extern "C" fn stop(_: libc::c_int) {
        STOPPED.store(true, Relaxed);
    }
    for signal in [libc::SIGHUP, libc::SIGTERM] {
        // SAFETY: the handler only stores to an atomic, which is allowed at any moment.
        unsafe {
            // What was ignored stays so, or `nohup` would not work.
            if libc::signal(signal, stop as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// Windows asks the latest handler first, so this one must be set after that of Ctrl-C.
#[cfg(windows)]
fn listen_for_closing() {
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    extern "system" fn stop(event: u32) -> BOOL {
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return false.into();
        }
        STOPPED.store(true, Relaxed);
        // The program is ended as soon as this returns. Until then it has five seconds to end itself.
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler is an ordinary function, which Windows calls on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(stop), true.into()) };
}
