// @ts-check
// Pauses and enlarges films. A browser cannot pause a GIF, so from the first pause on, the film's
// frames are decoded here and drawn on a canvas.
"use strict";

(() => {
  const FRAME_MILLISECONDS = 100; // as in store/store_grade.c

  /** A marker's page holds its films, and stories.c writes a script for each other one. @param {HTMLImageElement} image */
  async function bytesOf(image) {
    const source = image.getAttribute("src") ?? "";
    const encoded = source.startsWith("data:") ? source.split(",")[1] : await new Promise((resolve, reject) => {
      const script = /** @type {any} */ (document.createElement("script"));
      script.src = `${source.replace("/", "/frames/")}.js`;
      script.onload = () => resolve(script.film);
      script.onerror = reject;
      document.head.append(script);
    });
    return Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  }

  /** @param {HTMLImageElement} image @returns {Promise<{count: number, frame: (index: number) => Promise<any>}>} */
  async function framesOf(image) {
    try {
      const decoder = new /** @type {any} */ (window).ImageDecoder({ data: await bytesOf(image), type: "image/gif" });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frame = async (/** @type {number} */ frameIndex) => (await decoder.decode({ frameIndex })).image;
      return { count: decoder.tracks.selectedTrack.frameCount, frame };
    } catch {
      // A browser with no ImageDecoder can only draw the first frame.
      return { count: 1, frame: async () => image };
    }
  }

  /** @param {HTMLElement} film */
  function setUp(film) {
    const image = /** @type {HTMLImageElement} */ (film.querySelector("img"));
    const pause = film.querySelector(".pause");
    const enlarge = /** @type {HTMLElement} */ (film.querySelector(".enlarge"));
    const slider = /** @type {HTMLInputElement} */ (film.querySelector("input"));
    const canvas = document.createElement("canvas");
    /** @type {ReturnType<typeof framesOf> | undefined} */
    let frames;
    let started = 0;
    let timer = 0;
    let isPaused = false;

    /** @param {number} index */
    async function show(index) {
      const { count, frame } = await (frames ??= framesOf(image));
      const picture = await frame(index % count);
      [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      picture.close?.();
      image.after(canvas);
      film.classList.toggle("paused-once", isPaused || count > 1);
      canvas.style.display = isPaused || count > 1 ? "" : "none";
      Object.assign(slider, { max: count - 1, value: index % count, hidden: count === 1 });
    }

    image.addEventListener("load", () => (started = performance.now()));
    pause?.addEventListener("click", () => {
      isPaused = !isPaused;
      pause.textContent = isPaused ? "Play" : "Pause";
      clearInterval(timer);
      timer = isPaused ? 0 : setInterval(() => show(Number(slider.value) + 1), FRAME_MILLISECONDS);
      show(frames ? Number(slider.value) : Math.floor((performance.now() - started) / FRAME_MILLISECONDS));
    });
    slider?.addEventListener("input", () => show(Number(slider.value)));
    const resize = () => (document.fullscreenElement ? document.exitFullscreen() : film.requestFullscreen());
    [enlarge, image, canvas].forEach((each) => each.addEventListener("click", resize));
    film.addEventListener("fullscreenchange", () => (enlarge.textContent = document.fullscreenElement ? "Close" : "Enlarge"));
  }

  document.querySelectorAll(".film").forEach((film) => setUp(/** @type {HTMLElement} */ (film)));
})();
