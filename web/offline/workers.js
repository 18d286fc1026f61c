/** @import { Lane } from "../engine/engine.js" */

/** A worker never gives memory back, so one that has worked this many milliseconds is let go. */
const LONG = 2000;

/**
 * Requests to at most `most` workers. Ending a worker cancels its work.
 * @param {string} script
 * @param {string} packed
 * @param {number} most
 * @returns {Lane}
 */
export function toWorkers(script, packed, most) {
  /** @type {Worker[]} */
  const idle = [];
  /** @type {(() => void)[]} */
  const waiting = [];
  let busy = 0;

  function hire() {
    const worker = new Worker(script);
    worker.postMessage(packed);
    return worker;
  }

  /** @type {Lane} */
  async function work(request, hear, signal) {
    signal?.throwIfAborted();
    const [worker, began] = [idle.pop() ?? hire(), performance.now()];
    let stop = () => {};
    try {
      await new Promise((resolve, reject) => {
        stop = () => reject(signal?.reason);
        signal?.addEventListener("abort", stop);
        worker.onmessage = ({ data }) => hear(data) && resolve(undefined);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(`the engine failed in this browser (${event.message})`));
        };
        worker.postMessage(request);
      });
    } catch (fault) {
      worker.terminate();
      throw fault;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
    if (performance.now() - began < LONG) idle.push(worker);
    else worker.terminate();
  }

  return async (request, hear, signal) => {
    if (busy < most) busy++;
    else await new Promise((resolve) => waiting.push(() => resolve(undefined)));
    try {
      await work(request, hear, signal);
    } finally {
      const next = waiting.shift();
      if (next) next();
      else busy--;
    }
  };
}
