//! `util.inspect`: its options, and the methods with which objects choose how they are shown.

use super::styles;
use crate::hosts::inspect::{Options, inspect_replacing, inspect_within_limits};
use crate::hosts::node::library::arguments::{object_argument, reserve_text, to_text};
use crate::hosts::node::library::exports::{export_value, refuse, with_absent};
use crate::model::builtins::symbol::registered_symbol;
use crate::model::execution::intrinsic::{accessor, getter};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, Steps, new_builtin_function};
use crate::model::objects::proxy::Proxy;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{copy_data_properties, enumerable_own_keys, get};
use crate::model::types::{Attributes, Completion, PropertyKey, Symbol, Value, key};

pub(super) static INSPECT: Intrinsic = Intrinsic::function(
    "util.inspect",
    2,
    inspect_steps,
    with_absent!(
        &[
            getter("custom", |agent, _| Ok(custom(agent).into())),
            accessor("defaultOptions", |agent, _| Ok(agent.intrinsic(&DEFAULT_OPTIONS).into()), set_default_options),
            export_value("colors", styles::colors),
        ],
        "util.inspect",
        [],
        ["styles"],
    ),
);

static DEFAULT_OPTIONS: Intrinsic = Intrinsic::object(
    "util.inspect.defaultOptions",
    &[
        export_value("showHidden", |_| false.into()),
        export_value("depth", |_| 2.into()),
        export_value("colors", |_| false.into()),
        export_value("customInspect", |_| true.into()),
        export_value("showProxy", |_| false.into()),
        export_value("maxArrayLength", |_| 100.into()),
        export_value("maxStringLength", |_| 10_000.into()),
        export_value("breakLength", |_| 80.into()),
        export_value("compact", |_| 3.into()),
        export_value("sorted", |_| false.into()),
        export_value("getters", |_| false.into()),
        export_value("numericSeparator", |_| false.into()),
    ],
);

fn custom(agent: &Agent) -> Symbol {
    registered_symbol(agent, "nodejs.util.inspect.custom".into())
}

fn set_default_options(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    object_argument(agent, &arguments[0], "options")?;
    copy_data_properties(agent, &agent.intrinsic(&DEFAULT_OPTIONS), &arguments[0], &[])?;
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn default_options(agent: &mut Agent) -> Completion<Options> {
    let options = Options { calls_custom: true, ..Options::default() };
    let changed = agent.realm().existing_intrinsic(&DEFAULT_OPTIONS);
    changed.map_or(Ok(options), |given| read_options(agent, &given.into(), options))
}

pub(super) fn read_options(agent: &mut Agent, given: &Value, mut options: Options) -> Completion<Options> {
    let Some(given) = given.as_object() else { return Ok(options) };
    for key in enumerable_own_keys(agent, given)? {
        let (name, value) = (key.to_string(), get(agent, given, &key)?);
        let (limit, is_on) = (value.as_number().unwrap_or(f64::INFINITY), value.is_truthy());
        match name.as_str() {
            "depth" => options.levels = (limit + 1.0) as usize,
            "maxArrayLength" => options.max_items = limit as usize,
            "maxStringLength" => options.longest_string = limit as usize,
            "breakLength" => options.line_width = limit as usize,
            "compact" => options.levels_per_line = if is_on { limit as usize } else { 0 },
            "showHidden" => options.show_hidden = is_on,
            "colors" => options.has_colors = is_on,
            "customInspect" => options.calls_custom = is_on,
            "sorted" if value.as_callable().is_some() => return Err(refuse(agent, "A function for the option sorted")),
            "sorted" => options.is_sorted = is_on,
            "showProxy" | "getters" | "numericSeparator" if is_on => {
                return Err(refuse(agent, &format!("The option {name} of util.inspect")));
            }
            _ => {}
        }
    }
    Ok(options)
}

fn inspect_steps(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    // The old form is `inspect(value, showHidden, depth, colors)`.
    let positional = Object::plain(agent);
    for (name, value) in ["showHidden", "depth", "colors"].into_iter().zip(arguments.rest(1)) {
        if !value.is_undefined() && value.as_object().is_none() {
            positional.store_value(&name.into(), value.clone(), Attributes::all());
        }
    }
    let mut options = default_options(agent)?;
    for given in [&positional.into(), &arguments[1]] {
        options = read_options(agent, given, options)?;
    }
    let text = show(agent, &arguments[0], options)?;
    pay_for_layout(agent, &text)?;
    Ok(text.into())
}

/// Laying out a large value takes far longer than its fuel says, so the time is checked too.
pub(in super::super) fn pay_for_layout(agent: &Agent, text: &str) -> Completion<()> {
    agent.burn(text.len() as u64 / 8)?;
    reserve_text(agent, text.len())?;
    agent.meter.check()
}

/// Lays `value` out within the agent's limits, and calls custom methods if the options ask for that.
pub(in crate::hosts) fn show(agent: &mut Agent, value: &Value, options: Options) -> Completion<String> {
    if !options.calls_custom || value.as_object().is_none() {
        return inspect_within_limits(agent, value, options);
    }
    let key = custom(agent).into();
    inspect_replacing(value, options, |object, depth, units| {
        agent.burn(units)?;
        replacement(agent, object, &key, options, depth)
    })
}

fn replacement(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    options: Options,
    depth: usize,
) -> Completion<Option<Value>> {
    // Looking for the method triggers no trap.
    let mut target = object.clone();
    while let Some(inner) =
        target.slots::<Proxy>().and_then(|it| Some(it.target_and_handler.borrow().as_ref()?.0.clone()))
    {
        target = inner;
    }
    let Some(method) = target.peek(key).and_then(Value::into_object).filter(Object::is_callable) else {
        return Ok(None);
    };
    let class = target.own_data_value(key!("constructor")).and_then(Value::into_object);
    let is_prototype =
        class.and_then(|class| class.peek(key!("prototype"))?.into_object()).is_some_and(|it| it == target);
    let inspect = agent.intrinsic(&INSPECT);
    if is_prototype || method == inspect {
        return Ok(None);
    }
    let left =
        if options.levels == usize::MAX { Value::Null } else { (options.levels as f64 - 1.0 - depth as f64).into() };
    let values = [left.clone(), options_object(agent, options, left).into(), inspect.into()];
    let result = agent.recurse(|agent| method.call(agent, &object.into(), &values))?;
    Ok(match result {
        Value::Object(same) if same == *object => None,
        Value::Object(_) => Some(result),
        _ => {
            let text = to_text(agent, &result)?;
            // Each of its lines will be indented.
            reserve_text(agent, text.matches('\n').count().saturating_mul(2 * depth).saturating_add(text.len()))?;
            Some(text.into())
        }
    })
}

fn options_object(agent: &Agent, options: Options, depth: Value) -> Object {
    let steps: Steps = if options.has_colors { styles::stylize } else { |_, arguments| Ok(arguments[0].clone()) };
    let limit = |limit: usize| Value::from(if limit == usize::MAX { f64::INFINITY } else { limit as f64 });
    Object::plain_with(
        agent,
        [
            (key!("stylize"), new_builtin_function(agent, Behaviour::Steps(steps), 2, "stylize").into()),
            (key!("showHidden"), options.show_hidden.into()),
            (key!("depth"), depth),
            (key!("colors"), options.has_colors.into()),
            (key!("customInspect"), true.into()),
            (key!("maxArrayLength"), limit(options.max_items)),
            (key!("maxStringLength"), limit(options.longest_string)),
            (key!("breakLength"), limit(options.line_width)),
            (key!("compact"), limit(options.levels_per_line)),
            (key!("sorted"), options.is_sorted.into()),
        ],
    )
}
