// States that the engine handed out, so that it need not make slow moves again.

/** @import { Checkpoint, Game, View } from "../engine/types.js" */

const MAX_KEPT = 40;

/**
 * Whether `game` is `earlier`, perhaps with more moves.
 * @param {Game} earlier
 * @param {Game} game
 */
export function leadsTo(earlier, { setup, moves }) {
  return earlier.setup === setup && earlier.moves.every((move, at) => move === moves[at]);
}

export class Checkpoints {
  /** @type {{ game: Game, checkpoint: Checkpoint }[]} */
  #all = [];

  /**
   * @param {Game} game
   * @param {View} view
   */
  add(game, { checkpoint }) {
    if (checkpoint) this.#all = [{ game, checkpoint }, ...this.#all.slice(0, MAX_KEPT)];
  }

  /**
   * The latest one before the last move of `game`.
   * @param {Game} game
   */
  before(game) {
    const found = this.#all
      .filter((own) => own.game.moves.length < game.moves.length && leadsTo(own.game, game))
      .map((own) => own.checkpoint);
    return found.sort((one, other) => other.played - one.played)[0] ?? null;
  }
}
