import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

const chromium = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "test",
  workers: 1,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // Generous, since every wait is on a condition and a busy machine is no failure.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "controllers", testDir: "test/controllers" },
    { name: "page", testDir: "test/page" },
    {
      name: "tests",
      testMatch: "*.test.ts",
      testIgnore: ["controllers/*", "page/*"],
      use: { viewport: { width: 1280, height: 1000 } },
    },
    {
      name: "screenshots",
      testMatch: "screenshots.ts",
      use: { deviceScaleFactor: 1.5 },
    },
  ],
});
