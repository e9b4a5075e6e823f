import { test as base } from "@playwright/test";
import { CodeServer } from "./codeServer";
import { Editor } from "./editor";

export const test = base.extend<{ editor: Editor }, { window: Editor }>({
  // Loading VS Code takes longer than any test, so they share one window.
  window: [
    async ({ browser }, use, { project }) => {
      const server = new CodeServer();
      try {
        await server.start();
        const { viewport, deviceScaleFactor, actionTimeout = 0 } = project.use;
        const editor = new Editor(await browser.newPage({ viewport, deviceScaleFactor }), server);
        editor.page.setDefaultTimeout(actionTimeout);
        await editor.load();
        await use(editor);
      } finally {
        await server.stop();
      }
    },
    { scope: "worker" },
  ],
  editor: async ({ window }, use, info) => {
    await use(window);
    // After a failure, Playwright starts again with a new window.
    if (info.status === "passed") {
      await window.closeAll();
      await window.configure({});
      // A warning of a setting goes only with that setting.
      await window.clearNotifications();
    }
  },
  page: ({ editor }, use) => use(editor.page),
});
