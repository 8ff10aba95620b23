/** The buttons and the timeline under the picture, and the words on it. */
import type { Status, Timeline } from "../shared/protocol";
import { byId, make, setText } from "./dom";
import type { Send } from "./stage";

export class Transport {
    private readonly time = byId("time", HTMLInputElement);
    private readonly speed = byId("speed", HTMLSelectElement);
    private isHeld = false;
    status: Status | undefined;
    isMixed = false;

    constructor(send: Send) {
        this.speed.addEventListener("change", () => send("speed", Number(this.speed.value)));
        this.time.addEventListener("input", () => send("seek", this.time.valueAsNumber));
        this.time.addEventListener("pointerdown", () => (this.isHeld = true));
        for (const event of ["pointerup", "pointercancel"]) {
            addEventListener(event, () => (this.isHeld = false));
        }
    }

    show(status: Status): void {
        const before = this.status;
        this.status = status;
        setText(byId("step"), `step ${status.step}`);
        setText(byId("hint"), status.hint);
        if (status.hash !== before?.hash) {
            byId("step").title = status.hash === undefined ? "" : `State hash ${status.hash}`;
        }
        if (status.playing !== before?.playing) {
            byId("play").ariaLabel = status.playing ? "Pause" : "Play";
            byId("play").classList.toggle("playing", status.playing);
        }
        if (status.speed !== before?.speed) {
            this.speed.value = String(status.speed);
        }
        if (!this.isHeld) {
            this.time.max = String(status.extent);
            this.time.valueAsNumber = status.frame;
        }
    }

    showMarks({ marks, isMixed }: Timeline): void {
        this.isMixed = isMixed;
        byId("marks").replaceChildren(
            ...marks.map(({ part, kind }) => {
                const mark = make("i", { className: kind, title: kind });
                mark.style.left = `${100 * part}%`;
                return mark;
            }),
        );
    }
}
