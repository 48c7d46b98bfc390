// Installs the service worker, and moves to a new version of the site if one is ready.
//
// A new version waits until the page is next opened or reloaded, so it interrupts nothing.

// A browser offers service workers only over HTTPS and on loopback.
const registration = await navigator.serviceWorker?.register("service-worker.js");
if (registration?.waiting) {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}

export {};
