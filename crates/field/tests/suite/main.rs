//! The field against big integers.

mod element;
mod lanes;
mod lookup;
mod model;
