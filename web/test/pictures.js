// Picture files for the sprite tool, made here or in the page.

import { crc32, deflateSync } from "node:zlib";

/** A square PNG that is transparent but for one pixel in its middle. With a bit a pixel, a huge one is soon made. */
export function png(side) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
    return [number(data.length), body, number(crc32(body))];
  };
  const stride = 1 + side / 8;
  const rows = Buffer.alloc(stride * side);
  rows[(stride * side) / 2 + 1 + Math.floor(side / 16)] = 0x80;
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunk("IHDR", [...number(side), ...number(side), 1, 3, 0, 0, 0]),
    ...chunk("PLTE", [0, 0, 0, 255, 90, 0]),
    ...chunk("tRNS", [0]),
    ...chunk("IDAT", deflateSync(rows, { level: 1 })),
    ...chunk("IEND", []),
  ]);
}

/** A square GIF, in which each frame is one box in the first 64 px, or empty. Its LZW starts afresh before any code grows. */
export function gif(boxes, side = 64) {
  const screen = [side & 255, side >> 8, side & 255, side >> 8];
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
  return Buffer.from([...Buffer.from("GIF89a"), ...screen, 0x80, 0, 0, 0, 0, 0, 255, 90, 0, ...frames, 0x3b]);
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
