/** A visit shows someone else's work, to run and check. The reader's own is put aside, untouched. */
import { button, byId } from "./dom";
import { type Link, type Parcel, writeLink } from "./links";
import { hideBar, showBar } from "./panes";
import type { Stage } from "./stage";
import type { Work } from "./work";
import type { Worlds } from "./worlds";

export class Visits {
    private ownWorld = "";
    private visited: Parcel | undefined;

    /** `follow` opens a link, and calls `enter` on the way. */
    constructor(
        private readonly work: Work,
        private readonly worlds: Worlds,
        private readonly stage: Stage,
        private readonly follow: (link: Link) => void,
    ) {}

    /** The link goes in the address, so that a reload comes back to it and Back leaves it. */
    go(link: Link): void {
        let address = location.pathname + location.search;
        try {
            address += writeLink(link).hash;
        } catch {
            /* Work that is too large for a link is visited until the next reload. */
        }
        history.pushState(null, "", address);
        this.follow(link);
    }

    /** With no parcel, it goes back to the reader's own work. */
    enter(parcel: Parcel | undefined): void {
        if (parcel === undefined && this.visited === undefined) {
            return;
        }
        this.ownWorld = this.visited === undefined ? this.worlds.name : this.ownWorld;
        this.visited = parcel;
        this.worlds.name = this.ownWorld;
        this.work.visit(parcel?.files);
        /* Neither may ever take another person's work for one's own. */
        for (const id of ["hand-in", "history"]) {
            byId(id).toggleAttribute("disabled", parcel !== undefined);
        }
        hideBar("visit");
        if (parcel !== undefined) {
            this.showBar(parcel);
            this.stage.mismatch(parcel.stamp).then(
                (mismatch) => mismatch && this.visited === parcel && this.showBar(parcel, mismatch),
                () => undefined,
            );
        }
    }

    private showBar({ from }: Parcel, mismatch = ""): void {
        showBar(
            "visit",
            `You are visiting ${from}. Your own work is untouched, and changes here are not kept. ${mismatch}`,
            button("Back to my work", () => this.go({}), "primary"),
        );
    }
}
