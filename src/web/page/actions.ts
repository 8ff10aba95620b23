/**
 * The engine's actions, which the window has too. An element with `data-action` does the one of
 * that name, and shows whether it is on.
 */
import type { Action, Status } from "../shared/protocol";
import { byId } from "./dom";
import { addKeys, nameOfKey, type Shortcut } from "./keys";
import type { Send } from "./stage";

/** GTK's names for keys, where a browser has others. */
const KEYS: Record<string, string> = {
    ...{ space: " ", period: ".", comma: ",", slash: "/", plus: "+", minus: "-", equal: "=" },
    ...{ left: "arrowleft", right: "arrowright", up: "arrowup", down: "arrowdown" },
    return: "enter",
};

/** Reloading stays the browser's, and it does not tell the keypad apart. */
const NOT_OURS = /^(F5|KP_.*)$/;

function keyFrom(accelerator: string): string {
    const key = accelerator.replace(/<\w+>/g, "").toLowerCase();
    const held = Object.entries({ Primary: "ctrl+", Alt: "alt+", Shift: "shift+" })
        .filter(([name]) => accelerator.includes(`<${name}>`))
        .map(([, ours]) => ours);
    return held.join("") + (KEYS[key] ?? key);
}

const elements = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-action]")];

export class Actions {
    private isListed = false;
    private first: Status["actions"] | undefined;
    private latest: Status["actions"] = {};

    constructor(private readonly send: Send) {
        addEventListener("click", ({ target }) => {
            const name = (target as Element).closest<HTMLElement>("[data-action]")?.dataset.action;
            if (name !== undefined) {
                send("act", name);
            }
        });
    }

    list(actions: Action[]): void {
        const groups: { title: string; shortcuts: Shortcut[] }[] = [];
        for (const { name, keys = "", title } of this.isListed ? [] : actions) {
            if (name === undefined) {
                groups.push({ title, shortcuts: [] });
                continue;
            }
            const ours = keys.split(" ").flatMap((key) => (NOT_OURS.test(key) ? [] : keyFrom(key)));
            const shown = nameOfKey(ours[0] ?? "");
            const run = (): void => this.send("act", name);
            groups.at(-1)?.shortcuts.push({ keys: ours, words: title, shown, run });
            for (const element of elements().filter(({ dataset }) => dataset.action === name)) {
                (element.closest("label") ?? element).title = `${title} (${shown})`;
            }
        }
        this.isListed = true;
        groups.forEach((group) => addKeys({ ...group, within: byId("picture") }));
    }

    /** For a link: the switches for drawing that are not as they were at the start. */
    switched(): { on?: string; off?: string } {
        const names = (state: string): string | undefined =>
            Object.keys(this.latest)
                .filter((name) => this.latest[name] === state && !/^(tool|add)-/.test(name))
                .filter((name) => (this.first?.[name] === "on") !== (state === "on"))
                .join(",") || undefined;
        return { on: names("on"), off: names("off") };
    }

    show({ actions }: Status): void {
        this.first ??= actions;
        this.latest = actions;
        for (const element of elements()) {
            const state = actions[element.dataset.action ?? ""];
            element.toggleAttribute("disabled", state === "impossible");
            if (element instanceof HTMLInputElement) {
                element.checked = state === "on";
            } else if (state === "on" || element.ariaPressed !== null) {
                element.ariaPressed = String(state === "on");
            }
        }
    }
}
