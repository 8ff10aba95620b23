/** The worker that runs and draws the world. */
import { messageOf } from "../shared/download";
import {
    type Archive,
    type Commands,
    type Surface,
    SURFACES,
    type WorldCalls,
    type WorldEvents,
} from "../shared/protocol";
import { byId, make } from "./dom";
import type { Link } from "./links";
import { type Listeners, Remote, type Result, type Values } from "./remote";

const HOLDERS: Record<Surface, string> = { world: "picture", diagram: "diagram", plots: "charts" };

/** One call of the code is stopped much sooner, but a step may have thousands of slow ones. */
const STUCK_SECONDS = 10;

export type Send = <Name extends keyof Commands>(
    name: Name,
    ...values: Parameters<Commands[Name]>
) => void;

export class Stage {
    private remote!: Remote<WorldCalls, WorldEvents>;
    hasFailed = false;
    /** In seconds, in place of STUCK_SECONDS. */
    patience: number | undefined;
    private hasStarted = false;
    /** A lecture has only the world. */
    private readonly surfaces = SURFACES.filter((each) => document.getElementById(HOLDERS[each]));

    /** After `onFailure` or `onStuck`, nothing runs until `start` is called again. */
    constructor(
        private readonly listeners: Listeners<WorldEvents>,
        private readonly onFailure: (why: string) => void,
        private readonly onStuck: () => void,
        private readonly kit: { script: string; archives?: Record<string, Archive> } = {
            script: "world.js",
        },
    ) {
        this.start();
        for (const surface of this.surfaces) {
            new ResizeObserver(() => this.resize(surface)).observe(byId(HOLDERS[surface]));
        }
    }

    /** A canvas can be given to only one worker, so each start makes new ones. */
    start(): void {
        const renew = (surface: Surface): OffscreenCanvas => {
            const canvas = make("canvas");
            document.querySelector(`#${HOLDERS[surface]} canvas`)?.replaceWith(canvas);
            return canvas.transferControlToOffscreen();
        };
        const canvases = {
            world: renew("world"),
            diagram: renew("diagram"),
            plots: renew("plots"),
        };
        this.hasFailed = this.hasStarted = false;
        this.remote = new Remote(this.kit.script, this.listeners, (why) => this.fail(why));
        const starting = this.remote.call(
            "start",
            [canvases, this.kit.archives],
            Object.values(canvases),
        );
        this.watch(starting.then(() => (this.hasStarted = true)));
        this.surfaces.forEach((surface) => this.resize(surface));
    }

    private fail(why: unknown): void {
        if (!this.hasFailed) {
            this.hasFailed = true;
            this.remote.end(new Error(messageOf(why)));
            this.onFailure(messageOf(why));
        }
    }

    private watch(call: Promise<unknown>): void {
        const { remote } = this;
        call.catch((why: unknown) => {
            if (remote === this.remote) {
                this.fail(why);
            }
        });
    }

    /** Someone wants something of the worker, so it is not left on one step for ever. */
    private expectLife(): void {
        if (this.hasStarted) {
            this.remote.expectLife(this.patience ?? STUCK_SECONDS, () => {
                this.hasFailed = true;
                this.remote.end(new Error("The world was stuck on one step."));
                this.onStuck();
            });
        }
    }

    private resize(surface: Surface): void {
        const { clientWidth, clientHeight } = byId(HOLDERS[surface]);
        this.watch(
            this.remote.call("resize", [surface, clientWidth, clientHeight, devicePixelRatio]),
        );
    }

    readonly send: Send = (name, ...values) => {
        if (name !== "move") {
            this.expectLife();
        }
        this.watch(this.remote.call("command", [name, values]));
    };

    useCode(...values: Parameters<WorldCalls["useCode"]>): void {
        this.expectLife();
        this.watch(this.remote.call("useCode", values));
    }

    /** Shows the open world as a link asks. */
    arrive({ step, select, on, off }: Link): void {
        if (step !== undefined) {
            this.send("seek", step);
        }
        if (select !== undefined) {
            this.send("select", select);
        }
        on?.split(",").forEach((name) => this.send("switch", name, true));
        off?.split(",").forEach((name) => this.send("switch", name, false));
    }

    call<Name extends keyof WorldCalls>(
        name: Name,
        ...values: Values<WorldCalls[Name]>
    ): Promise<Result<WorldCalls[Name]>> {
        return this.remote.call(name, values);
    }

    /** Words for how a hand-in's stamp differs from this page's, if it does. */
    async mismatch(stamp: string | undefined): Promise<string | undefined> {
        return stamp === undefined ? undefined : (await this.call("mismatch", stamp)).words;
    }

    readonly decode = (
        name: string,
        bytes: Uint8Array,
    ): Promise<ReturnType<WorldCalls["decode"]>> => this.remote.call("decode", [name, bytes]);
}
