// What the browser tests share. Starting the compiler is slow, so all that need it go on in one
// student's tab. The rest use a page that has none.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, before, test } from "node:test";
import { CHROMIUM, read, Site, Tab } from "./driver.mjs";

export const site = new Site();
export const STARTER = read("student/flocker.c");
export const WORLDS = ["split", "stuck", "story"].map((name) => `${name}.xml`);
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

let student, shared;
const passing = [];

before(async () => {
    if (CHROMIUM) {
        await site.start();
        student = await site.visitor({ ...CLIPBOARD, hasTouch: true });
    }
});
afterEach(async () => {
    await Promise.all(passing.splice(0).map((context) => context.close()));
    /* A world that plays on takes the processor from the next test. */
    if (shared?.page.isClosed() === false) {
        await shared.page.evaluate(() => {
            document.querySelector("#play.playing")?.click();
            document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
        });
    }
    assert.deepEqual(site.faults.splice(0), []);
});
after(() => site.stop());

export const check = (name, body) =>
    test(name, { skip: !CHROMIUM && "there is no chromium" }, body);

/** The student's tab. With an address, or once it has been closed, it is a new one. */
export async function studentTab(url) {
    if (url !== undefined || shared === undefined || shared.page.isClosed()) {
        await shared?.page.close();
        shared = await Tab.open(student, url ?? site.url);
    }
    return shared;
}

export const light = (revision = 1) => `${site.origin}/light/${revision}/`;

/** Someone new, for one test. */
export async function newcomer(options = {}) {
    passing.push(await site.visitor({ ...CLIPBOARD, serviceWorkers: "block", ...options }));
    return passing.at(-1);
}

export const lightTab = async (hash = "", options) =>
    Tab.open(await newcomer(options), light() + hash);

export const linkTo = (world) => `world=${encodeURIComponent(world)}`;
export const nativeHash = (world, steps, ...more) =>
    /state (\w+)/.exec(site.flockwork("sim", world, "--steps", steps, ...more))[1];

export function nativeScore(archive, ...options) {
    const { score, tests } = JSON.parse(site.flockwork("grade", archive, "--json", ...options));
    return `${score} / ${tests.reduce((sum, each) => sum + (each.max_score ?? 0), 0)}`;
}

export async function handIn(from) {
    const { name, bytes } = await from.download(() => from.button("Hand in").click());
    assert.equal(name, "handin.zip");
    await from.button("Dismiss").click();
    return { archive: site.write(name, bytes), score: await from.score() };
}

export function members(archive) {
    const names = execFileSync("unzip", ["-Z1", archive], { encoding: "utf8" }).trim().split("\n");
    return names.map((name) => [
        name,
        execFileSync("unzip", ["-p", archive, name], { encoding: "utf8" }),
    ]);
}
