// Plays the recorded matches. It simulates nothing: every place and every prize is in the page.
"use strict";

/**
 * @typedef {{is: string, side: number, size: number, color: string, born: number, dies: number,
 *            path: number[]}} Track
 * @typedef {{width: number, height: number, unit: number, steps: number, prizes: number[][],
 *            agents: Track[]}} Game
 * @typedef {{x: number, y: number, heading: number}} Pose
 */

const STEPS_A_SECOND = 24;
const INTERVAL = 40; // steps for which the start of a later game stands still
const TRAIL = 14;
const FLASH = 10;

/** @param {Game} game @param {Track} track @param {number} time @returns {Pose} */
function poseAt(game, track, time) {
  const last = track.path.length / 3 - 1;
  const age = Math.min(Math.max(time - track.born, 0), last);
  const from = Math.floor(age);
  const to = Math.min(from + 1, last);
  /** The short way round. @param {number} part @param {number} lap */
  const between = (part, lap) => {
    const start = track.path[3 * from + part];
    const change = track.path[3 * to + part] - start;
    return start + (age - from) * (change - lap * Math.round(change / lap));
  };
  return {
    x: between(0, game.width * game.unit) / game.unit,
    y: between(1, game.height * game.unit) / game.unit,
    heading: (between(2, 360) * Math.PI) / 180,
  };
}

/** @param {CanvasRenderingContext2D} pen @param {Game} game @param {Track} track @param {number} time */
function drawTrail(pen, game, track, time) {
  let head = poseAt(game, track, time);
  pen.lineWidth = track.size / 5;
  for (let back = 1; back <= TRAIL; back++) {
    const tail = poseAt(game, track, time - back);
    if (Math.abs(tail.x - head.x) < game.width / 2 && Math.abs(tail.y - head.y) < game.height / 2) {
      pen.globalAlpha = 0.5 * (1 - back / TRAIL);
      pen.beginPath();
      pen.moveTo(head.x, head.y);
      pen.lineTo(tail.x, tail.y);
      pen.stroke();
    }
    head = tail;
  }
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Track} track @param {Pose} pose @param {number} dead steps since its end */
function drawBody(pen, track, pose, dead) {
  const half = track.size / 2;
  pen.save();
  pen.translate(pose.x, pose.y);
  pen.beginPath();
  if (dead >= 0) {
    pen.globalAlpha = 1 - dead / FLASH;
    pen.lineWidth = 3;
    pen.arc(0, 0, half + 2.5 * dead, 0, 2 * Math.PI);
    pen.stroke();
  } else if (track.is === "rock") {
    pen.fillRect(-half, -half, track.size, track.size);
  } else if (track.is === "light") {
    pen.shadowColor = track.color;
    pen.shadowBlur = 18;
    pen.arc(0, 0, half, 0, 2 * Math.PI);
    pen.fill();
  } else {
    pen.rotate(pose.heading);
    for (const [x, y] of [[1.4, 0], [-1, 0.9], [-0.5, 0], [-1, -0.9]]) pen.lineTo(x * half, y * half);
    pen.closePath();
    pen.fill();
    pen.strokeStyle = "#fff";
    pen.lineWidth = 1.2;
    if (track.is === "predator") pen.stroke();
  }
  pen.restore();
}

/** A body on an edge shows on both sides. @param {number} at @param {number} size @param {number} lap */
function laps(at, size, lap) {
  return [at - lap, at, at + lap].filter((each) => each > -size && each < lap + size);
}

/** @param {string} color */
const onDark = (color) => (color === "#000000" ? "#6e737d" : color);

/** Draws one entry of the legend as the arena draws it. @param {any} entry */
function drawSample(entry) {
  const canvas = entry.querySelector("canvas");
  canvas.width = canvas.height = 64;
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  pen.fillStyle = onDark(entry.dataset.color);
  drawBody(pen, { ...entry.dataset, size: entry.dataset.is === "light" ? 12 : 18 }, { x: 16, y: 16, heading: 0 }, -1);
}

/** @param {HTMLCanvasElement} canvas @param {Game} game @param {number} time */
function drawGame(canvas, game, time) {
  const width = Math.round(Math.max(canvas.clientWidth, 300) * devicePixelRatio);
  const scale = Math.min(width / game.width, 2400 / game.height);
  canvas.width = game.width * scale;
  canvas.height = game.height * scale;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  pen.fillStyle = "#121927";
  pen.fillRect(0, 0, game.width, game.height);
  for (const track of game.agents) {
    const dead = track.dies < 0 ? -1 : time - track.dies;
    if (time < track.born || dead >= FLASH) continue;
    pen.fillStyle = pen.strokeStyle = onDark(track.color);
    if (dead < 0 && track.path.length > 3) drawTrail(pen, game, track, time);
    const pose = poseAt(game, track, time);
    for (const x of laps(pose.x, track.size, game.width)) {
      for (const y of laps(pose.y, track.size, game.height)) drawBody(pen, track, { ...pose, x, y }, dead);
    }
  }
}

/** @param {string[]} names @param {number[]} scores */
function verdict(names, scores) {
  const best = Math.max(...scores);
  const winners = names.filter((_, side) => scores[side] === best);
  return winners.length === 1 ? `${winners[0]} wins` : `A tie: ${winners.join(", ")}`;
}

/** @param {Element} show */
function setUp(show) {
  /** @param {string} selector @returns {any} */
  const find = (selector) => show.querySelector(selector);
  /** @type {Game[]} */
  const games = JSON.parse(find("script").textContent);
  const names = [...show.querySelectorAll("li bdi")].map((name) => name.textContent ?? "");
  const span = games[0].steps + INTERVAL;
  const end = games.length * span - INTERVAL;
  const slider = find("input");
  slider.max = end;
  let time = 0;
  let playing = false;
  let before = 0;
  let request = 0;

  function draw() {
    const index = Math.floor((time + INTERVAL) / span - 1e-9);
    const step = time - index * span;
    const scores = names.map(() => 0);
    games.slice(0, index + 1).forEach((game, each) => {
      for (const [when, side] of game.prizes) if (each < index || when <= step) scores[side]++;
    });
    show.querySelectorAll("li b").forEach((cell, side) => (cell.textContent = `${scores[side]}`));
    drawGame(find(".stage canvas"), games[index], Math.max(step, 0));
    const status = time >= end ? verdict(names, scores) : step < 0 ? `Game ${index + 1}: change places` : "";
    if (find("[role=status]").textContent !== status) find("[role=status]").textContent = status;
    find(".controls span").textContent = `Game ${index + 1} of ${games.length}`;
    find(".play").textContent = playing ? "Pause" : "Play";
    slider.value = time;
  }

  /** @param {number} now */
  function tick(now) {
    time = Math.min(time + (Math.min(Math.max(now - before, 0), 200) * STEPS_A_SECOND) / 1000, end);
    before = now;
    playFrom(time, time < end);
  }

  /** @param {number} from @param {boolean} plays */
  function playFrom(from, plays) {
    before = playing ? before : performance.now();
    time = from;
    playing = plays;
    draw();
    cancelAnimationFrame(request);
    request = plays ? requestAnimationFrame(tick) : 0;
  }

  const toggle = () => playFrom(!playing && time >= end ? 0 : time, !playing);

  /** What a clicker's buttons do. Forward plays, and then skips a game. Back goes to the start of one. */
  const forward = () => {
    const next = Math.min((Math.floor(time / span) + 1) * span, end);
    playFrom(playing ? next : time, (playing ? next : time) < end);
  };
  const back = () => playFrom(Math.max(Math.ceil(time / span) - 1, 0) * span, false);
  /** @type {Record<string, () => void>} */
  const keys = {
    PageDown: forward, ArrowRight: forward, ArrowDown: forward, PageUp: back, ArrowLeft: back, ArrowUp: back,
    " ": toggle, Enter: toggle, ".": toggle, b: toggle, F5: toggle,
  };
  addEventListener("keydown", (event) => {
    if (document.fullscreenElement === show && event.key in keys && !event.ctrlKey && !event.altKey) {
      event.preventDefault();
      keys[event.key]();
    }
  });

  /** In full screen, long names get smaller until all of them fit. */
  function fitNames() {
    const list = find("ul");
    for (let fit = 1; fit > 0.3; fit -= 0.05) {
      list.style.setProperty("--fit", fit);
      if (list.scrollHeight <= list.clientHeight) break;
    }
  }

  find(".play").addEventListener("click", toggle);
  slider.addEventListener("input", () => {
    time = Number(slider.value);
    draw();
  });
  find(".full").addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : show.requestFullscreen(),
  );
  show.addEventListener("fullscreenchange", () => find(".full").blur());
  new ResizeObserver(() => requestAnimationFrame(() => (fitNames(), draw()))).observe(show);
  show.querySelectorAll(".legend span").forEach(drawSample);
  draw();
}

document.querySelectorAll(".show").forEach(setUp);
