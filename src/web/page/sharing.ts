/** Copy a link, and Ask for help: both pass on what is on screen. */
import { messageOf } from "../shared/download";
import type { Site } from "../shared/protocol";
import { HELP_FILE, packWork } from "./archive";
import type { Bench } from "./bench";
import { onClick, saveFile } from "./dom";
import { type Link, writeLink } from "./links";
import { ask, choose, copyable, notice } from "./panes";
import { TRIED, type Work } from "./work";

const MIXED =
    "This run was changed on the way, by an edit or by new code, and a link cannot hold that. It runs the world as it is now from the start, so the picture may differ. Restart to see what they will see.";

function viewOf({ transport, actions }: Bench, waits: boolean): Link {
    const { playing = true, frame, selected = -1, hash } = transport.status ?? {};
    return {
        step: playing && !waits ? undefined : frame,
        select: selected < 0 ? undefined : selected,
        state: transport.isMixed ? undefined : hash,
        ...actions.switched(),
    };
}

async function copyLink(bench: Bench): Promise<void> {
    const { gallery, worlds, transport } = bench;
    const world = gallery.shown === undefined ? worlds.text : gallery.changedText;
    const { href } = writeLink({ gallery: gallery.shown?.name, world, ...viewOf(bench, false) });
    try {
        await navigator.clipboard.writeText(href);
    } catch {
        await ask("A link to this world", [
            transport.isMixed ? MIXED : "",
            copyable(href, "Link", "Copy"),
        ]);
        return;
    }
    if (transport.isMixed) {
        await ask("Copied, but not quite what you see", [MIXED]);
    } else {
        notice("Copied a link. It holds this world, and none of your code.");
    }
}

async function askForHelp(bench: Bench, site: Site, work: Work): Promise<void> {
    const { worlds, files, transport, gallery } = bench;
    const isAtBench = gallery.shown === undefined;
    const view = isAtBench ? viewOf(bench, true) : {};
    const link = writeLink({
        open: worlds.name,
        ...view,
        help: {
            from: "a request for help",
            files: worlds.isOwn
                ? work.files
                : { ...work.files, [TRIED + worlds.name]: worlds.text },
            stamp: site.stamp,
            file: files.shown,
            line: files.editor.line,
        },
    });
    const at = view.step === undefined ? "" : ` at step ${view.step}`;
    const selection = view.select === undefined ? "" : ", with the same agent selected";
    const body = [
        `Whoever opens this link sees your files, and ${worlds.name}${at}${selection}. They can run and check it, and their own work is not touched.`,
        isAtBench && transport.isMixed ? MIXED : "",
        copyable(link.href, "Link", "Copy the link"),
        "It holds your code, so send it only to your course's staff. Where a long link gets cut short, send the file: they choose Open…",
    ];
    if (await choose("Ask for help", body.filter(Boolean), ["Download as a file"], "Close")) {
        saveFile("help.zip", packWork({ ...work.files, [HELP_FILE]: link.hash }, site));
    }
}

export function setUpSharing(bench: Bench, site: Site, work: Work): void {
    const fail = (why: unknown): unknown => ask("There is no link", [messageOf(why)]);
    onClick("share", () => copyLink(bench).catch(fail));
    onClick("ask-help", () => askForHelp(bench, site, work).catch(fail));
}
