// in_chromium.js: serves the working folder on the loopback address, and runs in_three.mjs and then
// the first bake's own page in headless Chromium. Prints what either complains of, and fails if so.
const { execFileSync } = require("node:child_process");
const { readFile } = require("node:fs/promises");
const { readFileSync, writeFileSync } = require("node:fs");
const { createServer } = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };
const FLAGS = [
  "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
];
const MODULES = path.resolve(require.resolve("three"), "../../..");

/** Every node_modules is the project's, as if npm had installed it there. */
function locate(url) {
  const wanted = new URL(url, "http://127.0.0.1").pathname;
  const [, inModules] = wanted.split("/node_modules/");
  if (inModules) return path.join(MODULES, inModules);
  return wanted.endsWith("/in_three.mjs") ? path.join(__dirname, "in_three.mjs") : `.${wanted}`;
}

async function serve(request, response) {
  const file = locate(request.url);
  const body = await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" });
  response.end(body);
}

function complain(text) {
  console.log(text);
  process.exitCode = 1;
}

async function judge(page, origin) {
  const script = JSON.parse(readFileSync("script.json"));
  const [folder] = script.folders;
  await page.goto(`${origin}/${folder}/index.html?count=4`);
  await page.selectOption("#clip", { index: 2 });
  await page.screenshot({ path: "page.png" });
  writeFileSync("options.txt", (await page.locator("#clip option").allTextContents()).join("|"));
  if (await page.locator("img").count()) complain("a name became markup");

  await page.goto(`${origin}/${folder}/index.html?count=0`);
  await page.getByText("a crowd needs").waitFor();
  const files = await page.evaluate(async (s) => (await import("./in_three.mjs")).run(s), script);
  for (const [name, base64] of Object.entries(files)) writeFileSync(name, base64, "base64");
}

async function main() {
  const server = createServer(serve).listen(0, "127.0.0.1");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    page.setDefaultTimeout(120000);
    page.on("pageerror", complain);
    page.on("console", (message) => {
      if (message.type() === "error" || /^THREE|GL_INVALID/.test(message.text())) complain(message.text());
    });
    await judge(page, `http://127.0.0.1:${server.address().port}`);
  } finally {
    await browser.close();
    server.close();
  }
}

main();
