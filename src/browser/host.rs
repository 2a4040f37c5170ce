//! What the module and its worker, `page/worker.js`, know of each other. A message is a list of byte strings.

#![allow(unsafe_code)]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The length of a part of the request, or -1 past its last.
    safe fn length(part: usize) -> i32;
    /// Writes a part of the request there.
    unsafe fn copy(part: usize, to: *mut u8);
    /// Both only read.
    safe fn reply(from: *const u8, length: usize);
    safe fn tell(from: *const u8, length: usize);
    /// Whether it is time to tell of progress again.
    pub safe fn is_due() -> bool;
}

#[unsafe(no_mangle)]
extern "C" fn handle() {
    let parts = (0..).map_while(|part| {
        let mut bytes = vec![0; usize::try_from(length(part)).ok()?];
        // SAFETY: there is room for the whole part.
        unsafe { copy(part, bytes.as_mut_ptr()) };
        Some(bytes)
    });
    for part in super::answer(parts.collect()) {
        reply(part.as_ptr(), part.len());
    }
}

/// Sends the page a line at once.
pub fn send(line: String) {
    tell(line.as_ptr(), line.len());
}
