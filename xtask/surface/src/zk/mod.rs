//! The surface of `fastk1-zk`.

surface!();
