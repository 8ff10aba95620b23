/** The strip of tools beside the picture. */
import type { Icons } from "../shared/protocol";
import { byId, make, showPicture } from "./dom";
import type { Send } from "./stage";

/** The kinds that have a button of their own, after the one that the code steers. */
const COMMON_KINDS = ["rock", "light", "reactive-predator"];

function symbol(name: string): Node {
    const holder = make("template");
    holder.innerHTML = `<svg><use href="#i-${name}"/></svg>`;
    return holder.content;
}

export class Tools {
    private adds: string | undefined;

    constructor(private readonly send: Send) {}

    /** The button for more kinds stands for any kind that has none of its own. */
    showAdding(kind: string | undefined): void {
        this.adds = kind;
        const buttons = [...byId("tools").querySelectorAll("button")].filter(
            ({ dataset }) => dataset.action === undefined,
        );
        const taken = buttons.find(({ value }) => value === kind) ?? buttons.at(-1);
        for (const button of buttons) {
            button.ariaPressed = String(kind !== undefined && button === taken);
        }
    }

    private tool(name: string, label: string): HTMLElement {
        const button = make("button", { title: label, ariaLabel: label }, symbol(name));
        button.dataset.action = `tool-${name}`;
        return button;
    }

    private button(value: string, label: string, ...content: (Node | string)[]): HTMLButtonElement {
        const onclick = (): void => this.send("add_kind", value);
        return make("button", { value, title: label, ariaLabel: label, onclick }, ...content);
    }

    show({ kinds }: Icons): void {
        const adder = ({ name, picture }: Icons["kinds"][number], ...more: string[]): HTMLElement =>
            this.button(name, `Add a ${name}`, showPicture(make("canvas"), picture), ...more);
        const steered = kinds.filter((kind) => kind.steered).map(({ name }) => name);
        const common = [...new Set([...steered, ...COMMON_KINDS])];
        const more = make(
            "button",
            { title: "Add another kind", ariaLabel: "Add another kind" },
            symbol("more"),
        );
        more.setAttribute("popovertarget", "kind-menu");
        byId("tools").replaceChildren(
            this.tool("select", "Select and move"),
            ...common
                .flatMap((name) => kinds.filter((kind) => kind.name === name))
                .map((kind) => adder(kind)),
            more,
            this.tool("wall", "Draw a wall"),
            this.tool("erase", "Erase"),
        );
        byId("kind-menu").replaceChildren(
            ...kinds.map((kind) => Object.assign(adder(kind, kind.name), { title: kind.help })),
        );
        this.showAdding(this.adds);
    }
}
