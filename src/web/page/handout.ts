/** The assignment's text. Where it names a command that the page has too, that becomes a button. */
import { download } from "../shared/download";
import { byId, make } from "./dom";

export interface HandoutLinks {
    /** Each gives what a click should do, or nothing if the page has no such thing. */
    forWorld(name: string): (() => void) | undefined;
    forFile(name: string): (() => void) | undefined;
}

/** The page's buttons that do what a command does. */
const BUTTONS: Record<string, [id: string, label: string] | undefined> = {
    grade: ["check", "Check"],
    handin: ["hand-in", "Hand in"],
    spar: ["spar", "Spar"],
};

function buttonFor(command: string, links: HandoutLinks): HTMLElement | undefined {
    const [, verb = "", world] = /^flockwork (\w+)(?: ([\w.-]+))?(?: --\w+)*$/.exec(command) ?? [];
    const [id, label = `▶ ${world ?? ""}`] = BUTTONS[verb] ?? [];
    const view = verb === "view" && world !== undefined ? links.forWorld(world) : undefined;
    const action = id === undefined ? view : (): void => byId(id).click();
    if (action === undefined) {
        return undefined;
    }
    const link = make("a", { className: "does" }, label);
    act(link, action);
    return link;
}

function act(link: HTMLAnchorElement, action: () => void): void {
    link.href = "#";
    link.onclick = (event): void => {
        event.preventDefault();
        action();
    };
}

function mendLink(link: HTMLAnchorElement, pane: HTMLElement, links: HandoutLinks): void {
    const target = link.getAttribute("href") ?? "";
    const showFile = links.forFile(target);
    if (target.startsWith("#")) {
        act(link, () =>
            pane.querySelector(`#${CSS.escape(`handout-${target.slice(1)}`)}`)?.scrollIntoView(),
        );
    } else if (showFile !== undefined) {
        act(link, showFile);
    } else if (/^(https?|mailto):/.test(target)) {
        link.target = "_blank";
    } else {
        link.replaceWith(...link.childNodes);
    }
}

/** For a hand-out with no `if terminal`: folds what "Getting started" says of commands. */
function foldAwayTerminal(body: HTMLElement): void {
    const heading = body.querySelector("#handout-getting-started");
    const folded = [];
    for (
        let at = heading?.nextElementSibling;
        at && !/^H\d$/.test(at.tagName);
        at = at.nextElementSibling
    ) {
        if (/flockwork|\.\.\/run|the window/.test(at.textContent)) {
            folded.push(at);
        }
    }
    if (folded.length > 0) {
        heading?.after(
            make("details", {}, make("summary", {}, "In a terminal, without this page"), ...folded),
        );
    }
}

export async function showHandout(links: HandoutLinks): Promise<void> {
    const html = await (await download("README.html")).text();
    const { body } = new DOMParser().parseFromString(html, "text/html");
    const pane = byId("handout");
    for (const element of body.querySelectorAll("[id]")) {
        element.id = `handout-${element.id}`;
    }
    foldAwayTerminal(body);
    for (const link of body.querySelectorAll("a")) {
        mendLink(link, pane, links);
    }
    for (const code of body.querySelectorAll(":not(pre, a) > code")) {
        code.replaceWith(buttonFor(code.textContent, links) ?? code);
    }
    const welcome = pane.querySelector("aside") ?? "";
    pane.append(...body.childNodes);
    pane.querySelector("h1")?.after(welcome);
}
