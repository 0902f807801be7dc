//! A place in a source, as a person gives it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::Position;

/// A line, or a line and a column, as a person gives it: `[FILE:]LINE[:COL]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The name of a source, or the last parts of its path. `None` is any source but eval code.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 code units.
    pub column: Option<u32>,
}

impl Place {
    /// A line of any source but eval code.
    pub fn line(line: u32) -> Place {
        Place { file: None, line, column: None }
    }

    pub(crate) fn is_in(&self, file: &str) -> bool {
        self.file.as_deref().map_or(file != "eval", |wanted| is_file(wanted, file))
    }

    pub(crate) fn is(&self, position: &Position) -> bool {
        self.line == position.line && self.column.is_none_or(|it| it == position.column) && self.is_in(&position.file)
    }
}

/// Whether `wanted` is the name of a source, or the last parts of its path.
pub(crate) fn is_file(wanted: &str, file: &str) -> bool {
    let parts = |path| Path::components(path).filter(|part| *part != std::path::Component::CurDir).rev();
    let (wanted, file) = (Path::new(wanted), Path::new(file));
    // A file under the current folder may be named from there.
    if wanted.is_absolute() && std::path::absolute(file).is_ok_and(|file| file == wanted) {
        return true;
    }
    parts(wanted).count() <= parts(file).count() && parts(wanted).zip(parts(file)).all(|(one, other)| one == other)
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Place, Self::Err> {
        fn split_number(text: &str) -> Option<(&str, u32)> {
            let (rest, digits) = text.rsplit_once(':').unwrap_or(("", text));
            Some((rest, digits.parse().ok()?))
        }
        let (rest, last) = split_number(text).ok_or("expected [FILE:]LINE[:COL]")?;
        let (file, line, column) =
            split_number(rest).map_or((rest, last, None), |(file, line)| (file, line, Some(last)));
        if line == 0 || column == Some(0) {
            return Err("lines and columns count from 1");
        }
        Ok(Place { file: (!file.is_empty()).then(|| file.to_owned()), line, column })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(out, "{file}:{}", self.line)?,
            None => write!(out, "line {}", self.line)?,
        }
        self.column.map_or(Ok(()), |column| write!(out, ":{column}"))
    }
}
