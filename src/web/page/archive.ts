/** The archive that is handed in, and work that comes back from files or from such an archive. */
import { gunzipSync, strToU8, unzipSync, zipSync } from "fflate";
import { parseTar } from "nanotar";
import { messageOf } from "../shared/download";
import type { Files, Site, WorldCalls } from "../shared/protocol";
import { CODE } from "./work";

const MEGABYTE = 1 << 20;
const [LARGEST_FILE, LARGEST_ARCHIVE, MOST_FILES] = [MEGABYTE, 32 * MEGABYTE, 40];

/** Says which assignment and rules a hand-in is for, as in grader/assignment/stamp.h. */
const STAMP_FILE = "flockwork-handin.txt";

/** Holds a link's fields, in an archive that asks for help. */
export const HELP_FILE = "flockwork-help.txt";

/** The same files always give the same bytes. */
export function packWork(files: Files, { stamp }: Site): Uint8Array {
    const sorted = Object.entries({ ...files, [STAMP_FILE]: stamp }).sort(([a], [b]) =>
        a < b ? -1 : 1,
    );
    const [UNIX, PLAIN_FILE] = [3, 0o100644];
    return zipSync(Object.fromEntries(sorted.map(([name, text]) => [name, strToU8(text)])), {
        mtime: new Date(1980, 0, 1),
        os: UNIX,
        attrs: PLAIN_FILE * 0x10000,
    });
}

/** A file that is too large has no bytes. */
interface Entry {
    path: string;
    bytes?: Uint8Array;
}

function unzip(bytes: Uint8Array): Entry[] {
    const large: Entry[] = [];
    let total = 0;
    const files = unzipSync(bytes, {
        filter({ name, originalSize }) {
            const fits = originalSize <= LARGEST_FILE && (total += originalSize) <= LARGEST_ARCHIVE;
            if (!fits) {
                large.push({ path: name });
            }
            return fits && !name.endsWith("/");
        },
    });
    return [...Object.entries(files).map(([path, data]) => ({ path, bytes: data })), ...large];
}

function untar(bytes: Uint8Array): Entry[] {
    return parseTar(bytes.slice())
        .filter(({ type }) => type === "file")
        .map(({ name, data = new Uint8Array() }) => ({
            path: name,
            bytes: data.length <= LARGEST_FILE ? data : undefined,
        }));
}

/** Of an archive, only the folder that holds the code is work. */
function workFolder(entries: Entry[]): Entry[] {
    const wanted = entries
        .map((entry) => ({ ...entry, path: entry.path.replaceAll("\\", "/").replace(/^\.\//, "") }))
        .filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path))
        .sort((a, b) => a.path.split("/").length - b.path.split("/").length);
    const code = wanted.find(({ path }) => path.toLowerCase().split("/").at(-1) === CODE);
    const folder = (code ?? wanted[0])?.path.replace(/[^/]*$/, "") ?? "";
    return wanted
        .filter(({ path }) => path.startsWith(folder))
        .map(({ path, bytes }) => ({ path: path.slice(folder.length), bytes }));
}

export const isArchive = ({ name }: File): boolean => /\.(zip|tar|tar\.gz|tgz)$/i.test(name);

async function entriesOf(file: File): Promise<Entry[]> {
    if (file.size > (isArchive(file) ? LARGEST_ARCHIVE : LARGEST_FILE)) {
        return [{ path: file.name }];
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!isArchive(file)) {
        return [{ path: file.name, bytes }];
    }
    if (/zip$/i.test(file.name)) {
        return workFolder(unzip(bytes));
    }
    const out = new Uint8Array(LARGEST_ARCHIVE);
    return workFolder(untar(/gz$/i.test(file.name) ? gunzipSync(bytes, { out }) : bytes));
}

/** Undoes what downloading and saving do to a name: "Flocker (1).c.txt" is flocker.c. */
function nameFor(path: string, text: string, site: Site, isOnlyCode: boolean): string {
    const plain = path.toLowerCase().replace(/ ?\(\d+\)(?=\.)|(?<=\.(c|xml))\.txt$/g, "");
    if (Object.hasOwn(site.starter, plain)) {
        return plain;
    }
    return isOnlyCode && plain.endsWith(".c") && /\bdeliberate\s*\(/.test(text) ? CODE : path;
}

export interface Opened {
    files: Map<string, string>;
    /** What was left out, and why. */
    notes: string[];
    /** The texts of an archive's STAMP_FILE and HELP_FILE. */
    stamp?: string;
    help?: string;
}

export type Decode = (name: string, bytes: Uint8Array) => Promise<ReturnType<WorldCalls["decode"]>>;

export async function openFiles(chosen: File[], site: Site, decode: Decode): Promise<Opened> {
    const opened: Opened = { files: new Map(), notes: [] };
    const { files, notes } = opened;
    const entries: Entry[] = [];
    for (const file of chosen) {
        try {
            entries.push(...(await entriesOf(file)));
        } catch (error) {
            notes.push(`${file.name} could not be opened (${messageOf(error)}). Is it whole?`);
        }
    }
    const isOnlyCode = entries.filter(({ path }) => /\.c$/i.test(path)).length === 1;
    for (const { path, bytes } of entries) {
        const { text, problem } = bytes === undefined ? {} : await decode(path, bytes);
        const name = nameFor(path, text ?? "", site, isOnlyCode);
        if (text === undefined) {
            notes.push(`Left out: ${problem ?? `${path} is too large; the limit is 1 MB a file`}`);
        } else if (name === STAMP_FILE || name === HELP_FILE) {
            opened[name === STAMP_FILE ? "stamp" : "help"] = text;
        } else if (files.has(name)) {
            notes.push(`Left out: ${path}, since another of these files is already ${name}`);
        } else if (files.size >= MOST_FILES) {
            notes.push(`Left out: ${path} and those after it; the limit is ${MOST_FILES} files`);
            break;
        } else if (name === "flocker.h" && text !== site.header) {
            notes.push(
                "Left out: flocker.h, which differs from ours. If you added to it, move that to flocker.c",
            );
        } else if (Object.hasOwn(site.starter, name) || !site.given.includes(name)) {
            files.set(name, text);
        }
    }
    return opened;
}
