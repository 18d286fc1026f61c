// Links and codes: showing them, and opening them.

import { alone } from "../engine/places.js";
import { button, dialog, enable, field, form, row, textInput } from "./controls.js";
import { counted, html } from "./dom.js";
import { sentence } from "./messages.js";

/** @import { Place } from "../engine/types.js" */
/** @import { Session } from "./session.js" */
/** @import { App } from "./types.js" */

/** @param {HTMLTextAreaElement} box */
function fit(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} kind
 */
function copyable(label, value, kind) {
  /** @type {HTMLTextAreaElement} */
  const box = html(
    "textarea",
    { class: kind, readonly: true, rows: 1, focus: () => box.select() },
    value,
  );
  // A code may be copied by hand, so all of it is shown.
  if (kind === "code") new ResizeObserver(() => requestAnimationFrame(() => fit(box))).observe(box);
  const done = html("span", { class: "note", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      done.textContent = "Copied.";
    } catch {
      box.focus();
      done.textContent = "Selected. Copy it with your keyboard or menu.";
    }
  };
  return html(
    "div",
    { class: "stack tight" },
    field(label, box),
    row(button(`Copy the ${kind}`, copy), done),
  );
}

/**
 * @param {string} code
 * @param {string} link
 */
export function sharing(code, link) {
  const isLocal =
    location.protocol === "file:" || ["127.0.0.1", "localhost"].includes(location.hostname);
  const reach = isLocal ? "The link works on this computer only. " : "";
  return [
    copyable("Code", code, "code"),
    copyable("Link", `${location.href.split("#")[0]}#${link}`, "link"),
    html(
      "p",
      { class: "note" },
      `${reach}The code can be typed on the home page of any copy of chipfire.`,
    ),
  ];
}

/**
 * A field for a code or a link, with its own message.
 * @param {App} app
 * @param {string} label
 * @param {string} action
 * @param {(place: Place) => unknown} use
 */
export function codeForm({ engine }, label, action, use) {
  const input = textInput({ class: "code", required: true, autocapitalize: "characters" });
  const fault = html("p", { class: "fault", role: "alert" });
  const open = async () => {
    try {
      await use(await engine.ask("read_code", input.value));
      [input.value, fault.textContent] = ["", ""];
    } catch (error) {
      fault.textContent = sentence(error);
    }
  };
  return html("div", { class: "stack tight" }, form(action, open, field(label, input)), fault);
}

/**
 * Adds the start of a game, or all the puzzles of a class, to the teacher's set. A class brings its
 * title to a set that has none, and what it forbids stays forbidden.
 * @param {App} app
 * @param {Place} place
 */
export async function addToSet({ engine, store }, place) {
  const setups = place.class?.puzzles ?? [place.game.setup];
  const codes = await Promise.all(setups.map((setup) => engine.ask("write_code", alone(setup))));
  store.update(({ draft }) => {
    draft.codes.push(...codes);
    draft.title ||= place.class?.title ?? "";
    draft.hints &&= place.class?.hints ?? true;
    draft.why &&= place.class?.why ?? true;
  });
}

/** @param {Session} session */
export async function share(session) {
  if (!(await session.settled()) || document.querySelector("dialog")) return;
  const { app, view, isOwn } = session;
  const added = html("span", { class: "note", role: "status" });
  const add = async () => {
    enable(adding, false);
    await addToSet(app, await app.engine.ask("read_code", view.code));
    const size = counted(app.store.saved.draft.codes.length, "puzzle");
    added.replaceChildren("Added. ", html("a", { href: "#/class" }, `Your set has ${size}.`));
  };
  const adding = button("Add to my class set", add, { icon: "plus" });
  dialog(
    isOwn ? "Share this position" : "Share this class",
    sharing(view.code, isOwn ? view.link : view.code),
    isOwn && row(adding, added),
  );
}
