/** The keys that only the page has. Those for the world come from the engine: see actions.ts. */
import type { Bench } from "./bench";
import { byId } from "./dom";
import { keyOf, type Shortcut, type ShortcutGroup } from "./keys";

const click = (id: string) => (): void => byId(id).click();

function anywhere(bench: Bench): Shortcut[] {
    const places = [byId("tab-handout"), bench.files.editor, byId("picture")];
    const panes = ["reading", "writing", "watching"].map((id) => byId(id));
    const nextPane = (): void => {
        places[
            (panes.findIndex((pane) => pane.contains(document.activeElement)) + 1) % places.length
        ]?.focus();
    };
    return [
        { keys: ["ctrl+s"], words: "Run the code now", run: () => bench.save() },
        { keys: ["ctrl+enter"], words: "Check", run: click("check") },
        { keys: ["ctrl+o"], words: "Open files", run: click("open") },
        { keys: ["f6"], words: "The next pane", run: nextPane },
        { keys: ["f1"], words: "This help", run: click("help") },
    ];
}

const IN_EDITOR: Shortcut[] = [
    { keys: [], shown: "Esc, then Tab", words: "Leave the editor" },
    { keys: ["ctrl+f"], words: "Find and replace" },
    { keys: ["ctrl+/"], words: "Comment out" },
    { keys: ["ctrl+ "], words: "Names from flocker.h" },
    { keys: ["tab"], words: "Take the name that is offered" },
];

function onPicture(bench: Bench): Shortcut[] {
    const letGo = (): void => {
        bench.send("act", "tool-select");
        bench.send("select", -1);
        bench.present(false);
    };
    return [
        { keys: ["g"], words: "A right answer, in grey", run: click("look-ghost") },
        { keys: ["p"], words: "Present", run: click("present") },
        { keys: [], shown: "Page Up, Down", words: "The next world, in the gallery or presenting" },
        { keys: ["escape"], words: "Let go", run: letGo },
    ];
}

/**
 * Undo acts on the pane that was used last. Left to itself, a browser would undo the last typing,
 * wherever that was.
 */
export function setUpUndo(bench: Bench): void {
    let isInWorld = false;
    for (const event of ["pointerdown", "focusin"]) {
        const listener = ({ target }: Event): unknown =>
            (isInWorld = target instanceof Node && byId("watching").contains(target));
        addEventListener(event, listener, { capture: true });
    }
    addEventListener("keydown", (event) => {
        const at = ["ctrl+z", "ctrl+shift+z", "ctrl+y"].indexOf(keyOf(event));
        if (at >= 0 && (event.target as Element).closest("dialog, #editor") === null) {
            event.preventDefault();
            if (isInWorld) {
                bench.send("act", at === 0 ? "undo" : "redo");
            } else {
                bench.files.editor.undo(at === 0);
            }
        }
    });
}

export function shortcutsOf(bench: Bench): ShortcutGroup[] {
    return [
        { title: "Anywhere", within: window, shortcuts: anywhere(bench) },
        { title: "In a trace", within: window, shortcuts: bench.tracer.shortcuts },
        { title: "In the editor", within: byId("editor"), shortcuts: IN_EDITOR },
        { title: "In the world", within: byId("picture"), shortcuts: onPicture(bench) },
    ];
}
