//! An ESTree as an indented outline, written as it is serialized.

use std::io::{self, Write};

use ref262::host::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Deeper lines give their depth as a number, so that the text grows no faster than the tree.
const MAX_INDENTED_DEPTH: usize = 60;

pub fn write(out: &mut impl Write, tree: &impl Serialize) -> io::Result<()> {
    tree.serialize(&mut Serializer::with_formatter(&mut *out, Outline::default()))?;
    writeln!(out)
}

/// A node's `type`, `start` and `end` come first, and share its line.
#[derive(Default)]
struct Outline {
    depth: usize,
    key: String,
    is_in_key: bool,
    /// Whether the innermost array has had no element so far.
    is_empty: bool,
}

impl Outline {
    fn new_line<W: ?Sized + Write>(&self, out: &mut W) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.depth.min(MAX_INDENTED_DEPTH))?;
        if self.depth > MAX_INDENTED_DEPTH { write!(out, "({}) ", self.depth) } else { Ok(()) }
    }

    fn quote<W: ?Sized + Write>(&self, out: &mut W) -> io::Result<()> {
        if self.is_in_key || self.key == "type" { Ok(()) } else { out.write_all(b"\"") }
    }
}

impl Formatter for Outline {
    fn begin_object<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.depth += 1;
        Ok(())
    }

    fn end_object<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.depth -= 1;
        Ok(())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        Ok(())
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        if std::mem::take(&mut self.is_empty) { out.write_all(b"[]") } else { Ok(()) }
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.is_empty = false;
        self.new_line(out)?;
        out.write_all(b"- ")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        self.key.clear();
        self.is_in_key = true;
        Ok(())
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.is_in_key = false;
        match self.key.as_str() {
            "type" => Ok(()),
            "start" => out.write_all(b" "),
            "end" => out.write_all(b".."),
            key => self.new_line(out).and_then(|()| write!(out, "{key}: ")),
        }
    }

    fn begin_string<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.quote(out)
    }

    fn end_string<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.quote(out)
    }

    /// A string that has a lone surrogate comes already quoted.
    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        self.write_string_fragment(out, fragment)
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if self.is_in_key {
            self.key.push_str(fragment);
            return Ok(());
        }
        out.write_all(printable(fragment).as_bytes())
    }
}
