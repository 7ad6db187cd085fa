// Holds the scripts and styles to the oldest browsers in the README: Chrome 117, Firefox 121 and Safari 16.4.
// Those have all of Baseline 2022. Anything newer must be listed here, once MDN's tables show that it belongs.
// Biome does the rest of the linting. The parser needs TypeScript 6, which package.json installs beside 7.
import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

const available = 2022;

const scriptsMayUse = [
  // All three have these.
  "abortsignal-timeout",
  "aria-attribute-reflection",
  "compression-streams",
  "inert",
  "keyboard-events",
  "print",
  // clipboard.ts has another way for each of these.
  "async-clipboard",
  "execcommand",
  "share",
];

const stylesMayUse = {
  allowFunctions: ["color-mix"],
  allowSelectors: [
    "has",
    "nesting", // esbuild flattens it
    // A page is whole without these.
    "details-content",
    "marker",
  ],
  allowProperties: [
    "container-type",
    "outline",
    // A page is whole without these.
    "accent-color",
    "box-decoration-break",
    "content-visibility",
    "overscroll-behavior",
    "paint-order",
    "scrollbar-width",
    "text-size-adjust",
    "text-wrap",
  ],
  allowPropertyValues: {
    "grid-template-rows": ["subgrid"],
    // Without these and @page, paper has the browser's own breaks and margins.
    "break-after": ["avoid"],
    "break-before": ["avoid"],
  },
  allowAtRules: ["container", "page"],
  allowUnits: ["cqw"],
  // Without this, a reader who turns scripts off sees a few controls that do nothing.
  allowMediaConditions: ["scripting"],
};

const typeAware = { preset: "type-aware" };

export default [
  { ignores: ["public", "dist", "internal/scripttest", "**/testdata"] },
  {
    files: ["**/*.ts"],
    languageOptions: { parser, parserOptions: { project: ["tsconfig.json", "tsconfig.workers.json"] } },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        { available, ignoreFeatures: scriptsMayUse, includeWebApis: typeAware, includeJsBuiltins: typeAware },
      ],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available, ...stylesMayUse }],
      "no-restricted-syntax": [
        "error",
        {
          selector: 'Block > Declaration[property="content"] Operator[value="/"]',
          message: 'Safari before 17.4 and Firefox before 128 drop this. Write content: "…" var(--unspoken, "").',
        },
      ],
    },
  },
];
