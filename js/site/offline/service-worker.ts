// Keeps the whole site, so that it works offline.
//
// Each version's scripts and styles have a folder of their own, which only its index.html names.
// So a new version can take over at once: an open page goes on with its own files.

import { HASHES, VERSION } from "built/files.json";

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
// The sites under one host's paths share its caches.
const PREFIX = `supertris ${scope} `;
const CACHE = PREFIX + VERSION;

// A file of any other version fails the install, which the browser tries again at a later visit.
// So a host that is halfway through publishing does no harm.
async function install(): Promise<void> {
  const files = Object.keys(HASHES);
  const responses = await Promise.all(
    files.map((file) => fetch(scope + file, { integrity: HASHES[file], cache: "no-cache" })),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, index) => cache.put(scope + file, responses[index])));
  await self.skipWaiting();
}

/** The version before stays, for the pages that are still open. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** What is not kept, such as the manual, comes from the host. */
async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/(?:index\.html)?(?:[?#].*)?$/, "");
  return (
    (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ??
    (await caches.match(address, { ignoreVary: true })) ??
    fetch(request)
  );
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
