//! `process.emitWarning`.

use super::arguments::{copy_text, field, is_error_instance, string_argument, to_text};
use super::errors::{create_error, invalid_type};
use super::exports::closure;
use super::process::{PID, PROCESS, next_tick};
use crate::hosts::{Stream, output};
use crate::model::builtins;
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::invoke;
use crate::model::types::{Attributes, Completion, JsString, Value, key};

pub(super) fn create_warning(agent: &Agent, name: &str, message: &str) -> Object {
    let warning = create_error(agent, &builtins::error::PROTOTYPE, message);
    warning.store_value(key!("name"), name, Attributes::all());
    warning
}

pub(super) fn emit_warning(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let warning = match &arguments[0] {
        Value::String(message) => from_text(agent, message, arguments)?,
        error if is_error_instance(agent, error)? => error.clone(),
        other => return Err(invalid_type(agent, "warning", "of type string or an instance of Error", other)),
    };
    let process = agent.intrinsic(&PROCESS).into();
    if field(agent, &warning, "name")?.is_same(&"DeprecationWarning".into()) {
        if field(agent, &process, "noDeprecation")?.is_truthy() {
            return Ok(Value::Undefined);
        }
        if field(agent, &process, "throwDeprecation")?.is_truthy() {
            let throw = closure(agent, warning, |agent, warning, _| Err(agent.throw(warning.clone())));
            return next_tick(agent, throw.into(), &[]);
        }
    }
    next_tick(agent, closure(agent, warning, report).into(), &[])
}

fn from_text(agent: &mut Agent, message: &JsString, arguments: &Arguments<'_>) -> Completion<Value> {
    let [name, code, detail] = match &arguments[1] {
        options @ Value::Object(object) if !object.is_callable() => {
            [field(agent, options, "type")?, field(agent, options, "code")?, field(agent, options, "detail")?]
        }
        name => [name.clone(), arguments[2].clone(), Value::Undefined],
    };
    let is_given = |value: &Value| !value.is_undefined() && value.as_callable().is_none();
    let name = if is_given(&name) { string_argument(agent, &name, "type")? } else { "Warning".to_owned() };
    let warning = create_warning(agent, &name, &copy_text(agent, message)?);
    for (key, value) in [("code", code), ("detail", detail)].into_iter().filter(|(_, value)| is_given(value)) {
        warning.store_value(&key.into(), string_argument(agent, &value, key)?, Attributes::all());
    }
    Ok(warning.into())
}

fn report(agent: &mut Agent, warning: &Value, _: &Arguments<'_>) -> Completion<Value> {
    let (code, detail) = (field(agent, warning, "code")?, field(agent, warning, "detail")?);
    let code = if code.is_truthy() { format!("[{}] ", to_text(agent, &code)?) } else { String::new() };
    let detail = if detail.as_string().is_some() { format!("\n{}", to_text(agent, &detail)?) } else { String::new() };
    let summary = to_text(agent, warning)?;
    output::print(agent, Stream::Error, &format!("(node:{PID}) {code}{summary}{detail}"))?;
    invoke(agent, &agent.intrinsic(&PROCESS).into(), key!("emit"), &["warning".into(), warning.clone()])
}
