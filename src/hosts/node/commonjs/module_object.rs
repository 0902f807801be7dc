//! The object that CommonJS code knows as `module`, and the call of that code.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::require::{create_require, require};
use super::resolution::finder;
use super::state;
use crate::ground::heap::traced;
use crate::model::bytecode::Code;
use crate::model::execution::intrinsic::{accessor, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::machine::create_top_level_function;
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{call, create_data_property, get, invoke};
use crate::model::types::{Attributes, Completion, JsString, PropertyKey, Value, key};

/// `require.cache`: each module by its filename. A program may add to it and delete from it.
pub(super) static CACHE: Intrinsic = Intrinsic::object("require.cache", &[]).inheriting_nothing();

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Module.prototype",
    &[
        accessor("parent", |agent, arguments| Ok(this_module(agent, arguments)?.slots().parent.clone()), set_parent),
        method("require", 1, |agent, arguments| require(agent, &this_module(agent, arguments)?, &arguments[0])),
    ],
);

pub(super) struct Slots {
    pub(super) url: String,
    /// The name of its source, against which its specifiers are resolved.
    pub(super) referrer: String,
    pub(super) filename: String,
    /// The URL that each specifier has led to, so that a `require` in a loop does not search each time.
    pub(super) resolved: RefCell<FxHashMap<JsString, String>>,
    parent: Value,
}
traced!(Slots { parent });

impl InternalSlots for Slots {}

#[derive(Clone)]
pub(super) struct ModuleObject {
    pub(super) object: Object,
}
traced!(ModuleObject { object });

fn this_module(agent: &Agent, arguments: &Arguments<'_>) -> Completion<ModuleObject> {
    ModuleObject::of(arguments.this).ok_or_else(|| agent.type_error(format_args!("{} is not a module", arguments.this)))
}

fn set_parent(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let module = this_module(agent, arguments)?;
    create_data_property(agent, &module.object, key!("parent"), arguments[0].clone()).map(|_| Value::Undefined)
}

fn place_in(children: &Object, child: &Object) -> Option<usize> {
    (0..children.dense_len())
        .rfind(|&index| children.dense_element(index).is_some_and(|it| it.as_object() == Some(child)))
}

/// `__dirname`
pub(super) fn folder_of(filename: &str) -> &str {
    Path::new(filename).parent().and_then(Path::to_str).filter(|folder| !folder.is_empty()).unwrap_or(".")
}

/// The `node_modules` folders that are searched from `folder`, nearest first.
pub(super) fn package_folders(agent: &Agent, folder: &str) -> Object {
    let folders = Path::new(folder).ancestors().filter(|it| it.has_root() && !it.ends_with("node_modules"));
    array_of(agent, folders.map(|it| it.join("node_modules").to_string_lossy().as_ref().into()))
}

impl ModuleObject {
    pub(super) fn create(agent: &Agent, url: &str, referrer: &str, parent: Value) -> ModuleObject {
        let filename = finder(agent).filename(url);
        let slots = Slots {
            url: url.to_owned(),
            referrer: referrer.to_owned(),
            filename: filename.clone(),
            resolved: RefCell::default(),
            parent,
        };
        let object = Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots));
        let properties: [(&PropertyKey, Value); 7] = [
            (key!("id"), filename.as_str().into()),
            (key!("path"), folder_of(&filename).into()),
            (key!("exports"), Object::plain(agent).into()),
            (key!("filename"), filename.as_str().into()),
            (key!("loaded"), false.into()),
            (key!("children"), array_of(agent, []).into()),
            (key!("paths"), package_folders(agent, folder_of(&filename)).into()),
        ];
        properties.into_iter().for_each(|(key, value)| object.store_value(key, value, Attributes::all()));
        ModuleObject { object }
    }

    fn of(value: &Value) -> Option<ModuleObject> {
        let object = value.as_object().filter(|object| object.slots::<Slots>().is_some())?;
        Some(ModuleObject { object: object.clone() })
    }

    pub(super) fn slots(&self) -> &Slots {
        self.object.slots().expect("only an object with these slots is wrapped")
    }

    /// This module, the one that first required it, and so on.
    pub(super) fn ancestry(&self) -> impl Iterator<Item = ModuleObject> {
        std::iter::successors(Some(self.clone()), |module| ModuleObject::of(&module.slots().parent))
    }

    /// What `require.cache` holds for `url`.
    pub(super) fn cached(agent: &mut Agent, url: &str) -> Completion<Option<Object>> {
        let (cache, filename) = (agent.intrinsic(&CACHE), finder(agent).filename(url));
        Ok(get(agent, &cache, &filename.as_str().into())?.into_object())
    }

    /// Adds `child` to `children`, unless it is there.
    pub(super) fn adopt(&self, agent: &mut Agent, child: &Object) -> Completion<()> {
        let Some(children) = self.children(agent)?.filter(|it| place_in(it, child).is_none()) else { return Ok(()) };
        invoke(agent, &children.into(), key!("push"), &[child.into()]).map(drop)
    }

    fn disown(&self, agent: &mut Agent, child: &Object) -> Completion<()> {
        let Some(children) = self.children(agent)? else { return Ok(()) };
        let Some(index) = place_in(&children, child) else { return Ok(()) };
        invoke(agent, &children.into(), key!("splice"), &[(index as u32).into(), 1.into()]).map(drop)
    }

    /// `children`, if that is still an array.
    fn children(&self, agent: &mut Agent) -> Completion<Option<Object>> {
        Ok(get(agent, &self.object, key!("children"))?.into_object().filter(|it| it.as_array().is_some()))
    }

    /// Enters it in the cache, has `fill` set its exports, and gives those. If that throws, it is forgotten.
    pub(super) fn load(&self, agent: &mut Agent, fill: impl FnOnce(&mut Agent) -> Completion<()>) -> Completion<Value> {
        let (cache, key) = (agent.intrinsic(&CACHE), PropertyKey::from(self.slots().filename.as_str()));
        let parent = ModuleObject::of(&self.slots().parent);
        create_data_property(agent, &cache, &key, (&self.object).into())?;
        if let Some(parent) = &parent
            && let Some(children) = parent.children(agent)?
        {
            invoke(agent, &children.into(), key!("push"), &[(&self.object).into()])?;
        }
        if let Err(abrupt) = fill(agent) {
            cache.delete(agent, &key)?;
            if let (Some(parent), None) = (parent, abrupt.halt()) {
                parent.disown(agent, &self.object)?;
            }
            return Err(abrupt);
        }
        self.set(agent, key!("loaded"), true.into())?;
        get(agent, &self.object, key!("exports"))
    }

    pub(super) fn set(&self, agent: &mut Agent, key: &PropertyKey, value: Value) -> Completion<()> {
        self.object.set(agent, key, value, &(&self.object).into()).map(drop)
    }

    /// Calls the function whose body is the module's text.
    pub(super) fn run(&self, agent: &mut Agent, code: &Rc<Code>) -> Completion<()> {
        let Slots { url, filename, .. } = self.slots();
        let wrapper = create_top_level_function(agent, code);
        let exports = get(agent, &self.object, key!("exports"))?;
        let require = create_require(agent, self).into();
        let arguments = [exports, require, (&self.object).into(), filename.as_str().into(), folder_of(filename).into()];
        state(agent).running.borrow_mut().insert(url.clone());
        let result = call(agent, &wrapper, &arguments[0], &arguments);
        state(agent).running.borrow_mut().remove(url);
        result.map(drop)
    }
}
