/** Compiles the code whenever it has changed and the typing has stopped. */
import { messageOf } from "../shared/download";
import type { Build, Files } from "../shared/protocol";
import { type Checker, sayOfCompiler } from "./checker";
import { Delayed } from "./dom";
import { isWorld, type Work } from "./work";

const QUIET_MILLISECONDS = 500;

export class Builds {
    private readonly quiet = new Delayed(QUIET_MILLISECONDS, () => void this.compile());
    private isWaiting = false;
    private hasCode = false;
    /** Counts the visits, so that one person's code never runs as another's. */
    private owner = 0;

    constructor(
        private readonly work: Work,
        private readonly checker: Checker,
        private readonly onBuilt: (build: Build) => void,
    ) {
        work.listen((name, author) => {
            if (author === "visit") {
                this.owner++;
                this.hasCode = false;
            }
            if (!isWorld(name)) {
                this.quiet.start();
                if (checker.isReady) {
                    sayOfCompiler("Changed");
                }
            }
        });
        addEventListener("online", () => {
            if (!checker.isReady) {
                void this.compile();
            }
        });
    }

    private takeSources(): Files {
        this.isWaiting = false;
        this.quiet.cancel();
        return Object.fromEntries(
            Object.entries(this.work.files).filter(([name]) => !isWorld(name)),
        );
    }

    /** Compiles what has been typed, without waiting for quiet. */
    flush(): void {
        this.quiet.flush();
    }

    async compile(): Promise<void> {
        if (this.isWaiting) {
            return;
        }
        this.isWaiting = true;
        try {
            let { owner } = this;
            const build = await this.checker.compile(() => {
                ({ owner } = this);
                return this.takeSources();
            });
            if (owner !== this.owner) {
                return;
            }
            const failure = this.hasCode
                ? "The last code that compiled runs on"
                : "It does not compile";
            this.hasCode ||= build.code !== undefined;
            sayOfCompiler(
                build.code === undefined ? failure : "Compiled",
                build.code === undefined,
            );
            this.onBuilt(build);
        } catch (why) {
            this.isWaiting = false;
            sayOfCompiler("The compiler failed", true);
            this.onBuilt({ messages: `${messageOf(why)}\nYour work is kept. Ctrl+S tries again.` });
        }
    }
}
