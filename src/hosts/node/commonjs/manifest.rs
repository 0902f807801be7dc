//! Reading a package.json, which may be anything: huge, a pipe, or nested deeply enough to overflow a stack.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use oxc_resolver::{FileMetadata, FileSystem, FileSystemOs, ResolveError};
use serde_json::{Map, Value};

use super::refusal::Refusal;
use crate::hosts::read_source;

const MAX_BYTES: u64 = 4 << 20;

/// The fields of the package.json at `path`, if there is one.
pub(super) fn read(path: &Path) -> Result<Option<Map<String, Value>>, Refusal> {
    let Some(found) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(None) };
    let refuse = |reason: &str| {
        Refusal::new("ERR_INVALID_PACKAGE_CONFIG", format!("Invalid package config {}: {reason}", path.display()))
    };
    if found.len() > MAX_BYTES {
        return Err(refuse("it is larger than 4 MiB"));
    }
    let source = File::open(path).and_then(|file| read_source("", file)).map_err(|error| refuse(&error.to_string()))?;
    match serde_json::from_str(source.text()) {
        Ok(Value::Object(fields)) => Ok(Some(fields)),
        Ok(_) => Err(refuse("it is not an object")),
        Err(error) => Err(refuse(&format!("line {} is not valid JSON", error.line()))),
    }
}

/// The disk as the resolver sees it. The only files that it reads are manifests, and those through [`read`].
pub(super) struct Manifests(FileSystemOs);

impl FileSystem for Manifests {
    fn new() -> Self {
        Manifests(FileSystemOs::new())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        match read(path) {
            Ok(fields) => Ok(Value::Object(fields.ok_or(io::ErrorKind::NotFound)?).to_string()),
            // The resolver takes a file that it cannot read for a missing one, and an empty one for a broken one.
            Err(_) => Ok(String::new()),
        }
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.0.metadata(path)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.0.symlink_metadata(path)
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        self.0.read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.canonicalize(path)
    }
}
