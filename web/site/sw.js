// The service worker. It keeps one whole version of the site, so that a page never mixes two.
// `scripts/build-site.sh` puts VERSION and FILES before this text, and the result beside `index.html`.

/* global VERSION, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const [OWN, NETS] = [`chaturaji site ${scope} `, `chaturaji nets ${scope}`];

/** The requests for this version's nets, which fail if one arrives damaged. */
async function currentNets() {
  const list = await caches.match("site/nets.json", { cacheName: OWN + VERSION });
  /** @type {Record<string, {file: string, sha256: string}>} */
  const nets = await list?.json();
  return Object.values(nets).map(({ file, sha256 }) => {
    const digest = sha256.replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16)));
    return new Request(`site/${file}`, { integrity: `sha256-${btoa(digest)}` });
  });
}

async function install() {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(OWN + VERSION)).addAll(requests);
  const nets = await caches.open(NETS);
  for (const net of await currentNets()) if (!(await nets.match(net))) await nets.add(net);
}

async function activate() {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(OWN) && name !== OWN + VERSION,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  const [nets, wanted] = [await caches.open(NETS), (await currentNets()).map(({ url }) => url)];
  for (const { url } of await nets.keys()) if (!wanted.includes(url)) await nets.delete(url);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const key = request.url.split(/[?#]/)[0] === scope ? "index.html" : request;
  return (
    (await caches
      .match(key, { cacheName: OWN + VERSION, ignoreSearch: true, ignoreVary: true })
      .then(unredirected)) ?? fetch(request)
  );
}

/**
 * Some hosts redirect `index.html` to its folder, and a browser shows no page that was redirected.
 * @param {Response | undefined} response
 */
const unredirected = (response) =>
  response?.redirected ? new Response(response.body, response) : response;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
