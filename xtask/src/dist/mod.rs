//! `cargo xtask dist`: builds everything that a release offers for download. Nothing is uploaded.

use crate::{products, workspace};
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Options {
    /// Only these, such as `python` or `c`
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Then install each into an empty folder outside the checkout, and run its README's example
    #[arg(long)]
    check: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let dist = workspace::root().join("target/dist");
    std::fs::create_dir_all(&dist)?;
    for product in products::select(&options.names)? {
        (product.pack)(&dist).context(product.name)?;
        if options.check {
            (product.try_out)(&dist, tempfile::tempdir()?.path()).context(product.name)?;
        }
    }
    Ok(())
}
