//! A test's front matter.

use yaml_rust2::{Yaml, YamlLoader};

#[derive(Default)]
pub struct Metadata {
    flags: Vec<String>,
    includes: Vec<String>,
    pub negative: Option<Negative>,
}

/// The error that a test must end with.
#[derive(PartialEq, Eq)]
pub struct Negative {
    pub phase: String,
    pub constructor: String,
}

/// One of the ways in which a test is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Sloppy,
    Strict,
    Module,
}

impl Metadata {
    pub fn of(test: &str) -> Result<Metadata, String> {
        let Some((front_matter, _)) = test.split_once("/*---").and_then(|(_, rest)| rest.split_once("---*/")) else {
            return Ok(Metadata::default());
        };
        let documents =
            YamlLoader::load_from_str(front_matter).map_err(|error| format!("bad front matter: {error}"))?;
        let Some(yaml) = documents.first() else { return Ok(Metadata::default()) };
        let text = |yaml: &Yaml| yaml.as_str().unwrap_or_default().to_owned();
        let list = |key: &str| yaml[key].as_vec().into_iter().flatten().map(text).collect();
        let negative = Some(&yaml["negative"]).filter(|negative| !negative.is_badvalue());
        let negative = negative.map(|it| Negative { phase: text(&it["phase"]), constructor: text(&it["type"]) });
        Ok(Metadata { flags: list("flags"), includes: list("includes"), negative })
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }

    pub fn variants(&self) -> &'static [Variant] {
        if self.has_flag("module") {
            &[Variant::Module]
        } else if self.has_flag("onlyStrict") {
            &[Variant::Strict]
        } else if self.has_flag("noStrict") || self.has_flag("raw") {
            &[Variant::Sloppy]
        } else {
            &[Variant::Sloppy, Variant::Strict]
        }
    }

    /// The files of `harness/` that run before the test, in order.
    pub fn harness(&self) -> impl Iterator<Item = &str> {
        let asynchronous = self.has_flag("async").then_some("doneprintHandle.js");
        let files =
            ["assert.js", "sta.js"].into_iter().chain(asynchronous).chain(self.includes.iter().map(String::as_str));
        files.filter(|_| !self.has_flag("raw"))
    }
}
