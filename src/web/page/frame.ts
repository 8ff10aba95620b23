/**
 * The page inside a course platform's frame. A browser keeps a frame's storage apart from a tab's,
 * Safari does not keep it at all, and a sandbox may drop a download without a word.
 */
import { messageOf } from "../shared/download";
import type { Site } from "../shared/protocol";
import { button, make } from "./dom";
import { writeLink } from "./links";
import { ask, copyable, showBar } from "./panes";
import { differingNames, type Work } from "./work";

export const isFramed = window.top !== window.self;

async function offerOwnTab(site: Site, work: Work): Promise<void> {
    const hasWork = differingNames(work.all, site.starter).length > 0;
    const parcel = { from: "the work from the frame", files: work.all, stamp: site.stamp };
    const { href } = writeLink(hasWork ? { [work.isVisiting ? "help" : "bring"]: parcel } : {});
    await ask("Go on in its own tab", [
        make(
            "p",
            {},
            make("a", { href, target: "_blank" }, "Open the page in its own tab"),
            hasWork ? ", with your work." : ".",
        ),
        "If nothing opens, or nothing can be downloaded there, paste this address into a new tab.",
        copyable(href, "Address", "Copy"),
    ]);
}

export function ownTabButton(site: Site, work: Work): HTMLElement {
    const fail = (why: unknown): unknown => ask("There is no link", [messageOf(why)]);
    return button("Its own tab…", () => offerOwnTab(site, work).catch(fail), "primary");
}

export function warnOfFrame(site: Site, work: Work): void {
    if (isFramed) {
        showBar(
            "frame",
            "This page is inside another. Your browser may forget work that is done here, and may block Hand in.",
            ownTabButton(site, work),
        );
    }
}
