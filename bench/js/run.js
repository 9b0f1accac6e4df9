// The JavaScript rows. It prints a line of JSON for each scene, and needs the package to be built.

import { movers } from "./movers.js";
import { pairs } from "./pairs.js";

movers();
pairs();
