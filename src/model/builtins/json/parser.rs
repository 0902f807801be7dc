//! Reads JSON text, as ECMA-404 defines it, straight into values.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::builtins::growth::append;
use crate::model::door::ask_optimizer;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::array_of;
use crate::model::operations::string_numeric_value;
use crate::model::types::{Abrupt, Attributes, Completion, JsString, PropertyKey, StringBuilder, Units, Value};

/// Whether to remember where each value came from, as a reviver needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Records {
    Keep,
    Omit,
}

/// <https://tc39.es/ecma262/#sec-json-parse-record>
pub(crate) struct ParseRecord {
    /// CreateJSONParseRecord fills this in. The other fields stand for the Parse Node, and the parser gives them.
    pub(super) value: Value,
    pub(super) source: Range<usize>,
    /// \[\[Elements]] or \[\[Entries]], as places in the list of all records.
    pub(super) children: FxHashMap<PropertyKey, usize>,
}

shown_as! {
    ParseRecord => |it| record("JSONParseRecord", &[("Value", &it.value)]);
}

/// The value and, if they are to be kept, a record for each of its parts, with its own last.
///
/// The text is read straight into values, and is not evaluated as a script.
#[spec(
    operation,
    "ParseJSON"(json),
    "sec-ParseJSON",
    gives = |(value, _)| record("Record", &[("ParseNode", &text("a Parse Node")), ("Value", value)])
)]
pub(crate) fn parse_json(
    agent: &mut Agent,
    json: &JsString,
    records: Records,
) -> Completion<(Value, Vec<ParseRecord>)> {
    agent.burn(json.len() as u64 / 64)?;
    let records = (records == Records::Keep).then(Vec::new);
    let mut parser = Parser { text: json.units(), at: 0, records, elements: Vec::new() };
    let value = parser.value(agent)?;
    if parser.next_token().is_some() {
        return Err(parser.expected(agent, "the end of the text"));
    }
    Ok((value, parser.records.unwrap_or_default()))
}

type Children = FxHashMap<PropertyKey, usize>;

struct Parser<'a> {
    text: Units<'a>,
    at: usize,
    records: Option<Vec<ParseRecord>>,
    /// The elements so far of each array that is open, so that it can be made at its final size.
    elements: Vec<Value>,
}

impl Parser<'_> {
    /// The next code unit. All that do not fit in a byte mean the same to the grammar.
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).map(|unit| unit.min(0xFF) as u8)
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn skip_while(&mut self, accepts: impl Fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.peek().is_some_and(&accepts) {
            self.at += 1;
        }
        self.at - start
    }

    /// Skips white space, and peeks.
    #[inline]
    fn next_token(&mut self) -> Option<u8> {
        self.skip_while(|unit| matches!(unit, b' ' | b'\t' | b'\n' | b'\r'));
        self.peek()
    }

    #[inline]
    fn eat_token(&mut self, wanted: u8) -> bool {
        self.next_token().is_some() && self.eat(wanted)
    }

    #[cold]
    fn expected(&self, agent: &Agent, what: &str) -> Abrupt {
        let Some((found, _)) = self.text.code_point_at(self.at) else {
            return agent.syntax_error(format_args!("Unexpected end of JSON input: expected {what}"));
        };
        let (found, at) = (char::from_u32(found).unwrap_or(char::REPLACEMENT_CHARACTER), self.at);
        agent.syntax_error(format_args!("Unexpected {found:?} in JSON at position {at}: expected {what}"))
    }

    fn value(&mut self, agent: &mut Agent) -> Completion<Value> {
        agent.burn(1)?;
        let (token, start, mut children) = (self.next_token(), self.at, Children::default());
        let value = match token {
            Some(b'{') => agent.recurse(|agent| self.object(agent, &mut children))?,
            Some(b'[') => agent.recurse(|agent| self.array(agent, &mut children))?,
            Some(b'"') => self.string(agent)?.into(),
            Some(b'-' | b'0'..=b'9') => self.number(agent)?,
            Some(b't') => self.word(agent, "true", Value::True)?,
            Some(b'f') => self.word(agent, "false", Value::False)?,
            Some(b'n') => self.word(agent, "null", Value::Null)?,
            _ => return Err(self.expected(agent, "a value")),
        };
        if let Some(records) = &mut self.records {
            let value = ask_optimizer!(json::snapshot_at_once(agent, &value)).unwrap_or_default();
            append(agent, records, ParseRecord { value, source: start..self.at, children })?;
        }
        Ok(value)
    }

    fn word(&mut self, agent: &Agent, word: &str, value: Value) -> Completion<Value> {
        if word.bytes().all(|letter| self.eat(letter)) { Ok(value) } else { Err(self.expected(agent, word)) }
    }

    /// After a member, whether another follows.
    fn continues(&mut self, agent: &Agent, close: u8) -> Completion<bool> {
        if self.eat_token(b',') {
            return Ok(true);
        }
        if self.eat(close) { Ok(false) } else { Err(self.expected(agent, &format!("',' or '{}'", char::from(close)))) }
    }

    fn object(&mut self, agent: &mut Agent, children: &mut Children) -> Completion<Value> {
        self.at += 1;
        let object = Object::plain(agent);
        let mut has_more = !self.eat_token(b'}');
        while has_more {
            if self.next_token() != Some(b'"') {
                return Err(self.expected(agent, "a property name in double quotes"));
            }
            let key = self.key(agent)?;
            if !self.eat_token(b':') {
                return Err(self.expected(agent, "':'"));
            }
            object.store_value(&key, self.value(agent)?, Attributes::all());
            if let Some(records) = &self.records {
                children.insert(key, records.len() - 1);
            }
            has_more = self.continues(agent, b'}')?;
        }
        Ok(object.into())
    }

    fn array(&mut self, agent: &mut Agent, children: &mut Children) -> Completion<Value> {
        self.at += 1;
        let start = self.elements.len();
        let mut has_more = !self.eat_token(b']');
        while has_more {
            let element = self.value(agent)?;
            if let Some(records) = &self.records {
                children.insert(children.len().into(), records.len() - 1);
            }
            append(agent, &mut self.elements, element)?;
            has_more = self.continues(agent, b']')?;
        }
        Ok(array_of(agent, self.elements.drain(start..)).into())
    }

    fn digits(&mut self, agent: &Agent) -> Completion<()> {
        if self.skip_while(|unit| unit.is_ascii_digit()) == 0 { Err(self.expected(agent, "a digit")) } else { Ok(()) }
    }

    fn number(&mut self, agent: &Agent) -> Completion<Value> {
        let start = self.at;
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits(agent)?;
        }
        if self.eat(b'.') {
            self.digits(agent)?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            self.at += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
            self.digits(agent)?;
        }
        let numeral = self.text.slice(start..self.at);
        Ok(numeral
            .as_ascii()
            .and_then(|text| text.parse().ok())
            .unwrap_or_else(|| string_numeric_value(numeral))
            .into())
    }

    /// Code units that stand for themselves in a string.
    #[inline]
    fn plain_run(&mut self) -> Range<usize> {
        let start = self.at;
        self.skip_while(|unit| !matches!(unit, b'"' | b'\\' | 0..0x20));
        start..self.at
    }

    /// A key that has been seen before is found without making a string.
    fn key(&mut self, agent: &Agent) -> Completion<PropertyKey> {
        let start = self.at;
        self.at += 1;
        if let Some(name) = self.text.slice(self.plain_run()).as_ascii()
            && self.eat(b'"')
        {
            return Ok(name.into());
        }
        self.at = start;
        Ok((&self.string(agent)?).into())
    }

    fn string(&mut self, agent: &Agent) -> Completion<JsString> {
        self.at += 1;
        let mut builder = StringBuilder::default();
        loop {
            let run = self.text.slice(self.plain_run());
            if self.eat(b'"') {
                if builder.units().is_empty() {
                    return Ok(run.into());
                }
                builder.push_units(run);
                return Ok(builder.finish());
            }
            if !self.eat(b'\\') {
                return Err(self.expected(agent, "the rest of the string"));
            }
            builder.push_units(run);
            builder.push(self.escape(agent)?);
        }
    }

    fn escape(&mut self, agent: &Agent) -> Completion<u16> {
        if self.eat(b'u') {
            return (0..4).try_fold(0, |unit, _| {
                let digit = self.peek().and_then(|digit| char::from(digit).to_digit(16));
                let digit = digit.ok_or_else(|| self.expected(agent, "a hexadecimal digit"))?;
                self.at += 1;
                Ok(unit * 16 + digit as u16)
            });
        }
        let unit = match self.peek() {
            Some(unit @ (b'"' | b'\\' | b'/')) => unit,
            Some(b'b') => 0x08,
            Some(b'f') => 0x0C,
            Some(b'n') => b'\n',
            Some(b'r') => b'\r',
            Some(b't') => b'\t',
            _ => return Err(self.expected(agent, "an escape sequence")),
        };
        self.at += 1;
        Ok(unit.into())
    }
}
