/** Links that hold a world, or work. All of it is after the #, so it never reaches the host. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { siteUrl } from "../shared/download";
import type { Files } from "../shared/protocol";

const LARGEST = 1 << 20;
const MOST_FILES = 100;

/** Someone's work. */
export interface Parcel {
    /** Names it in a sentence, as "handin.zip". */
    from: string;
    files: Files;
    /** Which assignment and rules it is for. */
    stamp?: string;
    /** Where the editor was. */
    file?: string;
    line?: number;
}

export interface Link {
    /** The XML of a world. */
    world?: string;
    /** The name of a sample world, or of one of the student's own. */
    open?: string;
    /** The name of a demo or a scene; "" for the first. With `world`, that is its changed text. */
    gallery?: string;
    /** The number of a world in a lecture, from 1. With `world`, that is its changed text. */
    slide?: number;
    /** Wait at this step, with this agent selected. */
    step?: number;
    select?: number;
    /** The hash of the state that the sender saw there. */
    state?: string;
    /** Actions to switch on and off, with commas between. */
    on?: string;
    off?: string;
    present?: boolean;
    /** Work to visit. */
    help?: Parcel;
    /** Work to offer as the reader's own. */
    bring?: Parcel;
}

function pack(text: string): string {
    const bytes = strToU8(text);
    if (bytes.length > LARGEST) {
        throw new Error("This is over 1 MB, which is too much for a link. Send it as a file.");
    }
    const letters = strFromU8(deflateSync(bytes, { level: 9 }), true);
    return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A link that someone wrote by hand may hold the XML as it is. */
function unpack(packed: string, what: string): string {
    if (packed.trimStart().startsWith("<")) {
        return packed;
    }
    let bytes;
    try {
        const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
        bytes = inflateSync(strToU8(letters, true), { out: new Uint8Array(LARGEST + 1) });
    } catch {
        throw new Error(`The ${what} in this link is damaged. Was the link cut short?`);
    }
    if (bytes.length > LARGEST) {
        throw new Error(`The ${what} in this link is over 1 MB. Ask for it as a file.`);
    }
    return strFromU8(bytes);
}

/** Anyone can write a link, so nothing in it is taken on trust. */
function parcelFrom(packed: string): Parcel {
    const text = unpack(packed, "work");
    const words = (value: unknown): string | undefined =>
        typeof value === "string" ? value.slice(0, 200) : undefined;
    const isFile = ([name, content]: [string, unknown]): boolean =>
        typeof content === "string" &&
        name !== "flocker.h" &&
        name.split("/").every((step) => /^[^.\0].{0,200}$/.test(step) && !(step in {}));
    try {
        const { from, files, stamp, file, line } = JSON.parse(text) as Record<string, unknown>;
        const entries = Object.entries(files as Files);
        if (entries.length <= MOST_FILES && entries.every(isFile)) {
            return {
                from: words(from) ?? "a link",
                files: files as Files,
                stamp: words(stamp),
                file: words(file),
                line: Number.isInteger(line) ? Number(line) : undefined,
            };
        }
    } catch {
        /* It gets the same words as a wrong file. */
    }
    throw new Error("The work in this link is damaged. Was the link cut short?");
}

export function readLink(hash: string): Link {
    const fields = new URLSearchParams(hash.trim().slice(1));
    const text = (name: string): string | undefined => fields.get(name) ?? undefined;
    const whole = (name: string): number | undefined =>
        /^\d{1,6}$/.test(text(name) ?? "") ? Number(text(name)) : undefined;
    const [world, help, bring] = ["world", "help", "bring"].map(text);
    return {
        world: world === undefined ? undefined : unpack(world, "world"),
        open: text("open"),
        gallery: text("gallery"),
        slide: whole("slide"),
        step: whole("step"),
        select: whole("select"),
        state: text("state"),
        on: text("on"),
        off: text("off"),
        present: fields.has("present") || undefined,
        help: help === undefined ? undefined : parcelFrom(help),
        bring: bring === undefined ? undefined : parcelFrom(bring),
    };
}

/** It throws if there is too much for a link. */
export function writeLink(link: Link): URL {
    const fields = new URLSearchParams();
    for (const [name, value] of Object.entries(link) as [string, Link[keyof Link]][]) {
        if (typeof value === "object") {
            fields.set(name, pack(JSON.stringify(value)));
        } else if (value !== undefined) {
            fields.set(name, name === "world" ? pack(String(value)) : String(value));
        }
    }
    return siteUrl(`index.html#${fields.toString()}`);
}
