//! Gives programs a native function and modules to import: `cargo run --example extend`.

use ref262::host::ModuleLoader;
use ref262::{Agent, Error, Source};

struct Library;

impl ModuleLoader for Library {
    fn resolve(&self, specifier: &str, _referrer: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        match url {
            "greeting" => Ok(Source::new(url, "export default name => shout(`hello, ${name}`);")),
            _ => Err("the library has no such module".to_owned()),
        }
    }
}

fn main() -> Result<(), Error> {
    let mut agent = Agent::builder().module_loader(Library).build();
    agent.define_function("shout", 1, |agent, arguments| {
        Ok(agent.to_string(&arguments[0])?.to_string().to_uppercase().into())
    })?;
    agent.evaluate_module("main.mjs", "import greet from 'greeting'; console.log(greet('world'));")?;
    Ok(())
}
