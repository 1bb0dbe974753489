//! Takes an example out of a page, so that what is tested is what people read.

use crate::workspace;
use anyhow::{Context, Result};
use std::fs;

/// The first code block in this language. The page's path starts at the workspace's root.
pub fn example(page: &str, language: &str) -> Result<String> {
    let text =
        fs::read_to_string(workspace::root().join(page)).with_context(|| format!("cannot read {page}"))?;
    let block = text.split_once(&format!("```{language}\n")).and_then(|(_, rest)| rest.split_once("```"));
    Ok(block.with_context(|| format!("{page} has no example in {language}"))?.0.into())
}
