//! Passes Rust data in and out, and answers a program's promise later: `cargo run --example exchange`.

use std::sync::mpsc;

use ref262::Agent;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
struct Product {
    name: String,
    cents: u32,
}

#[derive(Debug, Deserialize)]
struct Bill {
    lines: Vec<String>,
    total: u32,
}

const PROGRAM: &str = "
    export async function bill(names) {
        const products = await Promise.all(names.map(lookUp));
        return { lines: products.map(it => it.name), total: products.reduce((sum, it) => sum + it.cents, 0) };
    }";

fn main() -> anyhow::Result<()> {
    let mut agent = Agent::new();
    let (sender, requests) = mpsc::channel();
    agent.define_function("lookUp", 1, move |agent, arguments| {
        let name: String = agent.from_value(&arguments[0])?;
        let (promise, resolver) = agent.create_promise()?;
        sender.send((name, resolver)).map_err(|_| agent.type_error("The shop is closed"))?;
        Ok(promise)
    })?;

    let exports = agent.evaluate_module("shop.mjs", PROGRAM)?;
    let names = agent.to_value(&["tea", "scones"])?;
    let promise = agent.invoke(&exports, "bill", &[names])?;
    for (name, resolver) in requests.try_iter() {
        let product = agent.to_value(&Product { cents: 100 * name.len() as u32, name })?;
        resolver.resolve(&mut agent, product)?;
    }

    let bill = agent.await_value(promise)?;
    let Bill { lines, total } = agent.from_value(&bill)?;
    println!("{}: {total} cents", lines.join(" and "));
    Ok(())
}
