import { all, one } from "./elements";

const HIGHLIGHT = [255, 0, 170, 255];
const CHANNELS = 4;
const BOX_MARGIN = 6;

/** Gives both pictures their sizes and one scale, and works the buttons above them. */
export async function enablePictures(viewer: HTMLElement): Promise<void> {
  const images = (await Promise.all(all<HTMLImageElement>("img", viewer).map(measured))).flat();
  const widest = Math.max(...images.map(({ naturalWidth }) => naturalWidth));
  viewer.style.setProperty("--widest", String(widest));

  viewer.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    if (button?.name === "size") button.ariaPressed = String(viewer.classList.toggle("full-size"));
    if (button?.name !== "view") return;
    viewer.dataset.view =
      button.value === "flip" ? (viewer.dataset.view === "after" ? "before" : "after") : button.value;
    for (const each of all("[name=view]", viewer)) each.ariaPressed = String(each === button);
  });
  const [before, after] = images;
  if (before && after)
    one(".overlay figcaption", viewer).textContent = overlay(before, after, one("canvas", viewer));
  else for (const button of all("[name=view]", viewer)) button.remove();
}

/** None if it cannot be drawn. */
async function measured(image: HTMLImageElement): Promise<HTMLImageElement[]> {
  try {
    await image.decode();
  } catch {
    image.replaceWith("This picture cannot be drawn.");
    return [];
  }
  one("figcaption", image.closest("figure") as HTMLElement).append(
    ` (${image.naturalWidth} × ${image.naturalHeight})`,
  );
  image.style.setProperty("--own", String(image.naturalWidth));
  return [image];
}

/** Paints the changed pixels over a faded picture, draws a box around them, and returns the caption. */
function overlay(before: HTMLImageElement, after: HTMLImageElement, canvas: HTMLCanvasElement): string {
  const width = (canvas.width = Math.max(before.naturalWidth, after.naturalWidth));
  const height = (canvas.height = Math.max(before.naturalHeight, after.naturalHeight));
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const pixelsOf = (image: HTMLImageElement): ImageData => {
    context.clearRect(0, 0, width, height);
    context.drawImage(image, 0, 0, image.naturalWidth, image.naturalHeight);
    return context.getImageData(0, 0, width, height);
  };
  let old: ImageData, now: ImageData;
  try {
    [old, now] = [pixelsOf(before), pixelsOf(after)];
  } catch {
    return "This browser will not compare these pictures.";
  }

  const [oldPixels, newPixels] = [new Uint32Array(old.data.buffer), new Uint32Array(now.data.buffer)];
  let [count, left, top, right, bottom] = [0, width, height, 0, 0];
  newPixels.forEach((colour, pixel) => {
    const alpha = pixel * CHANNELS + 3;
    if (colour === oldPixels[pixel]) return void (now.data[alpha] = (now.data[alpha] ?? 0) / 4);
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    now.data.set(HIGHLIGHT, pixel * CHANNELS);
    count++;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  });
  context.putImageData(now, 0, 0);
  if (count === 0) return "As drawn here, no pixel differs.";
  context.strokeStyle = `rgb(${HIGHLIGHT.slice(0, 3).join()})`;
  context.lineWidth = Math.max(1, width / 500);
  context.strokeRect(
    left - BOX_MARGIN,
    top - BOX_MARGIN,
    right - left + 2 * BOX_MARGIN,
    bottom - top + 2 * BOX_MARGIN,
  );
  return `Changed pixels: ${count.toLocaleString("en-US")}, inside the box`;
}
