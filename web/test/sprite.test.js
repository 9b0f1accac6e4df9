import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { DESKTOP, isOnScreen, lesson, PHONE } from "./lesson.js";
import { gif, painted } from "./pictures.js";

const file = (path) => readFileSync(new URL(path, import.meta.url));
const facts = (page) => page.locator("#sprite .facts .value").allTextContents();
const hitboxIs = (page, box) => page.locator("#sprite .facts .value").nth(2).getByText(box, { exact: true }).waitFor();

/** Drops files by name, and waits until the page has read the first or refused it. */
async function drop(page, files) {
  await page.locator(".drop").evaluate(
    (target, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.locator("#sprite :is(.facts, .message.refusal)").getByText(Object.keys(files)[0]).first().waitFor();
}

test("a dropped picture gets the box that the library's readers give", (t) =>
  lesson(DESKTOP, async (page) => {
    await t.test("an animation's goes around all its frames", async () => {
      const growing = [
        [28, 28, 8, 8],
        [16, 16, 32, 32],
        [4, 4, 56, 56],
      ];
      for (const [name, boxes] of [
        ["<b>blast.gif", growing],
        ["spawn.gif", [null, ...growing]],
      ]) {
        await drop(page, { [name]: gif(boxes) });
        assert.deepEqual((await facts(page)).slice(0, 3), [name, "64 × 64", "4, 4, 56, 56"]);
      }
    });

    await t.test("a sheet is cut into frames, each with its box", async () => {
      await drop(page, {
        "sheet.png": await painted(page, {
          size: [64, 32],
          boxes: [
            [2, 4, 8, 8],
            [40, 10, 20, 6],
          ],
        }),
      });
      assert.equal((await facts(page))[2], "2, 4, 58, 12");
      await page.getByLabel("Frame width").fill("32");
      await hitboxIs(page, "2, 4, 26, 12");
      assert.deepEqual(await page.locator(".frames b").allTextContents(), ["2, 4, 8, 8", "8, 10, 20, 6"]);
      assert.equal(await page.locator(".sheet .found").count(), 2);
      await page.getByLabel("Frame height").fill("5");
      await page.getByText("can’t be cut into frames of that size").waitFor();
    });

    await t.test("the noise of a lossy file is not solid, whatever its name", async () => {
      for (const [name, type] of [
        ["ball.webp", "image/webp"],
        ["photo.png", "image/jpeg"],
      ]) {
        const ball = { type, size: [128, 112], background: "white", boxes: [[43, 37, 40, 40]] };
        await drop(page, { [name]: await painted(page, ball) });
        assert.equal((await facts(page))[2], "43, 37, 40, 40");
      }
    });

    await t.test("a JPEG has the file's box as an image and as ImageData, which have alpha", async () => {
      const ball = { type: "image/jpeg", size: [128, 112], background: "white", boxes: [[43, 37, 40, 40]] };
      const boxes = await page.evaluate(
        async (bytes) => {
          const { hitbox } = await import("choque");
          const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          return [image, pen.getImageData(0, 0, image.width, image.height)].map((it) => hitbox(it));
        },
        [...(await painted(page, ball))],
      );
      assert.deepEqual(boxes, Array(2).fill({ x: 43, y: 37, w: 40, h: 40 }));
    });

    await t.test("the tolerance and the background correct a box", async () => {
      const pale = { size: [48, 48], background: "white", colour: "#e6e6e6", boxes: [[16, 16, 16, 16]] };
      await drop(page, { "pale.jpg": await painted(page, { ...pale, type: "image/jpeg" }) });
      assert.equal((await facts(page))[2], "16, 16, 16, 16");
      await page.getByLabel("Tolerance").fill("40");
      await hitboxIs(page, "–");
      await drop(page, { "wall.png": file("../dist/art/wall.png") });
      await page.getByLabel("None").check();
      await page.locator("#sprite .facts").getByText("1024").waitFor();
      await hitboxIs(page, "0, 0, 32, 32");
      await drop(page, {
        "keyed.png": await painted(page, { size: [9, 9], background: "magenta", boxes: [[0, 0, 3, 4]] }),
      });
      await page.getByLabel("The background’s colour").fill("#ff00ff");
      await hitboxIs(page, "0, 0, 3, 4");
    });

    await t.test("Aseprite files and atlases are read, and a cut file is refused", async () => {
      await drop(page, { "orc.aseprite": file("../../crates/choque-orc/art/orc.aseprite") });
      assert.equal(await page.locator(".frames li").count(), 8);
      const atlas = { frames: { "<i>a": { frame: { x: 2, y: 2, w: 6, h: 6 } } }, meta: { image: "art/page.png" } };
      const picture = await painted(page, { size: [8, 8], boxes: [[3, 4, 2, 1]] });
      await drop(page, { "atlas.json": Buffer.from(JSON.stringify(atlas)), "page.png": picture });
      assert.equal((await facts(page))[2], "1, 2, 2, 1");
      await drop(page, { "cut.jpg": file("../../crates/choque-assets/tests/pictures/white.jpg").subarray(0, -40) });
      assert.match(await page.locator(".message").textContent(), /cut\.jpg is not a picture.*cut short/);
      assert.equal((await facts(page))[0], "atlas.json");
    });
  }));

test("on a phone, a text file gets a message beside the button", () =>
  lesson(PHONE, async (page) => {
    await page.locator(".picker .primary").evaluate((button) => button.scrollIntoView({ block: "end" }));
    const notes = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("no picture") };
    await page.locator("[type=file]").setInputFiles(notes);
    await page.getByText("notes.txt is not a picture").waitFor();
    assert.ok(await isOnScreen(page.locator(".picker .primary, .message")));
  }));
