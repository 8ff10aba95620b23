/** The workbench: makes each part of the page, and carries news between them. */
import { messageOf } from "../shared/download";
import type { Build, Code, Site, Status, WorldEvents } from "../shared/protocol";
import { Actions } from "./actions";
import { Builds } from "./builds";
import { Checker } from "./checker";
import { byId, onClick, setText } from "./dom";
import { FileTabs } from "./files";
import { warnOfFrame } from "./frame";
import { Gallery } from "./gallery";
import { Grading } from "./grading";
import { History } from "./history";
import { Inspector } from "./inspector";
import { keyOf } from "./keys";
import { type Link, readLink } from "./links";
import { Opening } from "./opening";
import { Output } from "./output";
import { ask, notice, showPane, showWorld } from "./panes";
import { setUpPointer } from "./pointer";
import { fillScreen, setUpClicker, SlideTwin } from "./presenting";
import { Problems } from "./problems";
import type { Listeners } from "./remote";
import { setUpSaving } from "./saving";
import { setUpSharing } from "./sharing";
import { Sliders } from "./sliders";
import { Sparring } from "./sparring";
import { type Send, Stage } from "./stage";
import { setUpTheme } from "./theme";
import { Tools } from "./tools";
import { setBlame } from "./trace_marks";
import { Tracer } from "./tracer";
import { Transport } from "./transport";
import { Versions } from "./versions";
import { Visits } from "./visits";
import { TRIED, Work } from "./work";
import { LINKED, PRINTED, REPLAY, Worlds } from "./worlds";

export class Bench {
    /** What has been typed goes first, so that it reaches the text and the agent that it was for. */
    readonly send: Send = (name, ...values) => {
        if (["press", "act", "set", "select", "scope"].includes(name)) {
            this.worlds.flush();
            this.sliders.flush();
        }
        this.stage.send(name, ...values);
    };
    readonly transport = new Transport(this.send);
    readonly actions = new Actions(this.send);
    private readonly tools = new Tools(this.send);
    private readonly inspector = new Inspector(this.send);
    private readonly sliders = new Sliders(this.send);
    private readonly twin = new SlideTwin(this.send);
    private readonly output = new Output();
    private readonly checker = new Checker();
    private readonly stage = new Stage(
        this.listeners(),
        (why) => void this.offerRestart(why),
        () => {
            notice("One step was taking too long, so the world was started again.");
            this.restartStage();
        },
    );
    private readonly looks = { dark: false, presenting: false };
    readonly worlds: Worlds;
    readonly files: FileTabs;
    readonly gallery: Gallery;
    readonly tracer: Tracer;
    private readonly work: Work;
    private readonly versions: Versions;
    private readonly visits: Visits;
    private readonly opening: Opening;
    private readonly problems: Problems;
    private readonly builds: Builds;
    private code: Code | undefined;
    private hasAskedForCode = false;
    private doesNotCompile = false;
    /** The link that was followed, until the world has come to its step. */
    private awaited: Link | undefined;

    constructor(
        private readonly site: Site,
        private readonly onFirstPicture: () => void,
    ) {
        const work = (this.work = new Work(site));
        const versions = (this.versions = new Versions(site, work));
        this.worlds = new Worlds(site, work, this.send, () => this.files.refresh());
        this.files = new FileTabs(site, work, versions, this.worlds);
        this.gallery = new Gallery(site, this.send);
        this.problems = new Problems(
            (problems) => this.files.editor.mark(problems),
            (file, line) => this.files.goTo(file, line),
        );
        this.builds = new Builds(work, this.checker, (build) => this.takeBuild(build));
        this.visits = new Visits(work, this.worlds, this.stage, (link) => this.follow(link));
        this.opening = new Opening(site, work, versions, this.stage, this.visits);
        const compiles = (): boolean => !this.doesNotCompile;
        this.tracer = new Tracer(
            work,
            this.files,
            this.worlds,
            this.checker,
            this.stage,
            this.send,
            compiles,
        );
        new Grading(site, work, versions, this.checker, {
            openWorld: (world) => this.show({ world, step: 0, select: 1 }),
            goToLine: (file, line) => this.files.goTo(file, line),
            trace: (example) => this.tracer.open(example),
            markLines: (of) => this.files.editor.tellAll((name) => setBlame.of(of(name))),
        });
        new History(site, work, versions, (from, files) =>
            this.visits.go({ help: { from, files } }),
        );
        new Sparring(site, work, this.checker, (log) => this.showOther(REPLAY, log));
        work.listen((_name, author) => author === "visit" && this.dropCode());
        setUpPointer(byId("picture"), this.send);
        setUpClicker(
            () => this.transport.status,
            (places) => this.turn(places),
        );
        setUpSharing(this, site, work);
        setUpSaving(this, this.stage);
        setUpTheme((dark) => this.look({ dark }));
        onClick("run", () => this.runProgram(this.files.shown));
        onClick("present", () => this.present(!this.looks.presenting));
        addEventListener("keydown", (event) => {
            const isTyping = (event.target as Element).closest("dialog, [type=text]") !== null;
            const isShowing = this.gallery.shown !== undefined || this.looks.presenting;
            if (keyOf(event) === "p" && isShowing && !isTyping) {
                event.preventDefault();
                this.present(!this.looks.presenting);
            }
        });
        document.addEventListener("fullscreenchange", () => {
            if (document.fullscreenElement === null) {
                this.present(false);
            }
        });
        addEventListener("hashchange", () => this.followAddress());
        this.followAddress();
    }

    private listeners(): Listeners<WorldEvents> {
        return {
            actions: ({ rows }) => this.actions.list(rows),
            status: (status) => this.showStatus(status),
            timeline: (timeline) => this.transport.showMarks(timeline),
            why: (why) => this.inspector.show(why),
            controls: (controls) => this.sliders.show(controls),
            slide: (slide) => this.twin.show(slide),
            icons: (icons) => {
                this.tools.show(icons);
                this.inspector.useSwatches(icons.roles);
                this.output.kind = icons.kinds.find(({ steered }) => steered)?.name ?? "";
            },
            opened: () => this.output.clear(),
            changed: (change) => {
                this.worlds.takeChange(change);
                this.gallery.takeChange(change);
            },
            cursor: ({ name }) => (byId("picture").style.cursor = name),
            notice: ({ text }) => notice(text),
            printed: ({ heading, text }) => this.output.add(heading, text),
        };
    }

    private look(change: Partial<Bench["looks"]> = {}): void {
        const { dark, presenting } = Object.assign(this.looks, change);
        this.send("look", dark, presenting);
    }

    private showStatus(status: Status): void {
        if (this.transport.status === undefined) {
            this.onFirstPicture();
        }
        if (
            this.gallery.shown !== undefined &&
            status.selected >= 0 &&
            this.transport.status?.selected === -1
        ) {
            showPane("forces");
        }
        this.transport.show(status);
        this.tracer.follow(status);
        this.actions.show(status);
        this.tools.showAdding(status.adds);
        this.output.listenTo(status.heard);
        byId("charts").style.setProperty("--charts", String(status.charts));
        this.showTrouble(status);
        if (status.frame === this.awaited?.step && status.hash !== undefined) {
            if (status.hash !== (this.awaited.state ?? status.hash)) {
                notice(
                    "This is the link's step, but not what its sender saw: the code here acts differently.",
                );
            }
            this.awaited = undefined;
        }
        /* Someone who came only for a scene is spared the compiler's download. */
        const isWorking = this.gallery.shown === undefined && !this.looks.presenting;
        if (!this.hasAskedForCode && (status.lacksCode || isWorking)) {
            this.beginWork();
        }
    }

    private beginWork(): void {
        this.hasAskedForCode = true;
        void this.builds.compile();
        warnOfFrame(this.site, this.work);
        /* Without this, a browser that is short of room may clear the work. It needs https. */
        if ("storage" in navigator) {
            navigator.storage.persist().catch(() => undefined);
        }
    }

    private showTrouble(status: Status): void {
        /* A fault is about the code that runs, whose lines are no longer those in the editor. */
        const fault = this.doesNotCompile ? undefined : status.fault;
        const hasNew = [
            this.problems.set("fault", fault ?? ""),
            this.problems.set("world", status.problems),
        ];
        if (hasNew.includes(true) && !this.tracer.isOpen) {
            showPane("problems");
        }
        const failure = fault ?? (status.isBroken ? status.problems : undefined);
        let words = status.lacksCode ? "It will move once the compiler is here." : status.stillness;
        if (this.doesNotCompile && (words ?? status.fault) !== undefined) {
            words = "Nothing moves until the code compiles.";
        } else if (status.stillness !== undefined && this.worlds.name === LINKED) {
            words = `${status.stillness} A link holds only a world, so the code that runs is yours.`;
        }
        setText(byId("banner"), failure ?? words ?? "");
        byId("banner").classList.toggle("failed", failure !== undefined);
    }

    private takeBuild({ code, messages }: Build): void {
        this.doesNotCompile = code === undefined;
        this.problems.set("code", messages);
        this.problems.set("program", "");
        this.tracer.record();
        if (code !== undefined) {
            this.code = code;
            this.output.clear();
            this.stage.useCode(code);
            if (this.tracer.isOpen) {
                showPane("trace");
            }
        } else if (this.transport.status !== undefined) {
            showPane("problems");
            this.showTrouble(this.transport.status);
        }
    }

    private dropCode(): void {
        this.code = undefined;
        this.doesNotCompile = false;
        this.problems.set("code", "");
        this.output.clear();
        this.stage.useCode(undefined);
    }

    /** What a program prints opens as a world, if it looks like one. */
    private async runProgram(name: string): Promise<void> {
        byId("run").ariaBusy = "true";
        this.builds.flush();
        const { output, messages, failed } = await this.checker
            .runProgram(this.work.files, name)
            .catch((why: unknown) => ({ output: "", messages: messageOf(why), failed: true }));
        byId("run").ariaBusy = "false";
        this.problems.set("program", messages.trimEnd());
        if (!failed && /^\s*</.test(output)) {
            this.showOther(PRINTED, output);
            notice(
                "To hand this world in, choose New file and give it a name that ends with .xml.",
            );
        } else {
            this.output.add(name, output === "" ? "It printed nothing." : output.slice(0, 50_000));
            showPane(failed ? "problems" : "output");
        }
    }

    private restartStage(): void {
        this.stage.start();
        this.look();
        this.stage.useCode(this.code);
        this.show({ gallery: this.gallery.shown?.name });
    }

    private async offerRestart(why: string): Promise<void> {
        if (await ask("The world has stopped", [why, "Your work is kept."], "Start it again")) {
            this.restartStage();
        }
    }

    save(): void {
        this.worlds.flush();
        void this.builds.compile();
    }

    present(on: boolean): void {
        if (on !== this.looks.presenting) {
            this.look({ presenting: on });
            document.body.classList.toggle("presenting", on);
            byId("present").ariaPressed = String(on);
            byId("picture").focus();
            fillScreen(on);
        }
    }

    /** At the workbench, Page Down is the editor's until the world is presented. */
    private turn(places: number): boolean {
        const list = byId("worlds", HTMLSelectElement);
        if (this.gallery.shown !== undefined) {
            this.gallery.move(places);
        } else if (this.looks.presenting) {
            list.selectedIndex = (list.selectedIndex + places + list.length) % list.length;
            list.dispatchEvent(new Event("change"));
        }
        return this.gallery.shown !== undefined || this.looks.presenting;
    }

    private followAddress(): void {
        let link: Link = {};
        try {
            link = readLink(location.hash);
        } catch (why) {
            void ask("The link could not be opened", [messageOf(why)]);
        }
        this.follow(link);
    }

    private follow(link: Link): void {
        const { help, bring } = link;
        this.visits.enter(help);
        this.show(link, bring === undefined);
        if (help?.file !== undefined) {
            this.files.goTo(help.file, help.line ?? 1);
        }
        if (bring !== undefined) {
            void this.opening.offer({ ...bring, isWhole: true, notes: [], mustAsk: true });
        }
    }

    /** "fo1" and "fo1.xml" are the same. */
    worldNamed(name: string): string | undefined {
        return [name, `${name}.xml`].find((each) => this.worlds.has(each));
    }

    private receive(name: string, text: string): void {
        if (!this.work.isVisiting && this.work.read(TRIED + name) !== undefined) {
            void this.versions.put(this.versions.versionOf(`Before another world became ${name}`));
        }
        this.worlds.receive(name, text);
    }

    private showOther(name: string, text: string): void {
        this.receive(name, text);
        this.show({ open: name });
    }

    private arrive(link: Link): void {
        this.stage.arrive(link);
        /* Until the engine has heard all this, its news is of the world before. */
        this.awaited = undefined;
        this.stage.call("caughtUp").then(
            () => (this.awaited = link),
            () => undefined,
        );
    }

    /** Opens what a link names. `isAddress` says that the link is the page's address. */
    show(link: Link, isAddress = false): void {
        const { world, open, gallery, present } = link;
        const view = gallery === undefined ? "workbench" : "gallery";
        document.body.dataset.view = view;
        for (const each of ["workbench", "gallery"]) {
            byId(`to-${each}`).ariaCurrent = each === view ? "page" : null;
        }
        this.send("act", "tool-select");
        if (present) {
            this.present(true);
        }
        if (gallery !== undefined) {
            this.worlds.leaveStage();
            void this.gallery.show(gallery, world).then((isOpen) => isOpen && this.arrive(link));
            return;
        }
        if (this.gallery.shown !== undefined) {
            showPane("forces");
        }
        this.gallery.shown = undefined;
        if (world !== undefined) {
            this.receive(LINKED, world);
        } else if (open !== undefined && this.worldNamed(open) === undefined) {
            notice(`There is no world called ${open} here.`);
        }
        const name = world === undefined ? this.worldNamed(open ?? "") : LINKED;
        this.worlds.open(name ?? this.worlds.name, isAddress, link.step !== undefined);
        if (name !== undefined) {
            showWorld();
        }
        this.arrive(link);
    }
}
