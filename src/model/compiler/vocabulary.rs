//! The words that describe scopes, bindings and references.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::VariableKind;

/// Defines an enum whose variants have a name in JSON, and words for a reader.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident => $words:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(match self {
                    $($name::$variant => $words,)*
                })
            }
        }
    };
}

words! {
    /// The five kinds of Environment Record.
    RecordKind {
        /// It holds its bindings itself.
        Declarative => "declarative",
        /// Its bindings are an object's properties.
        Object => "object",
        /// The outermost record of a call.
        Function => "function",
        /// The one that all scripts share.
        Global => "global",
        /// The outermost record of a module.
        Module => "module",
    }
}

words! {
    /// What a record is made for.
    #[non_exhaustive]
    Purpose {
        /// The realm.
        Global => "the realm",
        /// A module.
        Module => "the module",
        /// A call of a function, a method or a constructor.
        Function => "a function",
        /// A call of an arrow function.
        Arrow => "an arrow function",
        /// A class field's initializer or a static block, which run as methods.
        ClassElement => "a class element",
        /// The parameters of a sloppy function, when one has a default or a computed key.
        Parameters => "the parameters",
        /// The `var` and function declarations of a body, when a parameter has a default or a computed key.
        BodyVariables => "the body's vars",
        /// The `let`, `const` and `class` declarations at the top level of a sloppy function.
        BodyLexicals => "the body's lexical declarations",
        /// The own name of a function expression.
        FunctionName => "a function's own name",
        /// A class, and its own name.
        Class => "a class",
        /// A block, or the cases of a `switch`.
        Block => "a block",
        /// The lexical declarations in the head of a loop.
        Loop => "a loop",
        /// The expression after `in` or `of`, in which the loop's own names are uninitialized.
        LoopSubject => "a loop's subject",
        /// The parameter of a `catch`.
        Catch => "a catch parameter",
        /// The object of a `with` statement.
        With => "a with statement",
    }
}

words! {
    /// What declares a binding.
    #[non_exhaustive]
    BindingKind {
        /// `var`.
        Var => "var",
        /// `let`.
        Let => "let",
        /// `const`.
        Const => "const",
        /// `using` or `await using`.
        Using => "using",
        /// A class declaration.
        Class => "class",
        /// A function declaration.
        Function => "function",
        /// The `var` that Annex B adds for a function declared in a block of sloppy code.
        BlockFunctionVar => "var for a block's function",
        /// A parameter.
        Parameter => "parameter",
        /// The arguments object.
        Arguments => "arguments object",
        /// The parameter of a `catch`.
        CatchParameter => "catch parameter",
        /// A function expression's name, inside the function.
        FunctionName => "own name",
        /// A class's name, inside the class.
        ClassName => "own name",
        /// A loop's name, inside its subject. It is never initialized.
        Placeholder => "placeholder",
        /// An import of one export.
        Import => "import",
        /// `import * as`.
        NamespaceImport => "namespace import",
        /// `export default` with an expression.
        DefaultExport => "default export",
    }
}

words! {
    /// What is done with a name.
    #[non_exhaustive]
    Access {
        /// Its value is read, which `typeof` also does.
        Read => "read",
        /// It is assigned to, which the initializer of a `var` also does.
        Write => "write",
        /// Both, as in `x += 1`.
        ReadWrite => "read and write",
        /// A parameter or a lexical declaration gives it its first value.
        Initialize => "initialize",
        /// It is the operand of `delete`.
        Delete => "delete",
        /// It is in an export list, which is resolved when modules are linked.
        Export => "export",
    }
}

words! {
    /// What ResolveBinding finds.
    Resolution {
        /// Always one binding of this program.
        Binding => "binding",
        /// Nothing that this program declares: a global from elsewhere, if there is one.
        Global => "global",
        /// It depends on the object of a `with`, or on what a direct eval has declared.
        Dynamic => "dynamic",
    }
}

words! {
    /// Whether an access finds its binding uninitialized, and so throws a ReferenceError.
    DeadZone {
        /// It never does, or the binding is not this program's.
        Never => "never",
        /// That depends on when a function is called, which `case` is chosen, or the order of modules.
        May => "may",
        /// It does whenever it is reached.
        Must => "must",
    }
}

impl BindingKind {
    pub(crate) fn of(declaration: Declaration<'_>) -> BindingKind {
        match declaration {
            Declaration::Variables(variables) => match variables.kind {
                VariableKind::Var => BindingKind::Var,
                VariableKind::Let => BindingKind::Let,
                VariableKind::Const => BindingKind::Const,
                VariableKind::Using | VariableKind::AwaitUsing => BindingKind::Using,
            },
            Declaration::Function(_) => BindingKind::Function,
            Declaration::Class(_) => BindingKind::Class,
            Declaration::DefaultExpression(_) => BindingKind::DefaultExport,
        }
    }
}
