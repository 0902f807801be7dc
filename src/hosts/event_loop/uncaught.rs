//! What becomes of an exception that nothing caught.

use crate::hosts::{Error, HostKind, browser, node};
use crate::model::execution::Agent;

/// How an exception reached the host.
#[derive(Clone, Copy)]
pub(in crate::hosts) enum Origin {
    Throw,
    Promise,
}

/// Offers an error to the program's listeners. It comes back if it ends the run.
#[cold]
pub(in crate::hosts) fn offer(agent: &mut Agent, error: Error, origin: Origin) -> Result<(), Error> {
    let (Error::Uncaught(_), Some(thrown)) = (&error, error.thrown()) else { return Err(error) };
    let host = agent.host().kind;
    let is_taken = match host {
        HostKind::Browser => return Ok(browser::errors::report_exception(agent, error)?),
        HostKind::Mixed if browser::errors::is_cancelled_on_window(agent, &error)? => true,
        HostKind::Mixed | HostKind::Node => node::lifetime::emit_uncaught(agent, thrown.value, origin)?,
        HostKind::None => false,
    };
    if is_taken { Ok(()) } else { Err(error) }
}
