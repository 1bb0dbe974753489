//! What an operation leaves behind in memory. It needs an allocator and reads below the stack pointer, so it lives
//! outside `crates/`.
//!
//! Each case runs twice, with different secrets and the same public inputs. The heap blocks that it frees are
//! searched for the secrets, and then compared between the runs. The comparison finds the forms that no search
//! could list: recoded digits, Jacobian points, vector lanes and hash states.

pub mod cases;
pub mod controls;
mod heap;
mod misuse;
pub mod probe;
mod search;
mod stack;
pub mod verdict;
