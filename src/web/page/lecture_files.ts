/**
 * The files of a lecture's site, which ../lecture.mjs writes. A page that is opened from a disk may
 * not fetch a file, but it may load a script. So each is a script that hands over a zip archive.
 */
import { strFromU8, strToU8, unzipSync } from "fflate";
import type { Archive, Code } from "../shared/protocol";
import { make } from "./dom";

/** `world` and `brain` name archives. */
export interface Entry {
    name: string;
    /** From the playlist, as a student's name. */
    title: string;
    /** For the list of contents. */
    heading: string;
    isStory: boolean;
    world: string;
    brain?: string;
    /** Why it has no brain. */
    problem?: string;
}

export interface Contents {
    title: string;
    digest: string;
    engine: Record<string, string>;
    slides: Entry[];
}

const loaded = new Map<string, Promise<string>>();

/** What has been loaded is kept, so the lecture goes on if the network drops. */
export function fetchScript(path: string): Promise<string> {
    const loading =
        loaded.get(path) ??
        new Promise<string>((resolve, reject) => {
            const script = make("script", { src: path });
            script.onload = (): void => {
                resolve(script.dataset.zip ?? "");
                script.remove();
            };
            script.onerror = (): void => {
                loaded.delete(path);
                reject(new Error(`${path} could not be loaded. Copy the site's whole folder.`));
            };
            document.head.append(script);
        });
    loaded.set(path, loading);
    return loading;
}

export async function loadArchive(path: string): Promise<Archive> {
    return unzipSync(strToU8(atob(await fetchScript(path)), true));
}

export async function loadText(path: string): Promise<string> {
    return strFromU8((await loadArchive(path)).text ?? new Uint8Array());
}

export async function loadBrain(path: string): Promise<Code> {
    const { wasm, text = new Uint8Array() } = await loadArchive(path);
    const bytes = wasm as Uint8Array<ArrayBuffer>;
    return { ...(JSON.parse(strFromU8(text)) as Code), module: await WebAssembly.compile(bytes) };
}
