//! Every place in a timeline's sources that can be asked about.

use std::ops::RangeInclusive;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::search::{focus_of, name_in};
use super::{Answer, Reply, explain, is_creation};
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Span;
use crate::model::events::Form;
use crate::tools::causes::{Fact, Id, What};
use crate::tools::observe::Timeline;

/// A name, a property or an operator, with each time that the run reaches it.
pub(in crate::tools::explain) struct Site {
    pub(in crate::tools::explain) source: Rc<Source>,
    pub(in crate::tools::explain) span: Span,
    hits: Vec<(u64, Id)>,
}

/// Of sites that share a token, the one with the least rank is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Rank {
    Use,
    Declaration,
    Piece { width: u32 },
}

fn site_of(fact: Fact<'_>, source: &Source, start: u32) -> Option<(Rank, Span, u64)> {
    if let What::Piece { piece, began } = &fact.what {
        let focus = focus_of(piece, source).filter(|_| !matches!(piece.form, Form::Literal | Form::Group))?;
        return Some((Rank::Piece { width: focus.end - focus.start }, focus, *began));
    }
    let (op, name) = name_in(fact)?;
    let name = name.map_or_else(|| "this".to_owned(), |name| name.to_string());
    // `arguments` and a default export are declared at a place that holds something else.
    let span =
        source.text()[start as usize..].starts_with(&name).then(|| Span { start, end: start + name.len() as u32 })?;
    Some((if is_creation(op) { Rank::Declaration } else { Rank::Use }, span, fact.step))
}

impl Site {
    /// Those that are reached in `steps`, best first.
    pub(in crate::tools::explain) fn all(timeline: &Timeline, steps: RangeInclusive<u64>) -> Vec<Site> {
        let mut sites = IndexMap::<_, Site, FxBuildHasher>::default();
        for fact in timeline.causes().facts().filter(|fact| steps.contains(&fact.step)) {
            let Some(at) = &fact.node().at else { continue };
            let Some((rank, span, step)) = site_of(fact, &at.source, at.offset) else { continue };
            let new = || Site { source: at.source.clone(), span, hits: Vec::new() };
            sites.entry((rank, span, Rc::as_ptr(&at.source))).or_insert_with(new).hits.push((step, fact.id));
        }
        sites.sort_by_cached_key(|(rank, ..), _| *rank);
        sites.into_values().collect()
    }

    /// The step at which each hit begins.
    pub(in crate::tools::explain) fn steps(&self) -> impl ExactSizeIterator<Item = u64> {
        self.hits.iter().map(|(step, _)| *step)
    }

    pub(in crate::tools::explain) fn explain(&self, hit: usize, timeline: &Timeline) -> Option<Reply> {
        Some(explain(timeline.causes().fact(self.hits.get(hit)?.1), timeline.analyses()).into())
    }
}

impl Answer {
    /// Explains the last time, up to `step`, that the run reached a place that `is_meant`. Of several there, it takes the best.
    pub(crate) fn for_latest(
        timeline: &Timeline,
        step: u64,
        is_meant: impl Fn(&Source, Span) -> bool,
    ) -> Option<Answer> {
        let sites = Site::all(timeline, *timeline.steps().start()..=step);
        let mut meant: Vec<_> = sites.iter().filter(|site| is_meant(&site.source, site.span)).collect();
        let mut tokens = FxHashSet::default();
        meant.retain(|site| tokens.insert((Rc::as_ptr(&site.source), site.span.end)));
        let (_, fact) = meant.into_iter().filter_map(|site| site.hits.last()).max_by_key(|(step, _)| *step)?;
        Some(Answer::of([explain(timeline.causes().fact(*fact), timeline.analyses())]))
    }
}
