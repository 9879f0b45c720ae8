// validate.js FILE...: prints each error that Khronos's validator finds, and fails if there is one.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function main() {
  for (const path of process.argv.slice(2)) {
    const report = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    for (const issue of report.issues.messages.filter(({ severity }) => severity === 0)) {
      console.log(`${path}: ${issue.pointer}: ${issue.code}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
}

main();
