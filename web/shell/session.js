// A game in progress. Every change of position goes through here: moves, undo, edits and replies.

import { randomSeed } from "./dom.js";
import { announce, isCancelled, notice, report, sentence } from "./messages.js";
import { isStill, pause } from "./motion.js";
import { Thinking } from "./thinking.js";

/** @import { Checkpoint, Game, Place, Setup, View } from "../engine/types.js" */
/** @import { App } from "./types.js" */

/**
 * @typedef {object} Screen
 * @property {(isMove: boolean) => Promise<void>} show Ends when the pieces are at rest.
 * @property {() => void} rest
 * @property {() => void} reveal Scrolls the board into view.
 * @property {(text: string) => void} say
 * @property {(isBusy: boolean) => void} busy
 */

export class Session {
  thinking = new Thinking();
  /** Whether the setup is being changed rather than played. */
  isEditing = false;
  /** Whether a hint has played its solution since the last fresh start. That earns no tick. */
  isDemonstrated = false;
  /** @type {Screen | undefined} */
  screen;
  /** @type {Game[]} The games before each edit. */
  #edits = [];
  /** @type {Game[]} */
  #undone = [];
  /** @type {{ game: Game, checkpoint: Checkpoint }[]} */
  #checkpoints = [];
  #current = new AbortController();
  /** Changes wait their turn, so that quick clicks all count. */
  #queue = Promise.resolve();
  #pending = 0;

  /**
   * @param {App} app
   * @param {Place} place
   * @param {View} view
   */
  constructor(app, place, view) {
    this.app = app;
    this.place = place;
    this.view = view;
    this.#remember(place.game, view);
    app.signal.addEventListener("abort", () => this.#current.abort());
  }

  /** Raised when the position changes. */
  get signal() {
    return this.#current.signal;
  }

  get game() {
    return this.place.game;
  }

  get hasHints() {
    return this.place.class?.hints ?? true;
  }

  get hasWhy() {
    return this.place.class?.why ?? true;
  }

  /** In a class, the puzzles are the teacher's. */
  get isOwn() {
    return !this.place.class;
  }

  get canUndo() {
    return this.view.undo !== null || this.#edits.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {string} text */
  say(text) {
    this.screen?.say(text);
    announce(text);
  }

  /** @param {string} move */
  play(move) {
    if (this.view.is_computers_turn && this.#pending === 0) return this.#present(false, true);
    return this.#change(() => (this.view.is_computers_turn ? null : this.#after(move)), {
      isMove: true,
    });
  }

  /** Plays the first move of a hint. It is asked for in turn, so two quick presses make two steps. */
  step() {
    const next = async () => {
      const { solution } = await this.app.engine.ask("hint", { game: this.game, is_whole: false });
      return solution.length > 0 ? this.#after(solution[0].move) : null;
    };
    return this.#change(next, { isMove: true });
  }

  /**
   * Plays both sides, until anything else changes the position.
   * @param {string[]} moves
   */
  async playAll(moves) {
    this.isDemonstrated = true;
    for (const [index, move] of moves.entries()) {
      const [game, replies] = [this.#after(move), index === moves.length - 1];
      await this.#change(() => game, { isMove: true, replies });
      if (!replies) await this.#while(() => pause(isStill() ? 500 : 250));
      if (this.game !== game || this.app.signal.aborted) return;
    }
  }

  /**
   * Starts from another setup. Undo comes back.
   * @param {Setup | (() => Setup)} setup A function is called once earlier changes are made.
   * @param {boolean} [keepsMoves]
   */
  edit(setup, keepsMoves = false) {
    const next = () => ({
      setup: typeof setup === "function" ? setup() : setup,
      moves: keepsMoves ? this.game.moves : [],
    });
    return this.#change(next, { refuse: report, keep: () => this.#edits.push(this.game) });
  }

  /**
   * @param {number} at
   * @param {Setup} setup
   */
  turnTo(at, setup) {
    return this.#change(() => ({ setup, moves: [] }), {
      at,
      refuse: report,
      keep: () => this.#edits.splice(0),
    });
  }

  /** @param {number} [kept] The moves to keep; by default, all before a person's last. */
  undo(kept) {
    let isEdit = false;
    const next = () => {
      const length = kept ?? this.view.undo;
      isEdit = length === null;
      if (length === null) return this.#edits.at(-1) ?? null;
      return { ...this.game, moves: this.game.moves.slice(0, length) };
    };
    const keep = () => {
      if (isEdit) this.#edits.pop();
      this.#undone.push(this.game);
    };
    return this.#change(next, { keep, isRetraced: true });
  }

  redo() {
    const keep = () => {
      if (this.#undone.pop()?.setup !== this.game.setup) this.#edits.push(this.game);
    };
    return this.#change(() => this.#undone.at(-1) ?? null, { keep, isRetraced: true });
  }

  /** Shows the first position. */
  open() {
    return this.#present(false, true);
  }

  /** @param {string} move */
  #after(move) {
    return { ...this.game, moves: [...this.game.moves, move] };
  }

  /**
   * @param {Game} game
   * @param {View} view
   */
  #remember(game, { checkpoint }) {
    if (checkpoint) this.#checkpoints = [{ game, checkpoint }, ...this.#checkpoints.slice(0, 40)];
  }

  /** @param {Game} game */
  #checkpointOf({ setup, moves }) {
    const leadsThere = (/** @type {Game} */ own) =>
      own.setup === setup &&
      own.moves.length < moves.length &&
      own.moves.every((move, at) => move === moves[at]);
    const found = this.#checkpoints
      .filter(({ game }) => leadsThere(game))
      .map((own) => own.checkpoint);
    return found.sort((one, other) => other.played - one.played)[0] ?? null;
  }

  /** @param {() => Promise<unknown>} work */
  async #while(work) {
    this.#pending++;
    this.screen?.busy(true);
    try {
      await work();
    } finally {
      if (--this.#pending === 0) this.screen?.busy(false);
    }
  }

  /**
   * The engine has the last word: if it refuses the game, nothing changes.
   * @param {() => Game | null | Promise<Game | null>} next
   * @param {{ isMove?: boolean, replies?: boolean, isRetraced?: boolean, at?: number, keep?: () => unknown, refuse?: (fault: unknown) => void }} how
   */
  #change(next, { isMove = false, replies = true, isRetraced = false, at, keep, refuse }) {
    /** @type {Promise<void> | undefined} */
    let presented;
    const commit = async () => {
      const game = await next();
      if (!game) return;
      const place = { ...this.place, game, at: at ?? this.place.at };
      const view = await this.thinking.run("Working it out", this.app.signal, (watch) =>
        this.app.engine.ask("view_from", [this.#checkpointOf(game), place], watch),
      );
      this.#remember(game, view);
      keep?.();
      this.isDemonstrated &&= view.undo !== null;
      if (!isRetraced) this.#undone = [];
      [this.place, this.view] = [place, view];
      notice();
      presented = this.#present(isMove, replies);
    };
    const queued = this.#queue.then(commit).catch((fault) => {
      if (!isCancelled(fault)) (refuse ?? ((own) => this.say(sentence(own))))(fault);
    });
    this.#queue = queued;
    return this.#while(() => queued.then(() => presented));
  }

  /**
   * @param {boolean} isMove
   * @param {boolean} replies
   */
  #present(isMove, replies) {
    this.#current.abort();
    this.#current = new AbortController();
    const { signal, view, game } = this;
    try {
      history.replaceState(null, "", `#${view.link}`);
    } catch {
      // Safari allows only so many changes of address a minute.
    }
    const present = async () => {
      await this.screen?.show(isMove);
      signal.throwIfAborted();
      this.screen?.rest();
      if (!view.is_computers_turn || !replies) return;
      const [move] = await Promise.all([
        this.thinking.run("The computer is thinking", signal, (watch) =>
          this.app.engine.think("reply", { game, seed: randomSeed() }, watch),
        ),
        pause(450 / this.app.store.saved.settings.speed),
      ]).catch((fault) => {
        if (!signal.aborted)
          this.say("The computer has not moved. Pick any pen to let it try again.");
        throw fault;
      });
      await this.#change(() => (signal.aborted ? null : this.#after(move)), {
        isMove: true,
        isRetraced: true,
      });
    };
    return this.#while(() => present().catch(report));
  }
}
