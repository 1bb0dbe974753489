//! Builds today's benchmark as a project outside the workspace, on the working tree's crates or on a commit's.
//!
//! The project's manifest repeats the benchmark's dependencies, by path, and sets no profile. It takes the workspace's
//! lock file and build folder, so both commits link the same peers, and those are built once.

use crate::{process, workspace};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

const BENCHES: &str = "fastk1-benches";
const KIT: &str = "fastk1-testkit";

pub struct Builder<'a> {
    pub is_offline: bool,
    /// Whether fastk1 gets its default features alone.
    pub is_outside: bool,
    /// The benchmark's features that add peers.
    pub peers: &'static [&'static str],
    /// The default is to build for the host.
    pub wasi: Option<Wasi<'a>>,
}

/// A target of WebAssembly.
pub struct Wasi<'a> {
    pub triple: &'a str,
    /// Makes Cargo build for it.
    pub configure: &'a dyn Fn(&mut Command) -> Result<()>,
}

impl Builder<'_> {
    /// Gives the program's path.
    pub fn on_working_tree(&self) -> Result<PathBuf> {
        self.build("today", workspace::root(), &["internals"])
    }

    /// Gives the program's path.
    pub fn on_commit(&self, revision: &str) -> Result<PathBuf> {
        let parse =
            ["rev-parse", "--verify", "--short=12", "--end-of-options", &format!("{revision}^{{commit}}")];
        let commit =
            process::output(git().args(parse)).with_context(|| format!("`{revision}` is no commit"))?;
        let commit = str::from_utf8(&commit)?.trim();
        let tree = export(commit)?;
        let mark = tree.with_extension("other-internals");
        if !mark.exists() {
            match self.build(commit, &tree, &["internals"]) {
                Ok(program) => return Ok(program),
                Err(_) => eprintln!("trying again without the rows that need more than the documented API"),
            }
        }
        let program = self.build(commit, &tree, &[]);
        let program = program.with_context(|| format!("today's rows do not build on {revision}"))?;
        fs::write(mark, "")?;
        Ok(program)
    }

    fn build(&self, side: &str, tree: &Path, features: &[&str]) -> Result<PathBuf> {
        let metadata = process::output(&mut process::cargo("metadata --format-version 1 --no-deps"))?;
        let metadata: Value = serde_json::from_slice(&metadata)?;
        let (suffix, harness): (_, &[_]) = match self.wasi {
            Some(_) => ("-wasi", &["force-backend"]),
            None if self.is_outside => ("-outside", &[]),
            None => ("", &["force-backend", "threads"]),
        };
        let (name, features) = (format!("bench-{side}{suffix}"), [features, harness, self.peers].concat());
        let (root, project) = (workspace::root(), folder(&name));

        let source = |file| json!(root.join("benches").join(file));
        let kit = format!("name = \"{KIT}\"\n[lib]\npath = {}\n", source("kit.rs"));
        let benches = format!(
            "name = \"{name}\"\n[lib]\nname = \"fastk1_benches\"\npath = {}\n[[bin]]\nname = \"{name}\"\npath = {}\n",
            source("src/lib.rs"),
            source("src/main.rs"),
        );
        let place = |path: &Path| match path.strip_prefix(root.join("crates")) {
            Ok(name) => tree.join("crates").join(name),
            Err(_) => folder("bench-kit"),
        };
        for (folder, targets, tables) in [
            (folder("bench-kit"), kit, tables(&metadata, KIT, &["block"], &|_| None)),
            (project.clone(), benches, tables(&metadata, BENCHES, &features, &|path| Some(place(path)))),
        ] {
            let tables = tables.context("`cargo metadata` printed an unexpected shape")?;
            // What one set of features leaves unused is no fault.
            let end = "[lints.rust]\nunused = \"allow\"\n[workspace]\n";
            fs::create_dir_all(&folder)?;
            fs::write(
                folder.join("Cargo.toml"),
                format!("[package]\nedition = \"2024\"\n{targets}{tables}{end}"),
            )?;
        }
        fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock"))?;

        let target = Path::new(metadata["target_directory"].as_str().context("Cargo names no build folder")?);
        let mut cargo = process::cargo("build --release --manifest-path");
        cargo.arg(project.join("Cargo.toml")).arg("--target-dir").arg(target);
        let program = match &self.wasi {
            Some(Wasi { triple, configure }) => {
                configure(&mut cargo)?;
                target.join(triple).join("release").join(name + ".wasm")
            }
            None => target.join("release").join(name + env::consts::EXE_SUFFIX),
        };
        process::run(cargo.envs(self.is_offline.then_some(process::OFFLINE)))?;
        Ok(program)
    }
}

/// Two levels below the root, where the test kit expects to be.
fn folder(name: &str) -> PathBuf {
    workspace::root().join("target").join(name)
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(workspace::root());
    git
}

/// A commit's files. They lie outside the project's folder, so that Cargo tells its crates from another commit's.
fn export(commit: &str) -> Result<PathBuf> {
    let trees = folder("bench-trees");
    let tree = trees.join(commit);
    if !tree.exists() {
        fs::create_dir_all(&trees)?;
        let stage = tempfile::tempdir_in(&trees)?;
        process::output(
            git().args(["archive", "--prefix=tree/", "-o"]).arg(stage.path().join("tar")).arg(commit),
        )?;
        process::output(Command::new("tar").args(["-xf", "tar"]).current_dir(&stage))?;
        fs::rename(stage.path().join("tree"), &tree)?;
    }
    Ok(tree)
}

/// A package's features and dependencies, as a manifest's tables, with just the `enabled` features on. `place` moves a
/// dependency by path, or drops it.
fn tables(
    metadata: &Value,
    package: &str,
    enabled: &[&str],
    place: &dyn Fn(&Path) -> Option<PathBuf>,
) -> Option<String> {
    let package = metadata["packages"].as_array()?.iter().find(|each| each["name"] == package)?;
    // JSON's strings and lists are TOML too.
    let mut text = format!("[features]\ndefault = {}\n", json!(enabled));
    let mut implied = Vec::new();
    for (name, list) in package["features"].as_object()?.iter().filter(|(name, _)| *name != "default") {
        // Another commit may lack the crates and features that the other ones name.
        let list = if enabled.contains(&name.as_str()) { &list.as_array()?[..] } else { &[] };
        text += &format!("{name} = {}\n", json!(list));
        implied.extend(list.iter().filter_map(Value::as_str));
    }
    for dependency in package["dependencies"].as_array()?.iter().filter(|each| each["kind"].is_null()) {
        let (name, optional) = (dependency["name"].as_str()?, &dependency["optional"]);
        let source = match dependency["path"].as_str().map(|path| place(Path::new(path))) {
            _ if *optional == true && !implied.contains(&&*format!("dep:{name}")) => continue,
            Some(None) => continue,
            Some(Some(path)) => format!("path = {}", json!(path)),
            None => format!("version = {}", dependency["req"]),
        };
        let target = dependency["target"].as_str().map(|target| format!("target.{}.", json!(target)));
        text += &format!(
            "[{}dependencies.{name}]\n{source}\noptional = {optional}\ndefault-features = {}\nfeatures = {}\n",
            target.unwrap_or_default(),
            dependency["uses_default_features"],
            dependency["features"],
        );
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_has_only_the_features_and_peers_that_it_is_given() {
        let metadata = process::output(&mut process::cargo("metadata --format-version 1 --no-deps")).unwrap();
        let metadata = serde_json::from_slice(&metadata).unwrap();
        let manifest = |features| tables(&metadata, BENCHES, features, &|_| Some("there".into())).unwrap();
        let (plain, full) = (manifest(&[]), manifest(&["force-backend", "threads", "peers"]));
        assert!(plain.contains("[dependencies.fastk1]\npath = \"there\"\noptional = false\n"), "{plain}");
        for words in ["force-backend\"", "rayon\"", "dependencies.k256]"] {
            assert!(!plain.contains(words) && full.contains(words), "{words}");
        }
        let kit = tables(&metadata, KIT, &["block"], &|_| None).unwrap();
        assert!(kit.contains("dependencies.bitcoin]") && !kit.contains("fastk1"), "{kit}");
    }
}
