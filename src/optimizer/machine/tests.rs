use crate::ground::syntax::{Source, parse_script};
use crate::model::compiler::compile_to_list;
use crate::model::execution::{Agent, Mode};
use crate::model::machine::script_evaluation;

/// A literal agent never enters the inner loop, whatever code it is given.
#[test]
fn optimized_code_runs_without_the_inner_loop() {
    let text = "
        var total = 0;
        function Sum(limit) {
            const own = () => this.limit, closures = [];
            this.limit = new.target ? limit : null;
            for (let i = 0; i < 20; i++) {
                let doubled = i * 2;
                closures.push(() => doubled += i);
                switch (i) { case 1: case 2: case 3: case 4: total += 100; break; case 5: total -= 1; }
            }
            for (const closure of closures) if (closure != null && own() > total - 9999) total = total + closure();
            try { (() => late)(); } catch (error) { this.name = typeof missing + error.name; }
            let late;
        }
        const sum = new Sum(7);
        `${total} ${sum.name}`";
    let source = Source::new("sum.js", text).into();
    let code = compile_to_list(&source, &parse_script(&source).unwrap(), Mode::Optimized).unwrap();
    let run_in = |mode| script_evaluation(&mut Agent::builder().mode(mode).build(), &code).unwrap();
    assert_eq!(run_in(Mode::Literal).to_string(), r#""969 undefinedReferenceError""#);
}

/// The inner loop has rewritten the function's operators by the time that the literal agent gets it.
#[test]
fn specialized_code_runs_without_the_inner_loop() {
    let text = "const f = (x, y) => x < y && x !== 3 ? (x + y) * 2 : x - y; for (let i = 0; i < 99; i++) f(i, 50); f";
    let function = Agent::new().evaluate_script("hot.js", text).unwrap();
    let mut literal = Agent::builder().mode(Mode::Literal).build();
    let mut call = |arguments: [_; 2]| literal.call(&function, &function, &arguments).unwrap().to_string();
    assert_eq!(
        [call([1.into(), 2.into()]), call([3.into(), 5.into()]), call(["1".into(), "2".into()])],
        ["6", "-2", "24"]
    );
}
