/** Tabs, splitters, menus and dialogs: the parts that know nothing of flocks. */
import { button, byId, Delayed, make, setText } from "./dom";

function tabsBeside(tab: Element): HTMLElement[] {
    return [...(tab.parentElement?.children ?? [])] as HTMLElement[];
}

export function selectTab(tab: HTMLElement): void {
    for (const each of tabsBeside(tab)) {
        each.ariaSelected = String(each === tab);
        each.tabIndex = each === tab ? 0 : -1;
        document
            .getElementById(each.getAttribute("aria-controls") ?? "")
            ?.toggleAttribute("hidden", each !== tab);
    }
}

export function showPane(id: string): void {
    selectTab(byId(`tab-${id}`));
}

function setUpTabs(list: HTMLElement): void {
    list.addEventListener("click", ({ target }) => {
        const tab = (target as Element).closest<HTMLElement>("[id^=tab-]");
        if (tab !== null) {
            selectTab(tab);
        }
    });
    list.addEventListener("keydown", (event) => {
        const tabs = tabsBeside(event.target as Element).filter((tab) => tab.offsetWidth > 0);
        const at = tabs.indexOf(event.target as HTMLElement);
        const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
        if (to !== undefined) {
            event.preventDefault();
            tabs.at(to % tabs.length)?.focus();
            tabs.at(to % tabs.length)?.click();
        }
    });
    if (list.firstElementChild instanceof HTMLElement) {
        selectTab(list.firstElementChild);
    }
}

function setUpSplitter(splitter: HTMLElement): void {
    const pane = byId(splitter.dataset.pane ?? "");
    const isUpright = splitter.ariaOrientation === "vertical";
    const sign = pane === splitter.previousElementSibling ? 1 : -1;
    const size = (): number => (isUpright ? pane.offsetWidth : pane.offsetHeight);
    const along = (event: PointerEvent): number => (isUpright ? event.clientX : event.clientY);
    const describe = (): void => {
        const whole = isUpright ? innerWidth : innerHeight;
        splitter.ariaValueNow = String(Math.round((100 * size()) / whole));
    };
    const resize = (pixels: number): void => {
        document.documentElement.style.setProperty(
            splitter.dataset.size ?? "",
            `${Math.max(pixels, 0)}px`,
        );
        describe();
    };
    describe();
    splitter.addEventListener("pointerdown", (down) => {
        const before = size();
        down.preventDefault();
        splitter.setPointerCapture(down.pointerId);
        splitter.onpointermove = (move): void =>
            resize(before + sign * (along(move) - along(down)));
    });
    splitter.addEventListener("lostpointercapture", () => (splitter.onpointermove = null));
    splitter.addEventListener("keydown", ({ key }) => {
        const move = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
        if (move !== undefined) {
            resize(size() + sign * move * 32);
        }
    });
}

function setUpMenu(menu: HTMLElement): void {
    menu.addEventListener("beforetoggle", () => {
        const box = document.querySelector(`[popovertarget="${menu.id}"]`)?.getBoundingClientRect();
        const { top = 0, bottom = 0, right = 0 } = box ?? {};
        const opensUp = top > innerHeight * 0.6;
        menu.style.top = opensUp ? "" : `${bottom + 4}px`;
        menu.style.bottom = opensUp ? `${innerHeight - top + 4}px` : "";
        menu.style.right = `${Math.min(innerWidth - right, innerWidth - 240)}px`;
        menu.style.maxHeight = `${(opensUp ? top : innerHeight - bottom) - 12}px`;
    });
    menu.addEventListener("click", ({ target }) => {
        if ((target as Element).closest("button") !== null) {
            menu.hidePopover();
        }
    });
}

/** As in style/compact.css: the world then takes turns with the assignment and the report. */
const compact = matchMedia("(max-width: 1199px)");

export function showWorld(): void {
    if (compact.matches) {
        showPane("world");
    }
}

export function setUpPanes(): void {
    document.querySelectorAll<HTMLElement>("[role=tablist]").forEach(setUpTabs);
    document.querySelectorAll<HTMLElement>(".splitter").forEach(setUpSplitter);
    document.querySelectorAll<HTMLElement>(".menu").forEach(setUpMenu);
    for (const closer of document.querySelectorAll<HTMLElement>("[data-closes]")) {
        closer.onclick = (): void => closer.closest("dialog")?.close();
    }
    showWorld();
    compact.addEventListener("change", () => {
        if (!compact.matches && byId("tab-world").ariaSelected === "true") {
            showPane("handout");
        }
    });
}

const fading = new Delayed(4000, () => setText(byId("notice"), ""));

/** A sentence to show for a moment. */
export function notice(text: string): void {
    setText(byId("notice"), text);
    fading.start();
}

const alarms = new Map<string, string>();

/** A sentence in red that stays, until the same source replaces it with "". */
export function alarm(source: string, text: string): void {
    const all = [...alarms.set(source, text).values()].filter(Boolean);
    setText(byId("alarm"), all.join("\n"));
    byId("alarm").hidden = all.length === 0;
}

export function hideBar(name: string): void {
    document.getElementById(`bar-${name}`)?.remove();
}

/** Words and buttons under the header, which stay in view until they are hidden. */
export function showBar(name: string, words: string, ...buttons: HTMLElement[]): void {
    hideBar(name);
    byId("bars").append(make("div", { id: `bar-${name}` }, make("p", {}, words), ...buttons));
}

/** Takes down the question that is open, as if it were cancelled. */
export function closeQuestion(): void {
    document.getElementById("question")?.dispatchEvent(new Event("close"));
}

/**
 * Gives the answer that was pressed, or nothing for `no` and for Escape. Enter in a field gives the
 * first. It submits no form, since a sandboxed frame may forbid that.
 */
export function choose(
    title: string,
    body: (Node | string)[],
    answers: string[],
    no = "Cancel",
): Promise<string | undefined> {
    closeQuestion();
    return new Promise((resolve) => {
        const end = (answer?: string): void => {
            const fields = answer === undefined ? [] : [...dialog.querySelectorAll("input")];
            if (fields.every((field) => field.reportValidity())) {
                dialog.close();
                dialog.remove();
                resolve(answer);
            }
        };
        const buttons = answers.map((each, at) =>
            button(each, () => end(each), at ? "plain" : "primary"),
        );
        const dialog = make(
            "dialog",
            { id: "question", ariaLabel: title, onclose: () => end() },
            make("h2", {}, title),
            ...body.map((each) => (typeof each === "string" ? make("p", {}, each) : each)),
            make(
                "footer",
                {},
                ...buttons,
                button(no, () => end()),
            ),
        );
        dialog.onkeydown = (event): void => {
            if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
                event.preventDefault();
                end(answers[0]);
            }
        };
        document.body.append(dialog);
        dialog.showModal();
    });
}

/** With no word for yes, it only tells. */
export async function ask(title: string, body: (Node | string)[], yes?: string): Promise<boolean> {
    return (await choose(title, body, yes ? [yes] : [], yes ? "Cancel" : "OK")) !== undefined;
}

/** A text in a field, with a button that copies it. It can be copied by hand where that is refused. */
export function copyable(text: string, ariaLabel: string, label: string): HTMLElement {
    const field = make("input", { type: "text", value: text, readOnly: true, ariaLabel });
    const copy = async (): Promise<void> => {
        field.select();
        try {
            await navigator.clipboard.writeText(text);
            setText(copier, "Copied");
        } catch {
            setText(copier, "Press Ctrl+C");
        }
    };
    const copier = button(label, copy, "primary");
    return make("div", { className: "copyable" }, field, copier);
}
