// Dead files, exports and packages.
export default {
  entry: [
    "web/entries/*.ts",
    "web/**/*.d.ts",
    "ci/*.mjs",
    "ci/*/main.mjs",
    "ci/lints/*.mjs",
    "tests/*/*.test.mjs",
    "tests/bench/*.mjs",
  ],
  project: ["{web,ci,tests}/**/*.{ts,mjs}", "!tests/fixtures/**"],
  // Run from shell scripts, served to a test's browser, made by the bundler, and installed by ci/bench.
  ignoreDependencies: ["@biomejs/biome", "reveal.js", "generated", "jolt-physics"],
  ignoreBinaries: ["WebKitWebDriver"],
  // Addresses that a test's page imports.
  ignoreUnresolved: [/^\//],
  // A type that its own file uses is part of the signatures there.
  ignoreExportsUsedInFile: { interface: true, type: true },
};
