// Each panel draws itself from the frames of the timeline.

import "./controls.js";
import "./beliefs.js";
import "./plan.js";
import "./transcript.js";
import "./score.js";
import "./query.js";
import "./kqml.js";
import "./map.js";
import { follow } from "./timeline.js";

follow();
