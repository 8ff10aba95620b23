/** The page's side of the protocol: a worker whose calls are promises. */
import { siteUrl } from "../shared/download";
import type { Reply, Request } from "../shared/protocol";

export type Values<Call> = Call extends (...values: infer Given) => unknown ? Given : never;
export type Result<Call> = Call extends (...values: never[]) => infer Got ? Got : never;

export type Listeners<Events> = { [Name in keyof Events]: (detail: Events[Name]) => void };

export class Remote<Calls, Events> {
    private readonly worker: Worker;
    private readonly waiting = new Map<number, [(result: never) => void, (error: Error) => void]>();
    private lastId = 0;
    private unanswered: number | undefined;
    private ending: Error | undefined;

    /** `onFailure` hears of an error that belongs to no call. The worker has ended by then. */
    constructor(script: string, listeners: Listeners<Events>, onFailure?: (why: Error) => void) {
        /* A page on a disk can start a worker from a blob, but not as a module. */
        const type = script.startsWith("blob:") ? "classic" : "module";
        this.worker = new Worker(siteUrl(script), { type });
        this.worker.addEventListener("message", ({ data }: MessageEvent<Reply | null>) => {
            if (data === null) {
                clearTimeout(this.unanswered);
                this.unanswered = undefined;
                return;
            }
            if ("event" in data) {
                listeners[data.event as keyof Events](data.detail as never);
                return;
            }
            const [resolve, reject] = this.waiting.get(data.id) ?? [];
            this.waiting.delete(data.id);
            if ("error" in data) {
                reject?.(new Error(data.error));
            } else {
                resolve?.(data.result as never);
            }
        });
        this.worker.addEventListener("error", (event) => {
            const why = new Error(event.message || `${script} could not be started.`);
            this.end(why);
            onFailure?.(why);
        });
    }

    call<Name extends keyof Calls & string>(
        name: Name,
        values: Values<Calls[Name]>,
        transfer: Transferable[] = [],
    ): Promise<Result<Calls[Name]>> {
        if (this.ending !== undefined) {
            return Promise.reject(this.ending);
        }
        return new Promise((resolve, reject) => {
            this.waiting.set(++this.lastId, [resolve, reject]);
            this.worker.postMessage({ id: this.lastId, name, values } satisfies Request, transfer);
        });
    }

    /** Calls `onStuck` unless the worker comes up for air within that time. */
    expectLife(seconds: number, onStuck: () => void): void {
        if (this.unanswered === undefined && this.ending === undefined) {
            this.unanswered = setTimeout(onStuck, seconds * 1000);
            this.worker.postMessage(null);
        }
    }

    /** Every call, waiting or later, fails with this error. */
    end(why: Error): void {
        this.worker.terminate();
        clearTimeout(this.unanswered);
        this.ending = why;
        for (const [, reject] of this.waiting.values()) {
            reject(why);
        }
        this.waiting.clear();
    }
}
