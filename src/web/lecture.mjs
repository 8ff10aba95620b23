// lecture.mjs JOB: makes JOB/site from JOB/lecture.json and the archives beside it, which
// grader/publish/bundles/lecture.c writes. page/lecture_files.ts reads what this makes.
//
// The brains are compiled by the page's own checker, with its compiler and its guards. It is written
// for a browser's worker, so this gives it the three things that it needs of one.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";

/**
 * @typedef {{ name: string, title: string, heading: string, isStory: boolean, text: string,
 *     brain?: { path: string, files: Record<string, string>, problem?: string } }} Slide
 * @typedef {{ code?: { bytes: Uint8Array, places: unknown, firstWritable: number },
 *     messages: string }} Build
 */

const here = path.dirname(fileURLToPath(import.meta.url));
const job = process.argv[2] ?? "";
const site = path.join(job, "site");

/** @returns {Promise<(name: string, ...values: unknown[]) => Promise<unknown>>} */
async function startChecker() {
    /** @type {(message: { data: unknown }) => void} */
    let hear = () => undefined;
    /** @type {(reply: { result?: unknown, error?: string }) => void} */
    let answer = () => undefined;
    Object.assign(globalThis, {
        fetch: (/** @type {URL} */ url) => {
            const own = path.join(job, path.basename(url.pathname));
            return Promise.resolve(new Response(fs.readFileSync(fs.existsSync(own) ? own : url)));
        },
        addEventListener: (/** @type {string} */ _type, /** @type {typeof hear} */ listener) =>
            (hear = listener),
        postMessage: (/** @type {Parameters<typeof answer>[0]} */ reply) =>
            "id" in reply && answer(reply),
    });
    /* Under Node's own name, the compiler would look for files that the kit has zipped. */
    Object.defineProperty(process, "release", { value: {} });
    await import(path.join(here, "kit/checker.js"));
    /** @param {string} name @param {unknown[]} values */
    const call = (name, ...values) =>
        new Promise((resolve, reject) => {
            answer = ({ result, error }) => (error ? reject(new Error(error)) : resolve(result));
            hear({ data: { id: 1, name, values } });
        });
    await call("load");
    return call;
}

/** @param {Record<string, Uint8Array>} files */
const zip = (files) => zipSync(files, { mtime: new Date(1980, 0, 1) });

/** @param {Uint8Array | string} bytes */
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 16);

/** It is named for what it holds, so no cache can mix two releases. @param {Uint8Array} archive */
function put(archive, name = `data/${digest(archive)}.js`) {
    const letters = Buffer.from(archive).toString("base64");
    fs.writeFileSync(path.join(site, name), `document.currentScript.dataset.zip = "${letters}";\n`);
    return name;
}

/** @type {Awaited<ReturnType<typeof startChecker>> | undefined} */
let checker;
/** @type {Map<string, Build>} */
const builds = new Map();

/** A story that does not compile is shown standing still. @param {Slide} slide */
async function brainFor({ brain, isStory }) {
    if (brain === undefined) {
        return {};
    }
    const key = JSON.stringify(brain.files);
    if (brain.problem === undefined && !builds.has(key)) {
        checker ??= await startChecker();
        builds.set(key, /** @type {Build} */ (await checker("compile", brain.files)));
    }
    const { code, messages = brain.problem } = builds.get(key) ?? {};
    if (code !== undefined) {
        const { bytes, places, firstWritable } = code;
        const text = strToU8(JSON.stringify({ places, firstWritable }));
        return { brain: put(zip({ wasm: bytes, text })) };
    }
    console.error(`${isStory ? "warning: " : ""}${brain.path} does not compile:\n${messages}`);
    if (!isStory) {
        process.exit(1);
    }
    return { problem: "This story's code does not compile, so nothing moves." };
}

const { title, slides } = /** @type {{ title: string, slides: Slide[] }} */ (
    JSON.parse(fs.readFileSync(path.join(job, "lecture.json"), "utf8"))
);
fs.cpSync(path.join(here, "lecture-kit"), site, { recursive: true });
fs.mkdirSync(path.join(site, "data"));
const entries = [];
for (const slide of slides) {
    const { name, heading, isStory, text } = slide;
    const world = put(zip({ text: strToU8(text) }));
    entries.push({ name, title: slide.title, heading, isStory, world, ...(await brainFor(slide)) });
}
const engine = {
    "world.zip": put(fs.readFileSync(path.join(here, "kit/world.zip"))),
    "assignment.zip": put(fs.readFileSync(path.join(job, "assignment.zip"))),
};
const contents = { title, engine, slides: entries };
const whole = digest(JSON.stringify(contents) + fs.readFileSync(path.join(site, "lecture.js")));
put(zip({ text: strToU8(JSON.stringify({ ...contents, digest: whole })) }), "contents.js");

/* The service worker keeps these for use offline. */
const files = fs
    .readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => !/^(source|data$)/.test(name));
fs.writeFileSync(path.join(site, "site.json"), JSON.stringify({ files: files.sort() }));
