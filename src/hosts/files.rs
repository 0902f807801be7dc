//! Sources and modules on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use url::Url;

use super::ModuleLoader;
use crate::ground::syntax::Source;

/// Every source text must fit in a string.
const MAX_BYTES: u64 = crate::model::types::JsString::MAX_LENGTH as u64;

/// Reads UTF-8 or, after a byte order mark, UTF-16.
pub fn read_source(name: impl Into<String>, reader: impl Read) -> io::Result<Source> {
    let mut bytes = Vec::new();
    if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 256 MiB"));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::new(name, text);
    let source = if encoding_rs::Encoding::for_bom(&bytes).is_some() { source.after_byte_order_mark() } else { source };
    if is_malformed {
        // The text may have replacement characters of its own before the first that stands for bad bytes.
        let own =
            bytes.utf8_chunks().next().map_or(0, |start| start.valid().matches(char::REPLACEMENT_CHARACTER).count());
        let first_bad = source.text().match_indices(char::REPLACEMENT_CHARACTER).nth(own);
        let line = source.position(first_bad.map_or(0, |(offset, _)| offset as u32)).line;
        let message = format!("line {line} is not valid {}; save the file with the UTF-8 encoding", encoding.name());
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(source)
}

/// Loads modules from files. A specifier is a relative or absolute path, read as a URL, or a `file:` URL.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileLoader;

/// Follows links, so that a file has one URL. A name that is no file, such as `[eval]`, is in the current folder.
fn file_url(path: &Path) -> Option<Url> {
    Url::from_file_path(fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?).ok()
}

fn path_of(url: &Url) -> Result<PathBuf, String> {
    let path = url.to_file_path().ok().filter(|_| url.scheme() == "file" && url.host().is_none());
    path.ok_or_else(|| "only local files can be imported; there are no built-in modules and no network".to_owned())
}

impl ModuleLoader for FileLoader {
    fn resolve(&self, specifier: &str, referrer: Option<&str>) -> Result<String, String> {
        let url = if ["./", "../", "/"].iter().any(|start| specifier.starts_with(start)) {
            let base = file_url(Path::new(referrer.unwrap_or("[realm]"))).ok_or("the current folder is gone")?;
            base.join(specifier).map_err(|error| error.to_string())?
        } else {
            Url::parse(specifier).map_err(|_| "packages are not looked up; a path starts with ./, ../ or /")?
        };
        let mut canonical = file_url(&path_of(&url)?).ok_or("it is not a path")?;
        canonical.set_query(url.query());
        canonical.set_fragment(url.fragment());
        Ok(canonical.into())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        let path = path_of(&Url::parse(url).map_err(|error| error.to_string())?)?;
        let relative = std::env::current_dir().ok().and_then(|folder| path.strip_prefix(folder).ok());
        let name = relative.unwrap_or(&path).display().to_string();
        let read = || match fs::metadata(&path)? {
            found if found.is_dir() => Err(io::Error::other("it is a folder, not a file")),
            // Opening a pipe or reading a device could block for ever.
            found if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => read_source(&name, File::open(&path)?),
        };
        read().map_err(|error| format!("{name}: {error}"))
    }

    fn url_of(&self, name: &str) -> String {
        file_url(Path::new(name)).map_or_else(|| name.to_owned(), String::from)
    }
}
