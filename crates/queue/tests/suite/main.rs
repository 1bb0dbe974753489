//! The queue's verdicts against libsecp256k1's.

mod block;
mod mixed;
