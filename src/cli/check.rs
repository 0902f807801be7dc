//! `ref262 check`.

use clap::Args;

use super::failure::Failure;
use super::input::Input;
use super::runner::MemoryOption;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    memory: MemoryOption,
}

impl Check {
    /// Goes on past a bad file, so that one run reports them all.
    pub fn execute(self) -> Result<(), Failure> {
        let failures = self.input.each(self.memory).filter_map(|text| text.and_then(|text| Ok(text.parse()?)).err());
        failures.map(|failure| failure.report()).max().map_or(Ok(()), |status| Err(Failure::Reported(status)))
    }
}
