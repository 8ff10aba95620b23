/** The part of gifenc that film.ts uses. The package has no types of its own. */
declare module "gifenc" {
    type Palette = number[][];

    interface FrameOptions {
        palette: Palette;
        delay: number;
        dispose: number;
        transparent: boolean;
        transparentIndex: number;
    }

    export function quantize(pixels: Uint8ClampedArray, colours: number): Palette;
    export function applyPalette(pixels: Uint8ClampedArray, palette: Palette): Uint8Array;
    export function GIFEncoder(): {
        writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
        finish(): void;
        bytes(): Uint8Array;
    };
}
