import { defineConfig } from "@playwright/test";
import { launchOptions } from "./launch.js";

export default defineConfig({
  outputDir: "../../target/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  // These only end a hang, so they are far more than a slow machine needs.
  timeout: 900_000,
  expect: { timeout: 120_000 },
  use: { viewport: { width: 1280, height: 800 }, actionTimeout: 120_000, launchOptions },
  projects: [
    { name: "served", use: { way: "served" } },
    { name: "offline", use: { way: "offline" }, testIgnore: "engines.spec.js" },
  ],
});
