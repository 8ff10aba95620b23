// browsers.mjs [chromium] [firefox] [webkit]: does the homework, from the starter to a hand-in, in
// each browser. It needs Debian's firefox-esr, webkit2gtk-driver and xvfb, so CI leaves it out.
// With FLOCKWORK_PICTURES=FOLDER it saves a picture of how each one ended.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { CHROMIUM, PATIENCE, playwright, read, Site, SOLUTION } from "./driver.mjs";

/** Firefox speaks WebDriver BiDi, so Playwright needs no build of its own. */
async function withPlaywright(type, options) {
    const browser = await playwright()[type].launch({ timeout: PATIENCE, ...options });
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(PATIENCE);
    return {
        version: browser.version(),
        go: (url) => page.goto(url),
        reload: () => page.reload(),
        run: (script, value) => page.evaluate(script, value),
        click: (selector) => page.click(selector),
        screenshot: () => page.screenshot(),
        close: () => browser.close(),
    };
}

async function freePort() {
    const server = net.createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

async function withWebKit(site) {
    const port = await freePort();
    const driver = spawn(
        "xvfb-run",
        ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
        {
            detached: true,
            stdio: "ignore",
            cwd: site.folder,
            env: { ...process.env, HOME: site.folder, XDG_CACHE_HOME: site.folder },
        },
    );
    const stop = () => process.kill(-driver.pid);
    const ask = async (path, body, method = body ? "POST" : "GET") => {
        const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
            method,
            body: JSON.stringify(body),
        });
        const { value } = await answer.json();
        assert.ok(answer.ok, JSON.stringify(value));
        return value;
    };
    try {
        await until("the driver", () => ask("/status").catch(() => false));
        const { sessionId, capabilities } = await ask("/session", { capabilities: {} });
        const tell = (path, ...more) => ask(`/session/${sessionId}${path}`, ...more);
        await tell("/window/rect", { width: 1280, height: 800 });
        return {
            version: capabilities.browserVersion,
            go: (url) => tell("/url", { url }),
            reload: () => tell("/refresh", {}),
            run: (script, value = null) =>
                tell("/execute/sync", {
                    script: `return (${script})(arguments[0]);`,
                    args: [value],
                }),
            async click(value) {
                const [id] = Object.values(
                    await tell("/element", { using: "css selector", value }),
                );
                await tell(`/element/${id}/click`, {});
            },
            screenshot: async () => Buffer.from(await tell("/screenshot"), "base64"),
            close: () => tell("", undefined, "DELETE").finally(stop),
        };
    } catch (error) {
        stop();
        throw error;
    }
}

const BROWSERS = {
    chromium: () =>
        withPlaywright("chromium", { executablePath: CHROMIUM, args: ["--disable-gpu"] }),
    firefox: () =>
        withPlaywright("firefox", {
            channel: "moz-firefox",
            executablePath: "/usr/bin/firefox-esr",
            firefoxUserPrefs: {
                "app.update.enabled": false,
                "app.normandy.enabled": false,
                "datareporting.policy.dataSubmissionEnabled": false,
                "toolkit.telemetry.enabled": false,
                "network.captive-portal-service.enabled": false,
                "network.connectivity-service.enabled": false,
                "services.settings.server": "data:,#remote-settings-dummy/v1",
            },
        }),
    webkit: withWebKit,
};

async function until(what, condition) {
    for (const end = Date.now() + PATIENCE; !(await condition()); await sleep(250)) {
        assert.ok(Date.now() < end, `It waited in vain for ${what}.`);
    }
}

async function doHomework(site, browser) {
    const text = (selector) =>
        browser.run((where) => document.querySelector(where)?.textContent ?? "", selector);
    const shows = (selector, pattern) =>
        until(`${pattern} in ${selector}`, async () => pattern.test(await text(selector)));
    const score = async () => {
        await shows("#check[aria-busy=false]", /Check/);
        return (await text("#report-note")) || text("#score");
    };
    const type = async (name, pasted) => {
        await browser.click(`#files [value="${name}"]`);
        await browser.click("#editor .cm-line");
        await browser.run((content) => {
            const editor = document.querySelector("#editor .cm-content");
            editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
            const clipboardData = { getData: () => content };
            editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
        }, pasted);
    };
    await browser.go(site.url);
    await shows("#banner", /speed of 0/);
    await browser.click("#check");
    assert.equal(await score(), "0 / 100");

    await type("flocker.c", `int oops = nothing;\n${SOLUTION}`);
    await shows("#problems", /flocker.c:1 .*nothing/);
    await type("flocker.c", SOLUTION);
    for (const name of ["split.xml", "stuck.xml", "story.xml"]) {
        await type(name, read(`tests/grader/worlds/${name}`));
    }
    await browser.run(() => (location.hash = "open=fl2&step=150"));
    await browser.reload();
    await shows("#step[title^=State]", /step 150/);
    const brain = site.write("solved.c", SOLUTION);
    const [, hash] = /state (\w+)/.exec(
        site.flockwork("sim", "fl2", "--steps", 150, "--brain", brain),
    );
    assert.equal(
        await browser.run(() => document.getElementById("step").title),
        `State hash ${hash}`,
    );

    /* WebDriver cannot fetch a download, so the file is read on its way there. */
    await browser.run(() => {
        HTMLAnchorElement.prototype.click = async function () {
            window.saved = [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())];
        };
    });
    await browser.click("#hand-in");
    assert.equal(await score(), "100 / 100");
    const archive = site.write("handin.zip", Buffer.from(await browser.run(() => window.saved)));
    assert.equal(JSON.parse(site.flockwork("grade", archive, "--json")).score, 100);
    await browser.click("#history");
    await shows("#versions", /100 \/ 100.*[^0]0 \/ 100/);
    await browser.click("#history-dialog [data-closes]");
}

const site = await new Site().serve();
try {
    for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS)) {
        const browser = await BROWSERS[name](site);
        try {
            await doHomework(site, browser);
            console.log(`${name} ${browser.version}: 100 / 100, in the page and from the grader`);
        } finally {
            if (process.env.FLOCKWORK_PICTURES) {
                fs.writeFileSync(
                    `${process.env.FLOCKWORK_PICTURES}/${name}.png`,
                    await browser.screenshot(),
                );
            }
            await browser.close();
        }
    }
} finally {
    await site.stop();
}
