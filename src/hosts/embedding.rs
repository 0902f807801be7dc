//! Evaluating programs, and passing values in and out.

use super::event_loop::outcome;
use super::{Error, Parsed};
use crate::ground::heap::{Trace, Tracer};
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Goal;
use crate::model::execution::Agent;
use crate::model::modules::Module;
use crate::model::objects::builtin_function::{Behaviour, Closure, create_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Attributes, Completion, JsString, PropertyDescriptor, Thrown, Value};
use crate::model::{machine, operations};

/// The collector cannot see what an embedder's closure holds, so that stays alive as long as the function does.
struct Native<F>(F);

impl<F> Trace for Native<F> {
    fn trace(&self, _: &mut Tracer) {}
}

impl<F: Fn(&mut Agent, &Arguments<'_>) -> Completion<Value>> Closure for Native<F> {
    fn run(&self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        (self.0)(agent, arguments)
    }
}

impl Agent {
    /// Runs a program and then the microtasks that it queued. Timers wait for [`Agent::run_event_loop`].
    ///
    /// A Script gives its completion value. A Module gives its namespace object, and may still be waiting at a
    /// top-level `await`.
    pub fn evaluate(&mut self, program: &Parsed) -> Result<Value, Error> {
        self.enter(|agent| match program.tree().goal {
            Goal::Script => Ok(machine::script_evaluation(agent, &program.compile(agent)?)?),
            Goal::Module => agent.start_module(program),
        })
    }

    /// Parses `text` as a Script and [evaluates](Agent::evaluate) it. Reports call it `name`.
    pub fn evaluate_script(&mut self, name: &str, text: &str) -> Result<Value, Error> {
        self.evaluate_text(name, text, Goal::Script)
    }

    /// Parses `text` as a Module and [evaluates](Agent::evaluate) it. Its imports are relative to `name`.
    pub fn evaluate_module(&mut self, name: &str, text: &str) -> Result<Value, Error> {
        self.evaluate_text(name, text, Goal::Module)
    }

    fn evaluate_text(&mut self, name: &str, text: &str, goal: Goal) -> Result<Value, Error> {
        self.within_limits(|agent| agent.evaluate(&Parsed::within_limits(agent, Source::new(name, text), goal)?))
    }

    /// Calls a function, and then runs the microtasks that it queued.
    pub fn call(&mut self, function: &Value, this: &Value, arguments: &[Value]) -> Result<Value, Error> {
        self.enter(|agent| Ok(operations::call(agent, function, this, arguments)?))
    }

    fn enter(&mut self, work: impl FnOnce(&mut Agent) -> Result<Value, Error>) -> Result<Value, Error> {
        self.within_limits(|agent| {
            let value = work(agent)?;
            agent.perform_checkpoint().map(|()| value)
        })
    }

    fn start_module(&mut self, program: &Parsed) -> Result<Value, Error> {
        let module = self.host().modules.add_entry_point(self, program)?;
        let loaded = module.load_requested_modules(self)?;
        self.mark_as_handled(&loaded);
        if let Some(Err(value)) = outcome(&loaded) {
            return Err(Error::Import(Thrown { value, location: None }));
        }
        module.link(self).map_err(|abrupt| abrupt.thrown().cloned().map_or_else(|| abrupt.into(), Error::Import))?;
        let evaluated = module.evaluate(self)?;
        self.mark_as_handled(&evaluated);
        self.host().unfinished_modules.borrow_mut().push((module.clone(), evaluated));
        self.report_finished_modules()?;
        Ok(module.get_module_namespace(self).into())
    }

    /// A function object that runs `steps`.
    pub fn create_function(
        &mut self,
        name: &str,
        length: u32,
        steps: impl Fn(&mut Agent, &Arguments<'_>) -> Completion<Value> + 'static,
    ) -> Object {
        self.within_limits(|agent| {
            create_builtin_function(agent, Behaviour::Closure(Box::new(Native(steps))), length, name)
        })
    }

    /// A linked and evaluated module whose one binding, `default`, holds `value`. An import binding can refer to it.
    pub fn create_module(&mut self, url: &str, value: Value) -> Completion<Module> {
        self.within_limits(|agent| {
            let source = Source::new(url, "").into();
            let module = Module::create_default_export_synthetic_module(agent, value, source, url.to_owned());
            module.link(agent)?;
            module.evaluate(agent)?;
            Ok(module)
        })
    }

    /// Adds a global function that runs `steps`.
    pub fn define_function(
        &mut self,
        name: &str,
        length: u32,
        steps: impl Fn(&mut Agent, &Arguments<'_>) -> Completion<Value> + 'static,
    ) -> Result<(), Error> {
        let function = self.create_function(name, length, steps);
        self.define_global(name, function)
    }

    /// Gives the global object a property like a built-in's. That fails if the program has made it impossible.
    pub fn define_global(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (global, descriptor) =
            (self.get_global_object(), PropertyDescriptor::data(value, Attributes::NON_ENUMERABLE));
        Ok(self.within_limits(|agent| operations::define_property_or_throw(agent, &global, &name.into(), descriptor))?)
    }

    /// The value of a global binding, whether a property or a `let`, `const` or `class`.
    pub fn global(&mut self, name: &str) -> Result<Value, Error> {
        let environment = self.realm().global_environment().clone();
        Ok(self.within_limits(|agent| environment.get_binding_value(agent, &name.into(), true.into()))?)
    }

    /// The property `key` of `value`, which may run a getter.
    pub fn get(&mut self, value: &Value, key: &str) -> Completion<Value> {
        self.within_limits(|agent| operations::get_v(agent, value, &key.into()))
    }

    /// Converts as ToNumber does, which may run JavaScript.
    pub fn to_number(&mut self, value: &Value) -> Completion<f64> {
        self.within_limits(|agent| operations::to_number(agent, value))
    }

    /// Converts as ToString does, which may run JavaScript.
    pub fn to_string(&mut self, value: &Value) -> Completion<JsString> {
        self.within_limits(|agent| operations::to_string(agent, value))
    }
}
