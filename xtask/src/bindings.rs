//! `cargo xtask bindings`: lints and tests each product, and says what was left out.

use crate::products::{self, Depth};
use anyhow::{Context, Result};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Options {
    /// Only these, such as `python` or `go`
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Leave out the tests that need a release build or a large tool, as CI does
    #[arg(long)]
    quick: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let depth = if options.quick { Depth::Quick } else { Depth::Full };
    let mut summary = String::new();
    for product in products::select(&options.names)? {
        let start = Instant::now();
        let left_out = (product.lint)().and_then(|()| (product.test)(depth)).context(product.name)?;
        let verdict =
            if left_out.is_empty() { "passed".into() } else { format!("LEFT OUT: {}", left_out.join("; ")) };
        summary += &format!("\n{:<13}{:>4} s  {verdict}", product.name, start.elapsed().as_secs());
    }
    println!("{summary}");
    Ok(())
}
