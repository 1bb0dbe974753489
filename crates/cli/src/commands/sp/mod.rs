//! `fastk1 sp`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options) -> Result<String, Failure> {
    unimplemented!("not written yet")
}
