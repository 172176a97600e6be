#!/usr/bin/env bash
# Builds the WebAssembly module as wasm/target/chaturaji.wasm.
set -euo pipefail
cd "$(dirname "$0")/../wasm"

# docs/browser.md says how to install the tools there, where rustup cannot.
PATH=$PWD/tools/bin:$PATH

if [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; then
    echo "error: Rust has no target for WebAssembly. Run: rustup target add wasm32-unknown-unknown" >&2
    exit 1
fi
optimiser=(wasm-opt)
command -v wasm-opt >/dev/null || optimiser=(npx --yes --package binaryen@121.0.0 wasm-opt)

# Flags in the environment would replace those of .cargo/config.toml.
env -u RUSTFLAGS cargo build --locked --release --target-dir target
built=target/wasm32-unknown-unknown/release/chaturaji_wasm.wasm
[[ target/chaturaji.wasm -nt $built && target/chaturaji.wasm -nt ../scripts/build-wasm.sh ]] && exit

# Asyncify slows every function that may reach one of the two imports, and it counts any indirect call
# as that. Panics and allocation reach none, and nearly all functions would be slowed for their sake.
never_suspended='*panicking*,*_fail*,*raw_vec*,*handle_alloc_error*,*dlmalloc*'
# Nor does a simulation of the tree search, or the move picker, though they call the evaluator indirectly.
never_suspended+=',*mcts*simulation*,*mcts*expansion*,*mcts*node*,*mcts*proof*,*movepick*'
# A browser takes a second to optimise the huge functions that unlimited inlining makes.
"${optimiser[@]}" "$built" -o target/chaturaji.wasm --one-caller-inline-max-function-size=20 --asyncify \
    --pass-arg=asyncify-imports@host.now,host.call \
    --pass-arg=asyncify-removelist@"$never_suspended" -O2
