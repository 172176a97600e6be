// The host beneath the page: here `chaturaji board`. The static site has `site/host.js` in its place.

/** @import { Host } from "./types.js" */

/** @type {Host} */
export const host = {
  send: (path, options) => fetch(path, options),
  unreachable: "The program is not answering. Start “chaturaji board” again to go on.",
  hasProcesses: true,
};
