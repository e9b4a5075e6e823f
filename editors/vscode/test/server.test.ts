import { expect } from "@playwright/test";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "./fixtures";

test("a wrong serverPath is reported until it is mended, and the bundled server steps in", async ({ editor, page }) => {
  const { server } = editor;
  await editor.configure({ "soko.serverPath": "/no/[such](command:x)/soko" });
  await editor.open("yard.soko");
  await expect(editor.notifications).toContainText(/setting soko.serverPath .*not found.*using the bundled server/);
  await expect(editor.notifications.getByRole("link")).toHaveText(["Mend or clear the setting"]);
  await editor.seesHints("3 pushes");

  await test.step("its link shows the setting, with the wrong value", async () => {
    await editor.notifications.getByRole("link", { name: "Mend or clear the setting" }).press("Enter");
    await expect(page.locator(".settings-editor .setting-item-control input")).toHaveValue(/^\/no\//);
    await page.getByRole("button", { name: /^Close Modal Editor/ }).click();
  });

  await test.step("when none starts, one message says what was tried", async () => {
    fs.chmodSync(server.bundledServer, 0o644);
    try {
      await editor.run("Soko: Restart Server");
      await expect(editor.notifications).toHaveText([/soko: not found.*not executable.*PATH/]);
    } finally {
      fs.chmodSync(server.bundledServer, 0o755);
    }
    await editor.seesHints();
    // The grammar is on its own now.
    await editor.seesApart("#", "..", "S", "B", "T");
    await editor.run("Soko: Show Log");
    await expect(page.locator(".panel .view-lines")).toContainText("could not start its server");
    await editor.press("Control+j");
  });

  await test.step("mending the setting starts it, and the message goes", async () => {
    await editor.configure({ "soko.serverPath": server.bundledServer });
    await editor.seesHints("3 pushes");
    await expect(editor.notifications).toHaveCount(0);
  });
});

test("a server that exits at once gives way to the bundled one", async ({ editor, page }) => {
  const program = editor.server.file("exits");
  fs.writeFileSync(program, '#!/bin/sh\n[ "$1" = --version ] && echo "soko 0.1.0"\n', { mode: 0o755 });
  await editor.configure({ "soko.serverPath": program });
  await editor.open("yard.soko");
  await expect(page.locator(".notification-toast")).toHaveText([
    /setting soko.serverPath .*does not start as a language server.*using the bundled server/,
  ]);
  await editor.seesHints("3 pushes");
});

test("a workspace chooses the server only once it is trusted", async ({ editor, page }) => {
  const trace = path.join(editor.folder, "own-soko.ran");
  await editor.open("yard.soko");
  await editor.seesHints("3 pushes");
  expect(fs.existsSync(trace)).toBe(false);

  await page.locator(".statusbar").getByText("Restricted Mode").click();
  await page
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await expect(editor.notifications).toContainText("own-soko: it is another program");
  expect(fs.existsSync(trace)).toBe(true);
  fs.writeFileSync(path.join(editor.folder, ".vscode/settings.json"), "{}");
  await expect(editor.notifications).toHaveCount(0);
  await page.getByRole("button", { name: /^Close Modal Editor/ }).click();
  await expect(page.getByText("You trust this folder")).toBeHidden();
});
