/** @returns {Worker} */
export function createEngine() {
  return new Worker(new URL("chaturaji.js", import.meta.url), { type: "module" });
}
