//! Which tests to run.

use std::path::Path;
use std::str::FromStr;
use std::{fs, io};

use ref262::host::source_name;

use crate::cli::failure::Failure;

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("expected K/N with K from 1 to N, such as 2/4")
    }
}

/// The paths under `test/`, sorted and with `/` between their parts.
pub fn select(checkout: &Path, filters: &[String], shard: Shard) -> Result<Vec<String>, Failure> {
    let root = checkout.join("test");
    if !root.is_dir() || !checkout.join("harness").is_dir() {
        let message =
            format!("{} is not a test262 checkout: it needs the folders test and harness", checkout.display());
        return Err(Failure::Usage(message));
    }
    let mut tests = Vec::new();
    add_tests(&root, "", &mut tests)
        .map_err(|error| Failure::Usage(format!("cannot list {}: {error}", root.display())))?;
    // A shell completes a filter to a whole path.
    let root = format!("{}/", source_name(&root));
    let filters: Vec<_> = filters.iter().map(|filter| source_name(Path::new(filter))).collect();
    let filters: Vec<_> =
        filters.iter().map(|it| it.strip_prefix(&root).or(it.strip_prefix("test/")).unwrap_or(it)).collect();
    if !filters.iter().any(|filter| filter.contains("intl402")) {
        tests.retain(|test| !test.contains("intl402/"));
    }
    if let Some(filter) = filters.iter().find(|filter| !tests.iter().any(|test| test.contains(**filter))) {
        return Err(Failure::Usage(format!("no test has {filter} in its path")));
    }
    tests.retain(|test| filters.is_empty() || filters.iter().any(|filter| test.contains(filter)));
    if tests.is_empty() {
        return Err(Failure::Usage(format!("there are no tests in {root}")));
    }
    tests.sort_unstable();
    Ok(tests.into_iter().skip(shard.number - 1).step_by(shard.count).collect())
}

fn add_tests(folder: &Path, prefix: &str, tests: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            add_tests(&entry.path(), &format!("{prefix}{name}/"), tests)?;
        } else if name.ends_with(".js") && !name.contains("_FIXTURE") {
            tests.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
