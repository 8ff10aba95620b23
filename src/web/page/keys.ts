/** The keyboard: one table behind both the keys and the help that lists them. */
import { byId, make } from "./dom";

export interface Shortcut {
    /** As KeyboardEvent.key names them, in lower case, after any "ctrl+", "alt+" and "shift+". */
    keys: string[];
    words: string;
    /** Gets the index of the key that was pressed. Without it, the key is only listed. */
    run?: (which: number) => unknown;
    /** How the help names the keys, where listing them would be too long. */
    shown?: string;
}

export interface ShortcutGroup {
    title: string;
    /** They act while the focus is in this element. */
    within: EventTarget;
    shortcuts: Shortcut[];
}

const NAMES: Record<string, string> = {
    " ": "Space",
    arrowleft: "←",
    arrowright: "→",
    arrowup: "↑",
    arrowdown: "↓",
    escape: "Esc",
};

export function nameOfKey(key: string): string {
    return key.replace(
        /[a-z]+| /g,
        (word) => NAMES[word] ?? word.replace(/^./, (first) => first.toUpperCase()),
    );
}

export function keyOf(event: KeyboardEvent): string {
    /* Some layouts need Shift for a digit or a sign, so it counts only with letters and named keys. */
    const shift = event.shiftKey && /^[a-z]/i.test(event.key) ? "shift+" : "";
    const held = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.altKey ? "alt+" : "");
    return held + shift + event.key.toLowerCase();
}

export function addKeys({ title, within, shortcuts }: ShortcutGroup): void {
    const listener = (event: KeyboardEvent): void => {
        const key = keyOf(event);
        const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
        if (shortcut?.run !== undefined) {
            event.preventDefault();
            event.stopPropagation();
            shortcut.run(shortcut.keys.indexOf(key));
        }
    };
    within.addEventListener("keydown", listener as EventListener, { capture: true });
    byId("key-list").append(
        make("h3", {}, title),
        ...shortcuts.map(({ keys, words, shown }) =>
            make("div", {}, words, make("kbd", {}, shown ?? keys.map(nameOfKey).join("  "))),
        ),
    );
}
