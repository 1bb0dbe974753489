//! Words clap's errors again, because its own messages quote the argument at fault, which may be a secret.

use crate::failure::Failure;
use clap::error::{ContextKind, ErrorKind};
use std::error::Error;

/// The help or version that was asked for, or else what is wrong with the command line.
pub fn explain(error: &clap::Error) -> Result<String, Failure> {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    // This is our own name for an option in the arms that use it, but the user's text for an unknown argument.
    let option = || context(ContextKind::InvalidArg);
    let cause = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => return Ok(error.to_string().trim_end().into()),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return Err(Failure::error(format!("a command is required\n\n{}", error.to_string().trim_end())));
        }
        ErrorKind::UnknownArgument => "unexpected argument, not shown in case it is a secret\n\
             A secret key or a mnemonic goes on standard input."
            .into(),
        ErrorKind::InvalidSubcommand => "unknown command, not shown in case it is a secret".into(),
        ErrorKind::MissingRequiredArgument => format!("missing {}", option()),
        ErrorKind::ArgumentConflict if option() == context(ContextKind::PriorArg) => {
            format!("{} is given more than once", option())
        }
        ErrorKind::TooManyValues => format!("unexpected value for {}", option()),
        ErrorKind::InvalidValue => match context(ContextKind::ValidValue).as_str() {
            "" => format!("{} needs a value", option()),
            choices => format!("{} must be one of: {choices}", option()),
        },
        ErrorKind::ValueValidation => {
            format!("bad {}: {}", option(), error.source().map(ToString::to_string).unwrap_or_default())
        }
        kind => kind.as_str().unwrap_or("the arguments cannot be read").into(),
    };
    let parts = [cause, context(ContextKind::Usage), "For more information, try '--help'.".into()];
    Err(Failure::error(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")))
}
