// Releases the page, serves it as the plainest of hosts would, and drives it in Chromium.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

export const ROOT = path.resolve(import.meta.url.replace("file://", ""), "../../..");
const BUILD = process.env.FLOCKWORK_BUILD ?? path.join(ROOT, "build");
export const PATIENCE = Number(process.env.FLOCKWORK_PATIENCE ?? 240) * 1000;

export const read = (relative) => fs.readFileSync(path.join(ROOT, relative), "utf8");
export const SOLUTION = read("tests/grader/answers/released.c");

export const playwright = () =>
    createRequire(path.join(BUILD, "page/package.json"))("playwright-core");

/** The headless shell is the same engine without the browser round it, and opens a tab much sooner. */
export const CHROMIUM = ["chromium-headless-shell", "chromium"]
    .flatMap((name) => (process.env.PATH ?? "").split(":").map((folder) => path.join(folder, name)))
    .find((program) => fs.existsSync(program));

/** The solution, with these statements at the top of one of its functions. */
export function solutionWith(name, statements) {
    const opening = new RegExp(`(\\w ${name}\\([^)]*\\)\\n\\{)`);
    const headers = ["assert", "stdio", "stdlib", "string", "unistd"].map(
        (each) => `#include <${each}.h>\n`,
    );
    const text =
        headers.join("") + SOLUTION.replace(opening, (found) => `${found}\n    ${statements}`);
    return { text, line: text.split("\n").findIndex((line) => line.includes(statements)) + 1 };
}

export class Site {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "flockwork-page-"));
    /** The path and size of everything that has been served. */
    served = [];
    isDown = false;
    /** What the pages have thrown, or asked of any other host. */
    faults = [];

    flockwork(...words) {
        const options = { cwd: this.folder, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
        return execFileSync(path.join(BUILD, "src/cli/flockwork"), words.map(String), options);
    }

    /** What the command says to its user, whether it fails or not. */
    said(...words) {
        const options = { cwd: this.folder, encoding: "utf8" };
        return spawnSync(path.join(BUILD, "src/cli/flockwork"), words, options).stderr;
    }

    /** The bytes of all the files in a zip archive. */
    unzipped(bytes) {
        return execFileSync("unzip", ["-p", this.write("any.zip", bytes)], { maxBuffer: 1 << 26 });
    }

    write(name, content) {
        fs.writeFileSync(path.join(this.folder, name), content);
        return path.join(this.folder, name);
    }

    /** Under a path, and with no header but the few types that any host knows. */
    answer(request, response) {
        const types = {
            ".html": "text/html",
            ".js": "text/javascript",
            ".css": "text/css",
            ".svg": "image/svg+xml",
        };
        const { pathname } = new URL(request.url, "http://host");
        /* Under /light/N/ is flocking's page with no compiler or grader, which starts in a moment. */
        const local = pathname.replace(/^\/light\/\d+\/(?!compiler|checker)/, "/course/flocking/");
        const file = path.join(this.folder, local.replace(/\/$/, "/index.html"));
        if (this.isDown) {
            request.socket.destroy();
        } else if (fs.existsSync(file)) {
            this.served.push({ path: pathname, bytes: fs.statSync(file).size });
            response.writeHead(200, {
                "content-type": types[path.extname(file)] ?? "application/octet-stream",
            });
            fs.createReadStream(file).pipe(response);
        } else {
            response.writeHead(404).end();
        }
    }

    /** Gives the address. */
    release(name, ...options) {
        this.flockwork("release", "--for", "web", "-o", `course/${name}`, ...options);
        return `${this.origin}/course/${name}/`;
    }

    async serve() {
        this.server = http.createServer((request, response) => this.answer(request, response));
        await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
        this.origin = `http://127.0.0.1:${this.server.address().port}`;
        this.url = this.release("flocking");
        return this;
    }

    async start() {
        await this.serve();
        /* Playwright itself switches off updates, telemetry and background networking. */
        this.browser = await playwright().chromium.launch({
            executablePath: CHROMIUM,
            args: ["--disable-gpu", "--disable-quic"],
        });
        return this;
    }

    /** Someone who has never been here. */
    async visitor(options = {}) {
        const context = await this.browser.newContext({
            viewport: { width: 1280, height: 720 },
            ...options,
        });
        context.setDefaultTimeout(PATIENCE);
        context.on("weberror", (error) => this.faults.push(error.error().stack));
        context.on("request", (request) => {
            if (!new RegExp(`^(data:|file:|blob:|${this.origin}/)`).test(request.url())) {
                this.faults.push(`It asked for ${request.url()}`);
            }
        });
        return context;
    }

    async stop() {
        await this.browser?.close();
        this.server?.closeAllConnections();
        this.server?.close();
        fs.rmSync(this.folder, { recursive: true, force: true });
    }
}

/** One tab, and what a student does in it. */
export class Tab {
    static async open(context, url) {
        const tab = new Tab();
        tab.page = await context.newPage();
        await tab.page.goto(url);
        await tab.shows("#step", /step/);
        return tab;
    }

    button(name) {
        return this.page.getByRole("button", { name, exact: true });
    }

    async tab(name) {
        await this.page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
    }

    editor(name) {
        return this.page.getByRole("textbox", { name, exact: true });
    }

    get picture() {
        return this.page.getByRole("application", { name: "The world" });
    }

    async menu(name) {
        await this.button("More for files").click();
        await this.page.locator("#file-menu").getByRole("button", { name }).click();
    }

    async addFile(name, text) {
        await this.menu("New file");
        await this.page.getByLabel("File name").fill(name);
        await this.button("Create").click();
        await this.type(name, text);
    }

    async reload() {
        await this.page.reload();
        await this.shows("#step", /step/);
    }

    /** The files that the page at this address has stored. */
    stored() {
        return this.page.evaluate(() => {
            const prefix = `flockwork ${location.pathname.replace(/[^/]*$/, "")} flocking `;
            const own = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
            return Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text]));
        });
    }

    /** Waits for it, and fails with what is stored instead. */
    async stores(name, pattern) {
        const end = Date.now() + PATIENCE;
        for (let text; !pattern.test((text = (await this.stored())[name]));) {
            if (Date.now() > end) {
                throw new Error(`${name} has no ${pattern}: ${text}`);
            }
            await this.page.waitForTimeout(50);
        }
    }

    async copiedLink() {
        await this.page.evaluate(() => navigator.clipboard.writeText(""));
        await this.button("Copy a link to this world").click();
        let link = "";
        while (link === "") {
            link = await this.page.evaluate(() => navigator.clipboard.readText());
        }
        return new URL(link).hash.slice(1);
    }

    text(selector) {
        return this.page.locator(selector).textContent();
    }

    /** Waits for it, and fails with what is there instead. */
    async shows(selector, pattern) {
        const has = ([where, source]) =>
            new RegExp(source).test(document.querySelector(where)?.textContent);
        await this.page.waitForFunction(has, [selector, pattern.source], { polling: 30 }).catch(async () => {
            throw new Error(`${selector} has no ${pattern}: ${await this.text(selector)}`);
        });
    }

    /** Replaces a file's text, as pasting would. */
    async type(name, text) {
        await this.tab(name);
        const editor = this.editor(name.replaceAll("\\", ""));
        await editor.press("Control+a");
        await editor.evaluate((element, pasted) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", pasted);
            element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }, text);
    }

    /** Waits until the compiler has had its say. */
    async save(text) {
        await this.type("flocker.c", text);
        await this.page.keyboard.press("Control+s");
        await this.shows("#compiler", /Compiled|not compile|last code|failed/);
        if (/failed/.test(await this.text("#compiler"))) {
            throw new Error(await this.text("#problems"));
        }
    }

    async download(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        return {
            name: download.suggestedFilename(),
            bytes: fs.readFileSync(await download.path()),
        };
    }

    async fileText(name) {
        await this.tab(name);
        return (await this.download(() => this.menu("Download this file"))).bytes.toString();
    }

    async score() {
        await this.page.locator("#check[aria-busy=false]").waitFor();
        const score = this.page.getByRole("status", { name: "Score" });
        return (await score.isVisible()) ? score.textContent() : this.text("#report-note");
    }

    async check() {
        await this.button("Check").click();
        return this.score();
    }

    /** Follows a link, as a click on it would. */
    async go(hash) {
        await this.page.evaluate(async (to) => {
            const changed = new Promise((resolve) =>
                addEventListener("hashchange", resolve, { once: true }),
            );
            location.hash = `${to}&nonce=${performance.now()}`;
            await changed;
        }, hash);
    }

    /** The hash of the state, once it is waiting at that step. */
    async hashAt(step) {
        const label = this.page.locator("#step[title^=State]", {
            hasText: new RegExp(`^step ${step}$`),
        });
        return (await label.getAttribute("title")).split(" ").at(-1);
    }
}
