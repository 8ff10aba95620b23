/** Small helpers for the document. Text is only ever added as text. */

export function byId<Type extends HTMLElement = HTMLElement>(
    id: string,
    type: new () => Type = HTMLElement as new () => Type,
): Type {
    const found = document.getElementById(id);
    if (!(found instanceof type)) {
        throw new Error(`index.html has no #${id} of the right kind.`);
    }
    return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** Leaves the node alone if it already says so, which keeps a screen reader quiet. */
export function setText(element: Element, text: string): void {
    if (element.textContent !== text) {
        element.textContent = text;
    }
}

export function onClick(id: string, action: () => unknown): void {
    byId(id).addEventListener("click", () => void action());
}

export function button(
    label: string,
    action: () => unknown,
    className = "plain",
): HTMLButtonElement {
    return make("button", { type: "button", className, onclick: () => void action() }, label);
}

export function showPicture(canvas: HTMLCanvasElement, picture: ImageBitmap): HTMLCanvasElement {
    [canvas.width, canvas.height] = [picture.width, picture.height];
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    return canvas;
}

export function saveFile(name: string, bytes: Uint8Array | Blob | string): void {
    const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `action` once things have been quiet for a while, or at once on `flush`. */
export class Delayed {
    private timer: number | undefined;

    constructor(
        private readonly milliseconds: number,
        private readonly action: () => void,
    ) {}

    start(): void {
        this.cancel();
        this.timer = setTimeout(() => this.flush(), this.milliseconds);
    }

    startUnlessWaiting(): void {
        if (this.timer === undefined) {
            this.start();
        }
    }

    cancel(): void {
        clearTimeout(this.timer);
        this.timer = undefined;
    }

    flush(): void {
        if (this.timer !== undefined) {
            this.cancel();
            this.action();
        }
    }
}
