//! Where running code came from: its realm, and its script or module.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Realm;
use crate::ground::heap::{Gc, Trace, Tracer, traced};
use crate::ground::syntax::Source;
use crate::model::events::shown_as;
use crate::model::modules::Module;
use crate::model::objects::Object;

/// What one parse of source text shares with every function in it.
#[derive(Clone)]
pub(crate) struct Origin(Gc<OriginData>);
traced!(Origin { 0 });

pub(crate) struct OriginData {
    realm: Realm,
    script_or_module: Option<Referrer>,
    /// This text's share of the realm's \[\[TemplateMap]], by where each template starts.
    templates: RefCell<FxHashMap<u32, Object>>,
}
traced!(OriginData { realm, script_or_module, templates });

/// A Script Record, of which only the source matters later, or a Module Record.
///
/// <https://tc39.es/ecma262/#sec-script-records>
#[derive(Clone)]
pub(crate) enum Referrer {
    Script(Rc<Source>),
    Module(Module),
}

shown_as! {
    Referrer => |referrer| match referrer {
        Referrer::Script(source) => text(format_args!("the script {}", source.name())),
        Referrer::Module(module) => show(module),
    };
}

impl Trace for Referrer {
    fn trace(&self, tracer: &mut Tracer) {
        if let Referrer::Module(module) = self {
            module.trace(tracer);
        }
    }
}

impl Origin {
    pub(crate) fn new(realm: Realm, script_or_module: Option<Referrer>) -> Self {
        Origin(Gc::new(OriginData { realm, script_or_module, templates: RefCell::default() }))
    }

    #[inline]
    pub(crate) fn realm(&self) -> &Realm {
        &self.0.realm
    }

    pub(crate) fn script_or_module(&self) -> Option<&Referrer> {
        self.0.script_or_module.as_ref()
    }

    pub(crate) fn templates(&self) -> &RefCell<FxHashMap<u32, Object>> {
        &self.0.templates
    }
}
