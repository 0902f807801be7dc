//! Chooses which steps of a run a recording has.

use std::cell::RefCell;
use std::rc::Rc;

use super::scout::Scout;
use super::{Camera, Recording};
use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::Agent;
use crate::model::types::Halt;
use crate::tools::observe::{Control, Cut, Event, Observer};

/// A recording that may never be needed, and so is not finished until it is.
type Standby = Box<dyn FnOnce() -> Result<Recording, Error>>;

impl Recording {
    /// Records at most `max_steps` from `first_step` on, of the run that `run` makes with the builder that it is given.
    pub fn of_window(
        first_step: u64,
        max_steps: u64,
        run: impl FnOnce(AgentBuilder) -> Result<(), Error>,
    ) -> Recording {
        let camera = Camera::window(first_step.max(1), max_steps);
        let result = run(Agent::builder().observer(camera.clone()));
        camera.finish(result.as_ref().err())
    }

    /// Records at most `max_steps` of the run that `run` makes with the builder that it is given.
    ///
    /// If the run does not fit and spends its first steps on loading other files, `run` is called again, and the recording
    /// starts where the source named `entry` goes on after them. It is an error if the program does not parse or link,
    /// or if the memory limit leaves no room for one step.
    pub fn of_run(
        entry: &str,
        max_steps: u64,
        mut run: impl FnMut(AgentBuilder) -> Result<(), Error>,
    ) -> Result<Recording, Error> {
        let (camera, ending, start) = record_and_scout(entry, max_steps, &mut run)?;
        let standby: Standby = if start > 1 && !camera.recorder.is_recording() {
            Box::new(move || finish(camera, ending))
        } else {
            let whole = finish(camera, ending)?;
            if start == 1 || whole.cut.is_none() {
                return Ok(whole);
            }
            Box::new(|| Ok(whole))
        };
        // It is kept until the second run gets to its start, which a time limit or an interrupt can prevent.
        let (standby, camera) = (Rc::new(RefCell::new(Some(standby))), Camera::window(start, max_steps));
        let (replaced, mut filming) = (standby.clone(), camera.clone());
        let result = run(Agent::builder().observer(move |event: &Event<'_>, agent: &Agent| {
            if event.step == start {
                replaced.take();
            }
            filming.observe(event, agent)
        }));
        if let Some(whole) = standby.take() {
            return whole();
        }
        // The state after loading can be too large for a page.
        let Some(mut window) = Some(camera.finish(result.as_ref().err())).filter(|it| !it.export.steps().is_empty())
        else {
            let (camera, ending, _) = record_and_scout(entry, max_steps, &mut run)?;
            return finish(camera, ending);
        };
        let late = format!(
            "This recording starts at step {start}, where {entry} goes on after loading other files: the whole run does not fit."
        );
        window.late = Some(late);
        Ok(window)
    }
}

/// Records from the first step. It also gives how the run ended, and the step at which the entry gets going.
fn record_and_scout(
    entry: &str,
    max_steps: u64,
    run: &mut impl FnMut(AgentBuilder) -> Result<(), Error>,
) -> Result<(Camera, Option<Error>, u64), Error> {
    let (camera, scout) = (Camera::new(max_steps), Rc::new(RefCell::new(Scout::new(entry, max_steps))));
    let (filming, scouting) = (camera.clone(), scout.clone());
    let result = run(Agent::builder().observer(move |event: &Event<'_>, agent: &Agent| {
        filming.take_notes(event, agent);
        let is_cut = filming.recorder.follow(event, agent).is_some();
        let is_searching = scouting.borrow_mut().follow(event, agent);
        if is_cut && !is_searching { Control::Stop } else { Control::Continue }
    }));
    match result {
        Err(error @ (Error::Syntax { .. } | Error::Import(_))) => Err(error),
        result => Ok((camera, result.err(), scout.borrow().start())),
    }
}

fn finish(camera: Camera, ending: Option<Error>) -> Result<Recording, Error> {
    let recording = camera.finish(ending.as_ref());
    if recording.timeline.is_empty() && recording.timeline.cut() == Some(Cut::MemoryLimit) {
        return Err(Error::Halted(Halt::MemoryLimit));
    }
    Ok(recording)
}
