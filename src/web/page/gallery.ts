/** The scenes and the recorded demos. None of them needs the compiler. */
import { downloadZippedText, messageOf } from "../shared/download";
import type { Change, Exhibit, Site } from "../shared/protocol";
import { byId, make, setText } from "./dom";
import { notice, showPane } from "./panes";
import type { Send } from "./stage";

/** No text of the workbench has this edition, so what is changed here is never kept. */
const EDITION = -1;

export class Gallery {
    private readonly cards = new Map<Exhibit, HTMLElement>();
    shown: Exhibit | undefined;
    /** Its text, once a slider has moved. */
    changedText: string | undefined;

    constructor(
        private readonly site: Site,
        private readonly send: Send,
    ) {
        for (const [heading, recorded] of [
            ["Scenes", false],
            ["Recorded demos", true],
        ] as const) {
            const exhibits = site.gallery.filter((exhibit) => exhibit.recorded === recorded);
            if (exhibits.length > 0) {
                byId("gallery").append(
                    make("h2", {}, heading),
                    ...exhibits.map((each) => this.cardFor(each)),
                );
            }
        }
    }

    private cardFor(exhibit: Exhibit): HTMLElement {
        const picture = make("img", { loading: "lazy", src: exhibit.picture, alt: "" });
        const card = make("a", { href: `#gallery=${exhibit.name}` }, picture, exhibit.title);
        this.cards.set(exhibit, card);
        return card;
    }

    takeChange({ text, edition }: Change): void {
        if (edition === EDITION) {
            this.changedText = text;
        }
    }

    /** Gives false if it was not opened after all. */
    async show(name: string, changedText?: string): Promise<boolean> {
        const exhibit =
            this.site.gallery.find((each) => each.name === name) ?? this.site.gallery[0];
        this.shown = exhibit;
        this.changedText = changedText;
        for (const [each, card] of this.cards) {
            card.ariaCurrent = String(each === exhibit);
        }
        if (exhibit === undefined) {
            return false;
        }
        byId("watching").classList.toggle("recorded", exhibit.recorded);
        showPane("sliders");
        setText(byId("exhibit-words"), exhibit.words);
        byId("exhibit-words").title = exhibit.words;
        try {
            const text = changedText ?? (await downloadZippedText(exhibit.archive));
            if (this.shown === exhibit) {
                this.send("open", `${exhibit.name}.xml`, text, EDITION);
                this.send("play", true);
            }
            return this.shown === exhibit;
        } catch (why) {
            notice(messageOf(why));
            return false;
        }
    }

    move(places: number): void {
        const exhibits = [...this.cards.keys()];
        if (this.shown !== undefined) {
            const next = exhibits.at((exhibits.indexOf(this.shown) + places) % exhibits.length);
            location.hash = `gallery=${next?.name ?? ""}`;
        }
    }
}
