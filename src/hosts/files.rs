//! Sources and modules on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use url::Url;

use super::ModuleLoader;
use super::loader::is_for_node;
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

/// What to call the source in the file at `path`: the path, with `/` between its parts on every system.
pub fn source_name(path: &Path) -> String {
    with_slashes(&path.to_string_lossy(), MAIN_SEPARATOR)
}

fn with_slashes(path: &str, separator: char) -> String {
    // Windows takes `/` for `\` everywhere but in a verbatim path.
    if path.starts_with(r"\\?\") { path.to_owned() } else { path.replace(separator, "/") }
}

/// Loads modules from files. A specifier is a relative or absolute path, read as a URL, or a `file:` URL.
///
/// It reads only files that end in `.js`, `.mjs`, `.cjs` or `.json`.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileLoader;

const NOT_LOCAL: &str = "only local files can be imported; there is no network";
const ONLY_IN_NODE: &str =
    "only the host `node` has packages and `node:` modules (--host node); a path starts with ./, ../ or /";

/// Any other file may hold secrets, which a syntax error would quote, or which would even run, as `KEY=word` does.
pub(super) fn check_ending(path: &Path) -> Result<(), &'static str> {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("js" | "mjs" | "cjs" | "json") => Ok(()),
        _ => Err("only a file that ends in .js, .mjs, .cjs or .json can be loaded"),
    }
}

/// Follows links, so that a file has one URL. A name that is no file, such as `[eval]`, is in the current folder.
///
/// On Windows this drops the `\\?\` that `canonicalize` adds, and a share's server becomes the host.
pub(super) fn file_url(path: &Path) -> Option<Url> {
    let mut url = Url::from_file_path(fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?).ok()?;
    // In a URL, `localhost` means no host at all, and so could not name a share.
    if url.host_str() == Some("localhost") {
        url.set_host(Some("127.0.0.1")).ok()?;
    }
    Some(url)
}

pub(super) fn path_of(url: &Url) -> Result<PathBuf, &'static str> {
    // A bare drive or server is no absolute path, which `to_file_path` asserts.
    let is_bare = cfg!(windows) && url.path().matches('/').count() < 2;
    let path = (url.scheme() == "file" && !is_bare).then(|| url.to_file_path().ok());
    path.flatten().ok_or(NOT_LOCAL)
}

/// The URL that `specifier` stands for in the file at `base`.
pub(super) fn locate(specifier: &str, base: Option<&Url>) -> Result<Url, String> {
    if is_for_node(specifier) {
        return Err(ONLY_IN_NODE.to_owned());
    }
    let url = Url::parse(specifier).or_else(|_| Url::options().base_url(base).parse(specifier));
    let url = url.map_err(|error| error.to_string())?;
    // Windows logs in to any server that a path names, so a program may name only the one that it is on.
    if url.has_host() && url.host() != base.and_then(Url::host) { Err(NOT_LOCAL.to_owned()) } else { Ok(url) }
}

impl ModuleLoader for FileLoader {
    fn resolve(&self, specifier: &str, referrer: Option<&str>) -> Result<String, String> {
        let url = locate(specifier, file_url(Path::new(referrer.unwrap_or("[realm]"))).as_ref())?;
        let mut canonical = file_url(&path_of(&url)?).ok_or("it is not a path")?;
        canonical.set_query(url.query());
        canonical.set_fragment(url.fragment());
        Ok(canonical.into())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        let path = path_of(&Url::parse(url).map_err(|error| error.to_string())?)?;
        // The folder is spelled as the file is. Windows may know it by a short name, a link or a mapped drive.
        let folder = file_url(Path::new(".")).and_then(|folder| path_of(&folder).ok());
        let name = source_name(folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path));
        let read = || match fs::metadata(&path)? {
            found if found.is_dir() => Err(io::Error::other("it is a folder, not a file")),
            // Opening a pipe or reading a device could block for ever.
            found if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => check_ending(&path).map_err(io::Error::other).and_then(|()| read_source(&name, File::open(&path)?)),
        };
        read().map_err(|error| format!("{name}: {error}"))
    }

    fn url_of(&self, name: &str) -> String {
        file_url(Path::new(name)).map_or_else(|| name.to_owned(), String::from)
    }

    fn is_on_disk(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_slashes_wherever_the_system_takes_them() {
        for (path, name) in [
            (r"lib\a.js", "lib/a.js"),
            (r"C:\lib/a.js", "C:/lib/a.js"),
            (r"\\server\share\a.js", "//server/share/a.js"),
            (r"\\?\C:\lib\a.js", r"\\?\C:\lib\a.js"),
        ] {
            assert_eq!(with_slashes(path, '\\'), name);
            assert_eq!(with_slashes(path, '/'), path);
        }
    }

    #[test]
    fn a_file_on_a_share_imports_from_its_own_server_and_no_other() {
        let from = |base, specifier| locate(specifier, Url::parse(base).ok().as_ref()).map(String::from);
        let (shared, local) = ("file://server/share/app/main.js", "file:///C:/app/main.js");
        for specifier in ["../a.js", "/share/a.js", "//server/share/a.js", "file://SERVER/share/a.js"] {
            assert_eq!(from(shared, specifier).unwrap(), "file://server/share/a.js");
        }
        assert_eq!(from(local, "/a.js").unwrap(), "file:///C:/a.js");
        for specifier in ["//other/share/a.js", r"/\other\share\a.js", "file://other/a.js", "file://./pipe/a"] {
            assert_eq!([from(shared, specifier), from(local, specifier)], [(); 2].map(|()| Err(NOT_LOCAL.into())));
        }
    }
}
