//! ref262 as a WebAssembly module. A request and its response are JSON, in one shared buffer.
//!
//! The host calls [`reserve`], writes the request there, calls [`respond`], and reads the response at [`buffer`].

// Only naming the exports and the import counts as unsafe.
#![deny(unsafe_code)]

mod commands;
mod debugging;
mod program;
mod viewer;

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[allow(unsafe_code)]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Tells the host that a debugged run stands still. Until this returns, its requests can be about that pause.
    safe fn paused();
}

/// Makes room for a request of `length` bytes, and gives its address.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    buffer()
}

/// Puts the response in place of the request, and gives its length.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    BUFFER.set(commands::respond(&BUFFER.take()).into_bytes());
    BUFFER.with_borrow(Vec::len)
}

/// The address of the request or the response.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}
