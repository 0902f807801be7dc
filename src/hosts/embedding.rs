//! Evaluating programs, calling their functions, and giving them functions and globals of the embedder's.

use std::borrow::Borrow;

use super::error::throw_if_carried;
use super::event_loop::perform_checkpoint;
use super::node::commonjs;
use super::promises::outcome;
use super::{Error, Exception, HostKind, Parsed, browser};
use crate::ground::heap::{Trace, Tracer};
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Goal;
use crate::model::execution::Agent;
use crate::model::modules::{Module, create_default_export_synthetic_module};
use crate::model::objects::builtin_function::{Behaviour, Closure, new_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Attributes, Completion, PropertyDescriptor, Value};
use crate::model::{machine, operations};

/// The collector cannot see what an embedder's closure holds, so that stays alive as long as the function does.
struct Native<F>(F);

impl<F> Trace for Native<F> {
    fn trace(&self, _: &mut Tracer) {}
}

impl<F: Fn(&mut Agent, &Arguments<'_>) -> Completion<Value>> Closure for Native<F> {
    fn run(&self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        (self.0)(agent, arguments).map_err(|abrupt| throw_if_carried(agent, abrupt))
    }
}

/// A way in for the embedder that leaves the microtasks waiting.
pub(super) fn perform<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> Completion<T>) -> Result<T, Error> {
    agent.within_limits(|agent| Ok(work(agent)?))
}

/// A way in for the embedder that ends by running the microtasks.
pub(super) fn run<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> Result<T, Error>) -> Result<T, Error> {
    agent.within_limits(|agent| {
        let value = work(agent)?;
        perform_checkpoint(agent).map(|()| value)
    })
}

fn evaluate_text(agent: &mut Agent, name: &str, text: &str, goal: Goal) -> Result<Value, Error> {
    agent.within_limits(|agent| {
        let source = Source::new(name, text);
        agent.reserve(source.parsing_bytes())?;
        let program = Parsed::with_goal_for_host(source, goal, agent.host().kind)?;
        run(agent, |agent| start(agent, program))
    })
}

/// Runs a program as its host does, and leaves the microtasks waiting.
///
/// A program that is handed over is dropped once it is compiled, since its tree is larger than its code.
pub(super) fn start(agent: &mut Agent, program: impl Borrow<Parsed>) -> Result<Value, Error> {
    browser::turns::begin_loading(agent);
    match agent.host().kind {
        HostKind::Node => commonjs::evaluate(agent, program),
        _ if program.borrow().is_module() => start_module(agent, program),
        _ => start_script(agent, program),
    }
}

fn start_script(agent: &mut Agent, program: impl Borrow<Parsed>) -> Result<Value, Error> {
    let code = program.borrow().compile(agent)?;
    drop(program);
    Ok(machine::script_evaluation(agent, &code)?)
}

/// Runs a string as global code, for a built-in that is given one.
pub(super) fn evaluate_string(agent: &mut Agent, name: &str, text: &Value) -> Completion<Value> {
    let source = Source::from_js_string(name, &operations::to_string(agent, text)?);
    let code = Parsed::within_limits(agent, source, Goal::Script).and_then(|parsed| parsed.compile(agent));
    let code = code.map_err(|error| error.throw(agent))?;
    machine::script_evaluation(agent, &code)
}

pub(super) fn start_module(agent: &mut Agent, program: impl Borrow<Parsed>) -> Result<Value, Error> {
    let module = agent.host().modules.add_entry_point(agent, program.borrow())?;
    drop(program);
    let loaded = module.load_requested_modules(agent)?;
    agent.mark_as_handled(&loaded);
    if let Some(Err(reason)) = outcome(&loaded) {
        return Err(Error::Import(Exception::of_reason(reason)));
    }
    module.link(agent).map_err(|abrupt| match abrupt.into() {
        Error::Uncaught(exception) => Error::Import(exception),
        halted => halted,
    })?;
    let evaluated = module.evaluate(agent)?;
    agent.mark_as_handled(&evaluated);
    agent.host().unfinished_modules.add(module.clone(), evaluated);
    agent.host().event_loop.follows_module.set(agent.stack.is_empty());
    // In Node the microtasks run before a module's failure is reported.
    if agent.host().kind != HostKind::Node || !agent.stack.is_empty() {
        agent.host().unfinished_modules.report_finished()?;
    }
    Ok(module.get_module_namespace(agent)?.into())
}

impl Agent {
    /// Runs a program and then the microtasks that it queued. Timers wait for [`Agent::run_event_loop`].
    ///
    /// A Script gives its completion value. A Module gives its namespace object, and may still be waiting at a
    /// top-level `await`. In the host `node` a Script runs as a CommonJS module, and gives its `module.exports`.
    pub fn evaluate(&mut self, program: &Parsed) -> Result<Value, Error> {
        run(self, |agent| start(agent, program))
    }

    /// [`Agent::evaluate`], where a Script is global code in every host, as a line of a REPL is. In `node` it finds
    /// `require` and `module` among the globals.
    pub fn evaluate_globally(&mut self, program: &Parsed) -> Result<Value, Error> {
        run(self, |agent| {
            if agent.host().kind == HostKind::Node {
                commonjs::define_globals(agent)?;
            }
            if program.is_module() { start(agent, program) } else { start_script(agent, program) }
        })
    }

    /// Parses `text` as a Script and [evaluates](Agent::evaluate) it. Reports call it `name`.
    pub fn evaluate_script(&mut self, name: &str, text: &str) -> Result<Value, Error> {
        evaluate_text(self, name, text, Goal::Script)
    }

    /// Parses `text` as a Module and [evaluates](Agent::evaluate) it. Its imports are relative to `name`.
    pub fn evaluate_module(&mut self, name: &str, text: &str) -> Result<Value, Error> {
        evaluate_text(self, name, text, Goal::Module)
    }

    /// Calls a function, and then runs the microtasks that it queued.
    pub fn call(&mut self, function: &Value, this: &Value, arguments: &[Value]) -> Result<Value, Error> {
        run(self, |agent| Ok(operations::call(agent, function, this, arguments)?))
    }

    /// Calls the method `key` of `value`, and then runs the microtasks that it queued.
    pub fn invoke(&mut self, value: &Value, key: &str, arguments: &[Value]) -> Result<Value, Error> {
        run(self, |agent| Ok(operations::invoke(agent, value, &key.into(), arguments)?))
    }

    /// Calls a constructor as `new` does, and then runs the microtasks that it queued.
    pub fn construct(&mut self, constructor: &Value, arguments: &[Value]) -> Result<Value, Error> {
        run(self, |agent| {
            let constructor = constructor.as_constructor().ok_or_else(|| agent.not_a_constructor(constructor))?;
            Ok(operations::construct(agent, constructor, arguments, None)?.into())
        })
    }

    /// A function object that runs `steps`.
    pub fn create_function(
        &mut self,
        name: &str,
        length: u32,
        steps: impl Fn(&mut Agent, &Arguments<'_>) -> Completion<Value> + 'static,
    ) -> Object {
        self.within_limits(|agent| {
            new_builtin_function(agent, Behaviour::Closure(Box::new(Native(steps))), length, name)
        })
    }

    /// A linked and evaluated module whose one binding, `default`, holds `value`. An import binding can refer to it.
    pub fn create_module(&mut self, url: &str, value: Value) -> Result<Module, Error> {
        perform(self, |agent| {
            let source = Source::new(url, "").into();
            let module = create_default_export_synthetic_module(agent, value, source, url.to_owned());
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
        perform(self, |agent| operations::define_property_or_throw(agent, &global, &name.into(), descriptor))
    }

    /// The value of a global binding, whether a property or a `let`, `const` or `class`.
    pub fn global(&mut self, name: &str) -> Result<Value, Error> {
        let environment = self.realm().global_environment().clone();
        perform(self, |agent| environment.get_binding_value(agent, &name.into(), true.into()))
    }
}
