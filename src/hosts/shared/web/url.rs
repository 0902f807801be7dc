//! `URL`. The crate `url` parses, and does the steps of each getter and setter.
//!
//! <https://url.spec.whatwg.org/#url-class>

use std::cell::{Ref, RefCell};

use url::{Url, quirks};

use super::idl::{
    attribute, instantiate, make_room, operation, optional_usv_string, read_only, require_arguments, string_value,
    usv_string, with_code,
};
use super::search_params::{self, BYTES_PER_ESCAPE, SearchParams};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::string::burn_units;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::types::{Abrupt, Attributes, Completion, JsString, Value, key};

pub(in crate::hosts) static URL: Intrinsic = Intrinsic::constructor(
    "URL",
    1,
    construct,
    &[prototype(&PROTOTYPE), operation("canParse", 1, can_parse), operation("parse", 1, parse)],
);

/// A part of the URL. Its setter ignores what the part cannot be.
macro_rules! part {
    ($name:literal, $get:path, $set:path) => {
        attribute(
            $name,
            |agent, arguments| get_part(agent, arguments, $get),
            |agent, arguments| set_part(agent, arguments, $set),
        )
    };
}

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "URL.prototype",
    &[
        link("constructor", &URL),
        operation("toString", 0, href),
        attribute("href", href, set_href),
        read_only("origin", origin),
        part!("protocol", quirks::protocol, quirks::set_protocol),
        part!("username", quirks::username, quirks::set_username),
        part!("password", quirks::password, quirks::set_password),
        part!("host", quirks::host, set_host),
        part!("hostname", quirks::hostname, quirks::set_hostname),
        part!("port", quirks::port, quirks::set_port),
        part!("pathname", quirks::pathname, quirks::set_pathname),
        attribute("search", |agent, arguments| get_part(agent, arguments, quirks::search), set_search),
        read_only("searchParams", |agent, arguments| Ok((&this_url(agent, arguments)?.query_object).into())),
        part!("hash", quirks::hash, quirks::set_hash),
        operation("toJSON", 0, href),
        to_string_tag("URL"),
    ],
);

pub(in crate::hosts) struct UrlData {
    url: RefCell<Url>,
    query_object: Object,
    charge: Charge,
}
traced!(UrlData { query_object });

impl InternalSlots for UrlData {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let url = SlotView::Value(self.url().as_str().into());
        vec![("URL", url), ("QueryObject", SlotView::Value((&self.query_object).into()))]
    }

    /// The URL also changes through its query object.
    fn describe_own(&self) -> Vec<(&'static str, SlotView)> {
        vec![("QueryObject", SlotView::Value((&self.query_object).into()))]
    }
}

impl UrlData {
    fn new(agent: &Agent, url: Url) -> Completion<Self> {
        let query_object =
            Object::inheriting(agent, &search_params::PROTOTYPE, ObjectKind::slots(SearchParams::default()));
        let data = UrlData { charge: Charge::new(url.as_str().len()), url: RefCell::new(url), query_object };
        data.update_params(agent).map(|()| data)
    }

    /// A change to `searchParams` reaches the query only here, so that many in a row take linear time.
    pub(in crate::hosts) fn url(&self) -> Ref<'_, Url> {
        if let Some(query) = self.query_object.slots().and_then(SearchParams::take_change) {
            self.edit(|url| url.set_query(Some(query.as_str()).filter(|query| !query.is_empty())));
        }
        self.url.borrow()
    }

    fn edit(&self, edit: impl FnOnce(&mut Url)) {
        edit(&mut self.url.borrow_mut());
        self.charge.set(self.url.borrow().as_str().len());
    }

    fn update_params(&self, agent: &Agent) -> Completion<()> {
        let params = self.query_object.slots::<SearchParams>();
        params.map_or(Ok(()), |params| params.read_query(agent, self.url.borrow().query().unwrap_or_default()))
    }

    pub(super) fn summary(&self) -> Vec<(&'static str, Value)> {
        let url = &self.url();
        vec![
            ("href", quirks::href(url).into()),
            ("origin", origin_of(url).into()),
            ("protocol", quirks::protocol(url).into()),
            ("username", quirks::username(url).into()),
            ("password", quirks::password(url).into()),
            ("host", quirks::host(url).into()),
            ("hostname", quirks::hostname(url).into()),
            ("port", quirks::port(url).into()),
            ("pathname", quirks::pathname(url).into()),
            ("search", quirks::search(url).into()),
            ("searchParams", (&self.query_object).into()),
            ("hash", quirks::hash(url).into()),
        ]
    }
}

/// A new URL object of the current realm.
pub(in crate::hosts) fn create_url(agent: &Agent, url: Url) -> Completion<Object> {
    Ok(Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(UrlData::new(agent, url)?)))
}

fn this_url<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a UrlData> {
    require_internal_slot(agent, arguments.this, "a URL").map(|(_, data)| data)
}

/// Pays for text that is to be percent-encoded and added to a URL of this length.
fn make_room_to_add(agent: &Agent, length: usize, text: &str) -> Completion<()> {
    make_room(agent, length.saturating_add(text.len().saturating_mul(BYTES_PER_ESCAPE)))
}

fn invalid_url(agent: &Agent, input: &str) -> Abrupt {
    let error = with_code(agent.type_error("Invalid URL"), "ERR_INVALID_URL");
    if let Some(object) = error.thrown().and_then(|thrown| thrown.value.as_object()) {
        object.store_value(key!("input"), JsString::from(input), Attributes::all());
    }
    error
}

/// The URL that the arguments stand for, or else the first of them.
///
/// <https://url.spec.whatwg.org/#api-url-parser>
fn parse_arguments(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Result<Url, String>> {
    require_arguments(agent, arguments, 1)?;
    let (input, base) = (usv_string(agent, &arguments[0])?, optional_usv_string(agent, &arguments[1])?);
    make_room_to_add(agent, base.as_ref().map_or(0, |base| base.len().saturating_mul(BYTES_PER_ESCAPE)), &input)?;
    let base = base.as_deref().map(Url::parse).transpose();
    Ok(base.and_then(|base| Url::options().base_url(base.as_ref()).parse(&input)).map_err(|_| input))
}

fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments.require_new(agent)?;
    let url = parse_arguments(agent, arguments)?.map_err(|input| invalid_url(agent, &input))?;
    let data = UrlData::new(agent, url)?;
    instantiate(agent, arguments, &PROTOTYPE, data)
}

fn can_parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(parse_arguments(agent, arguments)?.is_ok().into())
}

fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    parse_arguments(agent, arguments)?.map_or(Ok(Value::Null), |url| create_url(agent, url).map(Value::Object))
}

fn get_part(agent: &mut Agent, arguments: &Arguments<'_>, part: fn(&Url) -> &str) -> Completion<Value> {
    let url = this_url(agent, arguments)?.url();
    burn_units(agent, url.as_str().len())?;
    string_value(agent, part(&url))
}

fn href(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_part(agent, arguments, quirks::href)
}

/// A `blob:` URL has an origin only if it holds an HTTP one. The crate would follow any, to any depth.
///
/// <https://url.spec.whatwg.org/#concept-url-origin>
fn origin_of(url: &Url) -> String {
    if url.scheme() != "blob" {
        return quirks::origin(url);
    }
    let inner = Url::parse(url.path()).ok().filter(|inner| matches!(inner.scheme(), "http" | "https"));
    inner.map_or_else(|| "null".to_owned(), |inner| quirks::origin(&inner))
}

fn origin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let url = this_url(agent, arguments)?.url();
    make_room(agent, url.as_str().len())?;
    Ok(origin_of(&url).into())
}

fn set_part<T>(agent: &mut Agent, arguments: &Arguments<'_>, set: fn(&mut Url, &str) -> T) -> Completion<Value> {
    let data = this_url(agent, arguments)?;
    let text = usv_string(agent, &arguments[0])?;
    let length = data.url().as_str().len();
    make_room_to_add(agent, length, &text)?;
    data.edit(|url| drop(set(url, &text)));
    Ok(Value::Undefined)
}

/// A port with no host before it is refused. The crate would clear the host.
fn set_host(url: &mut Url, text: &str) -> Result<(), ()> {
    if text.trim_start_matches(['\t', '\n', '\r']).starts_with(':') { Err(()) } else { quirks::set_host(url, text) }
}

fn set_search(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_part(agent, arguments, quirks::set_search)?;
    this_url(agent, arguments)?.update_params(agent).map(|()| Value::Undefined)
}

fn set_href(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let data = this_url(agent, arguments)?;
    let text = usv_string(agent, &arguments[0])?;
    make_room_to_add(agent, 0, &text)?;
    let parsed = Url::parse(&text).map_err(|_| invalid_url(agent, &text))?;
    data.edit(|url| *url = parsed);
    data.update_params(agent).map(|()| Value::Undefined)
}
