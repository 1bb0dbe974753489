//! Whole jobs, through the facade.

mod block;
mod own_vectors;
