//! The imports and exports of the module. `js/runtime.js` is their other end.

use chaturaji::web::{self, Imports, Task};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
    /// Gives the length of the reply, which is negative if that tells of a failure.
    fn call(request: *const u8, length: usize) -> isize;
    /// Copies the last reply.
    fn take(reply: *mut u8);
}

static IMPORTS: Imports = Imports { now: || now(), call: exchange };

fn exchange(request: &[u8]) -> Result<Vec<u8>, String> {
    // SAFETY: the host reads only the bytes of `request`.
    let length = unsafe { call(request.as_ptr(), request.len()) };
    let mut reply = vec![0; length.unsigned_abs()];
    // SAFETY: the host writes as many bytes as it has just announced, and no other task runs in between.
    unsafe { take(reply.as_mut_ptr()) };
    if length < 0 { Err(String::from_utf8_lossy(&reply).into_owned()) } else { Ok(reply) }
}

/// Runs the task with this number to its end.
#[unsafe(no_mangle)]
pub extern "C" fn run(task: usize) {
    web::run(&IMPORTS, [Task::Engine, Task::Board, Task::Job, Task::Judge][task]);
}

/// Memory that is never freed, aligned for a stack.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> *mut u128 {
    vec![0_u128; bytes / size_of::<u128>()].leak().as_mut_ptr()
}
