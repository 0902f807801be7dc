//! Explains `this`.

use super::arguments::expression_of;
use super::builtins::receiver_of;
use super::calls::{Caller, builtin_of, callee_of};
use super::name::{Life, fault_of};
use super::property::{base_of, is_of_element};
use super::trail::{Hop, Origin};
use super::wording::{self, quote};
use super::{Diagnosis, Telling, fixes};
use crate::model::bytecode::Role;
use crate::model::environment::BindingFault;
use crate::model::events::{Form, Op};
use crate::tools::causes::{Fact, NameUse, Seen, What};
use crate::tools::observe::{RecordKind, RecordState, ValueType};

const SUPER_CALL: &str = "sec-super-keyword-runtime-semantics-evaluation";

impl<'a> Telling<'a> {
    pub(super) fn explain_this(&mut self, fact: Fact<'a>, used: &NameUse, life: &Life<'a>) {
        let outcome = fact.link();
        match (fault_of(fact), outcome.and_then(Fact::value)) {
            (Some((at_fault, fault)), _) => self.explain_fault_of_this(at_fault, fault, life),
            (None, Some(value)) if outcome.is_some_and(|it| it.op == Some(Op::BindThisValue)) => {
                self.say(format!("super() has returned {value}, which is `this` from here on"));
                self.cite(SUPER_CALL);
            }
            (None, Some(value)) => {
                self.follow(Some(format!("`this` is {value}")), outcome.unwrap_or(fact).into(), true)
            }
            (None, None) => {
                let function = used.holder.and_then(|it| self.log.record(it)?.function_object.as_ref());
                let name = function
                    .and_then(wording::name_of)
                    .map_or_else(|| "the code around it".to_owned(), |it| format!("`{it}`"));
                self.say(format!(
                    "this only looks for the record that has the `this`, `super` and `new.target` of {name}"
                ));
            }
        }
    }

    pub(super) fn explain_fault_of_this(&mut self, at_fault: Fact<'a>, fault: BindingFault, life: &Life<'a>) {
        self.cite(SUPER_CALL);
        let call = life.created.and_then(Fact::parent);
        let name = call.and_then(Fact::this).map_or_else(|| "this".to_owned(), wording::function);
        if fault == BindingFault::SuperCalledTwice {
            self.diagnose(Diagnosis::SuperCalledTwice);
            let first = life.initialized.unwrap_or(at_fault);
            return self.say_because(
                first,
                format!("`this` was already bound by the super(){}, and can be bound only once", self.on(first)),
            );
        }
        self.diagnose(Diagnosis::ThisBeforeSuper);
        self.say(format!(
            "`this` has no value yet: {name} is a derived class, whose parent makes the object, and no super() has \
             returned in its constructor"
        ));
        self.say("to use `this` before that, or to return undefined, throws a ReferenceError");
        if let Some(call) = call {
            self.because(call, format!("{} began the constructor, with `this` uninitialized", self.at(call)));
        }
    }

    /// From a GetThisBinding.
    pub(super) fn hop_from_this(&self, read: Fact<'a>) -> Hop<'a> {
        let (What::Read { record, .. }, Some(value)) = (&read.what, read.value()) else { return Hop::default() };
        let Some(holder) = self.log.record(*record) else { return Hop::default() };
        let life = Life::of(holder.id, None, read);
        let call = life.created.and_then(Fact::parent).filter(|call| call.is_call());
        let mut hop = match (holder.kind, call) {
            (RecordKind::Global, _) => {
                Hop::deciding(read, "at the top level of a script, `this` is the global object".to_owned())
            }
            (RecordKind::Module, _) => {
                Hop::deciding(read, "at the top level of a module, `this` is undefined".to_owned())
            }
            (_, Some(call)) if call.is("[[Construct]]") => self.hop_from_construction(call, life.initialized),
            (_, Some(call)) => self.hop_from_this_argument(call, value),
            (_, None) => Hop::passing(read, "it was bound when its function was called".to_owned()),
        };
        let used = read.earlier().find_map(Fact::as_use);
        let passed = used.into_iter().flat_map(|used| self.chain(used.innermost)).take_while(|it| it.id != holder.id);
        let arrow = passed.filter_map(|record| self.log.maker_of(record.function_object.as_ref()?.id?)).last();
        let in_literal = |fact: Fact<'_>| fact.surroundings().any(|it| it.form() == Some(Form::Object));
        let start = match arrow {
            Some(arrow) => {
                let literal = if in_literal(arrow) { ", and nor has the object literal around it" } else { "" };
                Some((
                    arrow,
                    format!(
                        "the arrow function{} has no `this` of its own, however it is called{literal}, so this is \
                         the `this` of the code that made it",
                        self.on(arrow)
                    ),
                ))
            }
            None => in_literal(read).then(|| {
                (
                    read,
                    "an object literal has no `this` of its own, so this is the `this` of the code around it"
                        .to_owned(),
                )
            }),
        };
        if let Some(start) = start {
            hop.remarks.splice(0..0, hop.told.replace(start));
        }
        hop.clause = Some(if call.is_some() { "sec-ordinarycallbindthis" } else { "sec-getthisenvironment" });
        hop
    }

    fn hop_from_construction(&self, call: Fact<'a>, bound: Option<Fact<'a>>) -> Hop<'a> {
        let is_new = |it: &Fact<'_>| {
            it.is("[[Construct]]")
                && !matches!(it.parent().and_then(Fact::form), Some(Form::SuperCall { .. }))
                && !matches!(Caller::of(*it), Caller::Builtin(_, None))
        };
        let outermost = std::iter::once(call).chain(call.ancestors()).find(is_new).unwrap_or(call);
        match bound.filter(|it| matches!(it.parent().and_then(Fact::form), Some(Form::SuperCall { .. }))) {
            Some(bound) => Hop::deciding(
                bound,
                format!("it is the object that the super(){} returned, for {}", self.on(bound), self.at(outermost)),
            ),
            None => {
                Hop::deciding(outermost, format!("it is the new object that {} is constructing", self.at(outermost)))
            }
        }
    }

    /// From the \[\[Call]] of a function whose `this` became `value`.
    pub(super) fn hop_from_this_argument(&self, call: Fact<'a>, value: &Seen) -> Hop<'a> {
        let (Some(function), Some(passed)) = (call.this(), call.operand(0)) else { return Hop::default() };
        let (name, caller) = (wording::function(function), Caller::of(call));
        let (who, role) = (self.name_of_caller(call, caller), function.code().map(|code| code.role));
        let replaced = match passed.is_same(value) {
            true => String::new(),
            false if passed.is_nullish() => ", and in sloppy code the global object replaces that".to_owned(),
            false => format!(", and in sloppy code {passed} is wrapped in an object"),
        };
        let deciding = |fact: Fact<'a>, clause: String| Hop::deciding(fact, clause + &replaced);
        let hop = match caller {
            _ if function.code().is_some_and(|code| code.wraps_file) => {
                return deciding(
                    call,
                    "CommonJS runs a file as a function, with its first `module.exports` as `this`".to_owned(),
                );
            }
            _ if role == Some(Role::StaticBlock) => {
                return deciding(call, "a static block runs with its class as `this`".to_owned());
            }
            _ if role == Some(Role::FieldInitializer)
                && passed.kind() == ValueType::Function
                && call.ancestors().nth(1).is_none_or(|it| it.as_frame().is_none()) =>
            {
                return deciding(call, "a static field's initializer runs with its class as `this`".to_owned());
            }
            _ if role == Some(Role::FieldInitializer) => {
                let construction = call.ancestors().find(|it| matches!(it.form(), Some(Form::New { .. })));
                let by = construction.map(|it| format!(", here the one of {}", self.at(it))).unwrap_or_default();
                return deciding(
                    construction.unwrap_or(call),
                    format!("a field's initializer runs with the new instance as `this`{by}"),
                );
            }
            Caller::Bound(outer) => return self.hop_from_binding_of_this(outer, &name, passed, &replaced),
            Caller::Builtin(outer, Some("Function.prototype.call" | "Function.prototype.apply" | "Reflect.apply")) => {
                let index = usize::from(builtin_of(outer) == Some("Reflect.apply"));
                let clause = format!("{} passed {passed} as the `this` of {name}", self.at(outer));
                return deciding(outer, clause)
                    .then(expression_of(Origin::Argument(outer, index)).filter(|it| it.gave(passed)));
            }
            Caller::Operation(operation) => {
                let first = std::iter::once(operation)
                    .chain(operation.surroundings())
                    .take_while(|it| it.operation_name() == operation.operation_name())
                    .last();
                let is_own_receiver = first.and_then(Fact::this).is_none_or(|start| start.is_same(passed));
                let is_proxy = operation.this().is_some_and(|it| it.state().text == "Proxy");
                let has_trap =
                    operation.child("[[Get]]").and_then(Fact::value).is_some_and(|trap| trap.is_same(function));
                let how = match operation.operation_name() {
                    _ if is_proxy && has_trap => "as a trap of a proxy, with the handler as `this`".to_owned(),
                    _ if is_proxy => "through a proxy, which passed on the `this` that it was given".to_owned(),
                    Some("[[Get]]" | "PrivateGet") if is_own_receiver => {
                        "as a getter, with the object that the read started from as `this`".to_owned()
                    }
                    Some("[[Set]]" | "PrivateSet") if is_own_receiver => {
                        "as a setter, with the object that the write started from as `this`".to_owned()
                    }
                    Some("[[Get]]" | "[[Set]]") => {
                        "as an accessor, with the receiver that it was given as `this`".to_owned()
                    }
                    Some("ToPrimitive") => "to convert the object, which it passed as `this`".to_owned(),
                    _ => format!("as a method of {passed}"),
                };
                return deciding(call, format!("{} called {name} {how}", self.at(call)));
            }
            Caller::Expression(expression) if let Some(own) = this_of_super_property(expression) => {
                let clause = format!("{who} calls {name} with its own `this`, as every call through `super` does");
                return deciding(call, clause).then(Some(own));
            }
            Caller::Expression(_) if let Some(receiver) = receiver_of(call) => {
                return deciding(call, format!("{who} calls {name} as a method of {}", quote(receiver)))
                    .then(Some(receiver).filter(|it| it.form() != Some(Form::This)));
            }
            Caller::Expression(_) if passed.is_undefined() => deciding(
                call,
                format!(
                    "{who} is a plain call of {name}, with no object before a dot and no `new`, so it passes undefined"
                ),
            ),
            Caller::Builtin(outer, _)
                if passed.object().is_some()
                    && let Some(given) = Caller::passing(outer, passed).and_then(expression_of) =>
            {
                return deciding(call, format!("{who} calls {name} with its argument {} as `this`", quote(given)))
                    .then(Some(given));
            }
            Caller::Builtin(outer, _)
                if outer.operand(0).is_some_and(|it| it.object().is_some() && it.is_same(passed)) =>
            {
                deciding(call, format!("{who} calls {name} with the object that it was itself called on as `this`"))
            }
            _ => deciding(call, format!("{who} calls {name} with {passed} as `this`")),
        };
        self.with_lost_object(hop, call, caller, value)
    }

    /// `outer` is the call of a bound function, whose target got `passed`.
    fn hop_from_binding_of_this(&self, outer: Fact<'a>, name: &str, passed: &Seen, replaced: &str) -> Hop<'a> {
        let bound_by = |call: Fact<'a>| self.log.maker_of(call.this()?.id()?);
        let maker = bound_by(outer);
        let by = maker.map_or_else(|| "`bind`".to_owned(), |maker| self.at(maker));
        let hop = Hop::deciding(maker.unwrap_or(outer), format!("{by} bound {name} to {passed}{replaced}"));
        let ignored = match (Caller::of(outer), outer.operand(0)) {
            (Caller::Bound(again), _) => Some(format!(
                "the second binding, by {}",
                bound_by(again).map_or_else(|| "`bind`".to_owned(), |it| self.at(it))
            )),
            (_, Some(this)) if this.is_nullish() || this.is_same(passed) => None,
            (_, this) => receiver_of(outer)
                .map(|it| format!("the receiver {}{}", quote(it), self.on(outer)))
                .or(this.map(|it| format!("the {it} that it was called with"))),
        };
        hop.remark(ignored.map(|ignored| {
            (outer, format!("a bound function ignores any other `this`, and so {ignored} has no effect"))
        }))
    }

    /// Adds how the function came to be called without the object that it was read from or written beside.
    fn with_lost_object(&self, hop: Hop<'a>, call: Fact<'a>, caller: Caller<'a>, value: &Seen) -> Hop<'a> {
        let Some(function) = call.this() else { return hop };
        let given = match caller {
            Caller::Expression(expression) => callee_of(expression),
            _ => handed_over(call, function),
        };
        let hops = given.map(|given| self.trail(given.into())).unwrap_or_default();
        let read = hops
            .iter()
            .filter_map(|hop| if let Some(Origin::Node(it)) = hop.next { Some(it) } else { None })
            .find(|it| it.is("[[Get]]"));
        let taken = read.filter(|read| {
            read.gave(function) && !is_of_element(*read) && read.parent().is_some_and(|it| it.link().is_none())
        });
        if let Some((read, (base, _))) =
            taken.and_then(|read| Some((read, base_of(read)?))).filter(|(_, (base, _))| !base.is_same(value))
        {
            let piece = read.surroundings().find(|it| it.piece().is_some());
            let how = piece
                .filter(|it| it.form() == Some(Form::Property))
                .map_or_else(|| self.at(read), |it| format!("the pattern{}", self.on(it)));
            let remark = format!(
                "{how} took only the function from {base}, and a function does not remember the object that it was \
                 read from"
            );
            return hop
                .remark(Some((read, remark)))
                .diagnosed(Diagnosis::LostThis)
                .mended_by(piece.and_then(fixes::bind_method));
        }
        let maker = function.id().and_then(|id| self.log.maker_of(id));
        let around = maker
            .and_then(|maker| self.this_around(maker))
            .filter(|around| Some(&value.state()) != around.this_value.as_ref());
        match (maker, around.and_then(|it| it.this_value.as_ref().zip(it.function_object.as_ref())), caller) {
            (Some(maker), Some((this, method)), _) => {
                let method = wording::name_of(method).map_or_else(|| "the function".to_owned(), |it| format!("`{it}`"));
                let remark = format!(
                    "it is no arrow function, so it does not share the `this` of {method} around it, which is {this}"
                );
                hop.remark(Some((maker, remark))).mended_by(fixes::pass_this_on(maker, caller))
            }
            // Other code may rely on the globals that a sloppy function makes.
            (_, _, Caller::Expression(expression)) if value.is_undefined() => {
                hop.mended_by(fixes::construct(expression, function))
            }
            _ => hop,
        }
    }

    /// The record that has the `this` of the code which made a function, if that is an object of the program's.
    fn this_around(&self, maker: Fact<'a>) -> Option<&'a RecordState> {
        let record = self.chain(maker.operand(0)?.number()? as u32).find(|record| record.this_value.is_some())?;
        let is_of_file = maker.frame()?.code.as_ref()?.wraps_file;
        Some(record).filter(|record| !is_of_file && record.this_value.as_ref().is_some_and(|this| this.id.is_some()))
    }
}

/// The argument as which a function was given to a built-in, if just one place in the source has done that.
fn handed_over<'a>(call: Fact<'a>, function: &Seen) -> Option<Fact<'a>> {
    let is_builtin = |it: &Fact<'_>| it.is_call() && it.this().is_some_and(|it| it.code().is_none());
    let direct = call
        .ancestors()
        .find(|it| it.is_call())
        .filter(is_builtin)
        .and_then(|outer| expression_of(Caller::passing(outer, function)?));
    direct.or_else(|| {
        let mut given = call.before().filter(is_builtin).filter_map(|it| expression_of(Caller::passing(it, function)?));
        given.next().filter(|first| given.all(|other| other.at == first.at))
    })
}

/// If a call's function is a property of `super`, the read of `this` that its reference was made with.
fn this_of_super_property(call: Fact<'_>) -> Option<Fact<'_>> {
    let inside = |group: &Fact<'_>| group.form() == Some(Form::Group);
    let callee = std::iter::successors(callee_of(call), |it| it.operands().first().copied()).find(|it| !inside(it))?;
    let own = callee.last_children().find(|it| matches!(it.what, What::Read { name: None, .. }));
    own.filter(|_| callee.form() == Some(Form::Member))
}
