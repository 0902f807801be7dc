//! Why a conversion failed, and where in the value.

use std::fmt::{self, Display};

use super::MAX_DEPTH;
use crate::hosts::Error;
use crate::model::types::{Abrupt, PropertyKey, Value};

/// How many steps are shown at each end of a long path.
const STEPS_SHOWN: usize = 8;
/// serde's messages quote the whole of a string that does not fit.
const LONGEST_MESSAGE: usize = 1000;

/// A value that does not fit a Rust type, or Rust data that no value can stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversionError {
    path: String,
    message: String,
}

impl ConversionError {
    /// The way to the part at fault, such as `value.users[2].name`. The middle of a long one is left out.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong with that part.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for ConversionError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Cannot convert {}: {}", self.path, self.message)
    }
}

impl std::error::Error for ConversionError {}

pub(super) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// A getter or a proxy threw, or a limit was reached.
    Abrupt(Abrupt),
    Mismatch {
        message: String,
        /// Innermost first, since each is added on the way out.
        steps: Vec<String>,
    },
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        let mut message = message.to_string();
        if message.len() > LONGEST_MESSAGE {
            let ends = LONGEST_MESSAGE / 4;
            let middle = message.floor_char_boundary(ends)..message.floor_char_boundary(message.len() - ends);
            message.replace_range(middle, "…");
        }
        Failure::Mismatch { message, steps: Vec::new() }
    }

    pub(super) fn too_deep() -> Self {
        Failure::new(format_args!("it is nested more than {MAX_DEPTH} levels deep"))
    }

    /// The same failure, as seen from what holds the part at fault under `key`.
    pub(super) fn under(mut self, key: &Value) -> Self {
        if let Failure::Mismatch { steps, .. } = &mut self {
            steps.push(step(key));
        }
        self
    }

    pub(super) fn into_error(self) -> Error {
        match self {
            Failure::Abrupt(abrupt) => abrupt.into(),
            Failure::Mismatch { message, mut steps } => {
                if steps.len() > 2 * STEPS_SHOWN {
                    steps.splice(STEPS_SHOWN..steps.len() - STEPS_SHOWN, [" … ".to_owned()]);
                }
                steps.push("value".to_owned());
                Error::Conversion(ConversionError { path: steps.into_iter().rev().collect(), message })
            }
        }
    }
}

/// `.name`, `[2]` or `["any key"]`.
fn step(key: &Value) -> String {
    const LONGEST_NAME: usize = 60;
    let Some(name) = key.as_string().filter(|name| name.len() <= LONGEST_NAME) else { return format!("[{key}]") };
    let text = name.to_string();
    let is_word = text.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '$'));
    match PropertyKey::from(name) {
        PropertyKey::Index(index) => format!("[{index}]"),
        _ if is_word && text.starts_with(|first: char| !first.is_ascii_digit()) => format!(".{text}"),
        _ => format!("[{key}]"),
    }
}

impl From<Abrupt> for Failure {
    fn from(abrupt: Abrupt) -> Self {
        Failure::Abrupt(abrupt)
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Abrupt(abrupt) => abrupt.fmt(out),
            Failure::Mismatch { message, .. } => out.write_str(message),
        }
    }
}

impl std::error::Error for Failure {}

impl serde::ser::Error for Failure {
    fn custom<T: Display>(message: T) -> Self {
        Failure::new(message)
    }
}

impl serde::de::Error for Failure {
    fn custom<T: Display>(message: T) -> Self {
        Failure::new(message)
    }
}
