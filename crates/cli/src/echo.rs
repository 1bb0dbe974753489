//! Keeps a terminal from showing a secret as it is typed.

use std::{
    fs::File,
    io::{self, IsTerminal},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Each terminal whose echo is off, with its settings from before.
static HIDDEN: Mutex<Vec<(File, system::Settings)>> = Mutex::new(Vec::new());

fn hidden() -> MutexGuard<'static, Vec<(File, system::Settings)>> {
    HIDDEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The echo stays off until this is dropped. Guards nest.
pub struct Off(());

/// Turns the echo off, if the file is a terminal that has it on.
pub fn off(file: &File) -> io::Result<Option<Off>> {
    if !file.is_terminal() {
        return Ok(None);
    }
    let (terminal, mut hidden) = (file.try_clone()?, hidden());
    let Some(settings) = system::echoing(&terminal)? else { return Ok(None) };
    system::hide(&terminal, &settings)?;
    hidden.push((terminal, settings));
    Ok(Some(Off(())))
}

impl Drop for Off {
    fn drop(&mut self) {
        let mut hidden = hidden();
        if let Some((terminal, settings)) = hidden.pop() {
            system::restore(&terminal, &settings);
        }
    }
}

#[cfg(unix)]
mod system {
    pub use rustix::termios::Termios as Settings;
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::{fs::File, io, thread};

    pub fn echoing(terminal: &File) -> io::Result<Option<Settings>> {
        Ok(Some(tcgetattr(terminal)?).filter(|settings| settings.local_modes.contains(LocalModes::ECHO)))
    }

    pub fn hide(terminal: &File, settings: &Settings) -> io::Result<()> {
        watch_signals()?;
        let mut settings = settings.clone();
        settings.local_modes = settings.local_modes.difference(LocalModes::ECHO) | LocalModes::ECHONL;
        Ok(tcsetattr(terminal, OptionalActions::Now, &settings)?)
    }

    /// Drops what was typed and not read, which would reach the shell. Only a terminal that is gone can fail.
    pub fn restore(terminal: &File, settings: &Settings) {
        _ = tcsetattr(terminal, OptionalActions::Flush, settings);
    }

    /// From now on, a signal that ends or stops the command first brings the echo back.
    fn watch_signals() -> io::Result<()> {
        static IS_WATCHING: AtomicBool = AtomicBool::new(false);
        if IS_WATCHING.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        let watch = move || {
            for signal in &mut signals {
                let hidden = super::hidden();
                hidden.iter().for_each(|(terminal, settings)| restore(terminal, settings));
                // It returns only after a stop, once the command is continued.
                _ = emulate_default_handler(signal);
                hidden.iter().for_each(|(terminal, settings)| _ = hide(terminal, settings));
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    }
}

/// After Ctrl-C it is the shell that sets the console's mode again.
#[cfg(windows)]
mod system {
    use std::{fs::File, io};
    use winapi_util::console::{mode, set_mode};

    pub type Settings = u32;

    const ENABLE_ECHO_INPUT: u32 = 4;

    pub fn echoing(console: &File) -> io::Result<Option<Settings>> {
        Ok(Some(mode(console)?).filter(|mode| mode & ENABLE_ECHO_INPUT != 0))
    }

    pub fn hide(console: &File, mode: &Settings) -> io::Result<()> {
        set_mode(console, mode & !ENABLE_ECHO_INPUT)
    }

    pub fn restore(console: &File, mode: &Settings) {
        _ = set_mode(console, *mode);
        crate::stdio::tell("\n");
    }
}
