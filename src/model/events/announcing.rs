//! The attribute by which a function says which clause it is.
//!
//! ```text
//! #[spec(operation, "ToPrimitive", "sec-toprimitive")]
//! pub(crate) fn to_primitive(agent: &mut Agent, input: &Value, hint: PreferredType) -> Completion<Value> {
//! ```
//!
//! That gives the function its link, its row in the clause map, and its `Enter` and `Leave` events. It adds one test of
//! a flag before the body. If an observer watches, the function calls itself between the two events.
//!
//! | first word | is for |
//! | --- | --- |
//! | `operation` | an abstract operation or a numeric method |
//! | `method` | an internal or concrete method. The first operand is what it is a method of. |
//! | `builtin` | a built-in function, which takes `Arguments` |
//! | `closure` | steps that a clause sets aside to run later. Their name in the text follows the id. |
//! | `opening`, `opening_method` | one that goes on in the machine's loop after the function has returned |
//!
//! The first parameter after any `self` is `agent`, unless `self` leads to one. Events show all the others. Where
//! Rust's parameters are not the clause's, list what to show, as in `"OrdinarySetPrototypeOf"(object, or_null(&proto))`.
//! Where the result is not, add a function of it, as in `gives = or_done`. Both can use what [`super::shown::words`] has.

pub(crate) use macro_rules_attr::apply as spec;

macro_rules! operation {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Operation Function all $($item)* } };
}

macro_rules! method {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Method Function all $($item)* } };
}

macro_rules! builtin {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Builtin Function any $($item)* } };
}

macro_rules! closure {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Closure Function any $($item)* } };
}

macro_rules! opening {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Operation Instruction all $($item)* } };
}

macro_rules! opening_method {
    ($($item:tt)*) => { $crate::model::events::announcing::announcing! { Method Instruction all $($item)* } };
}

/// Takes the function apart. `$aliased` is `all` if rustdoc's search should know the clause's name, and else `any`.
macro_rules! announcing {
    (
        $kind:ident $extent:ident $aliased:ident
        $(#[$attribute:meta])*
        $visibility:vis fn $function:ident
        $(<$($lifetime:lifetime),* $(,)? $($generic:ident $(: $bound:path)?),*>)?
        ($($parameter:tt)*) $(-> $result:ty)? { $($body:tt)* },
        $name:literal $(($($shown:expr),*))?, $clause:literal $(, $closure:literal)? $(, gives = $gives:expr)? $(,)?
    ) => {
        $(#[$attribute])*
        #[doc = ""]
        #[doc = concat!("<https://tc39.es/ecma262/#", $clause, ">")]
        #[cfg_attr($aliased(), doc(alias = $name))]
        $visibility fn $function $(<$($lifetime,)* $($generic $(: $bound)?),*>)? ($($parameter)*) $(-> $result)? {
            $crate::model::events::announcing::announce! {
                ($($parameter)*) $kind $function [$($($generic),*)?]
                { $kind $extent $name $clause [$($closure)?] [$($gives)?] [$(($($shown),*))?] }
            }
            $($body)*
        }
    };
}

macro_rules! announce {
    // The parameters are passed on twice: once to compare with `self` and `agent`, and once to use.
    (($($(& $($lifetime:lifetime)?)? $($word:ident)+ $(: $type:ty)?),* $(,)?) $($rest:tt)*) => {
        $crate::model::events::announcing::announce! { [$([$($word)+])*] [$([$($word)+])*] $($rest)* }
    };
    ([[agent] $($_:tt)*] [$agent:tt $($others:tt)*] $kind:ident $function:ident [$($generic:tt)*] $about:tt) => {
        $crate::model::events::announcing::announce! {
            @call self::$function::<$($generic)*>, $agent [$agent $($others)*] [$($others)*] $about
        }
    };
    // An exotic object's `self` is only its slots.
    (
        [$_self:tt [agent] [object] $($_:tt)*] [$self:tt $agent:tt $($others:tt)*]
        Method $function:ident [$($generic:tt)*] $about:tt
    ) => {
        $crate::model::events::announcing::announce! {
            @call Self::$function::<$($generic)*>, $agent [$self $agent $($others)*] [$($others)*] $about
        }
    };
    (
        [$_self:tt [agent] $($_:tt)*] [$self:tt $agent:tt $($others:tt)*]
        $kind:ident $function:ident [$($generic:tt)*] $about:tt
    ) => {
        $crate::model::events::announcing::announce! {
            @call Self::$function::<$($generic)*>, $agent [$self $agent $($others)*] [$self $($others)*] $about
        }
    };
    ([$($_:tt)*] [$self:tt $($others:tt)*] $kind:ident $function:ident [$($generic:tt)*] $about:tt) => {
        $crate::model::events::announcing::announce! {
            @call Self::$function::<$($generic)*>, $self [$self $($others)*] [$($others)*] $about
        }
    };
    (
        @call $function:expr, $agent:tt [$($parameter:tt)*] $operands:tt
        { $kind:ident $extent:ident $name:literal $clause:literal [$($closure:literal)?] $gives:tt $shown:tt }
    ) => {{
        use $crate::model::events::announcing::{HasAgent as _, announce};
        if announce!(@name $agent).agent().observation.should_announce() {
            return $crate::ground::rare_paths::out_of_line(move || {
                #[allow(unused_imports)]
                use $crate::model::events::announcing::Infallible as _;
                use $crate::model::events::{Extent, Operation, OperationKind};

                let operation = Operation::new($name, $clause, OperationKind::$kind) $(.closure($closure))?;
                announce!(@enter announce!(@name $agent).agent(), operation, Extent::$extent, $shown $operands);
                let result = $function($(announce!(@name $parameter)),*);
                announce!(@end $extent announce!(@name $agent).agent(), $crate::model::events::announcing::Returned(&result).outcome(), $gives);
                result
            });
        }
    }};
    (@name [mut $name:ident]) => { $name };
    (@name [$name:ident]) => { $name };
    (@enter $agent:expr, $operation:ident, $extent:expr, [($($shown:expr),*)] $_:tt) => {{
        #[allow(unused_imports)]
        use $crate::model::events::shown::words::*;
        $agent.enter_function($operation, $extent, &[$(&$shown),*]);
    }};
    (@enter $agent:expr, $operation:ident, $extent:expr, [] [$($operand:tt)*]) => {
        $agent.enter_function($operation, $extent, &[$(&announce!(@name $operand)),*]);
    };
    (@end Function $agent:expr, $outcome:expr, []) => { $agent.leave_function($outcome.map(|it| it as _)) };
    (@end Function $agent:expr, $outcome:expr, [$gives:expr]) => {{
        #[allow(unused_imports)]
        use $crate::model::events::shown::words::*;
        $agent.leave_function_giving($outcome, $gives);
    }};
    // Whoever finishes it leaves it. After a throw, that is the search for a handler.
    (@end Instruction $($_:tt)*) => {};
}

pub(crate) use {announce, announcing, builtin, closure, method, opening, opening_method, operation};

use crate::model::execution::Agent;
use crate::model::types::{Abrupt, Completion};

/// What leads an operation to its agent.
pub(crate) trait HasAgent {
    fn agent(&self) -> &Agent;
}

impl HasAgent for Agent {
    #[inline(always)]
    fn agent(&self) -> &Agent {
        self
    }
}

/// A function's result. A completion has an `outcome` of its own, which Rust prefers to that of [`Infallible`].
pub(crate) struct Returned<'a, T>(pub(crate) &'a T);

impl<'a, T> Returned<'a, Completion<T>> {
    pub(crate) fn outcome(self) -> Result<&'a T, &'a Abrupt> {
        self.0.as_ref()
    }
}

pub(crate) trait Infallible<'a, T> {
    fn outcome(self) -> Result<&'a T, &'a Abrupt>;
}

impl<'a, T> Infallible<'a, T> for Returned<'a, T> {
    fn outcome(self) -> Result<&'a T, &'a Abrupt> {
        Ok(self.0)
    }
}
