// hand_in.mjs PROJECT: does the homework in the page in PROJECT/site, saves PROJECT/handin.zip, and
// prints the score that the page showed.
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { CHROMIUM } from "../web/driver.mjs";

const project = process.argv[2];
const inProject = (name) => path.join(project, name);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = http.createServer((request, response) => {
    const file = inProject(`site${new URL(request.url, "http://host").pathname}`);
    response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    fs.createReadStream(file)
        .on("error", () => response.writeHead(404).end())
        .pipe(response);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const { chromium } = createRequire(inProject("build/page/package.json"))("playwright-core");
const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
});
const page = await browser.newPage();
page.setDefaultTimeout(600_000);
await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);

for (const source of ["answers/plain.c", "worlds/split.xml", "worlds/stuck.xml", "worlds/story.xml"]) {
    const name = source.endsWith(".c") ? "flocker.c" : path.basename(source);
    await page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
    const editor = page.getByRole("textbox", { name, exact: true });
    await editor.press("Control+a");
    await page.keyboard.insertText(fs.readFileSync(inProject(`tests/grader/${source}`), "utf8"));
}
const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Hand in", exact: true }).click(),
]);
fs.writeFileSync(inProject("handin.zip"), fs.readFileSync(await download.path()));
await page.locator("#check[aria-busy=false]").waitFor();
console.log(await page.getByRole("status", { name: "Score" }).textContent());
await browser.close();
server.close();
