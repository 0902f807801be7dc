//! Error objects, which show as their stack.

use super::naming::Names;
use super::properties::own_entry;
use super::{Entry, Inspector};
use crate::hosts::CallSite;
use crate::model::objects::Object;
use crate::model::objects::error::ErrorData;
use crate::model::types::{PropertyKey, PropertyValue, Value, key};

const FRAME_START: &str = "\n    at ";

/// The lines that follow an error's message.
pub(in crate::hosts) fn stack_lines(stack: &[CallSite]) -> String {
    stack.iter().map(|site| format!("{FRAME_START}{site}")).collect()
}

fn text_of(error: &Object, key: &PropertyKey) -> Option<String> {
    match error.peek(key)? {
        Value::Undefined => None,
        Value::String(text) => Some(text.abridged().to_string()),
        other => Some(other.to_string()),
    }
}

impl Inspector<'_> {
    /// Also drops the `entries` that the text repeats, and adds those that are hidden but matter.
    pub(super) fn error(&self, error: &Object, names: &Names, entries: &mut Vec<Entry>) -> String {
        let name = text_of(error, key!("name")).unwrap_or_else(|| "Error".to_owned());
        let mut stack = text_of(error, key!("stack")).filter(|stack| !stack.is_empty()).unwrap_or_else(|| {
            let message = text_of(error, key!("message")).unwrap_or_default();
            let separator = if name.is_empty() || message.is_empty() { "" } else { ": " };
            let frames = error.stored_property(key!("stack")).is_none().then(|| error.slots::<ErrorData>()).flatten();
            format!(
                "{name}{separator}{message}{}",
                frames.map(|data| stack_lines(&CallSite::all_of(&data.stack))).unwrap_or_default()
            )
        });
        let is_repeated = |entry: &Entry| {
            [key!("name"), key!("message"), key!("stack")].contains(&&entry.key)
                && matches!(&entry.value, Some(PropertyValue::Data(Value::String(text))) if stack.contains(&text.abridged().to_string()))
        };
        entries.retain(|entry| self.options.show_hidden || !is_repeated(entry));
        for key in [key!("cause"), key!("errors"), key!("error"), key!("suppressed")] {
            entries.extend(own_entry(error, key.clone()).filter(|it| !it.is_enumerable && !self.options.show_hidden));
        }
        // A subclass that sets no name of its own still shows its class.
        let class = names.title(None);
        if name.ends_with("Error") && stack.starts_with(&name) {
            stack.replace_range(..name.len(), &if class.contains(&name) { class } else { format!("{class} [{name}]") });
        }
        if !stack.contains(FRAME_START) {
            stack = format!("[{stack}]");
        }
        stack.replace('\n', &format!("\n{}", " ".repeat(self.indentation())))
    }
}
