//! `url`: the global classes, and conversions between them and paths, domains and options.

use ::url::{Host, Url, quirks};

use super::arguments::{copy_text, field, reserve_text, string_argument, to_text};
use super::errors::{Code, invalid_type};
use super::exports::{construct_global, export, export_value, global, refuse, with_absent};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{call, ordinary_has_instance};
use crate::model::types::{Completion, Value};

pub(super) static MODULE: Intrinsic = Intrinsic::object(
    "url",
    with_absent!(
        &[
            export("format", 2, format),
            export_value("URL", |realm| global(realm, "URL")),
            export_value("URLSearchParams", |realm| global(realm, "URLSearchParams")),
            export("domainToASCII", 1, |agent, it| Ok(ascii_domain(&to_text(agent, &it[0])?).into())),
            export("domainToUnicode", 1, |agent, it| {
                Ok(quirks::domain_to_unicode(&ascii_domain(&to_text(agent, &it[0])?)).into())
            }),
            export("pathToFileURL", 2, path_to_file_url),
            export("fileURLToPath", 2, file_url_to_path),
        ],
        "url",
        ["URLPattern", "Url", "fileURLToPathBuffer", "parse", "resolve", "urlToHttpOptions"],
    ),
);

fn ascii_domain(domain: &str) -> String {
    Host::parse(domain).map(|host| host.to_string()).unwrap_or_default()
}

/// What a `URL` object, or a string, stands for.
fn parsed(agent: &mut Agent, value: &Value) -> Completion<Option<Url>> {
    let object = match value {
        Value::String(_) => construct_global(agent, "URL", std::slice::from_ref(value))?.into(),
        _ => value.clone(),
    };
    let href = field(agent, &object, "href")?;
    Ok(href.as_string().map(|href| copy_text(agent, href)).transpose()?.and_then(|href| Url::parse(&href).ok()))
}

fn refuse_windows(agent: &mut Agent, options: &Value) -> Completion<()> {
    if field(agent, options, "windows")?.is_truthy() { Err(refuse(agent, "The option windows")) } else { Ok(()) }
}

fn path_to_file_url(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let given = string_argument(agent, &arguments[0], "path")?;
    refuse_windows(agent, &arguments[1])?;
    let (path, mut href) = (super::path::absolute(&given), "file://".to_owned());
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/!$&'()*+,-.:;=@_".contains(&byte) {
            href.push(byte.into());
        } else {
            href += &format!("%{byte:02X}");
        }
    }
    if given.ends_with('/') && path != "/" {
        href.push('/');
    }
    reserve_text(agent, href.len())?;
    construct_global(agent, "URL", &[href.into()]).map(Value::from)
}

fn file_url_to_path(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    refuse_windows(agent, &arguments[1])?;
    let Some(url) = parsed(agent, &arguments[0])? else {
        return Err(invalid_type(agent, "path", "of type string or an instance of URL", &arguments[0]));
    };
    if url.scheme() != "file" {
        return Err(Code::InvalidUrlScheme.throw(agent, "The URL must be of scheme file"));
    }
    if url.host().is_some() {
        let message = format!("File URL host must be \"localhost\" or empty on {}", super::process::platform());
        return Err(Code::InvalidFileUrlHost.throw(agent, message));
    }
    if url.path().to_ascii_lowercase().contains("%2f") {
        return Err(Code::InvalidFileUrlPath.throw(agent, "File URL path must not include encoded / characters"));
    }
    call(agent, &global(agent.realm(), "decodeURIComponent"), Value::UNDEFINED, &[url.path().into()])
}

fn format(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let is_url = ordinary_has_instance(agent, &global(agent.realm(), "URL"), &arguments[0])?;
    let Some(mut url) = (if is_url { parsed(agent, &arguments[0])? } else { None }) else {
        return Err(refuse(agent, "url.format of anything but a URL"));
    };
    let mut option = |name, default| {
        field(agent, &arguments[1], name).map(|value| if value.is_nullish() { default } else { value.is_truthy() })
    };
    if !option("fragment", true)? {
        url.set_fragment(None);
    }
    if !option("search", true)? {
        url.set_query(None);
    }
    if !option("auth", true)? {
        // These fail only for a URL that can have no credentials.
        _ = (url.set_username(""), url.set_password(None));
    }
    Ok(match url.domain() {
        Some(domain) if option("unicode", false)? => {
            let (before, after) = (&url[..::url::Position::BeforeHost], &url[::url::Position::AfterHost..]);
            format!("{before}{}{after}", quirks::domain_to_unicode(domain)).into()
        }
        _ => url.as_str().into(),
    })
}
