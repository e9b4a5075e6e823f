import { expect } from "@playwright/test";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "./editor";

test("a wrong serverPath is reported, and the bundled server steps in", async ({ editor, page }) => {
  const { server } = editor;
  await editor.configure({ "soko.serverPath": "/no/such/soko" });
  await editor.open("yard.soko");
  await expect(editor.notifications).toContainText("(/no/such/soko: not found). It is using the bundled server");
  await editor.seesHints("3 pushes");

  await test.step("when none starts, one message says what was tried", async () => {
    await editor.run("Notifications: Clear All Notifications");
    fs.chmodSync(server.bundledServer, 0o644);
    try {
      await editor.run("Soko: Restart Server");
      await expect(editor.notifications).toContainText(/\/no\/such\/soko: not found.*not executable.*PATH/);
    } finally {
      fs.chmodSync(server.bundledServer, 0o755);
    }
    await editor.seesHints();
    // The grammar is on its own now.
    await editor.seesApart("#", "..", "S", "B", "T");
    await editor.notifications.getByRole("button", { name: "Show Log" }).press("Enter");
    await expect(page.locator(".panel .view-lines")).toContainText("could not start its server");
  });

  await test.step("mending the setting starts it", async () => {
    await editor.configure({ "soko.serverPath": server.bundledServer });
    await editor.seesHints("3 pushes");
    await editor.press("Control+j");
  });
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
  await page.getByRole("button", { name: /^Close Modal Editor/ }).click();
  await expect(page.getByText("You trust this folder")).toBeHidden();
});
