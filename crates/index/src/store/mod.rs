//! An index on disk: one file, or a folder of segments with a manifest.

mod chain;
mod folder;
mod plan;
mod single;
mod snapshot;
mod writer;

pub use chain::Chain;
pub use plan::Change;
pub use snapshot::{Index, Part};
pub use writer::Writer;
