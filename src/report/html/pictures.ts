import type { Picture } from "../../core/picture";
import { Markup, markup } from "./markup";

export type Captions = readonly [before: string, after: string];

const MAX_MIB = 8;

/** Two pictures, with the buttons that the page's script works. */
export function showPictures(
  before: Picture | undefined,
  after: Picture | undefined,
  captions: Captions,
): Markup {
  return markup`<div class="pictures" data-view="both"><div class="views">
<button type="button" name="view" value="both" aria-pressed="true">Side by side</button>
<button type="button" name="view" value="flip" aria-pressed="false">Flip</button>
<button type="button" name="view" value="overlay" aria-pressed="false">Difference</button>
<button type="button" name="size" aria-pressed="false">Full size</button></div>
${figure(before, captions[0], "before")}${figure(after, captions[1], "after")}
<figure class="overlay"><figcaption></figcaption><canvas></canvas></figure></div>`;
}

/** A browser runs no script in an image, and fetches nothing for it. */
function figure(picture: Picture | undefined, caption: string, side: string): Markup {
  const contents =
    picture === undefined
      ? "No picture"
      : picture.bytes.length > MAX_MIB * 1024 * 1024
        ? `This picture is over ${MAX_MIB} MiB, so it is not drawn here.`
        : markup`<img alt="${caption}" src="data:${picture.type};base64,${new Markup(picture.bytes.toString("base64"))}">`;
  return markup`<figure class="${side}"><figcaption>${caption}</figcaption>${contents}</figure>`;
}
