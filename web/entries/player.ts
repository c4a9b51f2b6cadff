// dist/springlab-player.js: <spring-lab> with only the features that a scene can ask for.
import "../shell/start-failure.ts";
import { shelf } from "../features/shelf/feature.ts";
import { stopwatch } from "../features/stopwatch/feature.ts";
import { tangle } from "../features/tangle/feature.ts";
import { defineLab } from "../shell/element.ts";

defineLab([stopwatch, shelf, tangle]);
