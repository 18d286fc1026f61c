import type { Engine } from "../engine/engine.js";
import type { Catalog, Game, Scene, Setup, View } from "../engine/types.js";
import type { Session } from "./session.js";
import type { Store } from "./store.js";

/** What every page is handed. `signal` is raised when it is left. */
export interface App {
  engine: Engine;
  store: Store;
  catalog: Catalog;
  signal: AbortSignal;
}

export interface Page {
  title: string;
  element: HTMLElement;
  room?: Setup["room"];
}

/** A position to show. `signal` is raised when another takes its place. */
export interface Showing<Own, OwnSetup> {
  view: View;
  scene: Own;
  setup: OwnSetup;
  /** Whether one move led here from what is on the board. */
  isMove: boolean;
  signal: AbortSignal;
}

/** A room on the screen. */
export interface Mounted<Own, OwnSetup> {
  board: HTMLElement;
  tools: (HTMLElement | false)[];
  /** Ends when the pieces are at rest. */
  show(showing: Showing<Own, OwnSetup>): Promise<void>;
  /** Marks the move of a hint, until the next position. */
  point(move: string): void;
}

/** All that the shell knows of a game. */
export interface Room<Own = Scene, OwnSetup = Setup> {
  id: Setup["room"];
  title: string;
  shortTitle: string;
  blurb: string;
  /** For the game in `scene`, or else for the whole room. It may be empty. */
  credit(scene?: Own): string;
  /** The game on its card. */
  cover(catalog: Catalog): Game;
  /** Whether there is no goal. */
  isFree?(setup: OwnSetup): boolean;
  rules(scene: Own): string;
  /** Small pictures that go with the rules. */
  diagrams?(scene: Own): Element;
  /** A drawing that does nothing, for cards and paper. */
  picture(scene: Own): Element;
  mount(session: Session): Mounted<Own, OwnSetup>;
}
