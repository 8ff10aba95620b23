/** A view of what differs between two sets of files. */
import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import type { Files } from "../shared/protocol";
import { make } from "./dom";
import { languageOf } from "./editor";
import { differingNames, TRIED } from "./work";

/** Fills the pane, and gives the function that empties it. */
export function changesBetween(pane: HTMLElement, old: Files, now: Files): () => void {
    const views = differingNames(old, now).map((name) => {
        const fate = name.startsWith(TRIED)
            ? ""
            : old[name] === undefined
              ? " (new)"
              : now[name] === undefined
                ? " (deleted)"
                : "";
        pane.append(make("h3", {}, name.replace(TRIED, "") + fate));
        const extensions = [
            lineNumbers(),
            languageOf(name),
            EditorView.lineWrapping,
            EditorView.editable.of(false),
            EditorState.readOnly.of(true),
            EditorView.contentAttributes.of({ "aria-label": "Changed lines" }),
            unifiedMergeView({
                original: old[name] ?? "",
                mergeControls: false,
                collapseUnchanged: { margin: 3 },
            }),
        ];
        return new EditorView({ parent: pane, doc: now[name] ?? "", extensions });
    });
    return () => {
        views.forEach((view) => view.destroy());
        pane.replaceChildren();
    };
}
