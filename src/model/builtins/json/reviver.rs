//! Passes parsed values through the reviver of `JSON.parse`.

use super::parser::ParseRecord;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{create_data_property, enumerable_own_keys, get, is_array, length_of_array_like};
use crate::model::types::{Attributes, Completion, JsString, PropertyKey, Value, key};

pub(super) struct Reviver<'a> {
    pub(super) function: &'a Object,
    pub(super) text: &'a JsString,
    pub(super) records: &'a [ParseRecord],
}

impl Reviver<'_> {
    /// <https://tc39.es/ecma262/#sec-internalizejsonproperty>
    #[doc(alias = "InternalizeJSONProperty")]
    pub(super) fn internalize(
        &self,
        agent: &mut Agent,
        holder: &Object,
        name: &PropertyKey,
        record: Option<&ParseRecord>,
    ) -> Completion<Value> {
        let value = get(agent, holder, name)?;
        let context = Object::plain(agent);
        let record = record.filter(|record| record.value.is_same(&value));
        match (&value, record) {
            (Value::Object(array), _) if is_array(agent, &value)? => {
                for index in 0..length_of_array_like(agent, array)? {
                    self.revise(agent, array, &index.into(), record)?;
                }
            }
            (Value::Object(object), _) => {
                for key in enumerable_own_keys(agent, object)? {
                    self.revise(agent, object, &key, record)?;
                }
            }
            (_, Some(record)) => {
                context.store_value(key!("source"), self.text.substring(record.source.clone()), Attributes::all())
            }
            (_, None) => {}
        }
        self.function.call(agent, &holder.into(), &[name.into(), value, context.into()])
    }

    fn revise(
        &self,
        agent: &mut Agent,
        holder: &Object,
        key: &PropertyKey,
        parent: Option<&ParseRecord>,
    ) -> Completion<bool> {
        let record = parent.and_then(|parent| self.records.get(*parent.children.get(key)?));
        match agent.recurse(|agent| self.internalize(agent, holder, key, record))? {
            Value::Undefined => holder.delete(agent, key),
            element => create_data_property(agent, holder, key, element),
        }
    }
}
