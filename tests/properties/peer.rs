//! Compares generated programs with Node. It is not part of `cargo test`, since Node departs from the text in places:
//!
//!     cargo test --profile quick --test properties peer -- --ignored --nocapture

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use ref262::Agent;

use crate::programs::{PRELUDE, Style};
use crate::strategies::programs;
use crate::{MODES, parse, seeded, try_run};

/// Reads a program from each line, and answers with a line of what it printed.
const DRIVER: &str = "
const prelude = new vm.Script(process.argv[1]);
readline.createInterface({ input: process.stdin }).on('line', line => {
  const printed = [], context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  context.console = { log: text => printed.push(text) };
  prelude.runInContext(context);
  try { vm.runInContext(JSON.parse(line), context); } catch (error) { context.log(error); }
  console.log(JSON.stringify(printed));
});";

#[test]
#[ignore = "needs Node, and a reader to settle each difference"]
fn list_the_smallest_form_of_each_program_that_node_runs_differently() {
    let mut command = Command::new("node");
    let mut node = command.args(["-e", DRIVER, PRELUDE]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (node.stdin.take().unwrap(), BufReader::new(node.stdout.take().unwrap()).lines());
    // `None` for a program that outgrows the limits, and otherwise the first line that differs.
    let mut compare = |text: &str| {
        let program = parse(text);
        let [literal, optimized] = MODES.map(|mode| try_run(Agent::builder().mode(mode), 100_000, &[&program]).ok());
        let (ours, optimized) = (literal?, optimized?);
        assert_eq!(ours, optimized, "the modes disagree on\n{text}");
        input.write_all(format!("{}\n", serde_json::to_string(text).unwrap()).as_bytes()).unwrap();
        let theirs: Vec<String> = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        let line = (0..ours.len().max(theirs.len())).find(|&line| ours.get(line) != theirs.get(line));
        Some(line.map(|line| format!("line {line}: ref262 {:?}, Node {:?}", ours.get(line), theirs.get(line))))
    };

    let mut runner = TestRunner::new(seeded(20_000));
    let (mut compared, mut different, mut bytes) = (0, 0, 0);
    while compared < runner.config().cases {
        let style = Style { hot_loops: compared % 4 == 0, unbounded: true, ..Style::default() };
        let mut tree = programs(style).new_tree(&mut runner).unwrap();
        let mut smallest = tree.current().text();
        let Some(difference) = compare(&smallest) else { continue };
        (compared, bytes) = (compared + 1, bytes + smallest.len());
        let Some(mut difference) = difference else { continue };
        different += 1;
        let mut has_moved = tree.simplify();
        for _ in 0..400 {
            if !has_moved {
                break;
            }
            let text = tree.current().text();
            let found = if text == smallest { Some(difference.clone()) } else { compare(&text).flatten() };
            has_moved = if found.is_some() { tree.simplify() } else { tree.complicate() };
            if let Some(found) = found {
                (smallest, difference) = (text, found);
            }
        }
        println!("// program {compared}, {difference}\n{smallest}\n");
    }
    drop(input);
    assert!(node.wait().unwrap().success());
    println!("{different} of {compared} programs differ; together they have {bytes} bytes");
}
