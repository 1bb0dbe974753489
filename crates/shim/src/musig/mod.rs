//! MuSig2. Each struct starts with four bytes that mark its kind, and holds its scalars big-endian.

mod keys;
mod nonces;
mod session;
