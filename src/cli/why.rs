//! `ref262 why`.

use std::io;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::Ordering;

use clap::Args;
use ref262::explain::Answer;
use ref262::observe::{MomentError, Place, Recorder};
use ref262::{Agent, Error, Halt};

use super::Format;
use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{INTERRUPT, LimitOptions, Runner};

#[derive(Args)]
#[command(
    after_help = "Write the last file as FILE:LINE:COL to ask about the name or `this` there, or as FILE:LINE to ask about each \
    one on the line. With no place, the question is the uncaught error."
)]
pub struct Why {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOption,
    /// The place, for a program from -e or standard input, or in a module that is imported
    #[arg(long, value_name = "[FILE:]LINE[:COL]")]
    at: Option<Place>,
    /// The Nth time that the place is reached
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    hit: u64,
    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Why {
    /// Takes `:LINE:COL` off the last file, unless a file has that very name.
    fn split_place(&mut self) -> Result<Option<Place>, Failure> {
        let Some(path) = self.input.files.last_mut().filter(|path| !path.exists()) else { return Ok(None) };
        let Some(text) =
            path.to_str().filter(|text| text.contains(':') && text.ends_with(|it: char| it.is_ascii_digit()))
        else {
            return Ok(None);
        };
        let place: Place = text.parse().map_err(|error| Failure::Usage(format!("{text}: {error}")))?;
        let Some(file) = &place.file else { return Ok(None) };
        *path = Path::new(file).to_owned();
        Ok(Some(place))
    }

    pub fn execute(mut self) -> Result<(), Failure> {
        let place = self.split_place()?.or(self.at.take());
        let (programs, recorder) = (Programs::read(&self.input, self.host, self.limits.memory)?, Recorder::new());
        let builder = match &place {
            Some(place) => Agent::builder().observer(Answer::recording_for(place, self.hit, recorder.clone())),
            None => Agent::builder().observer(recorder.clone()),
        };
        let error = Runner::quiet(builder, &programs, self.limits).evaluate(&programs).err();
        let timeline = std::mem::ManuallyDrop::new(recorder.finish());
        if INTERRUPT.load(Ordering::Relaxed) {
            return Err(Error::Halted(Halt::Stopped).into());
        }
        let answer = Answer::of_run(&timeline, place.as_ref(), self.hit, error).map_err(|missed| match missed {
            MomentError::NotReached(message) if timeline.is_cut() => Failure::Limit(message),
            missed => missed.into(),
        })?;
        let text = match self.format {
            Format::Text => answer.to_string(),
            Format::Json => serde_json::to_string(&answer).map_err(io::Error::from)? + "\n",
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
