//! The packages for other languages, under `bindings/`. Each is one hand-written file over libfastk1, and
//! declarations that its module here generates from `crates/c`.

mod api;
mod csharp;
mod dart;
mod go;
mod java;
mod php;
mod react_native;
mod ruby;
mod swift;

use super::c::{self, KNOWN_ANSWERS, LOADER_PATH};
use super::{Depth, LeftOut, Product};
use crate::workspace::{self, root};
use crate::{archive, process, readme, tools};
use anyhow::{Context, Result, ensure};
use api::Api;
use std::{env, fs, path::Path, path::PathBuf, process::Command};

macro_rules! product {
    ($language:path) => {
        Product {
            name: $language.name,
            lint: || $language.lint(),
            test: |depth| $language.test(depth),
            pack: |dist| archive::pack(dist, $language.name, |top| $language.copy_to(top)),
            try_out: |dist, empty| $language.try_out(dist, empty),
        }
    };
}

pub const PRODUCTS: &[Product] = &[
    product!(go::LANGUAGE),
    Product {
        test: |depth| {
            Ok([
                java::LANGUAGE.test(depth)?,
                if depth == Depth::Full { java::KOTLIN.test(depth)? } else { Vec::new() },
            ]
            .concat())
        },
        ..product!(java::LANGUAGE)
    },
    product!(csharp::LANGUAGE),
    product!(swift::LANGUAGE),
    product!(ruby::LANGUAGE),
    product!(php::LANGUAGE),
    product!(dart::LANGUAGE),
    product!(react_native::LANGUAGE),
];

/// Keeps the toolchains from reporting, from looking for updates, and from leaving servers behind.
const QUIET: [(&str, &str); 14] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
    ("DASH__SUPPRESS_ANALYTICS", "true"),
    ("CI", "true"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    ("npm_config_audit", "false"),
    ("npm_config_fund", "false"),
    ("npm_config_update_notifier", "false"),
];

type Writer = fn(&Api) -> String;

struct Language {
    /// Its folder under `bindings/`.
    name: &'static str,
    generated: &'static [(&'static str, Writer)],
    /// The manifest that repeats the workspace's version.
    versioned: Option<&'static str>,
    tools: &'static [Tool],
    /// Commands for a copy of its folder. They find the known answers by `KNOWN_ANSWERS`.
    test: &'static [&'static str],
    /// The language of its README's example, and the file that the README's commands expect it in.
    example: (&'static str, &'static str),
}

enum Tool {
    /// A program or a file, and the package that has it.
    Debian(&'static str, &'static str),
    /// A program on the `PATH`, or at this place in an environment of this name among the tools.
    Conda { name: &'static str, program: &'static str, package: &'static str },
    /// A program, and where to get it.
    Other(&'static str, &'static str),
}

impl Tool {
    fn find(&self) -> Result<PathBuf, LeftOut> {
        let (found, name, remedy) = match *self {
            Tool::Debian(name, package) => (tools::find(name), name, format!("`apt-get install {package}`")),
            Tool::Other(name, source) => (tools::find(name), name, source.into()),
            Tool::Conda { name, program, package } => {
                let folder = tools::folder().join(name);
                let installed = Some(folder.join(program)).filter(|path| path.exists());
                let remedy =
                    format!("`micromamba create -y -p {} -c conda-forge {package}`", folder.display());
                (installed.or_else(|| tools::find(program.rsplit('/').next()?)), name, remedy)
            }
        };
        found.ok_or_else(|| LeftOut(format!("{name} is not installed: {remedy}")))
    }
}

impl Language {
    fn folder(&self) -> PathBuf {
        root().join("bindings").join(self.name)
    }

    fn lint(&self) -> Result<()> {
        let (api, version) = (Api::read()?, workspace::version()?);
        if let Some(manifest) = self.versioned {
            let text = fs::read_to_string(self.folder().join(manifest))?;
            ensure!(text.contains(version), "{manifest} does not have the version {version}");
        }
        self.generated
            .iter()
            .try_for_each(|(file, write)| c::ensure_current(&self.folder().join(file), &write(&api)))
    }

    fn copy_to(&self, copy: &Path) -> Result<()> {
        process::run(Command::new("cp").arg("-R").arg(self.folder().join(".")).arg(copy))
    }

    fn test(&self, depth: Depth) -> Result<Vec<String>> {
        if depth == Depth::Quick {
            return Ok(vec!["the known answers, by --quick".into()]);
        }
        let tools = match self.find_tools() {
            Ok(tools) => tools,
            Err(LeftOut(reason)) => return Ok(vec![reason]),
        };
        let scratch = tempfile::tempdir()?;
        let [prefix, copy] = ["prefix", "package"].map(|name| scratch.path().join(name));
        c::MAIN.install("release", &prefix)?;
        self.copy_to(&copy)?;
        for command in self.test {
            let mut shell = shell(command, &tools, &prefix)?;
            process::run(shell.env("KNOWN_ANSWERS", root().join(KNOWN_ANSWERS)).current_dir(&copy))?;
        }
        Ok(Vec::new())
    }

    fn try_out(&self, dist: &Path, empty: &Path) -> Result<()> {
        let ((language, file), page) = (self.example, format!("bindings/{}/README.md", self.name));
        ensure!(!file.is_empty(), LeftOut("its example needs an app for Android or iOS".into()));
        let tools = self.find_tools()?;
        let [prefix, package, project] = ["prefix", "package", "project"].map(|name| empty.join(name));
        archive::unpack(&archive::path(dist, "c")?, &prefix).context("run `cargo xtask dist c` first")?;
        archive::unpack(&archive::path(dist, self.name)?, &package)?;
        fs::create_dir(&project)?;
        fs::write(project.join(file), readme::example(&page, language)?)?;
        let mut shell = shell(&readme::example(&page, "sh")?, &tools, &prefix)?;
        let output = shell.env("PACKAGE", package).current_dir(project).output()?;
        let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success() && printed.lines().any(|line| line == "valid"),
            "the example printed {printed}"
        );
        Ok(())
    }

    fn find_tools(&self) -> Result<Vec<PathBuf>, LeftOut> {
        self.tools.iter().map(Tool::find).collect()
    }
}

/// A shell that finds these tools, and the libfastk1 under this prefix.
fn shell(script: &str, tools: &[PathBuf], prefix: &Path) -> Result<Command> {
    let others = env::var_os("PATH").unwrap_or_default();
    let folders = tools.iter().filter_map(|tool| Some(tool.parent()?.to_owned()));
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .envs(QUIET)
        .env("PATH", env::join_paths(env::split_paths(&others).chain(folders))?);
    shell.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")).env(LOADER_PATH, prefix.join("lib"));
    Ok(shell)
}
