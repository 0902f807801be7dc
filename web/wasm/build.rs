//! Tells the linker how to lay out the module.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Larger than any host's stack, so that the library's depth limits come first.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        // Otherwise each call and address is padded to five bytes. The second option needs the first.
        println!("cargo::rustc-link-arg=--strip-debug");
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
