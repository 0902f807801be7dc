//! Where lines break. The numbers are Node's, so that its output and ours agree.

use unicode_width::UnicodeWidthStr;

use super::{Inspector, without_escapes};

/// What is left free for the key before an object.
const ROOM_FOR_KEY: usize = 10;
/// A list that has no more items than this is never put in columns.
const FEW_ITEMS: usize = 6;
const MAX_COLUMNS: usize = 15;
const COLUMNS_PER_LEVEL: usize = 4;
/// About how much higher than wide a character is.
const CHARACTER_ASPECT: f64 = 2.5;
const SEPARATOR: &str = ", ";

/// What stands around an object's items.
pub(super) struct Shell {
    /// What can stand for the object alone, such as `[Function: f]`.
    pub(super) heading: String,
    pub(super) opening: String,
    pub(super) closing: char,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    Left,
    Right,
}

fn length(text: &str) -> usize {
    without_escapes(text).encode_utf16().count()
}

impl Inspector<'_> {
    /// One line if that fits, or else an item per line, or columns for a list of many short items.
    pub(super) fn lay_out(&self, shell: &Shell, items: Vec<String>, columns: Option<Alignment>) -> String {
        let Shell { heading, opening, closing } = shell;
        let start = if heading.is_empty() { opening.clone() } else { format!("{heading} {opening}") };
        let rows = columns
            .filter(|_| items.len() > FEW_ITEMS && self.options.levels_per_line < usize::MAX)
            .and_then(|alignment| self.columns(&items, alignment));
        if rows.is_none() && self.fits_on_one_line(shell, &items) {
            return format!("{start} {} {closing}", items.join(SEPARATOR));
        }
        let line = format!("\n{}", " ".repeat(self.indentation()));
        format!("{start}{line}  {}{line}{closing}", rows.unwrap_or(items).join(&format!(",{line}  ")))
    }

    fn fits_on_one_line(&self, shell: &Shell, items: &[String]) -> bool {
        let around = self.indentation() + ROOM_FOR_KEY + length(&shell.heading) + length(&shell.opening);
        let inside: usize = items.iter().map(|item| length(item) + SEPARATOR.len()).sum();
        self.last_opened_depth.saturating_sub(self.open.len()) < self.options.levels_per_line
            && around + inside <= self.options.line_width
            && !items.iter().chain([&shell.heading]).any(|text| text.contains('\n'))
    }

    fn columns(&self, all: &[String], alignment: Alignment) -> Option<Vec<String>> {
        // The note about the items that are left out gets a line of its own.
        let (items, note) = all.split_at(all.len() - usize::from(all.len() > self.options.max_items));
        let widths: Vec<usize> = items.iter().map(|item| without_escapes(item).width()).collect();
        let count = self.column_count(&widths, all.len())?;
        let column_width = |column| widths.iter().skip(column).step_by(count).copied().max().unwrap_or_default();
        let column_widths: Vec<usize> = (0..count).map(column_width).collect();
        let row = |items: &[String]| {
            let cells = items.iter().zip(&column_widths).map(|(item, width)| {
                let padding = " ".repeat(width - without_escapes(item).width());
                if alignment == Alignment::Right {
                    format!("{padding}{item}{SEPARATOR}")
                } else {
                    format!("{item}{SEPARATOR}{padding}")
                }
            });
            let row: String = cells.collect();
            row.trim_end().strip_suffix(',').unwrap_or_default().to_owned()
        };
        Some(items.chunks(count).map(row).chain(note.iter().cloned()).collect())
    }

    /// Aims at a square block, and gives up if one item is much wider than the others.
    fn column_count(&self, widths: &[usize], lines: usize) -> Option<usize> {
        let widest = *widths.iter().max()?;
        let cell = widest + SEPARATOR.len();
        let total = widths.iter().sum::<usize>() + widths.len() * SEPARATOR.len();
        let room = self.options.line_width.saturating_sub(self.indentation());
        if 3 * cell >= room || total <= 5 * cell && widest > FEW_ITEMS {
            return None;
        }
        let unevenness = (cell as f64 - total as f64 / lines as f64).sqrt();
        let typical = (cell as f64 - 3.0 - unevenness).max(1.0);
        let square = ((CHARACTER_ASPECT * typical * widths.len() as f64).sqrt() / typical).round() as usize;
        let most = self.options.levels_per_line.saturating_mul(COLUMNS_PER_LEVEL).min(MAX_COLUMNS);
        Some(square.min(room / cell).min(most)).filter(|&count| count > 1)
    }
}
