import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { DESKTOP, isOnScreen, lesson, PHONE } from "./lesson.js";
import { gif, painted, png } from "./pictures.js";

const file = (path) => readFileSync(new URL(path, import.meta.url));
const facts = (page) => page.locator("#sprite .facts .value").allTextContents();
const hitboxOf = async (page) => (await facts(page))[2];
const message = async (page) => (await page.locator(".message span").textContent()).replaceAll("\u00a0", " ");
const settled = (page) => page.locator("#sprite:not(.busy)").waitFor();
const hitboxIs = (page, box) => page.locator("#sprite .facts .value").nth(2).getByText(box, { exact: true }).waitFor();
const atlasOf = (image, frame = { x: 2, y: 2, w: 6, h: 6 }) =>
  Buffer.from(JSON.stringify({ frames: { "<i>a": { frame } }, meta: { image } }));

/** Drops files by name, and waits until the page has read them or refused them. */
async function drop(page, files, { waits = true } = {}) {
  await page.locator(".drop").evaluate(
    (target, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    Object.entries(files).map(([name, bytes]) => [name, bytes.toString("base64")]),
  );
  if (waits) await settled(page);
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
      assert.equal(await hitboxOf(page), "2, 4, 58, 12");
      await page.getByLabel("Frame width").fill("32");
      await hitboxIs(page, "2, 4, 26, 12");
      assert.deepEqual(await page.locator(".frames b").allTextContents(), ["2, 4, 8, 8", "8, 10, 20, 6"]);
      assert.equal(await page.locator(".sheet .found").count(), 2);
      await page.getByLabel("Frame height").fill("5");
      await page.getByText("don’t fill this picture of 64 × 32 px").waitFor();
    });

    await t.test("the noise of a lossy file is not solid, whatever its name", async () => {
      for (const [name, type] of [
        ["ball.webp", "image/webp"],
        ["photo.png", "image/jpeg"],
      ]) {
        const ball = { type, size: [128, 112], background: "white", boxes: [[43, 37, 40, 40]] };
        await drop(page, { [name]: await painted(page, ball) });
        assert.equal(await hitboxOf(page), "43, 37, 40, 40");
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
      assert.equal(await hitboxOf(page), "16, 16, 16, 16");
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

    await t.test("choosing “Colour”, or nudging the tolerance, leaves a right box as it is", async () => {
      const [tolerance, ball] = [page.getByLabel("Tolerance"), { size: [128, 112], boxes: [[43, 37, 40, 40]] }];
      const jpeg = await painted(page, { ...ball, type: "image/jpeg", background: "white" });
      for (const [name, bytes, steps] of [
        ["ball.jpg", jpeg, ["colour", "ArrowLeft"]],
        ["ball.jpg", jpeg, ["ArrowRight", "colour"]],
        ["black.png", await painted(page, ball), ["ArrowRight", "colour", "ArrowRight"]],
      ]) {
        await drop(page, { [name]: bytes });
        for (const step of steps) {
          await (step === "colour" ? page.locator("[value=colour]").check() : tolerance.press(step));
          await settled(page);
          assert.equal(await hitboxOf(page), "43, 37, 40, 40", `${name} after ${step}`);
        }
      }
      await page.locator("[value=auto]").check();
      assert.ok(await tolerance.isDisabled(), "alpha alone decides, so a tolerance would do nothing");
    });

    await t.test("frames that are dropped together get one box, and are listed by number", async () => {
      await drop(page, {
        "run10.png": await painted(page, { size: [32, 32], boxes: [[12, 10, 10, 20]] }),
        "run9.png": await painted(page, { size: [32, 32], boxes: [[2, 4, 8, 8]] }),
      });
      assert.deepEqual((await facts(page)).slice(0, 3), ["run9.png +1", "32 × 32", "2, 4, 20, 26"]);
      assert.deepEqual(await page.locator(".frames span").allTextContents(), ["run9.png", "run10.png"]);
    });

    await t.test("a sheet's likely frame size is offered", async () => {
      const boxes = [0, 24, 48, 72].map((x) => [x + 3, 5, 18, 20]);
      await drop(page, { "walk.png": await painted(page, { size: [96, 32], boxes }) });
      await page.getByRole("button", { name: "Cut into 24 × 32 px" }).click();
      await hitboxIs(page, "3, 5, 18, 20");
      assert.deepEqual([await page.locator(".frames li").count(), await message(page)], [4, ""]);
    });

    await t.test("a sheet with gaps is cut by its margin and spacing", async () => {
      const boxes = [1, 19, 37].map((x) => [x + 2, 4, 10, 12]);
      await drop(page, { "gaps.png": await painted(page, { size: [54, 18], boxes }) });
      await page.getByLabel("Frame width").fill("16");
      await page.getByText("give the margin and the spacing").waitFor();
      await page.getByLabel("Margin").fill("1");
      await page.getByLabel("Spacing").fill("2");
      await hitboxIs(page, "2, 3, 10, 12");
      assert.equal(await page.locator(".frames li").count(), 3);
    });

    await t.test("Aseprite files and atlases are read, and a refused file leaves the last one shown", async () => {
      await drop(page, { "orc.aseprite": file("../../crates/choque-orc/art/orc.aseprite") });
      assert.equal(await page.locator(".frames li").count(), 8);
      const picture = await painted(page, { size: [8, 8], boxes: [[3, 4, 2, 1]] });
      await drop(page, { "page.png": picture, "atlas.json": atlasOf("art/page.png") });
      assert.equal(await hitboxOf(page), "1, 2, 2, 1");
      assert.ok(await page.getByLabel("Frame width").isDisabled());
      await drop(page, { "cut.png": picture.subarray(0, -30) });
      assert.equal((await facts(page))[0], "atlas.json");
    });
  }));

test("a file that is refused gets its true reason and limit, in the reader's language", () =>
  lesson({ ...DESKTOP, locale: "de" }, async (page) => {
    const picture = png(16);
    const jpeg = file("../../crates/choque-assets/tests/pictures/white.jpg");
    for (const [files, reason] of [
      [{ "huge.png": png(13_000) }, /^huge.png hat zu viele Pixel\. Die Grenze liegt bei etwa 74 Millionen/],
      [{ "long.gif": gif(Array(12).fill(null), 4096) }, /^long.gif hat zu viele Pixel/],
      [{ "wide.gif": gif([null], 20_000) }, /^wide.gif hat 20000 × 20000 px, und die Grenze liegt bei 16.384 px/],
      [{ "cut.jpg": jpeg.subarray(0, -40) }, /^cut.jpg ist unvollständig/],
      [{ "1.png": picture, "2.png": picture.subarray(0, -30) }, /^2.png ist unvollständig/],
      [{ "none.png": Buffer.alloc(0) }, /^none.png ist eine leere Datei/],
      [{ "git.png": Buffer.from("version https://git-lfs.github.com/spec/v1\n") }, /^git.png ist nur ein Verweis/],
      [{ "logo.svg": Buffer.from("<svg/>") }, /^logo.svg ist kein Bild in einem lesbaren Format/],
      [{ "map.json": Buffer.from("{}") }, /^map.json ist weder ein Bild noch/],
      [{ "a.json": atlasOf("art/b.png") }, /^a.json ist ein Atlas und braucht sein Bild b.png/],
      [{ "a.json": atlasOf("art/b.png"), "b.png": picture.subarray(0, -30) }, /^b.png ist unvollständig/],
      [{ "a.json": atlasOf("b.png", { x: 9, y: 0, w: 9, h: 9 }), "b.png": picture }, /^a.json hat ein Einzelbild, das/],
    ]) {
      await drop(page, files);
      assert.match(await message(page), reason);
    }
    await page.locator(".drop").evaluate((target) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(257).fill(new Blob([new Uint8Array(2 ** 20)])), "film.mp4"));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await settled(page);
    await page.getByRole("button", { name: "Español" }).click();
    assert.equal(await message(page), "film.mp4 supera el límite de 256 MB.");
  }));

test("the page stays live while a large picture is measured, and a later one takes its place", () =>
  lesson(DESKTOP, async (page) => {
    await drop(page, { "large.png": png(4096) }, { waits: false });
    const { longest, all } = await page.locator("#sprite").evaluate(async (card) => {
      const start = performance.now();
      let longest = 0;
      while (card.classList.contains("busy")) {
        const before = performance.now();
        await new Promise((done) => setTimeout(done, 5));
        longest = Math.max(longest, performance.now() - before);
      }
      return { longest, all: performance.now() - start };
    });
    assert.ok(longest < all / 3, `the page stood still for ${longest} of ${all} ms`);
    assert.equal(await hitboxOf(page), "2048, 2048, 1, 1");
    await drop(page, { "larger.png": png(8000) }, { waits: false });
    await drop(page, { "small.png": png(16) });
    assert.deepEqual(await facts(page), ["small.png", "16 × 16", "8, 8, 1, 1", "1"]);
  }));

test("on a phone, the reason for a missing box is in view, with the control that mends it", () =>
  lesson(PHONE, async (page) => {
    const choose = async (name, buffer) => {
      await page.locator(".picker .primary").evaluate((button) => button.scrollIntoView({ block: "end" }));
      await page.locator("[type=file]").setInputFiles({ name, mimeType: "", buffer });
      await settled(page);
    };
    await choose("notes.txt", Buffer.from("no picture"));
    assert.match(await message(page), /^notes.txt is not a picture/);
    assert.ok(await isOnScreen(page.locator(".picker .primary, .message")));

    const corners = { size: [48, 48], background: "red", boxes: [[0, 0, 16, 16]] };
    await choose("corners.png", await painted(page, corners));
    assert.match(await page.locator(".note").textContent(), /Every pixel is solid/);
    assert.ok(await isOnScreen(page.locator(".note, .backgrounds")));
    await choose("corners.jpg", await painted(page, { ...corners, type: "image/jpeg" }));
    assert.match(await page.locator(".note").textContent(), /its corners differ/);
    assert.ok(await isOnScreen(page.locator(".note, .backgrounds")));
    await page.locator("[value=colour]").check();
    await settled(page);
    assert.match(await hitboxOf(page), /^0, 0, 1[67], 1[67]$/, "the colour on offer is that of three corners");

    await choose("ghost.png", await painted(page, { size: [9, 9], colour: "#00000050", boxes: [[1, 2, 3, 4]] }));
    assert.match(await page.locator(".note").textContent(), /Set “Lowest solid alpha” to 80 or less/);
    assert.ok(await isOnScreen(page.locator(".note, [name=threshold]")));
    await page.getByLabel("Lowest solid alpha").fill("80");
    await hitboxIs(page, "1, 2, 3, 4");

    await choose("blank.png", await painted(page, { size: [9, 9], boxes: [] }));
    assert.match(await page.locator(".note").textContent(), /wholly transparent/);
  }));
