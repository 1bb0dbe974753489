//! Blocks, stores, scans and the REST client, on real blocks and on a made-up chain.

mod blocks;
mod chain;
mod formats;
mod gaps;
mod mock_node;
mod node;
mod overwrite;
mod place;
mod resume;
mod retract;
mod store;
mod text;
