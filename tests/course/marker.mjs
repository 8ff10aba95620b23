// A small class in a temporary folder, and a person who marks it in Chromium.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, ROOT } from "../web/driver.mjs";

const BUILD = process.env.FLOCKWORK_BUILD ?? path.join(ROOT, "build");

export function launch() {
    const { chromium } = createRequire(path.join(BUILD, "page/package.json"))("playwright-core");
    return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** It earns 8, is quick to film, and is unlike that of any other number. */
export function story(number) {
    const flocker = (i) => `<flocker x="${40 * i + number}" y="${20 + number + 9 * i}" heading="${30 * i}"/>`;
    return `<world width="300" height="100">${[1, 2, 3, 4].map(flocker).join("")}</world>`;
}

export class Term {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "flockwork-term-"));
    program = path.join(BUILD, "src/cli/flockwork");
    /** What the pages have thrown. */
    faults = [];

    constructor(ids = []) {
        ids.forEach((id, number) => this.write(`export/${id}/story.xml`, story(number)));
    }

    path = (name) => path.join(this.folder, name);

    write(name, content) {
        fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
        fs.writeFileSync(this.path(name), content);
    }

    /** Gives all that it printed. */
    flockwork(...words) {
        const done = spawnSync(this.program, words, { cwd: this.folder, encoding: "utf8" });
        if (done.status !== 0) {
            throw new Error(done.stderr);
        }
        return done.stdout + done.stderr;
    }

    /** Runs `class`, with these saved files in the results folder. */
    run(files = [], ...options) {
        files.forEach((file, i) => this.write(`out/marked (${i}).csv`, file));
        return this.flockwork("class", "export", "-o", "out", "--seed", "none", ...options);
    }

    /** The rows of a table with no quotes in it. */
    table(name) {
        const lines = fs.readFileSync(this.path(name), "utf8").replace("\ufeff", "").trim().split("\n");
        const [headings, ...rows] = lines.map((line) => line.split(","));
        return rows.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i] ?? ""])));
    }

    mark = (id, column = "story") => this.table("out/marks.csv").find((row) => row.id === id)[column] ?? "";

    /** Changes one cell of marks.csv, as a spreadsheet would. */
    edit(id, column, value) {
        const rows = this.table("out/marks.csv");
        rows.find((row) => row.id === id)[column] = value;
        const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
        this.write("out/marks.csv", lines.map((line) => `${line}\n`).join(""));
    }

    async open(context, name = "out/marking.html") {
        const page = await context.newPage();
        page.on("pageerror", (error) => this.faults.push(error.stack));
        page.on("dialog", (dialog) => dialog.accept());
        await page.goto(pathToFileURL(this.path(name)).href);
        return new Tab(page);
    }

    remove() {
        fs.rmSync(this.folder, { recursive: true, force: true });
    }
}

export class Tab {
    constructor(page) {
        this.page = page;
    }

    field = (id, name = "story") => this.page.locator(`form:has([data-id="${id}"]) [name="${name}"]`);
    status = () => this.page.textContent("#unsaved");

    /** Gives the file. */
    async save() {
        const [download] = await Promise.all([
            this.page.waitForEvent("download"),
            this.page.locator("#save").dispatchEvent("click"),
        ]);
        return fs.readFileSync(await download.path(), "utf8");
    }
}
