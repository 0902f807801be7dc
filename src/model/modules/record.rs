//! What every kind of module has.

use std::cell::RefCell;
use std::rc::Rc;

use super::cyclic::CyclicModule;
use super::synthetic::SyntheticModule;
use crate::ground::heap::{Gc, Trace, Tracer, traced};
use crate::ground::syntax::Source;
use crate::model::environment::Environment;
use crate::model::events::shown_as;
use crate::model::execution::{Agent, Realm};
use crate::model::objects::Object;

/// A Module Record. Handles are equal when they are the same record.
///
/// <https://tc39.es/ecma262/#sec-abstract-module-records>
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Module(pub(super) Gc<ModuleFields>);
traced!(Module { 0 });

shown_as! {
    Module => |module| text(format_args!("the module {}", module.source().name()));
}

pub(crate) struct ModuleFields {
    pub(super) realm: Realm,
    pub(super) environment: RefCell<Option<Environment>>,
    pub(super) namespace: RefCell<Option<Object>>,
    /// What is shown for the namespace until that is made.
    pub(super) stand_in: RefCell<Option<Object>>,
    /// With `url`, this is \[\[HostDefined]].
    source: Rc<Source>,
    url: String,
    pub(super) kind: ModuleKind,
}
traced!(ModuleFields { realm, environment, namespace, stand_in, kind });

pub(super) enum ModuleKind {
    Cyclic(Box<CyclicModule>),
    Synthetic(SyntheticModule),
}

impl Trace for ModuleKind {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            ModuleKind::Cyclic(module) => module.trace(tracer),
            ModuleKind::Synthetic(module) => module.trace(tracer),
        }
    }
}

impl Module {
    pub(super) fn new(agent: &Agent, source: Rc<Source>, url: String, kind: ModuleKind) -> Module {
        let (realm, (environment, namespace, stand_in)) = (agent.realm().clone(), Default::default());
        Module(Gc::new(ModuleFields { realm, environment, namespace, stand_in, source, url, kind }))
    }

    /// \[\[Environment]], once the module is linked.
    pub fn environment(&self) -> Option<Environment> {
        self.0.environment.borrow().clone()
    }

    /// The text that it was made from.
    pub fn source(&self) -> &Rc<Source> {
        &self.0.source
    }

    /// What its loader knows it by.
    pub fn url(&self) -> &str {
        &self.0.url
    }

    pub(super) fn as_cyclic(&self) -> Option<&CyclicModule> {
        if let ModuleKind::Cyclic(cyclic) = &self.0.kind { Some(cyclic) } else { None }
    }

    /// For a module from one of the lists that hold only Cyclic Module Records.
    pub(super) fn cyclic(&self) -> &CyclicModule {
        self.as_cyclic().expect("only a Cyclic Module Record gets here")
    }
}
