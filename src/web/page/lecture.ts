/** Where a lecture's site starts. It is the page's world pane, presenting, with brains made before. */
import { messageOf, siteUrl } from "../shared/download";
import type { Action, Archive, Status, WorldEvents } from "../shared/protocol";
import { Actions } from "./actions";
import { byId, Delayed, make, onClick, setText } from "./dom";
import { addKeys } from "./keys";
import { type Contents, fetchScript, loadArchive, loadBrain, loadText } from "./lecture_files";
import { type Link, readLink, writeLink } from "./links";
import { alarm, ask, copyable, notice } from "./panes";
import { setUpPointer } from "./pointer";
import { fillScreen, setUpClicker, SlideTwin } from "./presenting";
import type { Listeners } from "./remote";
import { type Send, Stage } from "./stage";
import { setUpTheme } from "./theme";
import { Transport } from "./transport";

/** From bundle.mjs: the world's worker. A page on a disk can start one only from a blob. */
declare const WORKER: string;

const SLIDES_FETCHED_AHEAD = 30;

/** How long a student's code may keep the next slide waiting, before its worker is replaced. */
const STORY_PATIENCE_SECONDS = 1;

const forBuilding = ({ name, title }: Action): boolean =>
    /^(Tools|The selection)$/.test(title) ||
    /^(tool-|add-|move-|turn-|select-all|grow|shrink|duplicate|delete)/.test(name ?? "");

class Lecture {
    private readonly send: Send = (name, ...values) => this.stage.send(name, ...values);
    private readonly transport = new Transport(this.send);
    private readonly actions = new Actions(this.send);
    private readonly twin = new SlideTwin(this.send);
    private readonly stage: Stage;
    private readonly address = new Delayed(250, () => this.keepAddress());
    /** The text of each world whose sliders have been moved. */
    private readonly changed = new Map<number, string>();
    private readonly originals = new Map<number, string>();
    /** The slide that was asked for last, and the one that the engine has been sent. */
    private wanted = 0;
    private opened: number | undefined;
    private isDark = false;

    constructor(
        private readonly contents: Contents,
        archives: Record<string, Archive>,
    ) {
        const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
        this.stage = new Stage(
            this.listeners(),
            (why) => this.stop(`This world has stopped. ${why}`),
            () => this.replaceWorker(),
            { script, archives },
        );
        setUpPointer(byId("picture"), this.send);
        setUpTheme((dark) => this.send("look", (this.isDark = dark), true));
        setUpClicker(
            () => this.transport.status,
            (places) => (this.turn(places), true),
        );
        this.setUpControls();
        addEventListener("hashchange", () => this.followAddress());
        this.followAddress();
    }

    private listeners(): Listeners<WorldEvents> {
        const ignore = (): void => undefined;
        return {
            ...{ why: ignore, controls: ignore, icons: ignore, printed: ignore, opened: ignore },
            actions: ({ rows }) => this.actions.list(rows.filter((each) => !forBuilding(each))),
            status: (status) => this.showStatus(status),
            timeline: (timeline) => this.transport.showMarks(timeline),
            slide: (slide) => this.twin.show(slide),
            changed: ({ text, edition }) => {
                this.changed.set(edition, text);
                this.address.startUnlessWaiting();
            },
            cursor: ({ name }) => (byId("picture").style.cursor = name),
            notice: ({ text }) => notice(text),
        };
    }

    private setUpControls(): void {
        const open = (id: string) => (): void => {
            byId(id, HTMLDialogElement).showModal();
            byId(id).querySelector<HTMLElement>("[aria-current=true]")?.focus();
        };
        const toggleScreen = (): void => fillScreen(!document.fullscreenElement);
        onClick("previous", () => this.turn(-1));
        onClick("next", () => this.turn(1));
        onClick("show-contents", open("contents"));
        onClick("help", open("keys"));
        onClick("present", toggleScreen);
        onClick("share", () => this.share());
        const click = (id: string) => (): void => byId(id).click();
        addKeys({
            title: "The lecture",
            within: window,
            shortcuts: [
                { keys: [], shown: "Page Down, →", words: "The next world" },
                { keys: [], shown: "Page Up, ←", words: "The one before" },
                { keys: ["g"], words: "Go to a world", run: open("contents") },
                /* A clicker's button for starting a show sends F5. */
                {
                    keys: ["p", "f5", "shift+f5"],
                    shown: "P",
                    words: "Full screen",
                    run: toggleScreen,
                },
                { keys: ["d"], words: "Light or dark", run: click("theme") },
                { keys: ["l"], words: "A link to what is on screen", run: click("share") },
                { keys: ["f1", "?"], words: "This help", run: open("keys") },
            ],
        });
        byId("slides").append(
            ...this.contents.slides.map(({ heading }, index) => {
                const onclick = (): void => {
                    byId("contents", HTMLDialogElement).close();
                    this.go(index);
                };
                return make("li", {}, make("button", { onclick }, heading));
            }),
        );
        keepKeysOnPicture();
    }

    private showStatus(status: Status): void {
        if (this.transport.status === undefined) {
            performance.mark("first picture");
            /* A page on a disk or in a sandbox may have no service worker, and needs none. */
            const keep = async (): Promise<unknown> =>
                navigator.serviceWorker.register(siteUrl(`offline.js?${this.contents.digest}`));
            keep().catch(() => undefined);
        }
        const before = JSON.stringify(this.transport.status?.actions);
        this.transport.show(status);
        this.actions.show(status);
        if (before !== JSON.stringify(status.actions)) {
            this.address.startUnlessWaiting();
        }
        const problem = status.lacksCode ? this.contents.slides[this.wanted]?.problem : undefined;
        setText(
            byId("banner"),
            (status.isBroken ? status.problems : status.fault) ?? problem ?? "",
        );
    }

    private stop(words: string): void {
        this.opened = undefined;
        setText(byId("banner"), words);
    }

    private replaceWorker(): void {
        if (this.opened === this.wanted) {
            notice("One step was taking too long, so the world was started again.");
        }
        this.stop("");
        this.go(this.wanted, this.actions.switched());
    }

    private link(): Link {
        const text = this.changed.get(this.wanted);
        const world = text === this.originals.get(this.wanted) ? undefined : text;
        return { slide: this.wanted + 1, world, ...this.actions.switched() };
    }

    private keepAddress(): void {
        try {
            history.replaceState(null, "", writeLink(this.link()).hash);
        } catch {
            /* The world is too large for a link, or a sandbox forbids this. */
        }
    }

    private async share(): Promise<void> {
        const { playing = true, frame, selected = -1 } = this.transport.status ?? {};
        const view = {
            step: playing ? undefined : frame,
            select: selected < 0 ? undefined : selected,
        };
        try {
            const { href } = writeLink({ ...this.link(), ...view });
            await ask("A link to this world", [
                "It keeps the settings as they are now, and runs the world from its start with them.",
                copyable(href, "Link", "Copy"),
            ]);
        } catch (why) {
            await ask("There is no link", [messageOf(why)]);
        }
    }

    private followAddress(): void {
        let link: Link = {};
        try {
            link = readLink(location.hash);
        } catch (why) {
            notice(messageOf(why));
        }
        const index = Math.min(Math.max(link.slide ?? 1, 1), this.contents.slides.length) - 1;
        this.changed.delete(index);
        if (link.world !== undefined) {
            this.changed.set(index, link.world);
        }
        this.go(index, link);
    }

    /** It stops at each end, so that one click too many does not show the first slide again. */
    private turn(places: number): void {
        if (this.contents.slides[this.wanted + places] === undefined) {
            notice(places > 0 ? "This is the last world." : "This is the first world.");
        } else {
            this.go(this.wanted + places);
        }
    }

    private go(index: number, link: Link = {}): void {
        this.wanted = index;
        this.address.start();
        byId("slides")
            .querySelectorAll("button")
            .forEach((button, at) => (button.ariaCurrent = String(at === index)));
        this.open(index, link).catch((why: unknown) => notice(messageOf(why)));
    }

    private async open(index: number, link: Link): Promise<void> {
        const { slides } = this.contents;
        const { name = "", title = "", isStory = false, world = "", brain } = slides[index] ?? {};
        const [text, code] = await Promise.all([
            loadText(world),
            brain === undefined ? undefined : loadBrain(brain),
        ]);
        if (index !== this.wanted) {
            return;
        }
        if (this.stage.hasFailed) {
            this.stage.start();
        }
        this.send("look", this.isDark, true);
        /* No frame may run one slide's code in another's world. */
        this.stage.useCode(undefined);
        this.send("place", title, isStory, index, slides.length);
        this.send("open", name, text, index);
        this.originals.set(index, text);
        const changed = this.changed.get(index);
        if (changed !== undefined) {
            this.send("edit", changed, index);
        }
        this.send("play", true);
        this.stage.useCode(code);
        this.stage.arrive(link);
        this.stage.patience = isStory ? STORY_PATIENCE_SECONDS : this.stage.patience;
        /* Until the engine has heard all this, it may still be busy with the slide before. */
        await this.stage.call("caughtUp").then(
            () => {
                this.opened = index;
                this.stage.patience = isStory ? STORY_PATIENCE_SECONDS : undefined;
            },
            () => undefined,
        );
        for (const next of slides.slice(index, index + SLIDES_FETCHED_AHEAD)) {
            await Promise.allSettled([next.world, next.brain ?? next.world].map(fetchScript));
        }
    }
}

/** The world's keys act while the picture has the focus, so it gets that back after every click. */
function keepKeysOnPicture(): void {
    const picture = byId("picture");
    const focus = (): void => {
        if (document.querySelector("dialog[open]") === null) {
            picture.focus();
        }
    };
    const hide = new Delayed(2500, () => document.body.classList.remove("pointing"));
    addEventListener("pointermove", () => {
        document.body.classList.add("pointing");
        hide.start();
    });
    byId("transport").addEventListener("click", ({ target, detail }) => {
        if (detail > 0 && !(target instanceof HTMLSelectElement)) {
            setTimeout(focus);
        }
    });
    byId("speed").addEventListener("change", focus);
    addEventListener("close", () => setTimeout(focus), { capture: true });
    addEventListener("focus", () => document.activeElement === document.body && focus());
    /* In a frame, the keys stay with the slides around it until it is clicked. */
    if (window.top === window.self) {
        focus();
    }
}

async function start(): Promise<void> {
    for (const closer of document.querySelectorAll<HTMLElement>("[data-closes]")) {
        closer.onclick = (): void => closer.closest("dialog")?.close();
    }
    const contents = JSON.parse(await loadText("contents.js")) as Contents;
    document.title = `${contents.title} · flockwork`;
    const archives = await Promise.all(
        Object.entries(contents.engine).map(async ([name, path]) => [
            name,
            await loadArchive(path),
        ]),
    );
    new Lecture(contents, Object.fromEntries(archives) as Record<string, Archive>);
    notice("Page Down goes on. P fills the screen, and F1 lists the keys.");
}

start().catch((why: unknown) => alarm("start", `The lecture could not start. ${messageOf(why)}`));
