// The page round a board, which is the same in every room.

import { roomOf } from "../rooms/all.js";
import { button, enable, panel } from "../shell/controls.js";
import { html, refill } from "../shell/dom.js";
import { Hints } from "../shell/hints.js";
import { icon } from "../shell/icons.js";
import { announce } from "../shell/messages.js";
import { Session } from "../shell/session.js";
import { share } from "../shell/share.js";
import { entriesOf, entriesOfClass, pickPuzzle } from "../shell/shelf.js";

/** @import { Entry, Place } from "../engine/types.js" */
/** @import { App, Page } from "../shell/types.js" */

/** A worksheet that is made from a room has this puzzle and the next few. */
const SHEET = 6;

/**
 * @param {App} app
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export async function roomPage(app, place, signal) {
  const room = roomOf(place.game.setup);
  const entries = place.class ? await entriesOfClass(app, place.class) : entriesOf(app, room.id);
  const session = new Session(app, place, await app.engine.ask("view", place, { signal }));
  const page = new RoomPage(session, entries);
  session.screen = page;
  session.open();
  return { title: room.title, element: page.element, room: room.id };
}

/**
 * Keeps the end of a sum, from its last sign on, on one line.
 * @param {string} sum
 */
const unbroken = (sum) =>
  sum.replace(/(= \S+ )?≡.*|= \S+$/, (end) => end.replaceAll(" ", "\u00a0"));

class RoomPage {
  #name = html("h1");
  #task = html("p", { class: "task" });
  #status = html("div", { class: "status" });
  #rules = html("p");
  #reasons = html("div", { class: "stack reasons" });
  #index = -1;
  #isAtRest = false;
  #wasShown = false;
  #session;
  #entries;
  #room;
  #mounted;
  #hints;
  #table;
  #buttons;

  /**
   * @param {Session} session
   * @param {Entry[]} entries
   */
  constructor(session, entries) {
    this.#session = session;
    this.#entries = entries;
    this.#room = roomOf(session.game.setup);
    this.#mounted = this.#room.mount(session);
    this.#hints = new Hints(session, (move) => this.#mounted.point(move));
    this.#table = html("div", { class: "table" }, this.#mounted.board, session.thinking.element);
    this.#buttons = {
      previous: button("Previous puzzle", () => this.#turn(this.#index - 1), {
        icon: "previous",
        class: "bare",
      }),
      next: button("Next puzzle", () => this.#turn(this.#index + 1), {
        icon: "next",
        class: "bare",
      }),
      undo: button("Undo", () => session.undo(), { icon: "undo" }),
      redo: button("Redo", () => session.redo(), { icon: "redo" }),
      restart: button("Restart", () => session.undo(0), { icon: "restart" }),
      print: button("Print", () => this.#print(), { icon: "print" }),
      hint: button("Hint", () => this.#hints.more(), { icon: "hint", class: "main" }),
    };
    this.element = this.#layOut();
    addEventListener("keydown", (event) => this.#type(event), { signal: session.app.signal });
  }

  #layOut() {
    const [session, room] = [this.#session, this.#room];
    const { previous, next, undo, redo, restart, hint, print } = this.#buttons;
    const pick = () =>
      pickPuzzle(session, this.#entries, this.#index, (index) => this.#turn(index));
    const shelf = html(
      "div",
      { class: "browse" },
      previous,
      button("Puzzles", pick, { icon: "shelf" }),
      next,
    );
    const heading = html("div", { class: "heading" }, this.#name, shelf, this.#task);
    const toolbar = html(
      "div",
      { class: "toolbar" },
      undo,
      redo,
      restart,
      session.hasHints && hint,
    );
    toolbar.append(button("Share", () => share(session), { icon: "share" }));
    // A worksheet has the answers.
    if (session.hasHints) toolbar.append(print);
    const side = html(
      "div",
      { class: "side" },
      this.#hints.element,
      panel(room.title, true, this.#rules, html("p", { class: "note" }, room.credit)),
      session.hasWhy && panel("Why?", false, this.#reasons),
      this.#mounted.tools,
    );
    const stage = html("div", { class: "stage" }, heading, this.#table, this.#status, toolbar);
    return html("div", { class: `room ${room.id}` }, stage, side);
  }

  /** @param {boolean} isMove */
  show(isMove) {
    const { view, game, place, signal, isEditing } = this.#session;
    const { previous, next, undo, redo, restart, hint, print } = this.#buttons;
    const found = place.class
      ? place.at
      : this.#entries.findIndex(({ code }) => code === view.puzzle);
    const entry = this.#entries[found];
    if (entry) this.#index = found;
    const shelf = place.class
      ? `${entry.shelf} · ${found + 1} of ${this.#entries.length}`
      : entry?.shelf;
    const name = place.class ? this.#room.title : (entry?.name ?? "Your own game");
    refill(this.#name, html("small", {}, shelf ?? this.#room.title), " ", name);
    this.#task.textContent = view.task;
    this.#rules.textContent = this.#room.rules(view.scene);
    const reasons = view.why.map((part) =>
      "sum" in part ? html("p", { class: "sum" }, unbroken(part.sum)) : html("p", {}, part.text),
    );
    refill(this.#reasons, reasons);
    enable(previous, this.#index > 0);
    enable(next, this.#index + 1 < this.#entries.length);
    enable(undo, this.#session.canUndo);
    enable(redo, this.#session.canRedo);
    enable(restart, view.undo !== null);
    enable(hint, !view.is_computers_turn && !view.ending?.is_won && !isEditing);
    enable(print, !this.#room.isFree?.(game.setup));
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.#hints.clear();
    this.#isAtRest = false;
    this.#table.classList.remove("won");
    this.say(view.told ?? "");
    announce(isMove ? `${view.told} ${view.position}` : `${view.task} ${view.position}`);
    const shown = this.#mounted.show({
      view,
      scene: view.scene,
      setup: game.setup,
      isMove,
      signal,
    });
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) this.#rescueFocus();
    // On a phone, the control that made this change may be far below the board.
    if (this.#wasShown && !isEditing) this.reveal();
    this.#wasShown = true;
    return shown;
  }

  rest() {
    const { view, game, app, isEditing } = this.#session;
    this.#isAtRest = true;
    if (isEditing) return;
    if (!view.ending) {
      if (view.mover) announce(this.#turnWords());
      return this.say(view.told ?? "");
    }
    const { is_won, text } = view.ending;
    if (is_won && !this.#session.isDemonstrated) {
      app.store.update(({ solved }) => {
        solved[view.puzzle] = Math.min(solved[view.puzzle] || Infinity, game.moves.length);
      });
    }
    const onward = is_won
      ? this.#entries[this.#index]?.code === view.puzzle &&
        this.#index + 1 < this.#entries.length &&
        button("Play the next", () => this.#turn(this.#index + 1), { class: "main" })
      : view.undo !== null && button("Try again", () => this.#session.undo(0));
    const words = html("p", {}, is_won && icon("check"), text);
    refill(this.#status, html("div", { class: is_won ? "ending won" : "ending" }, words, onward));
    this.#table.classList.toggle("won", is_won);
    announce(text);
  }

  /** @param {string} text */
  say(text) {
    const { view, isEditing } = this.#session;
    const entry = this.#entries[this.#index];
    const isCoached =
      entry?.code === view.puzzle && !isEditing && !view.ending && !view.is_computers_turn;
    const coach = isCoached && entry.coach?.[view.undo === null ? 0 : view.undo + 1];
    refill(
      this.#status,
      this.#isAtRest && view.mover && html("strong", { class: "mover" }, this.#turnWords()),
      html(
        "p",
        {},
        text && html("span", {}, `${text} `),
        coach && html("span", { class: "coach" }, coach),
      ),
    );
  }

  /** @param {boolean} isBusy */
  busy(isBusy) {
    this.#table.dataset.busy = String(isBusy);
  }

  #turnWords() {
    const { mover } = this.#session.view;
    return mover === "You" ? "Your turn" : `${mover}’s turn`;
  }

  reveal() {
    const { top, height } = this.#table.getBoundingClientRect();
    if (top < -height / 4) this.#table.scrollIntoView({ block: "nearest" });
  }

  /** The board takes the focus of a control that has gone. */
  #rescueFocus() {
    if (document.activeElement !== document.body && !document.activeElement?.closest("[hidden]"))
      return;
    /** @type {HTMLElement | null} */
    const stop = this.#table.querySelector('[tabindex="0"]');
    stop?.focus({ preventScroll: true });
  }

  /** @param {number} index */
  async #turn(index) {
    const [{ app, place }, { setup }] = [this.#session, this.#entries[index]];
    if (setup.room === this.#room.id) return this.#session.turnTo(place.class ? index : 0, setup);
    location.hash = await app.engine.ask("write_code", {
      ...place,
      game: { setup, moves: [] },
      at: index,
    });
  }

  async #print() {
    const { app, place, game } = this.#session;
    const shelf = this.#entries[this.#index]?.shelf;
    const later = this.#entries
      .slice(this.#index + 1)
      .filter((entry) => entry.shelf === shelf && !this.#room.isFree?.(entry.setup));
    const puzzles = [game.setup, ...later.map((entry) => entry.setup)].slice(0, SHEET);
    const set = place.class ?? { title: this.#room.title, puzzles, hints: true, why: true };
    const code = await app.engine.ask("write_code", {
      game: { ...game, moves: [] },
      class: set,
      at: 0,
    });
    location.hash = `/worksheet/${code}`;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const [key, { target }] = [event.key?.toLowerCase(), event];
    const isElsewhere =
      target instanceof Element && target.closest("dialog, input[type=text], input[type=number]");
    if (isElsewhere || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) this.#session.undo();
    else this.#session.redo();
  }
}
