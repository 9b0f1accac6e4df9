/** Starts the page. The text comes first, and each card then starts as soon as it has what it needs. */

import { startCards } from "./demos/index.js";
import { startListing } from "./demos/listing.js";
import { find } from "./dom.js";
import { releaseKeysOutOfSight } from "./keys.js";
import { startLanguages } from "./language.js";
import { keepPlace } from "./scroll.js";

startLanguages();
startListing(find(document, "#listing"));
releaseKeysOutOfSight();
const started = startCards();
keepPlace();
await started;
document.body.dataset.ready = "";
