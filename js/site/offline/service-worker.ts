// Keeps one whole version of the site, so that it works offline and no page meets two versions.

import { HASHES, VERSION } from "built/files.json";

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
// The sites under one host's paths share its caches.
const PREFIX = `supertris ${scope} `;
const CACHE = PREFIX + VERSION;

// A file of any other version fails the whole install, which the browser tries again at a later
// visit. So a host that is halfway through publishing does no harm.
async function store(): Promise<void> {
  const requests = Object.entries(HASHES).map(
    ([file, integrity]) => new Request(scope + file, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The file of the site that an address names. Others, such as the manual's, are not kept. */
function fileAt(address: string): string | undefined {
  const [path] = address.split(/[?#]/, 1);
  const file = path.slice(scope.length).replace(/^index\.html$/, "");
  return path.startsWith(scope) && Object.hasOwn(HASHES, file) ? file : undefined;
}

/** A page that has only just opened asks for this. Any other tab still needs the old files. */
async function skipWaitingIfAlone(): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => fileAt(url) === "").length === 1) await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", (event) => event.waitUntil(skipWaitingIfAlone()));
self.addEventListener("fetch", (event) => {
  const file = fileAt(event.request.url);
  if (file === undefined) return;
  const kept = caches.match(scope + file, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
