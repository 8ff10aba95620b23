/** The browser's two stores of text, either of which may be full or switched off. */
import { siteUrl } from "../shared/download";
import type { Site } from "../shared/protocol";

/** The first is shared by all tabs. The second is one tab's own, and lasts through a reload. */
export type Store = "localStorage" | "sessionStorage";

export function recallAll(store: Store): [key: string, text: string][] {
    try {
        return Object.entries<string>(window[store]).sort(([a], [b]) => (a < b ? -1 : 1));
    } catch {
        return [];
    }
}

/** Gives false if the browser refuses. With no text, the key is removed. */
export function remember(store: Store, key: string, text: string | undefined): boolean {
    try {
        if (text === undefined) {
            window[store].removeItem(key);
        } else {
            window[store].setItem(key, text);
        }
        return true;
    } catch {
        return false;
    }
}

/** Values that are worth keeping beside the work, and that the page can do without. */
export class Notes<Value> {
    private readonly prefix: string;

    constructor(
        private readonly store: Store,
        site: Site,
        subject: string,
    ) {
        this.prefix = `flockwork-${subject} ${siteUrl(".").pathname} ${site.name} `;
    }

    get(name = ""): Value | undefined {
        try {
            const text = window[this.store].getItem(this.prefix + name);
            return text === null ? undefined : (JSON.parse(text) as Value);
        } catch {
            return undefined;
        }
    }

    /** A value that does not fit takes the older one with it. */
    set(value: Value | undefined, name = ""): void {
        if (!remember(this.store, this.prefix + name, JSON.stringify(value))) {
            remember(this.store, this.prefix + name, undefined);
        }
    }
}
