//! Finding files and packages on disk, with oxc_resolver.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use oxc_resolver::{ResolveError, ResolveOptions, ResolverGeneric};
use rustc_hash::FxHashMap;
use url::Url;

use super::manifest::{self, Manifests};
use super::refusal::Refusal;
use super::resolution::{Finder, Way, not_found};
use crate::hosts::files::{check_ending, file_url, locate, path_of};
use crate::hosts::loader::is_for_node;
use crate::hosts::parsed::Format;
use crate::model::execution::Agent;

/// The resolver remembers each path that it has tried, and no limit sees that memory.
const LOOKUPS_REMEMBERED: u32 = 4096;

type Resolver = ResolverGeneric<Manifests>;

#[derive(Default)]
pub(super) struct Disk {
    /// For `require` and for `import`. They share a cache.
    resolvers: OnceCell<(Resolver, Resolver)>,
    lookups: Cell<u32>,
    format_by_folder: RefCell<FxHashMap<PathBuf, Option<Format>>>,
}

fn options(way: Way) -> ResolveOptions {
    let condition = if way == Way::Require { "require" } else { "import" };
    let options = ResolveOptions {
        fully_specified: way == Way::Import,
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    };
    options.with_condition_names(&["node", condition, "module-sync"])
}

fn path_at(url: &str) -> Option<PathBuf> {
    path_of(&Url::parse(url).ok()?).ok()
}

impl Disk {
    fn resolver(&self, way: Way) -> &Resolver {
        let (for_require, for_import) = self.resolvers.get_or_init(|| {
            let for_require = Resolver::new(options(Way::Require));
            let for_import = for_require.clone_with_options(options(Way::Import));
            (for_require, for_import)
        });
        if way == Way::Require { for_require } else { for_import }
    }

    fn look_up(&self, folder: &Path, specifier: &str, way: Way) -> Result<String, Refusal> {
        let resolver = self.resolver(way);
        let result = resolver.resolve(folder, specifier);
        self.lookups.update(|count| count + 1);
        if result.is_err() || self.lookups.get() == LOOKUPS_REMEMBERED {
            self.lookups.set(0);
            resolver.clear_cache();
        }
        let found = match result {
            Ok(found) => found,
            Err(ResolveError::Builtin { resolved, .. }) => return Ok(resolved),
            Err(error) => return Err(refusal_for(error, specifier, way)),
        };
        // To `require`, a `?` and a `#` are parts of a name.
        let is_whole = way == Way::Import || found.query().or(found.fragment()).is_none();
        let url = file_url(found.path()).filter(|_| is_whole).ok_or_else(|| not_found(specifier, way))?;
        Ok([url.as_str(), found.query().unwrap_or_default(), found.fragment().unwrap_or_default()].concat())
    }
}

/// The resolver's own messages are not passed on, since some of them quote a package.json.
fn refusal_for(error: ResolveError, specifier: &str, way: Way) -> Refusal {
    let (code, problem, manifest) = match error {
        ResolveError::Json(error) => {
            return manifest::read(&error.path).err().unwrap_or_else(|| not_found(specifier, way));
        }
        ResolveError::PackagePathNotExported { subpath, package_json_path, .. } => {
            let problem = format!("Package subpath '{subpath}' is not defined by \"exports\"");
            ("ERR_PACKAGE_PATH_NOT_EXPORTED", problem, package_json_path)
        }
        ResolveError::PackageImportNotDefined(_, path) => {
            ("ERR_PACKAGE_IMPORT_NOT_DEFINED", format!("Package import specifier \"{specifier}\" is not defined"), path)
        }
        ResolveError::InvalidPackageTarget(.., path) => {
            ("ERR_INVALID_PACKAGE_TARGET", format!("Invalid target for '{specifier}'"), path)
        }
        ResolveError::InvalidModuleSpecifier(_, path) => {
            ("ERR_INVALID_MODULE_SPECIFIER", format!("'{specifier}' is not a valid subpath of \"exports\""), path)
        }
        ResolveError::InvalidPackageConfig(path)
        | ResolveError::InvalidPackageConfigDefault(path)
        | ResolveError::InvalidPackageConfigDirectory(path) => {
            ("ERR_INVALID_PACKAGE_CONFIG", "Invalid \"exports\" or \"imports\"".to_owned(), path)
        }
        _ if way == Way::Import && specifier.starts_with('#') => {
            let message = format!("Package import specifier \"{specifier}\" leads to no file");
            return Refusal::new("ERR_PACKAGE_IMPORT_NOT_DEFINED", message);
        }
        _ => return not_found(specifier, way),
    };
    Refusal::new(code, format!("{problem} in {}", manifest.display()))
}

impl Finder for Disk {
    fn find(&self, agent: &Agent, specifier: &str, referrer: Option<&str>, way: Way) -> Result<String, Refusal> {
        if way == Way::Import && !is_for_node(specifier) {
            return agent.host().modules.loader().resolve(specifier, referrer).map_err(|reason| {
                Refusal::new("ERR_UNSUPPORTED_ESM_URL_SCHEME", format!("Cannot import '{specifier}': {reason}"))
            });
        }
        let base = file_url(Path::new(referrer.unwrap_or("[realm]")));
        let path = base.as_ref().and_then(|base| path_of(base).ok());
        // On Windows a path can name a server, which `locate` allows only if the referrer is on it.
        let is_elsewhere = cfg!(windows)
            && specifier.starts_with(['/', '\\'])
            && locate(&specifier.replace('\\', "/"), base.as_ref()).is_err();
        match path.as_deref().and_then(Path::parent) {
            Some(folder) if !is_elsewhere && !specifier.starts_with("file:") => self.look_up(folder, specifier, way),
            _ => Err(not_found(specifier, way)),
        }
    }

    fn key_of(&self, _: &Agent, path: &str) -> Option<String> {
        let path = if path.starts_with("file:") { path_at(path)? } else { std::path::absolute(path).ok()? };
        // Parsing takes out each `..`.
        Url::parse(Url::from_file_path(path).ok()?.as_str()).ok().map(String::from)
    }

    fn filename(&self, url: &str) -> String {
        path_at(url).map_or_else(|| url.to_owned(), |path| path.to_string_lossy().into_owned())
    }

    fn format_of(&self, url: &str) -> Result<Option<Format>, Refusal> {
        let path = path_at(url).filter(|path| path.is_file());
        let Some(folder) = path.as_deref().and_then(Path::parent) else { return Ok(None) };
        if let Some(&format) = self.format_by_folder.borrow().get(folder) {
            return Ok(format);
        }
        let mut scopes = folder.ancestors().take_while(|scope| !scope.ends_with("node_modules"));
        let fields = scopes.find_map(|scope| manifest::read(&scope.join("package.json")).transpose()).transpose()?;
        let format = match fields.as_ref().and_then(|fields| fields.get("type")?.as_str()) {
            Some("module") => Some(Format::Module),
            Some("commonjs") => Some(Format::CommonJs),
            _ => None,
        };
        self.format_by_folder.borrow_mut().insert(folder.to_owned(), format);
        Ok(format)
    }

    fn check_file(&self, url: &str) -> Result<(), Refusal> {
        let path = path_at(url).filter(|path| path.exists());
        let path = path.ok_or_else(|| not_found(&self.filename(url), Way::Import))?;
        let refuse = |code, reason: &str| Refusal::new(code, format!("Cannot load '{}': {reason}", path.display()));
        if path.is_dir() {
            return Err(refuse("ERR_UNSUPPORTED_DIR_IMPORT", "it is a folder, and an import must name a file"));
        }
        check_ending(&path).map_err(|reason| refuse("ERR_UNKNOWN_FILE_EXTENSION", reason))
    }
}
