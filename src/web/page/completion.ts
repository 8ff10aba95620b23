/** Offers the names that flocker.h explains, with its comments. */
import {
    acceptCompletion,
    autocompletion,
    type Completion,
    type CompletionSource,
    moveCompletionSelection,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";

function namesIn(header: string): { fields: Completion[]; others: Completion[] } {
    const [explained = ""] = header.split("/* ----");
    const found = (pattern: RegExp): Completion[] =>
        [...explained.matchAll(pattern)].map(({ groups = {} }) => ({
            label: groups.name ?? "",
            detail: groups.detail,
            info: groups.info?.replace(/\s*\n[\s*]*/g, " "),
        }));
    const fields = found(/^ +\w+ (?<name>\w+)(\[\d+\])?; +\/\* (?<info>[^]*?) \*\//gm);
    const others = [
        ...found(
            /\/\* (?<info>((?!\*\/)[^])*) \*\/\nstatic inline \w+ (?<name>\w+)(?<detail>\(.*\));/g,
        ),
        ...found(/^ +(?<name>[A-Z]+),? +\/\* (?<info>.*) \*\//gm),
        ...found(/^\} (?<name>\w+);/gm),
    ];
    return { fields: [...new Map(fields.map((each) => [each.label, each])).values()], others };
}

function completeFrom(header: string): CompletionSource {
    const { fields, others } = namesIn(header);
    return (context) => {
        const from = context.matchBefore(/\w*/)?.from ?? context.pos;
        const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
        const isField = /([a-z_\])]\.|->)$/i.test(before);
        const isComment = /\/[/*]|^\s*\* |"/.test(before);
        if (!context.explicit && (isComment || (!isField && context.pos - from < 4))) {
            return null;
        }
        const typed = context.state.sliceDoc(from, context.pos);
        const options = (isField ? fields : others).filter(
            ({ label }) => label.startsWith(typed) && label !== typed,
        );
        return { from, options };
    };
}

const acceptFirst: Command = (view) =>
    acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

/**
 * No name is chosen until an arrow or Tab chooses it. So Enter starts a new line, even after
 * `separation`, which is also how a longer name begins.
 */
export function completion(header: string): Extension {
    return [
        autocompletion({ override: [completeFrom(header)], icons: false, selectOnOpen: false }),
        Prec.highest(keymap.of([{ key: "Tab", run: acceptFirst }])),
    ];
}
