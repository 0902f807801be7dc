//! A compiled pattern, and the result of a match.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::program::{Instruction, Program, UNSET};
use super::{Flags, MatchError, RegExpError, compiler, machine, syntax};
use crate::ground::text::{Name, Units};

/// What a RegExp object keeps in its `[[RegExpMatcher]]` slot. It has no state, so objects may share one.
#[derive(Debug)]
pub(crate) struct Matcher {
    program: Program,
    /// An entry for each capturing group.
    group_names: Box<[Option<Name>]>,
    has_named_groups: bool,
}

/// Where a match may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchoring {
    /// Only at the given index.
    Sticky,
    /// At the given index, or as soon after it as can be.
    Search,
}

impl Matcher {
    /// Parses and compiles a pattern. Beyond the errors of [`validate`](super::validate), it refuses only a pattern
    /// whose program would take more than 256 MiB.
    ///
    /// <https://tc39.es/ecma262/#sec-regexpinitialize>
    pub(crate) fn compile(pattern: Units<'_>, flags: Flags) -> Result<Matcher, RegExpError> {
        syntax::with_room_for(pattern, || {
            let pattern = syntax::parse_pattern(pattern, flags)?;
            let program = compiler::compile_pattern(&pattern, flags)?;
            let mut group_names = vec![None; pattern.capturing_groups_count as usize];
            for (name, numbers) in &pattern.named_groups {
                numbers.iter().for_each(|&number| group_names[number as usize - 1] = Some(Name::from(name.as_str())));
            }
            Ok(Matcher { program, group_names: group_names.into(), has_named_groups: !pattern.named_groups.is_empty() })
        })
    }

    /// The flags that the pattern was compiled with.
    pub(crate) fn flags(&self) -> Flags {
        self.program.flags
    }

    /// The number of capturing groups. The whole match is not one of them.
    #[doc(alias = "CapturingGroupsCount")]
    pub(crate) fn capture_count(&self) -> usize {
        self.group_names.len()
    }

    /// The name of each capturing group, from group 1 on. Groups in different alternatives may share one.
    pub(crate) fn group_names(&self) -> &[Option<Name>] {
        &self.group_names
    }

    /// Whether any group has a name.
    pub(crate) fn has_named_groups(&self) -> bool {
        self.has_named_groups
    }

    /// About how many bytes this owns.
    pub(crate) fn heap_size(&self) -> usize {
        self.program.instructions.iter().map(Instruction::size).sum::<usize>() + size_of_val(&*self.group_names)
    }

    /// Matches against `input` from the code unit `start`. The flags `g` and `y` play no part.
    ///
    /// Nothing matches if `start` is past the end. Under the flag `u` or `v`, a `start` inside a surrogate pair means
    /// the start of that pair, so the match may begin at `start - 1`.
    ///
    /// `fuel` is told of the steps taken, every few thousand and at the end, and answers whether to go on.
    #[inline]
    pub(crate) fn find(
        &self,
        input: Units<'_>,
        start: usize,
        anchoring: Anchoring,
        fuel: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Option<Captures>, MatchError> {
        let mut ends = match self.program.register_count {
            count @ ..=INLINE_ENDS => SmallVec::from_buf_and_len([UNSET; INLINE_ENDS], count),
            count => smallvec![UNSET; count],
        };
        let found = match input {
            Units::Latin1(units) => machine::run(&self.program, units, start, anchoring, &mut ends, fuel),
            Units::Utf16(units) => machine::run(&self.program, units, start, anchoring, &mut ends, fuel),
        }?;
        Ok(found.then_some(Captures { ends, group_count: self.capture_count() + 1 }))
    }
}

const INLINE_ENDS: usize = 16;

/// Where a match and its groups lie in the input, in code units.
#[derive(Clone, Debug, Default)]
pub(crate) struct Captures {
    /// The machine's registers, of which the first hold the ends of the groups.
    ends: SmallVec<[u32; INLINE_ENDS]>,
    group_count: usize,
}

impl Captures {
    fn groups(&self) -> &[[u32; 2]] {
        &self.ends.as_chunks().0[..self.group_count]
    }

    /// Becomes a copy of `other`, in the room that it has.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Captures) {
        self.ends.clear();
        self.ends.extend_from_slice(other.groups().as_flattened());
        self.group_count = other.group_count;
    }

    /// The whole match.
    pub(crate) fn range(&self) -> Range<usize> {
        self.ends[0] as usize..self.ends[1] as usize
    }

    /// What the group with this number captured, if anything. Group 0 is the whole match.
    pub(crate) fn get(&self, group: usize) -> Option<Range<usize>> {
        self.groups().get(group).and_then(capture_range)
    }

    /// The whole match, and then what each group captured.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Option<Range<usize>>> {
        self.groups().iter().map(capture_range)
    }
}

fn capture_range(&[start, end]: &[u32; 2]) -> Option<Range<usize>> {
    (end != UNSET).then_some(start as usize..end as usize)
}
