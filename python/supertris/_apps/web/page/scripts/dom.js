// Making and finding elements. Text only ever goes in as text.

/** @typedef {Record<string, string | number | boolean | null | (() => unknown)>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @overload
 * @param {string} id
 * @returns {HTMLElement}
 */
/**
 * @template {HTMLElement} T
 * @overload
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
/** @param {string} id */
export function byId(id, kind = HTMLElement) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * The names whose values are true, as a class attribute.
 * @param {Record<string, unknown>} names
 */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/**
 * Redraws a container. If the focus was in it, the element with the same `data-key` takes it, or
 * else the current one.
 * @param {HTMLElement} container
 * @param {Node[]} children
 */
export function redraw(container, ...children) {
  const focused = document.activeElement;
  const hadFocus = container.contains(focused);
  container.replaceChildren(...children);
  if (!hadFocus) return;
  const heir =
    container.querySelector(`[data-key="${focused?.getAttribute("data-key")}"]`) ??
    container.querySelector("[aria-current]");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Screen readers repeat a live region whenever it is written, so the same text is left alone.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A dialog, with its buttons that close it wired up.
 * @param {string} id
 */
export function dialogById(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  return dialog;
}

/**
 * Gives a container these children, and leaves alone those that it has. A button that is taken out
 * and put back loses the focus, and any click that is under way.
 * @param {HTMLElement} container
 * @param {Element[]} children
 */
export function arrange(container, children) {
  const wanted = new Set(children);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  let next = container.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else container.insertBefore(child, next);
  }
}

/**
 * A button that is really disabled would drop the keyboard's focus.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
export function setEnabled(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
}

/**
 * @param {HTMLElement} button
 * @param {() => unknown} action It runs only while the button is enabled.
 */
export function onPress(button, action) {
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/**
 * Copies a field, and gives words that say so. A page that another device gets over plain HTTP has
 * no `navigator.clipboard`.
 * @param {HTMLInputElement} field
 */
export function copy(field) {
  field.select();
  if (document.execCommand("copy")) return "Copied.";
  return "The browser refused to copy it. It is selected, so copy it yourself.";
}
