// Shows work that takes long, with a way to stop it.

import { button } from "./controls.js";
import { counted, html } from "./dom.js";
import { announce } from "./messages.js";

/** @import { Watch } from "../engine/engine.js" */

/** Quicker work shows nothing. */
const GRACE = 350;

export class Thinking {
  element = html("div", { class: "thinking" });

  /**
   * @template Result
   * @param {string} label
   * @param {AbortSignal} outer Ends the work too.
   * @param {(watch: Watch) => Promise<Result>} work
   */
  async run(label, outer, work) {
    outer.throwIfAborted();
    const own = new AbortController();
    const cancel = () => own.abort();
    const detail = html("small");
    const words = html("p", {}, html("strong", {}, `${label}…`), detail);
    const bar = html(
      "div",
      {},
      html("span", { class: "spinner" }),
      words,
      button("Cancel", cancel),
    );
    const timer = setTimeout(() => {
      this.element.append(bar);
      announce(`${label}. You can cancel.`);
    }, GRACE);
    outer.addEventListener("abort", cancel);
    try {
      return await work({
        signal: own.signal,
        onProgress: ({ stage, positions }) => {
          detail.textContent = positions ? `${stage}: ${counted(positions, "position")}` : stage;
        },
      });
    } finally {
      clearTimeout(timer);
      outer.removeEventListener("abort", cancel);
      bar.remove();
    }
  }
}
