//! An index on disk: one file, or a folder of segments with a manifest.

mod folder;
mod plan;
mod snapshot;
mod writer;

pub use plan::Change;
pub use snapshot::{Index, Part};
pub use writer::Writer;
