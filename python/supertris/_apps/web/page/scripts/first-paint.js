// No module, so that it runs before the page is first drawn: a dark page must not start light.

try {
  document.documentElement.dataset.theme = localStorage.getItem("supertris:theme") ?? "";
} catch {
  // With storage forbidden, the system's theme stands.
}
