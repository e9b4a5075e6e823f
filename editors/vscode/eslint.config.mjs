import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["dist", "test-results"]), js.configs.recommended, {
  // The .js files are the script of the page that `soko convert` writes. They have their types in JSDoc.
  files: ["**/*.ts", "**/*.js"],
  extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  // The compiler finds names that are not defined.
  rules: { "no-undef": "off", "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
});
