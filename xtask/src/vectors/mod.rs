//! `cargo xtask vectors`: the public test vectors, which the repository lists but does not hold.

mod check;
mod extract;
mod fetch;
mod manifest;

use crate::{process, workspace};
use anyhow::Result;
use std::{env, path::PathBuf, process::Command};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Download the vectors to target/vectors with curl, and check their hashes
    Fetch {
        /// A server that has each file at URL/REPOSITORY/COMMIT/PATH
        #[arg(long, value_name = "URL", default_value = ORIGIN)]
        base_url: String,
        /// The time allowed for each file
        #[arg(long, value_name = "SECONDS", default_value_t = TIMEOUT, value_parser = clap::value_parser!(u32).range(1..))]
        timeout: u32,
    },
    /// Compare the vectors that the tests would read with the manifest's hashes
    Check,
}

const DOWNLOADS: &str = "target/vectors";
const ORIGIN: &str = "https://raw.githubusercontent.com";
const TIMEOUT: u32 = 120;

pub fn run(action: &Action) -> Result<()> {
    let entries = manifest::load()?;
    match action {
        Action::Fetch { base_url, timeout } => {
            let server = fetch::Server { base_url, timeout_seconds: *timeout };
            println!("{}", fetch::all(&entries, &server, &workspace::root().join(DOWNLOADS))?);
        }
        Action::Check => println!("{}", check::all(&entries, &search_path())?),
    }
    Ok(())
}

/// Downloads the files under `prefix` that the tests would not find. If it cannot, it says why, and the caller goes on.
pub fn fetch_if_absent(prefix: &str, is_offline: bool) -> Result<()> {
    let (mut entries, folders) = (manifest::load()?, search_path());
    entries.retain(|entry| entry.file.starts_with(prefix));
    let (entries, downloads) = (fetch::absent(entries, &folders), workspace::root().join(DOWNLOADS));
    // A folder that the user has named is the only one that is read.
    if entries.is_empty() || !folders.contains(&downloads) {
        return Ok(());
    }
    let note = if is_offline || cargo_is_offline(process::cargo("")) {
        format!("{} files are absent, and are not downloaded offline", entries.len())
    } else {
        let server = fetch::Server { base_url: ORIGIN, timeout_seconds: TIMEOUT };
        fetch::all(&entries, &server, &downloads)
            .unwrap_or_else(|error| format!("going on without: {error:#}"))
    };
    eprintln!("public vectors: {note}");
    Ok(())
}

/// Whether Cargo's environment or a configuration file sets `net.offline`. Only an unstable command tells.
fn cargo_is_offline(mut cargo: Command) -> bool {
    cargo.args(["-Zunstable-options", "config", "get", "net.offline", "--format", "json-value"]);
    process::output(cargo.env("RUSTC_BOOTSTRAP", "1")).is_ok_and(|value| value.starts_with(b"true"))
}

/// The folders that `fastk1_testkit::vectors` searches, in its order. Linking the kit instead would make
/// every chore wait for a C build of libsecp256k1.
pub fn search_path() -> Vec<PathBuf> {
    let root = workspace::root();
    match env::var_os("FASTK1_VECTORS").filter(|folder| !folder.is_empty()) {
        Some(folder) => vec![root.join(folder)],
        None => vec![root.join("../shared/vectors"), root.join(DOWNLOADS)],
    }
}

#[test]
fn cargos_offline_setting_is_seen_in_a_file_and_in_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join(".cargo")).unwrap();
    for setting in [true, false] {
        std::fs::write(folder.path().join(".cargo/config.toml"), format!("net.offline = {setting}")).unwrap();
        let mut cargo = process::cargo("");
        cargo.current_dir(&folder).env_remove(process::OFFLINE.0);
        assert_eq!(cargo_is_offline(cargo), setting);
    }
    let mut cargo = process::cargo("");
    cargo.current_dir(&folder).envs([process::OFFLINE]);
    assert!(cargo_is_offline(cargo));
}
