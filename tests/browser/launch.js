// Finding a browser, and starting the playground in both ways.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export const launchOptions = { executablePath: process.env.CHROMIUM || onPath };

export const built = (path) => new URL(`../../target/${path}`, import.meta.url);

export const offlineUrl = built("offline/chipfire.html").href;

export async function serve(profile = "debug") {
  const program = fileURLToPath(built(`${profile}/chipfire`));
  const child = spawn(program, ["play", "--port", "0", "--no-open", "--json"]);
  await once(child, "spawn");
  const [line] = await once(child.stdout, "data");
  return { url: JSON.parse(line).url, stop: () => child.kill() };
}
