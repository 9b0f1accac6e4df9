/** The hitbox of a picture that the reader brings. */

import { Mask, type Rect } from "choque";

import { find, findAll, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import { context, loadPicture, pixelsOf } from "../pictures.js";
import type { Key } from "../text/en.js";

const MAX_SIDE = 4096;
/** Compression blurs a JPEG's background by about this much. */
const JPEG_TOLERANCE = 40;

interface Sprite {
  name: string;
  pixels: ImageData;
  lossy: boolean;
}

interface Finding {
  box: Rect | null;
  count: number;
  rule: Key;
}

export async function startSprite(figure: HTMLElement): Promise<void> {
  const slider = find<HTMLInputElement>(figure, "[type=range]");
  const samples = findAll<HTMLImageElement>(figure, ".picker img");
  let sprite = await readSample(samples[1]);
  let refusal: { key: Key; name: string } | null = null;

  function draw(): void {
    const { box, count, rule } = measure(sprite, slider.valueAsNumber);
    const { width, height } = sprite.pixels;
    const facts = [sprite.name, `${width} × ${height}`, box ? Object.values(box).join(", ") : "–", String(count)];
    findAll(figure, ".facts .value").forEach((value, index) => write(value, facts[index]));
    write(find(figure, ".slider .value"), slider.value);
    slider.disabled = rule !== "sprite.byAlpha";
    const note = find(figure, ".note");
    note.classList.toggle("refusal", refusal !== null);
    write(note, refusal ? say(refusal.key, { name: refusal.name, limit: MAX_SIDE }) : say(box ? rule : "sprite.empty"));
    paint(figure, sprite.pixels, box);
  }

  function show(read: Sprite | Key, name = ""): void {
    refusal = typeof read === "string" ? { key: read, name } : null;
    if (typeof read !== "string") sprite = read;
    draw();
  }

  for (const sample of samples)
    sample.parentElement?.addEventListener("click", async () => show(await readSample(sample)));
  onFile(figure, async (file) => show(await readFile(file), file.name));
  slider.addEventListener("input", draw);
  inEveryLanguage(draw);
}

function onFile(figure: HTMLElement, take: (file: File) => Promise<void>): void {
  const picker = find<HTMLInputElement>(figure, "[type=file]");
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) void take(picker.files[0]);
    // The same file can then be chosen again, after an edit.
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    figure.addEventListener(type, (event) => {
      event.preventDefault();
      figure.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer?.files[0]) void take(event.dataTransfer.files[0]);
    });
  }
}

async function readSample({ src }: HTMLImageElement): Promise<Sprite> {
  return { name: src.slice(src.lastIndexOf("/") + 1), pixels: pixelsOf(await loadPicture(src)), lossy: false };
}

/** The sprite in a file, or why there is none. */
async function readFile(file: File): Promise<Sprite | Key> {
  const address = URL.createObjectURL(file);
  try {
    const image = await loadPicture(address);
    if (Math.max(image.naturalWidth, image.naturalHeight) > MAX_SIDE) return "sprite.tooLarge";
    return { name: file.name, pixels: pixelsOf(image), lossy: file.type === "image/jpeg" };
  } catch {
    return "sprite.unreadable";
  } finally {
    URL.revokeObjectURL(address);
  }
}

function measure({ pixels, lossy }: Sprite, threshold: number): Finding {
  const data = withoutAlpha(pixels.data);
  if (!data) return finding(Mask.fromImage(pixels, { threshold }), "sprite.byAlpha");
  const opaque = { data, width: pixels.width, height: pixels.height };
  try {
    return finding(Mask.fromImage(opaque, { tolerance: lossy ? JPEG_TOLERANCE : 0 }), "sprite.byCorners");
  } catch {
    return finding(Mask.fromImage(opaque, { background: "none" }), "sprite.noBackground");
  }
}

function finding(mask: Mask, rule: Key): Finding {
  const found = { box: mask.bounds(), count: mask.count(), rule };
  mask.free();
  return found;
}

/** A canvas gives every picture an alpha channel. This takes it off again, unless it is in use. */
function withoutAlpha(rgba: Uint8ClampedArray): Uint8Array | null {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let from = 0, to = 0; from < rgba.length; from++) {
    if (from % 4 < 3) rgb[to++] = rgba[from];
    else if (rgba[from] < 255) return null;
  }
  return rgb;
}

function paint(figure: HTMLElement, pixels: ImageData, box: Rect | null): void {
  const { width, height } = pixels;
  context(Object.assign(find<HTMLCanvasElement>(figure, "canvas"), { width, height })).putImageData(pixels, 0, 0);
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  const side = Math.max(width, height);
  Object.assign(find(figure, ".sheet").style, { width: share(width, side), height: share(height, side) });
  const frame = find(figure, ".found");
  frame.hidden = !box;
  if (box) {
    const [left, top] = [share(box.x, width), share(box.y, height)];
    Object.assign(frame.style, { left, top, width: share(box.w, width), height: share(box.h, height) });
  }
}
