//! What one entry means. It is a Script, so that its declarations last. One that awaits or imports is rewritten.

use ref262::syntax::semantics::{Declaration, lexically_scoped_declarations, var_scoped_declarations};
use ref262::syntax::tree::{Goal, Import, Imported, Span, Statement, StatementKind, VariableKind, Variables};
use ref262::syntax::{SyntaxError, SyntaxErrorKind};
use ref262::{Agent, Error, Parsed, Source, Value};

pub enum Entry {
    Script(Parsed),
    /// Declares the entry's names as global `let`s and `var`s, and ends in the promise of an async function that
    /// assigns them. That gives the last expression's value in an array, so that a promise is shown and not awaited.
    Async(Parsed),
}

/// Whether more lines could complete the text.
pub fn is_unfinished(error: &Error) -> bool {
    matches!(error, Error::Syntax { error, .. } if error.kind == SyntaxErrorKind::Unfinished)
}

/// What could be an object literal or a block is meant as an object.
pub fn with_object_wrapped(text: &str) -> String {
    let is_braced = text.trim_start().starts_with('{') && text.trim_end().ends_with('}');
    let as_object = is_braced.then(|| format!("({text})"));
    as_object.filter(|it| Parsed::new(Source::new("", it), Goal::Module).is_ok()).unwrap_or_else(|| text.to_owned())
}

impl Entry {
    pub fn parse(name: &str, text: &str) -> Result<Entry, Error> {
        let parse = |text: &str, goal| Parsed::new(Source::new(name, text), goal);
        let text = &with_object_wrapped(text);
        // `await (x)` and `await [x]` are Scripts too, and never meant as such.
        let program = match parse(text, Goal::Module) {
            Ok(module) if module.tree().has_top_level_await => module,
            _ => Parsed::script_or_module(Source::new(name, text))?,
        };
        match program.tree().goal {
            Goal::Script => Ok(Entry::Script(program)),
            Goal::Module => parse(&rewrite(&program)?, Goal::Script).map(Entry::Async),
        }
    }

    pub fn evaluate(&self, agent: &mut Agent) -> Result<Value, Error> {
        match self {
            Entry::Script(program) => agent.evaluate_globally(program),
            Entry::Async(program) => {
                let promise = agent.evaluate_globally(program)?;
                let boxed = agent.await_value(promise)?;
                if boxed.is_undefined() { Ok(boxed) } else { agent.get_element(&boxed, 0) }
            }
        }
    }
}

fn is_using(variables: &Variables) -> bool {
    matches!(variables.kind, VariableKind::Using | VariableKind::AwaitUsing)
}

/// The statements keep their lines, so that errors point to the right one.
fn rewrite(program: &Parsed) -> Result<String, Error> {
    let (statements, source) = (&program.tree().body, program.source());
    let text = |span: Span| &source.text()[span.range()];
    let mut head = String::new();
    let mut declare = |keyword: &str, declaration: Declaration<'_>| {
        head.extend(declaration.bound_names().iter().map(|it| format!("{keyword} {}; ", it.name)));
    };
    var_scoped_declarations(statements).into_iter().for_each(|declaration| declare("var", declaration));
    for declaration in lexically_scoped_declarations(statements) {
        match declaration {
            Declaration::Variables(variables) if is_using(variables) => {}
            Declaration::Function(_) => declare("var", declaration),
            _ => declare("let", declaration),
        }
    }
    let (mut hoisted, mut body, mut done) = (String::new(), String::new(), 0);
    for (index, Statement { span, kind }) in statements.iter().enumerate() {
        body += text(Span { start: done, end: span.start });
        done = span.end;
        body += &match kind {
            StatementKind::Variables(variables) if !is_using(variables) => {
                let initialized = variables.declarators.iter().filter(|it| it.initializer.is_some());
                initialized.map(|declarator| format!(";({});", text(declarator.span))).collect()
            }
            StatementKind::Class(class) => {
                class.name.iter().map(|it| format!(";{} = {};", it.name, text(*span))).collect()
            }
            StatementKind::Function(function) => {
                hoisted.extend(function.name.iter().map(|it| format!("this.{0} = {0}; ", it.name)));
                text(*span).to_owned()
            }
            StatementKind::Import(import) => {
                head.extend(import.specifiers.iter().map(|it| format!("var {}; ", it.local.name)));
                dynamic_import(import, source)
            }
            StatementKind::Export(_) => {
                return Err(Error::syntax(SyntaxError::new(*span, "an entry cannot export"), source));
            }
            StatementKind::Expression { .. } if index + 1 == statements.len() => {
                format!(";return [({})];", text(*span).trim_end_matches(';'))
            }
            _ => text(*span).to_owned(),
        };
    }
    Ok(format!("{head}(async () => {{ {hoisted}{body}\n}})()"))
}

fn dynamic_import(import: &Import, source: &Source) -> String {
    let text = |span: Span| &source.text()[span.range()];
    let attributes = import.from.attributes.iter().map(|it| format!("{}: {},", text(it.key.span), text(it.value_span)));
    let namespace =
        format!("await import({}, {{ with: {{{}}} }})", text(import.from.span), attributes.collect::<String>());
    let assignments = import.specifiers.iter().map(|it| match &it.imported {
        Imported::Namespace => format!("{} = {namespace};", it.local.name),
        Imported::Default => format!("{} = ({namespace}).default;", it.local.name),
        Imported::Named(name) => format!("({{ {}: {} }} = {namespace});", text(name.span), it.local.name),
    });
    format!(";{namespace};{}", assignments.collect::<String>())
}
