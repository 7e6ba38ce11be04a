// The pixel under the pointer, in a picture at any scale.

/** Where an event lies in an SVG's own pixels, and whether that is on its picture. */
export function pixelOf(picture, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
  const { width, height } = picture.querySelector("image")?.getBBox() ?? { width: 0, height: 0 };
  const within = (value, most) => Math.min(Math.max(Math.floor(value), 0), most);
  return { x: within(x, width), y: within(y, height), inside: x >= 0 && y >= 0 && x < width && y < height };
}

export function showsPixel(picture, output) {
  picture.addEventListener("pointermove", (event) => {
    const { x, y, inside } = pixelOf(picture, event);
    output.textContent = inside ? `x ${x}, y ${y}` : "";
  });
  picture.addEventListener("pointerleave", () => (output.textContent = ""));
}
