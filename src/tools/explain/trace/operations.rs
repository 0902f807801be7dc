//! An event under the specification's name for it.

use crate::tools::explain::words;
use crate::tools::observe::{EventRecord, Op};

/// `E3.InitializeBinding(x, 1)`, or `ResolveBinding(x) → E3`. `value` is the text of its value.
pub(super) fn describe(event: &EventRecord, value: &str) -> String {
    let (op, details) = (event.op.as_str(), &event.details);
    let record = event.environment.map_or_else(|| "unresolvable".to_owned(), |id| format!("E{id}"));
    let name = event.name.as_deref().unwrap_or_default();
    if let Some(made) = &details.record {
        let outer = made.outer.map_or_else(|| "null".to_owned(), |outer| format!("E{outer}"));
        return format!("{op}({outer}) → {}", words::record(made));
    }
    match event.op {
        Op::HasBinding | Op::DeleteBinding => format!("{record}.{op}({name}) → {}", details.answer == Some(true)),
        Op::GetBindingValue | Op::GetThisBinding => format!("{record}.{op}({name}) → {value}"),
        Op::ResolveBinding | Op::GetThisEnvironment => format!("{op}({name}) → {record}"),
        Op::BindThisValue => format!("{record}.{op}({value})"),
        Op::PutValue => format!("{op}({name}, {value})"),
        Op::NewPrivateEnvironment | Op::SetPrivateEnvironment => {
            format!("{op} → {}", details.private_environment.map_or_else(|| "null".to_owned(), |id| format!("P{id}")))
        }
        Op::BindingFault => format!("{op}({name}): {}", details.fault.map(|it| format!("{it:?}")).unwrap_or_default()),
        _ if event.value.is_some() => format!("{record}.{op}({name}, {value})"),
        _ if event.name.is_some() => format!("{record}.{op}({name})"),
        _ if event.environment.is_some() => format!("{op}({record})"),
        _ => op.to_owned(),
    }
}
