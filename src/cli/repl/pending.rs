//! The lines of an entry that is not complete yet.

/// An entry up to this long is parsed after every line.
const SHORT: usize = 4096;

#[derive(Default)]
pub struct Pending {
    pub text: String,
    /// Only a guess, since it counts the brackets in strings and comments too.
    open_brackets: isize,
    length_when_parsed: usize,
}

impl Pending {
    /// Answers whether it is worth parsing now. Parsing a long entry after each line would take quadratic time.
    pub fn add(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        let count = |brackets: [char; 3]| line.matches(brackets).count() as isize;
        self.open_brackets += count(['(', '[', '{']) - count([')', ']', '}']);
        let is_due =
            self.text.len() <= SHORT || self.open_brackets <= 0 || self.text.len() >= 2 * self.length_when_parsed;
        if is_due {
            self.length_when_parsed = self.text.len();
        }
        is_due
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Pending::default();
    }
}
