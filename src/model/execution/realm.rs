//! Realms (9.3).

use std::cell::{OnceCell, RefCell};

use super::intrinsic::{Extension, Member, define_members};
use super::{Agent, ContextKind, ExecutionContext, Exit, Intrinsic, Owner};
use crate::ground::heap::{Gc, Trace, Tracer, traced};
use crate::model::builtins;
use crate::model::builtins::regexp::legacy::LegacyStatics;
use crate::model::environment::{Environment, GlobalRecord, new_global_environment};
use crate::model::events::journal::Touch;
use crate::model::events::{Observation, Op, journal};
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Attributes, key};

/// A global object and a global record, with their own copy of every built-in.
///
/// <https://tc39.es/ecma262/#sec-code-realms>
#[derive(Clone, PartialEq, Eq)]
pub struct Realm(pub(crate) Gc<RealmRecord>);
traced!(Realm { 0 });

pub(crate) struct RealmRecord {
    /// By [`Intrinsic::index`]. Each is made on first use, which stands in for CreateIntrinsics.
    ///
    /// <https://tc39.es/ecma262/#sec-createintrinsics>
    intrinsics: RefCell<Vec<Option<Created>>>,
    global_environment: OnceCell<Environment>,
    extensions: &'static [&'static Extension],
    pub(crate) legacy_regexp_statics: RefCell<LegacyStatics>,
}
traced!(RealmRecord { intrinsics, global_environment });

struct Created(&'static Intrinsic, Object);

impl Trace for Created {
    fn trace(&self, tracer: &mut Tracer) {
        self.1.trace(tracer);
    }
}

impl Realm {
    /// \[\[GlobalEnv]].
    #[inline]
    pub fn global_environment(&self) -> &Environment {
        self.0.global_environment.get().expect("a realm is handed out only once it has a global record")
    }

    #[inline]
    pub(crate) fn global_record(&self) -> &GlobalRecord {
        self.global_environment().as_global().expect("NewGlobalEnvironment made it")
    }

    /// \[\[GlobalObject]].
    #[inline]
    pub fn global_object(&self) -> &Object {
        &self.global_record().object_record().binding_object
    }

    #[inline]
    pub(crate) fn intrinsic(&self, intrinsic: &'static Intrinsic) -> Object {
        if let Some(Some(Created(_, object))) = self.0.intrinsics.borrow().get(intrinsic.index()) {
            return object.clone();
        }
        self.create_intrinsic(intrinsic)
    }

    /// The intrinsic, if something has needed it yet.
    pub(crate) fn existing_intrinsic(&self, intrinsic: &'static Intrinsic) -> Option<Object> {
        Some(self.0.intrinsics.borrow().get(intrinsic.index())?.as_ref()?.1.clone())
    }

    /// Whether `object` is that intrinsic, without creating it.
    #[inline]
    pub(crate) fn is_intrinsic(&self, object: &Object, intrinsic: &'static Intrinsic) -> bool {
        matches!(self.0.intrinsics.borrow().get(intrinsic.index()), Some(Some(created)) if created.1 == *object)
    }

    #[cold]
    fn create_intrinsic(&self, intrinsic: &'static Intrinsic) -> Object {
        let object = intrinsic.create(self);
        for extension in self.0.extensions.iter().filter(|extension| std::ptr::eq(extension.intrinsic, intrinsic)) {
            define_members(self, &object, extension.members);
        }
        journal::touch(&self.0, || Touch::Slots);
        let mut intrinsics = self.0.intrinsics.borrow_mut();
        let length = intrinsics.len().max(intrinsic.index() + 1);
        intrinsics.resize_with(length, || None);
        intrinsics[intrinsic.index()] = Some(Created(intrinsic, object.clone()));
        object
    }

    /// The name of the intrinsic that `object` is, such as `Array.prototype`.
    pub(crate) fn intrinsic_name(&self, object: &Object) -> Option<&'static str> {
        self.0.intrinsics.borrow().iter().flatten().find(|created| created.1 == *object).map(|created| created.0.name)
    }
}

impl Agent {
    /// Makes a realm whose global object has the standard properties, and then those in `host_globals`.
    ///
    /// <https://tc39.es/ecma262/#sec-initializehostdefinedrealm>
    /// <https://tc39.es/ecma262/#sec-setdefaultglobalbindings>
    #[doc(alias = "InitializeHostDefinedRealm", alias = "SetDefaultGlobalBindings")]
    pub(crate) fn initialize_host_defined_realm(&mut self, host_globals: &[&'static [Member]]) -> Realm {
        const CLAUSE: &str = "sec-initializehostdefinedrealm";
        let realm = Realm(Gc::new(RealmRecord {
            intrinsics: RefCell::default(),
            global_environment: OnceCell::new(),
            extensions: self.hooks().extensions(),
            legacy_regexp_statics: RefCell::default(),
        }));
        let global = Object::with_id(0, Some(realm.intrinsic(&builtins::object::PROTOTYPE)), ObjectKind::Ordinary);
        global.become_dictionary();
        // Before the push, so that an observer never sees a realm that has no global record.
        let environment =
            Observation::muted(self, |agent| new_global_environment(agent, global.clone(), global.clone()));
        realm.0.global_environment.get_or_init(|| environment);
        self.note_realm(&realm);
        let context = ExecutionContext::new(self, ContextKind::Realm, Owner::Realm(realm.clone()));
        self.enter_context(context, Op::PushContext, CLAUSE);
        realm.global_environment().announce_global(self);
        global.store_value(key!("globalThis"), &global, Attributes::NON_ENUMERABLE);
        for members in builtins::GLOBALS.iter().chain(host_globals) {
            define_members(&realm, &global, members);
        }
        self.pop_context(CLAUSE, Exit::Done);
        realm
    }
}
