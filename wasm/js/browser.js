/** @returns {Worker} */
export function createEngine() {
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}
