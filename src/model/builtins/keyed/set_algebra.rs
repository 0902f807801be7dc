//! The methods that combine or compare a Set with a set-like object.

use super::set::{PROTOTYPE, SetData};
use super::table::{Cursor, OrderedTable};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{IteratorRecord, get, get_iterator_from_method, require_object, to_number};
use crate::model::types::{Completion, PropertyKey, Value, key};

/// <https://tc39.es/ecma262/#sec-set-records>
struct SetRecord<'a> {
    object: &'a Value,
    size: f64,
    has: Object,
    keys: Object,
}

impl SetRecord<'_> {
    fn has(&self, agent: &mut Agent, value: &Value) -> Completion<bool> {
        Ok(self.has.call(agent, self.object, std::slice::from_ref(value))?.is_truthy())
    }

    fn keys(&self, agent: &mut Agent) -> Completion<IteratorRecord> {
        get_iterator_from_method(agent, self.object, &self.keys)
    }
}

/// <https://tc39.es/ecma262/#sec-getsetrecord>
#[doc(alias = "GetSetRecord")]
fn get_set_record<'a>(agent: &mut Agent, value: &'a Value) -> Completion<SetRecord<'a>> {
    let object = require_object(agent, value)?;
    let raw_size = get(agent, object, key!("size"))?;
    let size = to_number(agent, &raw_size)?.trunc();
    if size.is_nan() {
        return Err(agent.type_error(format_args!("{object} is not set-like: its size is {raw_size}")));
    }
    if size < 0.0 {
        return Err(agent.range_error(format_args!("A set cannot have a size of {size}")));
    }
    let mut require_method = |name: &PropertyKey| {
        let function = get(agent, object, name)?.as_callable().cloned();
        function.ok_or_else(|| agent.type_error(format_args!("{object} is not set-like: it has no '{name}' method")))
    };
    Ok(SetRecord { object: value, size, has: require_method(key!("has"))?, keys: require_method(key!("keys"))? })
}

/// The two sets of an operation.
struct Operands<'a> {
    this: &'a SetData,
    other: SetRecord<'a>,
}

impl<'a> Operands<'a> {
    fn new(agent: &mut Agent, arguments: &'a Arguments<'_>) -> Completion<Self> {
        Ok(Operands { this: SetData::require(agent, arguments.this)?, other: get_set_record(agent, &arguments[0])? })
    }

    fn this_size(&self) -> f64 {
        self.this.table.borrow().len() as f64
    }

    fn this_has(&self, value: &Value) -> bool {
        self.this.table.borrow().contains(value)
    }

    /// Whether the other set's `has` gives `expected` for each element of this one.
    fn all_of_this(&self, agent: &mut Agent, expected: bool) -> Completion<bool> {
        let mut cursor = Cursor::default();
        while let Some((element, _)) = self.this.next_entry(&mut cursor) {
            if self.other.has(agent, &element)? != expected {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same with the parts swapped.
    fn all_of_other(&self, agent: &mut Agent, expected: bool) -> Completion<bool> {
        let mut keys = self.other.keys(agent)?;
        while let Some(element) = keys.step_value(agent)? {
            if self.this_has(&element) != expected {
                return keys.close(agent, Ok(false));
            }
        }
        Ok(true)
    }
}

fn create_set(agent: &Agent, table: OrderedTable) -> Value {
    Object::inheriting(agent, &PROTOTYPE, SetData::kind(table)).into()
}

/// <https://tc39.es/ecma262/#sec-set.prototype.difference>
pub(super) fn difference(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    let mut result = sets.this.table.borrow().copy(agent)?;
    if sets.this_size() <= sets.other.size {
        let mut cursor = Cursor::default();
        while let Some(element) = result.advance(&mut cursor).map(|(element, _)| element.clone()) {
            if sets.other.has(agent, &element)? {
                result.remove(&element);
            }
        }
    } else {
        let mut keys = sets.other.keys(agent)?;
        while let Some(element) = keys.step_value(agent)? {
            result.remove(&element);
        }
    }
    Ok(create_set(agent, result))
}

/// <https://tc39.es/ecma262/#sec-set.prototype.intersection>
pub(super) fn intersection(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    let mut result = OrderedTable::default();
    if sets.this_size() <= sets.other.size {
        let mut cursor = Cursor::default();
        while let Some((element, _)) = sets.this.next_entry(&mut cursor) {
            if sets.other.has(agent, &element)? {
                result.insert(agent, &element, Value::Undefined)?;
            }
        }
    } else {
        let mut keys = sets.other.keys(agent)?;
        while let Some(element) = keys.step_value(agent)? {
            if sets.this_has(&element) {
                result.insert(agent, &element, Value::Undefined)?;
            }
        }
    }
    Ok(create_set(agent, result))
}

/// <https://tc39.es/ecma262/#sec-set.prototype.symmetricdifference>
pub(super) fn symmetric_difference(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    let mut keys = sets.other.keys(agent)?;
    let mut result = sets.this.table.borrow().copy(agent)?;
    while let Some(element) = keys.step_value(agent)? {
        if sets.this_has(&element) {
            result.remove(&element);
        } else {
            result.insert(agent, &element, Value::Undefined)?;
        }
    }
    Ok(create_set(agent, result))
}

/// <https://tc39.es/ecma262/#sec-set.prototype.union>
pub(super) fn union(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    let mut keys = sets.other.keys(agent)?;
    let mut result = sets.this.table.borrow().copy(agent)?;
    while let Some(element) = keys.step_value(agent)? {
        result.insert(agent, &element, Value::Undefined)?;
    }
    Ok(create_set(agent, result))
}

/// <https://tc39.es/ecma262/#sec-set.prototype.isdisjointfrom>
pub(super) fn is_disjoint_from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    let this_is_smaller = sets.this_size() <= sets.other.size;
    if this_is_smaller { sets.all_of_this(agent, false) } else { sets.all_of_other(agent, false) }.map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-set.prototype.issubsetof>
pub(super) fn is_subset_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    Ok((sets.this_size() <= sets.other.size && sets.all_of_this(agent, true)?).into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.issupersetof>
pub(super) fn is_superset_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sets = Operands::new(agent, arguments)?;
    Ok((sets.this_size() >= sets.other.size && sets.all_of_other(agent, true)?).into())
}
