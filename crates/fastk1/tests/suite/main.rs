//! Whole jobs, through the facade.

mod block;
