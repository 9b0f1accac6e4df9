/** What a picture's pixels are like, so that the form can start from there and give the right advice. */

import type { Frame, ImageOptions, Picture } from "choque";

import { Mask } from "./library.js";

export interface Look {
  leastAlpha: number;
  mostAlpha: number;
  /** The colour to offer as the background. */
  background: `#${string}`;
  /** One that gives what the library's default does. */
  tolerance: number;
}

/** A transparent corner is most often black, as outlines are. This is the colour that art avoids by custom. */
const UNUSED_COLOUR = "#ff00ff";
/** The most that the library allows for a JPEG's noise. */
const MOST_NOISE = 40;

export function lookOf(frames: Frame[]): Look {
  let [leastAlpha, mostAlpha] = [255, 0];
  for (const frame of frames) {
    const { data } = frame.picture as Picture;
    for (let at = 3; at < data.length; at += 4) {
      leastAlpha = Math.min(leastAlpha, data[at]);
      mostAlpha = Math.max(mostAlpha, data[at]);
    }
  }
  if (leastAlpha < 255 || frames[0].size.includes(0))
    return { leastAlpha, mostAlpha, background: UNUSED_COLOUR, tolerance: 0 };
  const picture = frames[0].picture as Picture;
  const background = cornerColour(picture);
  return { leastAlpha, mostAlpha, background, tolerance: defaultTolerance(picture, background) };
}

/** That of the corner which is most like the others, since the sprite may reach into one. */
function cornerColour({ data, width, height }: Picture): Look["background"] {
  const corners = [0, width - 1, (height - 1) * width, height * width - 1].map((at) => [
    ...data.subarray(4 * at, 4 * at + 3),
  ]);
  const oddness = (own: number[]): number =>
    corners.reduce((sum, other) => sum + Math.hypot(...own.map((level, channel) => level - other[channel])), 0);
  const usual = corners.reduce((best, corner) => (oddness(corner) < oddness(best) ? corner : best));
  return `#${usual.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/** The library doesn't say which it took, so this searches for one that leaves as many pixels solid. */
function defaultTolerance(picture: Picture, background: ImageOptions["background"]): number {
  const solid = (tolerance?: number): number => Mask.fromImage(picture, { background, tolerance }).count();
  const wanted = solid();
  let [low, high] = [0, solid(0) === wanted ? 0 : MOST_NOISE];
  for (let guess = high; low < high; guess = Math.ceil((low + high) / 2)) {
    if (solid(guess) >= wanted) low = guess;
    else high = guess - 1;
  }
  return low;
}
