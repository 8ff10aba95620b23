/** The keys that only the page has. Those for the world come from the engine: see actions.ts. */
import type { Bench } from "./bench";
import { byId } from "./dom";
import type { Shortcut, ShortcutGroup } from "./keys";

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
        {
            keys: ["pageup", "pagedown"],
            shown: "Page Up, Down",
            words: "Through the gallery",
            run: (which) => bench.gallery.move(which ? 1 : -1),
        },
        { keys: ["escape"], words: "Let go", run: letGo },
    ];
}

export function shortcutsOf(bench: Bench): ShortcutGroup[] {
    return [
        { title: "Anywhere", within: window, shortcuts: anywhere(bench) },
        { title: "In the editor", within: byId("editor"), shortcuts: IN_EDITOR },
        { title: "In the world", within: byId("picture"), shortcuts: onPicture(bench) },
    ];
}
