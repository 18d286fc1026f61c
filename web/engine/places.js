/** @import { Place, Setup } from "./types.js" */

/**
 * A game that is in no class.
 * @param {Setup} setup
 * @param {string[]} [moves]
 * @returns {Place}
 */
export function alone(setup, moves = []) {
  return { game: { setup, moves }, class: null, at: 0 };
}
