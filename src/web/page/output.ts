/** The Output pane: what the code prints, with who printed it. */
import { SPEAKER } from "../shared/protocol";
import { byId, Delayed, make, onClick, setText } from "./dom";

const [MOST_CHARACTERS, MOST_SHOWN, MOST_KEPT] = [100_000, 300, 3000];

interface Entry {
    heading: string;
    text: string;
    /** The id of the agent whose call printed it. */
    speaker?: number;
}

/** It keeps the latest, and follows the end unless it has been scrolled. */
export class Output {
    private readonly pane = byId("output");
    private kept: Entry[] = [];
    private waiting: Entry[] = [];
    private readonly showing = new Delayed(150, () => this.flush());
    private heard = -1;
    /** The name of the kind that the code steers. */
    kind = "flocker";

    constructor() {
        onClick("clear-output", () => this.clear());
    }

    clear(): void {
        [this.kept, this.waiting] = [[], []];
        this.pane.replaceChildren();
        byId("output-dot").hidden = true;
    }

    /** Shows only what this agent printed, or with -1 everything. */
    listenTo(id: number): void {
        if (id !== this.heard) {
            this.heard = id;
            setText(byId("heard"), id < 0 ? "" : `Only ${this.kind} ${id}`);
            this.pane.replaceChildren();
            this.waiting = [...this.kept];
            this.flush();
        }
    }

    add(heading: string, printed: string): void {
        const [first = "", ...rest] = printed.split(SPEAKER.pattern);
        const entries: Entry[] = first === "" ? [] : [{ heading, text: first }];
        for (let at = 0; at < rest.length; at += 2) {
            entries.push({ heading, speaker: Number(rest[at]), text: rest[at + 1] ?? "" });
        }
        this.kept.push(...entries);
        this.waiting.push(...entries);
        this.showing.startUnlessWaiting();
    }

    private flush(): void {
        const { pane, heard } = this;
        const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 8;
        const wanted = this.waiting
            .splice(0)
            .filter(({ speaker = heard }) => heard < 0 || speaker === heard);
        this.kept = this.kept.slice(-MOST_KEPT);
        for (const { heading, speaker, text } of wanted.slice(-MOST_SHOWN)) {
            const name = speaker === undefined ? heading : `${heading}, ${this.kind} ${speaker}`;
            pane.append(make("div", {}, make("span", {}, name), make("pre", {}, text)));
        }
        let [characters, entries] = [0, 0];
        for (const entry of [...pane.children].reverse()) {
            if (characters > MOST_CHARACTERS || ++entries > MOST_SHOWN) {
                entry.remove();
            }
            characters += entry.textContent.length;
        }
        byId("output-dot").hidden = entries === 0;
        if (atEnd) {
            pane.scrollTop = pane.scrollHeight;
        }
    }
}
