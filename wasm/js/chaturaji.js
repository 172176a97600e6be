// `worker.js` for `new Worker("chaturaji.js")`, which cannot start a module by itself.

{
  /** @type {MessageEvent[]} Those that come before the module listens. */
  const early = [];
  onmessage = (event) => early.push(event);
  import("./worker.js")
    .then(() => early.forEach((event) => onmessage?.call(self, event)))
    .catch(reportError);
}
