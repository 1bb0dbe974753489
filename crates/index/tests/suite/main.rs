//! Blocks, stores, scans and the REST client, on real blocks and on a made-up chain.

mod blocks;
mod chain;
mod formats;
mod mock_node;
mod node;
mod resume;
mod store;
mod text;
