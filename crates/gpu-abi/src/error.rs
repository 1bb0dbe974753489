use crate::Backend;
use std::fmt;

/// Why a whole call failed. A bad item is not an error: it gets a verdict of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text names no back end.
    UnknownBackend(String),
    /// The back end has no driver, compiler or device on this machine.
    Unavailable {
        /// The one that was asked for.
        backend: Backend,
        /// What is missing.
        reason: String,
    },
    /// A driver reported a failure.
    Driver {
        /// The driver's function.
        call: &'static str,
        /// The driver's code for the failure.
        cause: String,
    },
    /// A device's compiler refused the kernels.
    Compiler {
        /// What it printed.
        log: String,
    },
    /// A device failed a known-answer test, missed a known payment in a scan, or returned what no correct kernel could.
    WrongAnswer {
        /// The group of kernels.
        program: &'static str,
    },
    /// Something that cannot be split is past a limit.
    TooLarge {
        /// What is counted.
        what: &'static str,
        /// How many there are.
        size: usize,
        /// How many there may be.
        limit: usize,
    },
    /// An argument that all items share is wrong, for this reason.
    InvalidInput(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownBackend(name) => {
                let known = Vec::from_iter(Backend::ALL.iter().map(|backend| backend.name())).join(", ");
                write!(f, "{name:?} is not a back end: choose one of {known}")
            }
            Self::Unavailable { backend, reason } => {
                write!(f, "the {backend} back end is not available: {reason}")
            }
            Self::Driver { call, cause } => write!(f, "the GPU driver failed in {call}: {cause}"),
            Self::Compiler { log } => write!(f, "the GPU's compiler refused the kernels: {log}"),
            Self::WrongAnswer { program } => {
                write!(f, "a device gave a wrong answer in the {program} kernels")
            }
            Self::TooLarge { what, size, limit } => write!(f, "{what}: {size} is over the limit of {limit}"),
            Self::InvalidInput(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}
