//! The ways in which a command fails, and their exit codes.

use std::{fmt, process::ExitCode};

#[derive(Debug)]
pub enum Failure {
    /// The input was understood, and the signature is not valid.
    InvalidSignature(String),
    /// The library gave a wrong answer on this machine.
    SelfTest(fastk1::selftest::Failure),
    /// There is no result: the input is bad, or the system refused something.
    Error(String),
}

impl Failure {
    pub fn invalid_signature(cause: impl fmt::Display) -> Self {
        Self::InvalidSignature(cause.to_string())
    }

    pub fn error(cause: impl fmt::Display) -> Self {
        Self::Error(cause.to_string())
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::InvalidSignature(_) | Self::SelfTest(_) => 1,
            Self::Error(_) => 2,
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidSignature(cause) => write!(f, "invalid: {cause}"),
            Self::SelfTest(cause) => write!(f, "self-test failed: {cause}"),
            Self::Error(cause) => write!(f, "error: {cause}"),
        }
    }
}
