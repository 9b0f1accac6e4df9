// Picture files for the sprite tool, made here or in the page.

/** A GIF of 64 by 64, in which each frame is one box, or empty. Its LZW starts afresh before any code grows. */
export function gif(boxes) {
  const size = [64, 0, 64, 0];
  const frames = boxes.flatMap((box) => {
    const holds = (x, y) => box && x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3];
    const rows = Array.from({ length: 64 }, (_, y) => [
      65,
      128,
      ...Array.from({ length: 64 }, (_, x) => (holds(x, y) ? 1 : 0)),
    ]);
    const clearedAndTransparent = [0x21, 0xf9, 4, 0b1001, 10, 0, 0, 0];
    return [...clearedAndTransparent, 0x2c, 0, 0, 0, 0, ...size, 0, 7, ...rows.flat(), 1, 129, 0];
  });
  return Buffer.from([...Buffer.from("GIF89a"), ...size, 0x80, 0, 0, 0, 0, 0, 255, 90, 0, ...frames, 0x3b]);
}

/** Boxes of one colour on another, as the browser encodes them. */
export async function painted(page, { type = "image/png", size, background = "transparent", colour = "black", boxes }) {
  const bytes = await page.evaluate(
    async ([type, size, background, colour, boxes]) => {
      const canvas = new OffscreenCanvas(...size);
      const pen = canvas.getContext("2d", { alpha: background === "transparent" });
      Object.assign(pen, { fillStyle: background }).fillRect(0, 0, ...size);
      for (const box of boxes) Object.assign(pen, { fillStyle: colour }).fillRect(...box);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type, quality: 0.8 })).arrayBuffer())];
    },
    [type, size, background, colour, boxes],
  );
  return Buffer.from(bytes);
}
