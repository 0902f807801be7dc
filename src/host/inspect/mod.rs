//! Values as text.

use crate::types::Value;

/// A value as `console.log` shows it. This runs no JavaScript.
pub fn inspect(value: &Value) -> String {
    value.to_string()
}
