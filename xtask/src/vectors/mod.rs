//! `cargo xtask vectors`: the public test vectors, which the repository lists but does not hold.

mod check;
mod fetch;
mod manifest;

use crate::workspace;
use anyhow::Result;
use std::{env, path::PathBuf};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Download the vectors to target/vectors with curl, and check their hashes
    Fetch {
        /// A server that has each file at URL/REPOSITORY/COMMIT/PATH
        #[arg(long, value_name = "URL", default_value = "https://raw.githubusercontent.com")]
        base_url: String,
        /// The time allowed for each file
        #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
        timeout: u32,
    },
    /// Compare the vectors that the tests would read with the manifest's hashes
    Check,
}

const DOWNLOADS: &str = "target/vectors";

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

/// The folders that `fastk1_testkit::vectors` searches, in its order. Linking the kit instead would make
/// every chore wait for a C build of libsecp256k1.
pub fn search_path() -> Vec<PathBuf> {
    let root = workspace::root();
    match env::var_os("FASTK1_VECTORS").filter(|folder| !folder.is_empty()) {
        Some(folder) => vec![root.join(folder)],
        None => vec![root.join("../shared/vectors"), root.join(DOWNLOADS)],
    }
}
