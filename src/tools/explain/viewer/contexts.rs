//! What the viewer draws of a context and of a record.

use serde::Serialize;

use super::calls::{Call, Calls};
use super::shown::Shown;
use crate::model::execution::{ContextKind, Phase};
use crate::tools::explain::picture::{Arrangement, Picture, es3_scope};
use crate::tools::explain::{View, words};
use crate::tools::observe::{ContextState, RecordKind, RecordState, ValueState};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ContextCard {
    id: u32,
    kind: ContextKind,
    /// `double(21)`, `script main.js`.
    title: String,
    line: Option<u32>,
    is_creating: bool,
    lexical_environment: Option<u32>,
    variable_environment: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    private_names: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<u32>,
}

/// The last part of a path.
pub(super) fn file_name(path: Option<&str>) -> &str {
    path.and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default()
}

impl ContextCard {
    pub(super) fn of(context: &ContextState, calls: &Calls) -> ContextCard {
        let (call, file) = (calls.of(context.id), file_name(context.file.as_deref()));
        let name = if context.name.is_empty() { "(anonymous)" } else { &context.name };
        let title = match (context.kind, call) {
            _ if context.is_default_constructor => format!("default constructor of {name}"),
            (ContextKind::Function, Some(call)) if call.wraps_file => format!("CommonJS {file}"),
            (ContextKind::Function, Some(Call { element: Some(element), .. })) => (*element).to_owned(),
            (ContextKind::Function, Some(call)) => {
                format!("{}{name}{}", if call.is_construction { "new " } else { "" }, call.arguments)
            }
            (ContextKind::Function, None) => name.to_owned(),
            (ContextKind::Builtin, _) => format!("built-in {}", context.name),
            (ContextKind::Script, _) => format!("script {file}"),
            (ContextKind::Module, _) => format!("module {file}"),
            (ContextKind::Eval, _) => "eval code".to_owned(),
            (ContextKind::Job, _) => "job".to_owned(),
            (ContextKind::Realm, _) => "setting up the realm".to_owned(),
        };
        ContextCard {
            id: context.id,
            kind: context.kind,
            title,
            line: context.line,
            is_creating: context.phase == Phase::Creation,
            lexical_environment: context.lexical_environment,
            variable_environment: context.variable_environment,
            private_names: context
                .private_environment
                .and_then(|id| calls.private_names.get(&id))
                .filter(|it| !it.is_empty())
                .cloned(),
            copy_of: call.and_then(|call| call.original),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RecordCard<'a> {
    #[serde(flatten)]
    record: &'a RecordState,
    /// `function double`, `declarative`.
    title: String,
    /// What ES3 would call it.
    es3_title: String,
    /// Whether the search for `this` ends here. The value is then null while it is uninitialized.
    has_this: bool,
    this: Option<ValueState>,
}

impl RecordCard<'_> {
    pub(super) fn of(record: &RecordState) -> RecordCard<'_> {
        let title = match (record.kind, record.outer) {
            (RecordKind::Declarative, None) => "let, const, class".to_owned(),
            (RecordKind::Object, None) => "var, function (global object)".to_owned(),
            (RecordKind::Module, _) => format!("module {}", file_name(record.module.as_deref())),
            _ => words::record(record).split_once(' ').unwrap_or_default().1.to_owned(),
        };
        let of_module = || ValueState::brief_primitive(&crate::model::types::Value::Undefined);
        let this = if record.kind == RecordKind::Module { Some(of_module()) } else { record.this_value.clone() };
        RecordCard { record, title, es3_title: es3_scope(record), has_this: words::this_value(record).is_some(), this }
    }
}

/// A context as tutorials draw it, and as ES3 did.
#[derive(PartialEq, Serialize)]
pub(super) struct Pictures {
    tutorial: Arrangement,
    es3: Arrangement,
}

impl Pictures {
    pub(super) fn of(context: &ContextState, shown: &Shown) -> Option<Pictures> {
        let chain: Vec<_> = shown.chain(context.lexical_environment).collect();
        let global_parts = shown.parts(chain.last()?).collect();
        let picture = Picture { chain, variable_environment: context.variable_environment, global_parts };
        Some(Pictures { tutorial: picture.arrange(View::Tutorial), es3: picture.arrange(View::Es3) })
    }
}
