import js from "@eslint/js";
import ts from "typescript-eslint";

const globals = Object.fromEntries(["process", "URL", "document", "window", "TextEncoder"].map((name) => [name, "readonly"]));

export default ts.config(
  { ignores: ["js/src/generated"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  { files: ["tests/*.mjs"], languageOptions: { globals } },
);
