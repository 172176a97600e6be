// Runs the module's tasks in turn on one thread. Binaryen's Asyncify pass lets a task be suspended inside
// an import and resumed later; each task has a stack of its own, so that others can run meanwhile.

/** The tasks of `run` in `wasm/src/lib.rs`. */
const TASKS = { engine: 0, board: 1, job: 2, judge: 3 };
const STACK_BYTES = 1 << 20;
/** For the locals of a suspended task. */
const LOCALS_BYTES = 1 << 17;
/** A job lets messages in after this long. */
const SLICE_MS = 8;
const [UNWINDING, REWINDING] = [1, 2];

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {(task: number) => void} run
 * @property {(bytes: number) => number} reserve
 * @property {() => number} asyncify_get_state
 * @property {(locals: number) => void} asyncify_start_unwind
 * @property {(locals: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_unwind
 * @property {() => void} asyncify_stop_rewind
 */

/**
 * @typedef {object} Fiber
 * @property {boolean} isJob
 * @property {number} locals Where its locals are kept. Its stack grows down from there.
 * @property {number} stackPointer
 * @property {number} resumed When it last began to run.
 * @property {Promise<unknown> | null} awaited
 */

/** @typedef {Record<string, (...args: never[]) => unknown>} Calls Each gives bytes, JSON or a promise of either. */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Lets the messages that have come in be handled. A timer would wait 4 ms. */
function nextMacrotask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** The messages for the main task, which waits for them with `receive`. */
export class Inbox {
  /** @type {string[]} */
  #messages = [];
  #isWoken = false;
  #notify = () => {};

  /** @param {string} message */
  post(message) {
    // A lone surrogate has no UTF-8.
    this.#messages.push(decoder.decode(encoder.encode(message)));
    this.#notify();
  }

  wake() {
    this.#isWoken = true;
    this.#notify();
  }

  /**
   * The next message, or null after a wake or when the time is up.
   * @param {number | null} patienceMs
   */
  async receive(patienceMs) {
    if (this.#messages.length === 0 && !this.#isWoken) {
      await new Promise((resolve) => {
        const timer = patienceMs === null ? undefined : setTimeout(resolve, patienceMs);
        this.#notify = () => resolve(clearTimeout(timer));
      });
    }
    this.#isWoken = false;
    return this.#messages.shift() ?? null;
  }
}

/**
 * Runs a task until it ends. It fails if that or any of its jobs traps.
 * @param {BufferSource} binary
 * @param {"engine" | "board" | "judge"} task
 * @param {Inbox} inbox
 * @param {Calls} hostCalls Those of `src/host/web` that differ from host to host.
 */
export async function run(binary, task, inbox, hostCalls) {
  /** @type {Fiber} */
  let current;
  /** @type {number[]} The memory of fibers that have ended. */
  const spare = [];
  /** @type {{bytes: Uint8Array, failed: boolean}} */
  let reply;
  /** @type {(error: unknown) => void} */
  let fail = () => {};

  /** @type {Calls} */
  const calls = {
    ...hostCalls,
    receive: (patienceMs) => inbox.receive(patienceMs),
    wake: () => inbox.wake(),
    spawn: () =>
      void nextMacrotask()
        .then(() => runFiber(TASKS.job))
        .catch(fail),
    entropy: () => encoder.encode(`${crypto.getRandomValues(new BigUint64Array(1))[0]}`),
  };

  /** @param {unknown} value */
  const succeeded = (value) => ({
    bytes: value instanceof Uint8Array ? value : encoder.encode(JSON.stringify(value ?? null)),
    failed: false,
  });

  /** @param {unknown} error */
  const failed = (error) => ({
    bytes: encoder.encode((error instanceof Error && error.message) || `${error}`),
    failed: true,
  });

  /** @param {Promise<unknown>} awaited */
  function suspend(awaited) {
    const { locals } = current;
    [current.awaited, current.stackPointer] = [awaited, wasm.__stack_pointer.value];
    new Uint32Array(wasm.memory.buffer, locals, 2).set([locals + 8, locals + LOCALS_BYTES]);
    wasm.asyncify_start_unwind(locals);
  }

  /** An import that suspended its task is called again when that is resumed. */
  function isResumed() {
    if (wasm.asyncify_get_state() !== REWINDING) return false;
    wasm.asyncify_stop_rewind();
    return true;
  }

  const host = {
    now() {
      const now = performance.now();
      if (!isResumed() && current.isJob && now - current.resumed > SLICE_MS)
        suspend(nextMacrotask());
      return now;
    },
    /** @type {(request: number, length: number) => number} */
    call(request, length) {
      if (!isResumed()) {
        const text = decoder.decode(new Uint8Array(wasm.memory.buffer, request >>> 0, length));
        /** @type {[string, ...never[]]} */
        const [name, ...args] = JSON.parse(text);
        const result = calls[name]?.(...args);
        if (result instanceof Promise) suspend(result);
        reply = succeeded(result);
      }
      return reply.failed ? -reply.bytes.length : reply.bytes.length;
    },
    /** @param {number} target */
    take: (target) => new Uint8Array(wasm.memory.buffer).set(reply.bytes, target >>> 0),
  };

  /** @param {number} number */
  async function runFiber(number) {
    wasm.__stack_pointer.value = firstStack;
    const locals = spare.pop() ?? (wasm.reserve(STACK_BYTES + LOCALS_BYTES) >>> 0) + STACK_BYTES;
    /** @type {Fiber} */
    const fiber = {
      isJob: number === TASKS.job,
      locals,
      stackPointer: locals,
      resumed: 0,
      awaited: null,
    };
    for (;;) {
      [current, fiber.resumed] = [fiber, performance.now()];
      wasm.__stack_pointer.value = fiber.stackPointer;
      wasm.run(number);
      if (wasm.asyncify_get_state() !== UNWINDING) return void spare.push(locals);
      wasm.asyncify_stop_unwind();
      reply = await Promise.resolve(fiber.awaited).then(succeeded, failed);
      wasm.asyncify_start_rewind(locals);
    }
  }

  const { instance } = await WebAssembly.instantiate(binary, { host });
  const wasm = /** @type {Exports} */ (instance.exports);
  const firstStack = wasm.__stack_pointer.value;
  await new Promise((resolve, reject) => runFiber(TASKS[task]).then(resolve, (fail = reject)));
}
