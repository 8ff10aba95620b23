/** The pointer and fingers on the picture. The engine decides what they do. */
import type { Send } from "./stage";

const ZOOM_PER_PIXEL = 0.0018;

/** A finger presses once it has moved this far or is lifted, since a second may come to pinch. */
const STILL_PIXELS = 8;

type Point = [x: number, y: number];

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function setUpPointer(picture: HTMLElement, send: Send): void {
    const fingers = new Map<number, Point>();
    let waiting: Point | undefined;
    const at = ({ clientX, clientY }: MouseEvent): Point => {
        const { left, top } = picture.getBoundingClientRect();
        return [clientX - left, clientY - top];
    };
    const pressLate = (): void => {
        if (waiting !== undefined) {
            send("press", ...waiting, true, false);
            waiting = undefined;
        }
    };
    picture.addEventListener("pointerdown", (event) => {
        picture.setPointerCapture(event.pointerId);
        if (event.pointerType !== "touch") {
            send("press", ...at(event), event.button === 0, event.shiftKey);
            return;
        }
        waiting = fingers.set(event.pointerId, at(event)).size === 1 ? at(event) : undefined;
        send("release");
    });
    picture.addEventListener("pointermove", (event) => {
        const [old, now] = [fingers.get(event.pointerId), at(event)];
        const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
        if (old !== undefined) {
            fingers.set(event.pointerId, now);
        }
        if (old !== undefined && other !== undefined) {
            /* About the other finger, so that both stay on what they touched. */
            send("zoom", (distance(now, other) + 1) / (distance(old, other) + 1), ...other);
        } else if (waiting === undefined || distance(waiting, now) > STILL_PIXELS) {
            pressLate();
            send("move", ...now, event.shiftKey);
        }
    });
    picture.addEventListener("pointerup", pressLate);
    picture.addEventListener("lostpointercapture", ({ pointerId }) => {
        fingers.delete(pointerId);
        waiting = undefined;
        send("release");
    });
    picture.addEventListener("contextmenu", (event) => event.preventDefault());
    picture.addEventListener("wheel", (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
        send("zoom", Math.exp(-pixels * ZOOM_PER_PIXEL), ...at(event));
    });
}
