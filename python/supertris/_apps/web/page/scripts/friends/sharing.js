// The dialog with a game's link and its QR code.

import { copy, html, setText } from "../dom.js";
import { labelled, showDialog } from "./dialog.js";
import { qrCodeOf, sharedOrigins } from "./server.js";

const OWN_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const UNREACHABLE =
  "Only this computer can open the link, in another browser or a private window. To play from " +
  "another device, stop the server and run: supertris serve --lan";

/** The page's addresses for other devices, to which 127.0.0.1 would mean themselves. */
export async function reachablePages() {
  if (!OWN_MACHINE.test(location.hostname)) return [location.origin + location.pathname];
  return (await sharedOrigins()).map((origin) => `${origin}/`);
}

/**
 * @param {string[]} pages From `reachablePages`.
 * @param {string} link From its # on.
 * @param {boolean} isInvitation Whether a seat is free.
 */
export function showLink(pages, link, isInvitation) {
  const isReachable = pages.length > 0;
  const field = html("input", { readonly: "", "aria-label": "Link to this game" });
  const code = html("img", { class: "friend-code", alt: "The link as a QR code" });
  const result = html("p", { class: "quiet friend-copied", role: "status" });
  const choices = pages.map((page) => new Option(new URL(page).host, page));
  const address = html("select", { name: "address", change: fill }, ...choices);

  function fill() {
    field.value = (address.value || location.origin + location.pathname) + link;
    if (isReachable) code.src = qrCodeOf(field.value);
    setText(result, "");
  }

  fill();
  const purpose = isInvitation
    ? "Send this link, or let your friend scan the code. The first to join plays, and others watch."
    : "Anyone with this link can watch. It gives nobody a seat.";
  const copying = html("button", { type: "button", class: "primary" }, "Copy link");
  copying.addEventListener("click", () => setText(result, copy(field)));
  const text = html(
    "div",
    {},
    isReachable ? html("p", {}, purpose) : html("p", { class: "friend-warning" }, UNREACHABLE),
    pages.length > 1 && html("div", { class: "fields" }, labelled("Address", address)),
  );
  return showDialog({
    title: isInvitation ? "Invite your friend" : "Invite spectators",
    contents: [
      html("div", { class: "friend-link" }, isReachable && code, text),
      html("div", { class: "field" }, field, copying),
      result,
    ],
    dismissal: "Close",
  });
}
