// What each room has of its own.

import { expect, test } from "./player.js";

const pigs = async (player) =>
  (await player.board()).map((label) => label.match(/(\d+) pig/)[1]).join("");

test("swine: two friends choose the order of the jumps", async ({ page, player }) => {
  await player.enter("swine", "Propp’s puzzle");
  await page.getByLabel("Opponent").selectOption("friend");
  await page.getByLabel("I choose the order").check();
  await player.spot(7).click();
  for (const pen of [7, 8, 9, 6, 5, 7, 8, 6, 7]) {
    await expect(player.spot(pen)).toHaveAccessibleName(/crowded/);
    await player.spot(pen).click();
    await expect(player.spot(pen)).not.toHaveAccessibleName(/crowded/);
  }
  await player.rest();
  expect(await pigs(player)).toBe("110111011");
  await expect(player.status).toContainText("Player 2’s turn");
  await player.spot(1).click();
  await expect(player.spot(1)).toHaveAccessibleName(/crowded/);
  await player.press("Undo");
  expect(await pigs(player)).toBe("110111011");
});

test("swine: other rules and boards, and a computer that starts", async ({ page, player }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.enter("swine", "Sudden death");
  await page.getByLabel("Pens", { exact: true }).fill("3");
  await player.keys("Tab");
  await page.getByLabel("Opponent").selectOption("friend");
  await player.pick(1, 1);
  await expect(player.status).toContainText("Pen 1 is crowded. Player 1 wins.");
  await player.enter("swine", "Three by three, late");
  await page.getByLabel("The other side starts").check();
  await expect(player.status).toContainText("The computer put a pig in pen b2.");
  while (!(await page.locator(".ending").count())) await player.pick(1);
  await expect(player.status).toContainText("No calm pen is left. The computer wins.");
});

test("swine: a friend can take over in mid-game", async ({ page, player }) => {
  await player.enter("swine", "Five pens");
  await player.pick(1);
  const before = await pigs(player);
  await page.getByLabel("Opponent").selectOption("friend");
  await expect(player.status).toContainText("Player 1’s turn");
  expect(await pigs(player)).toBe(before);
});

test("chipchip: par, and a tally that closes in on the odds", async ({ page, player }) => {
  await player.enter("chipchip", "Stack 5");
  await expect(page.locator(".score")).toHaveText("Moves 0 · Par 5");
  await page.getByText("Explode at random").click();
  await player.button("Watch one").click();
  await expect(page.locator(".tally")).toContainText(/of 1 game.*Exact odds: 1\/5, or 20%/);
  await player.button("Play many").click();
  await expect(page.locator(".tally")).toContainText(
    /of 1,000,000 games, (19\.[6-9]|20(%|\.[0-3]))/,
  );
  await player.pick(2, 1);
  await expect(page.locator(".tally")).toBeEmpty();
  await player.button("Hint").click();
  await expect(player.hints).toContainText(/par/);
});

test("solitaire: live counts, their place values and their finishes", async ({ page, player }) => {
  await player.enter("solitaire", "Corners");
  await player.press("A = 16 1 mod 3");
  await page.getByLabel("Flag the finishes").check();
  await expect(page.getByText("could stand on: c1, a3, e3, c5.")).toBeVisible();
  await player.pick("a1");
  await expect(player.spot("c1")).toHaveAccessibleName(
    "c1, empty, place value 1, allowed finish, port to here",
  );
  await player.pick("c1");
  await expect(player.button("A = 13 1 mod 3")).toBeVisible();
});

test("solitaire: the editor judges each change, and opens and saves files", async ({
  page,
  player,
}) => {
  const verdict = page.locator(".verdict");
  const open = (name, buffer) =>
    page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await player.enter("solitaire");
  await player.press("Edit the board and rules");
  await expect(verdict).toContainText("Yes, in 2 moves.");
  await player.pick("a1");
  await expect(verdict).toContainText("No.");
  await player.press("Undo");
  await expect(verdict).toContainText("Yes");
  await page.getByText("Change the rules").click();
  const change = page.getByLabel("Adds, square by square").first();
  await change.fill("-3 0 1");
  await player.keys("Enter");
  await expect(player.notice).toContainText("never legal when the capacity is 2");
  await change.fill("−2, 1");
  await player.keys("Enter");
  await expect(verdict).toContainText("No.");
  await page.getByRole("radio", { name: "Goal" }).check();
  await player.pick("c2");
  await expect(verdict).toContainText("Yes, in 2 moves.");
  const file = await player.save("Save a file");
  expect(file.toString()).toMatch(/finish = "c2".*change = \[-2, 1\]/s);

  await open("bad.toml", Buffer.from('board = "12x"'));
  await expect(player.notice).toContainText(/bad.toml cannot be opened. Line 1/);
  await open("sheet.csv", Buffer.from("\ufeff1;1;1;0\r\n;0;0;\r\n", "utf16le"));
  await expect(page.locator(".spot .square")).toHaveCount(6);
  await open("windows.txt", Buffer.from("# Caf\xe9\r\n1\xa01\xa00\r\n", "latin1"));
  await expect(page.locator(".spot .square")).toHaveCount(3);
  await open("bare.txt", Buffer.from("11\r\n10\r\n", "utf16le"));
  await expect(page.locator(".spot .square")).toHaveCount(4);
  await open("mine.toml", file);
  await expect(page.locator(".spot .square")).toHaveCount(12);
  await player.press("Play this puzzle");
  await page.reload();
  await player.pick("a2", "d2", "d2", "c2");
  await player.hasWon();
});

test("sandpile: the identity, sums of piles, paint, pan and zoom, and a PNG", async ({
  page,
  player,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.enter("sandpile", "Great table");
  const picture = () => player.save("Save a PNG");
  await player.press("Identity");
  const identity = await picture();
  expect([identity.toString("latin1", 1, 4), identity.readUInt32BE(16)]).toEqual(["PNG", 1024]);
  await player.press("Random", "Keep this pile", "Inverse");
  expect((await picture()).equals(identity)).toBe(false);
  await player.press("Add the kept pile");
  expect((await picture()).equals(identity)).toBe(true);

  const { x, y, width, height } = await page.locator(".tray").boundingBox();
  const middle = [x + width / 2, y + height / 2];
  const dropped = async () => {
    await page.mouse.click(middle[0] + 100, middle[1]);
    await player.rest();
    return Number((await player.status.textContent()).match(/column (\d+)/)[1]) - 128.5;
  };
  await player.press("Clear");
  const whole = await dropped();
  await player.press("Zoom in", "Zoom in");
  expect(Math.abs((await dropped()) - whole / 4)).toBeLessThan(1);
  await player.drag([middle[0] - 50, middle[1]], [middle[0] + 50, middle[1]]);
  expect(Math.abs(await dropped())).toBeLessThan(1);
  await player.press("Clear");
  await page.getByRole("radio", { name: "Paint" }).check();
  await player.drag(middle, [middle[0] + 80, middle[1] + 40]);
  await expect(page.getByRole("log")).toContainText(
    /Paint with 3 grains a cell. \d{3} grains on 256/,
  );
});

test("sandpile: an avalanche plays frame by frame, and can be skipped", async ({
  page,
  player,
}) => {
  await player.enter("sandpile", "Great table");
  await page.getByLabel("Grains a drop").selectOption("100000");
  const frame = () => page.locator(".tray").evaluate((canvas) => canvas.toDataURL());
  // The page gets its frames from the test, so the avalanche cannot end before it is skipped.
  await page.evaluate(() => {
    const [request, held] = [window.requestAnimationFrame, []];
    window.requestAnimationFrame = (draw) => held.push(draw);
    window.advance = () => held.splice(0).map((draw) => request(draw));
    window.release = () => {
      window.requestAnimationFrame = request;
      window.advance();
    };
  });
  await page.locator(".tray").click();
  const seen = new Set();
  const pictures = async () => {
    await page.evaluate(() => window.advance());
    return seen.add(await frame()).size;
  };
  await expect.poll(pictures, { intervals: [20] }).toBeGreaterThan(3);
  const early = await player.save("Save a PNG");
  await player.button("Skip to the end").click();
  await page.evaluate(() => window.release());
  await player.rest();
  const end = await frame();
  expect(seen.has(end)).toBe(false);
  expect((await player.save("Save a PNG")).equals(early)).toBe(false);
  await page.reload();
  await expect.poll(frame).toBe(end);
});

test("dots: a division by hand, a sum in steps, and free play in another machine", async ({
  page,
  player,
}) => {
  await player.enter("dots", "276 ÷ 12");
  for (const place of [1, 1, 0, 0, 0]) await player.drag("group", place);
  await expect(player.status).toContainText("276 ÷ 12 = 23");

  await page.getByLabel("A number, or").fill("500 - 1");
  await player.press("Lay it out");
  await player.button("Do a step for me").evaluate((button) => [button.click(), button.click()]);
  await player.press("Cancel 1 pair");
  await expect(player.status).toContainText("500 − 1 = 499");
  await page.getByLabel("A number, or").fill("5 +");
  await player.press("Lay it out");
  await expect(player.notice).toBeVisible();

  await player.press("Free play", "2←3");
  for (const token of ["dot", "dot", "dot", "dot", "antidot"]) await player.drag(token, 0);
  await player.press("Cancel 1 pair");
  await player.drag(0, 1);
  await player.drag(1, [5, 5]);
  await expect(player.spot(1)).toHaveAccessibleName("3/2 box, dots 1");
  await expect(player.spot(0)).toHaveAccessibleName("1 box, dots 0");
});
