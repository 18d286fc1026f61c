// Times the playground in Chromium, in both ways of running:
//   cargo build --release && scripts/build-offline && node benches/playground.js

import { chromium } from "@playwright/test";
import { launchOptions, offlineUrl, serve } from "../tests/browser/launch.js";
import { Player } from "../tests/browser/player.js";

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** Notes when each frame of sand is drawn, and how long the page is busy after each click. */
function probe() {
  Object.assign(window, { drawn: [], waits: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...all) {
    window.drawn.push(performance.now());
    putImageData.apply(this, all);
  };
  let clicked;
  addEventListener(
    "pointerup",
    ({ timeStamp }) => {
      clicked = timeStamp;
    },
    true,
  );
  const { replaceState } = History.prototype;
  History.prototype.replaceState = function (...all) {
    requestAnimationFrame(() => window.waits.push(performance.now() - (clicked ?? 0)));
    replaceState.apply(this, all);
  };
}

async function measure(player) {
  const { page } = player;
  const waits = () => page.evaluate(() => window.waits.splice(0));
  await player.enter("solitaire");
  const [opened] = await waits();
  await player.enter("solitaire", "English");
  await waits();
  for (let round = 0; round < 5; round++) {
    await player.pick("d2", "d4");
    await player.press("Undo");
  }
  const move = median(await waits());
  await player.enter("sandpile", "Great table");
  await player.press("Random");
  await page.evaluate(() => window.drawn.splice(0));
  await player.button("Add the identity").click();
  await page.waitForFunction(() => window.drawn.length > 0);
  await page.waitForTimeout(12_000);
  const drawn = await page.evaluate(() => window.drawn);
  const gaps = drawn.slice(1).map((time, at) => time - drawn[at]);
  return {
    "first board, ms": Math.round(opened),
    "a move, ms": Math.round(move),
    "a sum of piles, ms": Math.round((await waits()).at(-1)),
    "frames a second": Math.round((1000 * gaps.length) / (drawn.at(-1) - drawn[0])),
    "longest gap, ms": Math.round(Math.max(...gaps)),
    "seconds watched": Math.round((drawn.at(-1) - drawn[0]) / 1000),
  };
}

const [browser, server, table] = [await chromium.launch(launchOptions), await serve("release"), {}];
for (const [way, url] of Object.entries({ served: server.url, offline: offlineUrl })) {
  for (const rate of [1, 6]) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const device = await page.context().newCDPSession(page);
    await page.addInitScript(probe);
    await device.send("Emulation.setCPUThrottlingRate", { rate });
    table[`${way}, slowed ${rate}×`] = await measure(new Player(page, url));
    await page.close();
  }
}
console.table(table);
server.stop();
await browser.close();
