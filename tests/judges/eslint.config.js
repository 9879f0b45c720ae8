const js = require("@eslint/js");

const readonly = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, "readonly"]));

module.exports = [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: "commonjs",
      globals: readonly("__dirname URL console process"),
    },
  },
  {
    files: ["**/integrations/**/*.js", "**/*.mjs"],
    languageOptions: {
      sourceType: "module",
      globals: readonly(`Blob OffscreenCanvas Option TextEncoder URLSearchParams addEventListener btoa
        createImageBitmap devicePixelRatio document fetch innerHeight innerWidth location`),
    },
  },
];
