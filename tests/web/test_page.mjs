// The page in Chromium. The cases run in one process, in this order, so that they share a browser.
import "./cases/site.mjs";
import "./cases/running.mjs";
import "./cases/building.mjs";
import "./cases/sharing.mjs";
import "./cases/screens.mjs";
import "./cases/presenting.mjs";
import "./cases/keeping.mjs";
import "./cases/random_use.mjs";
import "./cases/grading.mjs";
import "./cases/tracing.mjs";
import "./cases/assignments.mjs";
