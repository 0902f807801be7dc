//! The lines in which two texts differ, by Myers's algorithm.

use crate::model::execution::Agent;
use crate::model::types::Completion;

/// Past this many changes, all of one text is shown and then all of the other. The search takes their square.
const MOST_CHANGES: usize = 1000;
/// How many lines of a run that both texts have are shown at its start.
const CONTEXT: usize = 5;

const BOTH: char = ' ';
const ACTUAL: char = '+';
const EXPECTED: char = '-';

/// The last item of a list has no comma, which alone is no difference.
fn is_same(one: &str, other: &str) -> bool {
    one.strip_suffix(',').unwrap_or(one) == other.strip_suffix(',').unwrap_or(other)
}

/// Whether the best way to `index` in a round takes a line of the expected text. `before` is the previous round.
fn takes_expected(before: &[usize], index: usize) -> bool {
    index == 0 || index < before.len() && before[index - 1] < before[index]
}

/// For each number of changes, and each share of them that are the actual text's, how far in that text they reach.
fn search(agent: &Agent, actual: &[&str], expected: &[&str]) -> Completion<Option<Vec<Vec<usize>>>> {
    let mut rounds = vec![vec![0]];
    for changes in 0..=MOST_CHANGES {
        let (before, mut round) = (&rounds[changes], Vec::new());
        for index in 0..=changes {
            let start = if takes_expected(before, index) { before[index] } else { before[index - 1] + 1 };
            let other = start + changes - 2 * index;
            let pairs = actual.get(start..).unwrap_or_default().iter().zip(expected.get(other..).unwrap_or_default());
            let run = pairs.take_while(|(one, other)| is_same(one, other)).count();
            agent.burn(1 + run as u64)?;
            round.push(start + run);
            if start + run == actual.len() && other + run == expected.len() {
                rounds.push(round);
                return Ok(Some(rounds));
            }
        }
        rounds.push(round);
    }
    Ok(None)
}

fn marked<'a>(agent: &Agent, actual: &[&'a str], expected: &[&'a str]) -> Completion<Vec<(char, &'a str)>> {
    let Some(rounds) = search(agent, actual, expected)? else {
        return Ok(actual.iter().map(|&it| (ACTUAL, it)).chain(expected.iter().map(|&it| (EXPECTED, it))).collect());
    };
    let (mut x, mut y, mut lines) = (actual.len(), expected.len(), Vec::new());
    for (changes, before) in rounds[..rounds.len() - 1].iter().enumerate().rev() {
        let index = (x + changes - y) / 2;
        let is_expected = takes_expected(before, index);
        while x > if is_expected { before[index] } else { before[index - 1] + 1 } {
            (x, y) = (x - 1, y - 1);
            lines.push((BOTH, if actual[x].ends_with(',') { actual[x] } else { expected[y] }));
        }
        if changes > 0 && is_expected {
            y -= 1;
            lines.push((EXPECTED, expected[y]));
        } else if changes > 0 {
            x -= 1;
            lines.push((ACTUAL, actual[x]));
        }
    }
    lines.reverse();
    Ok(lines)
}

pub(super) fn lines(agent: &Agent, actual: &str, expected: &str) -> Completion<String> {
    let (actual, expected): (Vec<_>, Vec<_>) = (actual.split('\n').collect(), expected.split('\n').collect());
    let marked = marked(agent, &actual, &expected)?;
    let (mut text, mut note) = (String::new(), "");
    let written =
        |lines: &[(char, &str)]| lines.iter().map(|(mark, line)| format!("{mark} {line}\n")).collect::<String>();
    let mut runs = marked.chunk_by(|one, other| one.0 == other.0).peekable();
    while let Some(run) = runs.next() {
        if run[0].0 == BOTH && runs.peek().is_none() {
            text += &written(&run[..run.len().min(CONTEXT)]);
        } else if run[0].0 == BOTH && run.len() > CONTEXT + 2 {
            text += &format!("{}...\n{}", written(&run[..CONTEXT]), written(&run[run.len() - 1..]));
            note = "... Skipped lines\n";
        } else {
            text += &written(run);
        }
    }
    Ok(format!("{note}\n{text}"))
}
