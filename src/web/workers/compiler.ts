/** clang and wasm-ld, which are themselves WebAssembly. runner/language.c chooses the flags. */
import type * as Llvm from "@yowasp/clang";
import { download, siteUrl } from "../shared/download";
import type { Build } from "../shared/protocol";
import { join } from "./binary";
import { addGuards } from "./guards";

/** From bundle.mjs. The files are gzipped, under their own names with ".bin" added. */
declare const COMPILER: { version: string; bytes: number; files: string[] };

const FAMILY = `flockwork compiler ${siteUrl(".").href} `;

const LINK = [
    ...["--whole-archive", "runtime.a", "--no-whole-archive", "stand_ins.a"],
    ...[
        "-L/usr/lib/wasm32-wasip1",
        "-lc-printscan-long-double",
        "-lc",
        "-lwasi-emulated-signal",
        "-lwasi-emulated-getpid",
    ],
    "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a",
    ...["--no-entry", "--global-base=1048576", "-z", "stack-size=8388608"],
    ...["sbrk", "abort", "exit", "free", "vfprintf", "fwrite"].map((name) => `--wrap=${name}`),
    /* The student's own index() or y1() is the one that is called, and not the C library's. */
    "--allow-multiple-definition",
];

/** A browser has no Cache over plain http, and may refuse to store so much. */
async function openCache(): Promise<Cache | undefined> {
    try {
        for (const name of await caches.keys()) {
            if (name.startsWith(FAMILY) && name !== FAMILY + COMPILER.version) {
                await caches.delete(name);
            }
        }
        return await caches.open(FAMILY + COMPILER.version);
    } catch {
        return undefined;
    }
}

/** Unzipped as it comes. It is stored only once the whole of it has unzipped well. */
async function fetchPart(
    name: string,
    cache: Cache | undefined,
    count: (bytes: number) => void,
): Promise<Response> {
    const path = `compiler/${name}.bin?${COMPILER.version}`;
    const kept = await cache?.match(siteUrl(path));
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    const gather = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
        transform(piece, controller) {
            if (kept === undefined) {
                pieces.push(piece);
                count(piece.length);
            }
            controller.enqueue(piece);
        },
    });
    const store = new TransformStream({
        async flush() {
            if (kept === undefined) {
                await cache
                    ?.put(siteUrl(path), new Response(new Blob(pieces.splice(0))))
                    .catch(() => undefined);
            }
        },
    });
    const { body } = kept ?? (await download(path));
    const unzipped = body
        ?.pipeThrough(gather)
        .pipeThrough(new DecompressionStream("gzip"))
        .pipeThrough(store);
    return new Response(unzipped, { headers: { "content-type": "application/wasm" } });
}

/** Leaves out what only the linker cares about, and the count at the end. */
function tidied(output: string): string {
    return output
        .replace(/^(wasm-ld: warning:|>>>|\d+ (warnings?|errors?).* generated).*\n/gm, "")
        .replace(/(^|[ '])(\.?\/)+(?=[\w-]+\.\w+:)/gm, "$1")
        .replace(/\n+$/, "\n");
}

/** What to compile. Without `links`, only the messages are wanted. */
export interface Order {
    flags: string[];
    files: Map<string, string>;
    units: string[];
    links: boolean;
}

interface Result extends Build {
    succeeded: boolean;
}

/** One compile of the student's may be several orders, as runner/language.c explains. */
const ORDERS_KEPT = 4;

export class Compiler {
    /** The last few, which Check usually asks for again. */
    private readonly recent = new Map<string, Result>();

    private constructor(
        private readonly llvm: typeof Llvm,
        private readonly libraries: Llvm.Tree,
    ) {}

    static async load(onProgress: (part: number, megabytes: number) => void): Promise<Compiler> {
        const cache = await openCache();
        let [done, told] = [0, -1];
        const count = (bytes: number): void => {
            const percent = Math.floor((100 * (done += bytes)) / COMPILER.bytes);
            if (percent > told) {
                onProgress((told = percent) / 100, Math.round(COMPILER.bytes / 1e6));
            }
        };
        const parts = new Map(
            await Promise.all(
                COMPILER.files.map(
                    async (name) => [name, await fetchPart(name, cache, count)] as const,
                ),
            ),
        );
        const bytesOf = async (name: string): Promise<Uint8Array> =>
            new Uint8Array((await parts.get(name)?.arrayBuffer()) ?? []);
        /* The package has no other way to be handed its files than the fetch that it finds at first. */
        const { fetch } = globalThis;
        globalThis.fetch = (url) =>
            Promise.resolve(
                parts.get((url as URL).pathname.replace(/.*\//, "")) ?? Response.error(),
            );
        const llvm = await import("@yowasp/clang").finally(() => (globalThis.fetch = fetch));
        await llvm.runLLVM(undefined, {}, { fetchProgress: () => undefined });
        return new Compiler(llvm, {
            "runtime.a": await bytesOf("runtime.a"),
            "stand_ins.a": await bytesOf("stand_ins.a"),
        });
    }

    /**
     * Gives the file that it makes, unless it fails, and adds its messages to `said`. That file goes
     * to standard output, as the package copies the whole of any other at each write.
     */
    private run(words: string[], files: Llvm.Tree, said: Uint8Array[]): Uint8Array | undefined {
        const made: Uint8Array[] = [];
        const into = (pieces: Uint8Array[]) => (bytes: Uint8Array | null) =>
            pieces.push(new Uint8Array(bytes ?? []));
        try {
            const options = {
                synchronously: true,
                decodeASCII: false,
                stdout: into(made),
                stderr: into(said),
            };
            void this.llvm.runLLVM([...words, "-o", "-"], files, options);
            return join(made);
        } catch (error) {
            if (error instanceof this.llvm.Exit) {
                return undefined;
            }
            throw error;
        }
    }

    private build({ flags, files, units, links }: Order): Result {
        const tree: Llvm.Tree = {};
        for (const [path, text] of files) {
            const steps = path.split("/");
            const name = steps.pop() ?? "";
            steps.reduce((folder, step) => (folder[step] ??= {}) as Llvm.Tree, tree)[name] = text;
        }
        const said: Uint8Array[] = [];
        const objects: Llvm.Tree = {};
        let succeeded = true;
        for (const [index, unit] of units.entries()) {
            const step = links ? "-c" : "-fsyntax-only";
            const object = this.run(["clang", ...flags, step, "-x", "c", unit], tree, said);
            objects[`${index}.o`] = object ?? "";
            succeeded &&= object !== undefined;
        }
        const link = ["wasm-ld", ...Object.keys(objects), ...LINK];
        const linked =
            succeeded && links
                ? this.run(link, { ...objects, ...this.libraries }, said)
                : undefined;
        const messages = tidied(new TextDecoder().decode(join(said)));
        if (linked === undefined) {
            return { succeeded: succeeded && !links, messages };
        }
        /* Our own files begin with a dot, but for the one that the student sees. */
        const isOwn = (file: string): boolean =>
            files.has(file) && file !== "flocker.h" && !file.startsWith(".");
        const { bytes, ...facts } = addGuards(linked, isOwn);
        return {
            succeeded,
            code: { module: new WebAssembly.Module(bytes), bytes, ...facts },
            messages,
        };
    }

    compile(order: Order): Result {
        const key = JSON.stringify({ ...order, files: [...order.files] });
        const result = this.recent.get(key) ?? this.build(order);
        this.recent.set(key, result);
        [...this.recent.keys()].slice(0, -ORDERS_KEPT).forEach((old) => this.recent.delete(old));
        return result;
    }
}
