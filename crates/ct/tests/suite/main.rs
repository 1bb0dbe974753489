//! Every form of k·G and k·P against libsecp256k1.

mod fixed_base;
mod scalars;
mod variable_base;
