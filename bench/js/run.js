// The JavaScript rows. It prints a line of JSON for each scene, and needs the package to be built.

import { copies } from "./copies.js";
import { movers } from "./movers.js";
import { pairs } from "./pairs.js";
import { visible } from "./visible.js";

movers();
pairs();
visible();
copies();
