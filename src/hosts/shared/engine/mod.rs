//! What engines add to the standard built-ins, and programs rely on. The host `none` has none of it.

mod call_site;
pub(in crate::hosts) mod stack_trace;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::hosts::HostKind;
use crate::hosts::browser::window;
use crate::hosts::shared::events::ports;
use crate::model::execution::intrinsic::Extension;
use crate::model::objects::Object;

pub(in crate::hosts) fn extensions(host: HostKind) -> &'static [&'static Extension] {
    static IN_NODE: &[&Extension] = &[&stack_trace::CONSTRUCTOR, &stack_trace::PROTOTYPE, &ports::NODE_PORT];
    static IN_A_WINDOW: &[&Extension] = &[&stack_trace::CONSTRUCTOR, &stack_trace::PROTOTYPE, &window::NAVIGATOR];
    match host {
        HostKind::Node => IN_NODE,
        HostKind::Browser | HostKind::Mixed => IN_A_WINDOW,
        HostKind::None => &[],
    }
}

#[derive(Default)]
pub(in crate::hosts) struct State {
    /// The arrays that are being joined.
    pub(in crate::hosts) joining: RefCell<FxHashSet<Object>>,
    is_preparing_stack_trace: Cell<bool>,
}
