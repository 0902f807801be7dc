//! Lists the emoji for regular expressions. Linking `emojis` itself would bring 700 kB of their names along.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let all = emojis::iter().flat_map(|emoji| emoji.skin_tones().into_iter().flatten().skip(1).chain([emoji]));
    let lines: Vec<_> = all.map(emojis::Emoji::as_str).collect();
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=EMOJI_UNICODE_VERSION={}", emojis::UNICODE_VERSION.major());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("emoji.txt"), lines.join("\n"))
}
