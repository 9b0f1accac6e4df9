/** Frames side by side in one picture, which is small enough for the page to show at once. */

import type { Frame, Picture, Vector } from "choque";

const MOST_SIDE = 1024;

export async function preview(frames: Frame[], [w, h]: Vector, columns: number): Promise<ImageBitmap> {
  const [width, height] = [columns * w, Math.ceil(frames.length / columns) * h];
  const scale = Math.min(1, MOST_SIDE / Math.max(width, height));
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(scaled(width), scaled(height));
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  for (const [index, frame] of frames.entries()) {
    const { data, width, height } = frame.picture as Picture;
    if (data.length === 0) continue;
    const image = await createImageBitmap(new ImageData(data as ImageDataArray, width, height));
    const [x, y] = [(index % columns) * w, Math.floor(index / columns) * h];
    pen.drawImage(image, x * scale, y * scale, width * scale, height * scale);
    image.close();
  }
  return canvas.transferToImageBitmap();
}
