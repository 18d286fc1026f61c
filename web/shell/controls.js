// Buttons, fields and dialogs, alike on every page.

import { html } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Children } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * With `aria-disabled` it does nothing, but keeps the focus that a disabled button would drop.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes & { icon?: IconName }} [attributes]
 */
export function button(label, act, { icon: name, ...attributes } = {}) {
  const made = html("button", { type: "button", ...attributes });
  made.append(...(name ? [icon(name)] : []), html("span", {}, label));
  made.addEventListener("click", () => made.getAttribute("aria-disabled") === "true" || act());
  return made;
}

/**
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** @param {Children} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/**
 * @param {Record<string, string> | [string, string][]} options Each value with its label.
 * @param {(value: string) => unknown} [onChange]
 */
export function select(options, onChange) {
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  /** @type {HTMLSelectElement} */
  const made = html("select", { change: () => onChange?.(made.value) });
  made.append(...pairs.map(([value, label]) => html("option", { value }, label)));
  return made;
}

/**
 * A whole number, which is brought within its range.
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => unknown} [onChange]
 */
export function numberInput(min, max, onChange) {
  const made = html("input", { type: "number", inputmode: "numeric", min, max });
  made.addEventListener("change", () => {
    made.valueAsNumber = Math.min(max, Math.max(min, Math.round(made.valueAsNumber) || min));
    onChange?.(made.valueAsNumber);
  });
  return made;
}

/** @param {Attributes} [attributes] */
export function textInput(attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return html("input", { type: "text", ...plain, ...attributes });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  /** @type {HTMLInputElement} */
  const input = html("input", { type: "checkbox", checked, change: () => onChange(input.checked) });
  return Object.assign(html("label", { class: "check" }, input, label), { input });
}

/**
 * One of a few, all in view.
 * @param {string} name
 * @param {Record<string, string>} options
 * @param {(value: string) => unknown} onChange
 */
export function segments(name, options, onChange) {
  const labels = Object.entries(options).map(([value, label], index) => {
    const input = html("input", { type: "radio", name, checked: index === 0 });
    input.addEventListener("change", () => onChange(value));
    return html("label", {}, input, html("span", {}, label));
  });
  return html("div", { class: "segments", role: "radiogroup", "aria-label": name }, labels);
}

/**
 * Fields with a button, which Enter presses too.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Children} fields
 */
export function form(label, act, ...fields) {
  const made = html("form", { class: "row" }, ...fields, html("button", {}, label));
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return made;
}

/**
 * @param {string} title
 * @param {boolean} open
 * @param {Children} children
 */
export function panel(title, open, ...children) {
  const body = html("div", { class: "stack" }, ...children);
  return html("details", { class: "panel", open }, html("summary", {}, title), body);
}

/**
 * Opens at once. Escape, a click outside and leaving the page all close it.
 * @param {string} title
 * @param {Children} children
 */
export function dialog(title, ...children) {
  const close = () => made.close();
  const top = html("header", {}, html("h2", {}, title));
  top.append(button("Close", close, { icon: "close", class: "bare quiet" }));
  const body = html("div", { class: "stack" }, top, ...children);
  /** @type {HTMLDialogElement} */
  const made = html("dialog", { "aria-label": title, close: () => made.remove() }, body);
  made.addEventListener("mousedown", (event) => event.target === made && close());
  addEventListener("hashchange", close, { once: true });
  document.body.append(made);
  made.showModal();
  return made;
}
