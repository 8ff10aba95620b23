/** One of our two wasm modules, and the passing of values to and from it. See engine/js.h. */
import { downloadArchive } from "../shared/download";
import type { Archive } from "../shared/protocol";
import { announce } from "./serve";
import { systemCalls, writeOut } from "./system";

export type Imports = Record<string, (...values: number[]) => unknown>;
export type Value = string | number | boolean | Uint8Array;

type Container = Record<string, unknown> | unknown[];

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Engine {
    private exports: WebAssembly.Exports = {};
    private view = new Uint8Array();
    private readonly open: Container[] = [{}];
    private result: unknown;
    /** What GLib has printed, which is all that it says before it aborts. */
    private complaints = "";

    /** Memory that has grown leaves the old view empty. */
    get bytes(): Uint8Array<ArrayBuffer> {
        if (this.view.length === 0) {
            this.view = new Uint8Array((this.exports.memory as WebAssembly.Memory).buffer);
        }
        return this.view;
    }

    text(address: number): string {
        return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
    }

    /** The copy ends with a zero, and is for g_free. */
    copyIn(value: string | Uint8Array): number {
        const bytes = typeof value === "string" ? encoder.encode(value) : value;
        const address = this.call("allocate", bytes.length + 1);
        this.bytes.set(bytes, address);
        this.bytes[address + bytes.length] = 0;
        return address;
    }

    /** Calls page_NAME. Text and bytes are lent to it for the call. */
    call(name: string, ...values: Value[]): number {
        const lent: number[] = [];
        const numbers = values.map((value) => {
            if (typeof value === "number" || typeof value === "boolean") {
                return Number(value);
            }
            lent.push(this.copyIn(value));
            return lent.at(-1) ?? 0;
        });
        let result;
        try {
            result = (this.exports[`page_${name}`] as (...values: number[]) => number)(...numbers);
        } catch (error) {
            throw this.complaints === ""
                ? error
                : new Error(this.complaints.trim(), { cause: error });
        }
        lent.forEach((address) => this.call("free", address));
        return result;
    }

    /** The same, for a function that builds a value. */
    ask(name: string, ...values: Value[]): unknown {
        this.call(name, ...values);
        return this.take();
    }

    /** The last value that was sent with no event's name. */
    take(): unknown {
        const { result } = this;
        this.result = undefined;
        return result;
    }

    /** Adds to the value that is being built. */
    put<Type>(key: number, value: Type): Type {
        const container = this.open.at(-1);
        if (Array.isArray(container)) {
            container.push(value);
        } else if (container !== undefined) {
            container[this.text(key)] = value;
        }
        return value;
    }

    private ownImports(): Imports {
        return {
            seconds: () => performance.now() / 1000,
            open_object: (key) => this.open.push(this.put(key, {})),
            open_list: (key) => this.open.push(this.put(key, [])),
            close: () => this.open.pop(),
            number: (key, value) => this.put(key, value),
            flag: (key, value) => this.put(key, value !== 0),
            text: (key, text) => text !== 0 && this.put(key, this.text(text)),
            send: (event) => {
                const [message] = this.open.splice(0, Infinity, {});
                if (event === 0) {
                    this.result = message;
                } else {
                    announce(this.text(event), message);
                }
            },
            give_up: (message) => {
                throw new Error(this.text(message));
            },
        };
    }

    /** Starts NAME.wasm from NAME.zip, with the files of the other archives. */
    async load(
        name: string,
        archives: string[],
        imports: Imports,
        given: Record<string, Archive> = {},
    ): Promise<void> {
        const [own, ...others] = await Promise.all(
            [`${name}.zip`, ...archives].map(async (path) => given[path] ?? downloadArchive(path)),
        );
        const complain = (piece: Uint8Array): void => {
            this.complaints = (this.complaints + decoder.decode(piece)).slice(-1000);
        };
        const { instance } = await WebAssembly.instantiate(
            own?.[`${name}.wasm`] as Uint8Array<ArrayBuffer>,
            {
                page: { ...this.ownImports(), ...imports },
                wasi_snapshot_preview1: systemCalls(() => this.bytes, {
                    fd_write: writeOut(() => this.bytes, complain),
                }),
            },
        );
        this.exports = instance.exports;
        (this.exports._initialize as () => void)();
        for (const [path, bytes] of others.flatMap((files) => Object.entries(files))) {
            this.call("add_file", path, bytes, bytes.length);
        }
        this.call("start");
    }
}
