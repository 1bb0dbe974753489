//! Builds and runs the sources in `project/` as new projects that depend on the checkout's `HEAD` by its git URL.

use super::{avx_ifma, kernels, tables};
use crate::{
    process::{self, cargo},
    workspace,
};
use anyhow::{Context, Result};
use std::{fs, path::Path, time::Instant};

pub fn check(folder: &Path) -> Result<()> {
    for (name, default_features, main) in [
        ("default-features", true, include_str!("project/with_batches.rs")),
        ("no-default-features", false, include_str!("project/single.rs")),
    ] {
        let project = folder.join(name);
        create(&project, &manifest(name, default_features), main)
            .with_context(|| format!("cannot create {}", project.display()))?;
        let step = |action: &str| {
            process::run(cargo(action).current_dir(&project).env("CARGO_TARGET_DIR", project.join("target")))
        };
        step("fetch")?;
        let start = Instant::now();
        step("build")?;
        println!("consumer: {name} built in {:.1} s", start.elapsed().as_secs_f64());
        step(&format!("run --quiet --bin {name}"))?;
        if default_features {
            step("run --quiet --bin signing")?;
            step("run --quiet --bin readme")?;
            tables::check(&project.join("target/debug"), name)?;
            step(&format!("run --release --quiet --bin {name}"))?;
            if cfg!(all(target_arch = "x86_64", unix)) {
                kernels::check(&project.join("target/release"), name)?;
                avx_ifma::check(&project.join("target/release").join(name))?;
            }
        }
    }
    Ok(())
}

fn create(project: &Path, manifest: &str, main: &str) -> Result<()> {
    fs::create_dir_all(project.join("src/bin"))?;
    fs::write(project.join("src/bin/signing.rs"), include_str!("project/signing.rs"))?;
    let readme = format!(
        "fn main() -> Result<(), Box<dyn std::error::Error>> {{ let (secret, entropy) = ([7; 32], [9; 32]); {} Ok(()) }}",
        crate::readme::example("README.md", "rust")?
    );
    fs::write(project.join("src/bin/readme.rs"), readme)?;
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::write(project.join("src/lib.rs"), include_str!("project/lib.rs"))?;
    Ok(fs::write(project.join("src/main.rs"), main)?)
}

fn manifest(name: &str, default_features: bool) -> String {
    let url = workspace::url();
    format!(
        r#"[package]
name = "{name}"
edition = "2024"

[lib]
name = "outsider"

[dependencies]
fastk1-schnorr = {{ git = "{url}", default-features = {default_features} }}

[workspace]
"#
    )
}
