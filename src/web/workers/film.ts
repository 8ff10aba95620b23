/** Pictures as files: one as a PNG, or many as a GIF. */
import { applyPalette, GIFEncoder, quantize } from "gifenc";

/** The GIF's code for a frame that stays under the next. */
const LEAVE_IN_PLACE = 1;

function drawn(picture: ImageBitmap): OffscreenCanvasRenderingContext2D {
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (context === null) {
        throw new Error("This browser cannot draw in a worker.");
    }
    context.drawImage(picture, 0, 0);
    picture.close();
    return context;
}

export function pngOf(picture: ImageBitmap): Promise<Blob> {
    return drawn(picture).canvas.convertToBlob();
}

export class Film {
    private readonly encoder = GIFEncoder();
    private previous = new Uint32Array();

    /** Each frame holds only the pixels that have changed, which keeps the file small. */
    add(picture: ImageBitmap, milliseconds: number): void {
        const { width, height } = picture;
        const { data } = drawn(picture).getImageData(0, 0, width, height);
        const pixels = new Uint32Array(data.buffer);
        const palette = quantize(data, 255);
        const indexes = applyPalette(data, palette);
        const transparentIndex = palette.push([0, 0, 0]) - 1;
        const transparent = this.previous.length === pixels.length;
        for (let at = 0; transparent && at < pixels.length; at++) {
            if (pixels[at] === this.previous[at]) {
                indexes[at] = transparentIndex;
            }
        }
        this.previous = pixels;
        /* Browsers slow down anything shorter. */
        const delay = Math.max(milliseconds, 20);
        const options = { palette, delay, dispose: LEAVE_IN_PLACE, transparent, transparentIndex };
        this.encoder.writeFrame(indexes, width, height, options);
    }

    finish(): Uint8Array {
        this.encoder.finish();
        return this.encoder.bytes();
    }
}
