/**
 * What presenting needs beside the picture, in the page and on a lecture's site. The engine paints
 * the whole slide, so its words and sliders are repeated here, unseen, for a screen reader.
 */
import type { Slide, Status } from "../shared/protocol";
import { byId, make, setText } from "./dom";
import { keyOf } from "./keys";
import type { Send } from "./stage";

export class SlideTwin {
    private readonly words = make("p", { id: "slide-words", role: "status" });
    private readonly sliders: HTMLInputElement[] = [];

    constructor(private readonly send: Send) {
        byId("picture").append(this.words);
    }

    private addSlider(index: number): HTMLInputElement {
        const input = make("input", { type: "range", className: "slide-slider", step: "any" });
        input.onfocus = (): void => this.send("slider", index, NaN);
        input.oninput = (): void => this.send("slider", index, input.valueAsNumber);
        byId("picture").append(input);
        return input;
    }

    show({ words, sliders }: Slide): void {
        setText(this.words, words.filter(Boolean).join("\n"));
        for (const unused of this.sliders.splice(sliders.length)) {
            if (unused === document.activeElement) {
                byId("picture").focus();
            }
            unused.remove();
        }
        sliders.forEach(({ label, text, value, min, max, ...box }, index) => {
            const input = (this.sliders[index] ??= this.addSlider(index));
            Object.assign(input, { ariaLabel: label, ariaValueText: text, min, max, value });
            for (const [side, pixels] of Object.entries(box)) {
                input.style.setProperty(side, `${pixels}px`);
            }
        });
    }
}

/**
 * A clicker's keys come before whatever has the focus. `turn` gets 1 or -1, and gives false if
 * there are no pages to turn just now.
 */
export function setUpClicker(
    status: () => Status | undefined,
    turn: (places: number) => boolean,
): void {
    const listener = (event: KeyboardEvent): void => {
        const arrows = status()?.arrowsTurn ? ["arrowleft", "arrowright"] : [];
        const at = ["pageup", "pagedown", ...arrows].indexOf(keyOf(event));
        if (at >= 0 && document.querySelector("dialog[open]") === null && turn(at % 2 ? 1 : -1)) {
            event.preventDefault();
            event.stopPropagation();
        }
    };
    addEventListener("keydown", listener, { capture: true });
}

/** It is refused inside a slide, where filling the frame is what is wanted. */
export function fillScreen(on: boolean): void {
    const change = async (): Promise<void> =>
        on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change().catch(() => undefined);
}
