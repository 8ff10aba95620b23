/** Where the page starts. */
import { download, messageOf, siteUrl } from "../shared/download";
import type { Site } from "../shared/protocol";
import { Bench } from "./bench";
import { byId, onClick, setText } from "./dom";
import { showHandout } from "./handout";
import { addKeys } from "./keys";
import { alarm, setUpPanes } from "./panes";
import { setUpUndo, shortcutsOf } from "./shortcuts";

/** A browser allows this only over https, or from its own machine. */
function keepForOffline({ digest }: Site): void {
    if ("serviceWorker" in navigator) {
        navigator.serviceWorker.register(siteUrl(`offline.js?${digest}`)).catch(() => undefined);
    }
}

async function start(): Promise<void> {
    setUpPanes();
    const site = (await (await download("site.json")).json()) as Site;
    document.title = `${site.title} · flockwork`;
    setText(byId("title"), site.title);
    const bench = new Bench(site, () => {
        performance.mark("first picture");
        keepForOffline(site);
    });
    shortcutsOf(bench).forEach(addKeys);
    setUpUndo(bench);
    onClick("help", () => byId("keys", HTMLDialogElement).showModal());
    await showHandout({
        forWorld(name) {
            const open = bench.worldNamed(name);
            return open === undefined ? undefined : (): void => bench.show({ open });
        },
        forFile(name) {
            const isHere = name === "flocker.h" || Object.hasOwn(site.starter, name);
            return isHere ? (): void => bench.files.show(name) : undefined;
        },
    });
}

start().catch((why: unknown) => {
    alarm("start", `The page could not start. ${messageOf(why)}`);
});
